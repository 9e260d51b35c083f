/* How a client reads the server's greeting and replies. */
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

/* `message` is NULL for a first line that was not JSON. */
bool greeting_read(const cJSON *message, struct greeting *greeting, struct refusal *why);

/* Writes a request whose id is its type, by which message_answers knows the reply. */
void request_write_tagged(struct request request, struct buffer *out);
bool message_answers(const cJSON *message, enum request_type type);

/* Whether the message is an error, and if so which. */
bool message_is_refusal(const cJSON *message, struct refusal *why);
