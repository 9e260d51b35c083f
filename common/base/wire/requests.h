/* Requests as JSON, by their rows in request_table.h, and the start of a reply. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/json_reader.h"
#include "common/base/wire/fields.h"

enum {
    PROTOCOL_VERSION = 1,
    REQUEST_SHORT_BYTES = 64 * 1024,
    REQUEST_LONG_BYTES = 1024 * 1024,
    /* A peer that asked for a heartbeat pings this often, and either side gives up on the other
     * after this much silence. */
    HEARTBEAT_INTERVAL_MS = 5000,
    HEARTBEAT_TIMEOUT_MS = 20000,
};

enum request_type {
#define ROW(type, ...) REQUEST_##type,
#include "common/base/wire/request_table.h"
    REQUEST_MOVE, /* any other type, which is for a game to read */
    REQUEST_TYPE_COUNT
};

struct request_id {
    bool given;
    int64_t value;
};

/* Strings point into the message that was read. */
struct request {
    enum request_type type;
    struct request_id id;
    cJSON **message; /* that it was read from, which a simulation takes over */
    char name[NAME_SIZE];
    int64_t ante;
    struct rules_list rules;
    int64_t after;
    bool heartbeat;
    bool stay;
    bool wait;
    bool exact;
    bool shares;
    struct fair_value guest;
    const char *table;
    const char *token;
    const char *game;
    const char *text;
    const char *bot;   /* a level's name */
    const char *terms; /* only written: a game's own fields, as JSON with no braces; or NULL */
};

/* Reads the id first, so that it is there for the reply to a request that is refused. */
bool request_read(cJSON **message, struct request *request, struct refusal *why);

void request_write(const struct request *request, struct buffer *out);

/* Which of a game's moves the message is, or -1 with a refusal. */
int request_find_move(const struct message_shape *moves, int count, const cJSON *message,
                      struct refusal *why);

/* How long a request may be that starts with these bytes. */
size_t request_size_limit(const char *start, size_t length);

/* Whether the first line of this input is whole, and a move or a ping, which cost next to nothing.
 */
bool request_is_quick(const char *input, size_t length);

/* Starts the message that answers a request. */
void reply_begin(struct buffer *out, const char *type, struct request_id id);
void reply_refusal(struct buffer *out, const struct refusal *why, struct request_id id);
