/* Connections that say what a test tells them to, in JSON with single quotes, to a server whose
 * clock the test moves. */
#pragma once

#include "tests/simulation/cable.h"

enum { TALKERS = 9 };

struct talker {
    struct cable cable;
    struct buffer heard;
};

extern struct host talkers_host;
extern struct talker talkers[TALKERS];

void talkers_set_up(void);
void talkers_tear_down(void);

/* Each returns once all that follows has been heard. */
void say(struct talker *talker, const char *line);
void wait_for(uint64_t milliseconds);

bool has_heard(const struct talker *talker, const char *text);

/* And not a millisecond sooner. */
void assert_heard_after(uint64_t milliseconds, const struct talker *talker, const char *text);
