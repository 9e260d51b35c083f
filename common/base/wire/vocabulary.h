/* What the protocol says alike of every game: seats, names, and which rules there are. */
#pragma once

#include <stdbool.h>

/* Seats count from 0 in memory, and from 1 on the wire and the screen. */
enum { NOBODY = -1, MAX_SEATS = 8 };

enum { NAME_MAX_CHARACTERS = 32, NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1 };

enum { TABLE_NAME_MAX = 32, CHAT_MAX_CHARACTERS = 400 };

/* In cents. */
enum { ANTE_MAX = 100000000 };

enum rules_id { RULES_CLASSIC, RULES_BLUFF, RULES_CRAPS, RULES_COUNT };

extern const char *const rules_names[RULES_COUNT];

/* False if there are no rules of this name. */
bool rules_find(const char *name, enum rules_id *rules);

/* The rules that a client will play. Zeroed, it is the classic ones alone. */
struct rules_list {
    unsigned set; /* of `1 << rules` */
    enum rules_id first;
};

static inline bool rules_list_has(struct rules_list list, enum rules_id rules)
{
    return list.set ? list.set >> rules & 1 : rules == RULES_CLASSIC;
}

static inline struct rules_list rules_list_all(enum rules_id first)
{
    return (struct rules_list){(1U << RULES_COUNT) - 1, first};
}
