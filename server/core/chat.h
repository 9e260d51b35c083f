/* What is said at a table. One that outlives its games keeps the last lines, in memory only. */
#pragma once

#include "server/core/company.h"

enum { CHAT_KEPT_LINES = 50, CHAT_BURST = 10, CHAT_INTERVAL_MS = 1000 };

/* Starts zeroed. */
struct chat {
    STAILQ_HEAD(, chat_line) lines; /* valid once there is one */
    int count;
    int64_t last_number;
    uint64_t watchers_paid_until;
};

/* Takes a line from the speaker's allowance. */
bool chat_may_say(struct chat *chat, const struct follower *speaker, uint64_t now,
                  struct refusal *why);

/* `entropy` is NULL if the line is not to be kept. */
void chat_say(struct chat *chat, struct audience *audience, const struct follower *speaker,
              const char *text, fair_entropy *entropy);

/* For someone who has just arrived. */
void chat_repeat(const struct chat *chat, const struct company *company, struct follower *follower);

void chat_forget(struct chat *chat);
