/* What a server says in any game, each message described once for its writer and its reader. */
#pragma once

#include "common/base/wire/requests.h"

struct greeting {
    bool scripted_dice;
    bool on_demand;
    bool guests;             /* its tables can outlive their games */
    struct rules_list rules; /* zeroed if it did not say */
    struct clocks {
        int64_t turn_ms;      /* 0 for no limit, -1 if it did not say */
        int64_t reconnect_ms; /* likewise */
    } clocks;
};

void greeting_write(const struct greeting *greeting, struct buffer *out);

/* `message` is NULL for a first line that was not JSON. */
bool greeting_read(const cJSON *message, struct greeting *greeting, struct refusal *why);

enum notice_type {
    NOTICE_PRESENCE,
    NOTICE_WARNING,
    NOTICE_REMATCH,
    NOTICE_CHAT,
    NOTICE_WATCHER_CHAT,
    NOTICE_PROGRESS,
    NOTICE_REPLACED,
    NOTICE_TYPE_COUNT,
};

/* A message that is neither a reply nor an event. */
struct notice {
    enum notice_type type;
    int seat;
    bool connected;
    int64_t ms_left;         /* -1 if there is no limit */
    const char *name, *text; /* of a line of chat */
    int64_t line;            /* its number, or 0 if the table does not keep it */
    bool is_own, is_earlier;
    int64_t done, total;
};

void notice_write(struct notice notice, struct buffer *out);

/* False for any other message, or one that makes no sense. Its texts point into the message. */
bool notice_read(const cJSON *message, struct notice *notice);

/* Where `joined` or `rematched` puts someone. The game's terms follow these fields. */
struct placing {
    const char *table;
    const char *game;  /* NULL if there is none yet */
    int seat;          /* NOBODY for a watcher */
    const char *token; /* the seat's */
};

extern const struct field placing_fields[];

/* Writes a request whose id is its type, by which message_answers knows the reply. */
void request_write_tagged(struct request request, struct buffer *out);
bool message_answers(const cJSON *message, enum request_type type);

/* Whether the message is an error, and if so which. */
bool message_is_refusal(const cJSON *message, struct refusal *why);
