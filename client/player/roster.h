/* Who is at a table and on what terms, as the server's notice `table` has it. */
#pragma once

#include "client/terms.h"
#include "common/base/wire/fields.h"

enum { ROSTER_MAX = 16 };

struct roster_member {
    char name[NAME_SIZE];
    int seat;      /* at the table, or NOBODY */
    int64_t place; /* in the line for a seat, from 1, or 0 */
    int64_t wins;
    int64_t cents;
    int64_t ms_left; /* for which the seat is kept while they are away, or 0 */
    bool present;
    bool ready; /* for the next game, under the proposal if there is one */
    bool is_bot;
};

/* Zeroed, it is not known: a server before release 1.2 never tells it. */
struct roster {
    int64_t seats;
    struct table_terms terms;
    bool lasting; /* or else there is no line, and no change of seats or terms */
    bool playing;
    bool has_played;
    struct roster_member members[ROSTER_MAX];
    int count;
    int you;          /* among the members, or NOBODY */
    int64_t watchers; /* besides the members */
    bool has_proposal;
    int proposer;
    struct table_terms proposal;
    int64_t last_round; /* of the game, since somebody waits; or 0 */
    int64_t ms_left;    /* in which the seated must be ready, since somebody waits; or 0 */
};

bool roster_read(const cJSON *notice, struct roster *roster);

/* One who is only counted is given as a nameless watcher. */
const struct roster_member *roster_you(const struct roster *roster);

/* NULL if it is free. */
const struct roster_member *roster_in_seat(const struct roster *roster, int seat);

int roster_count_seated(const struct roster *roster);
