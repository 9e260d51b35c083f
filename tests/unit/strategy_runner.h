/* Runs the laboratory's simulations without a server, for tests and benchmarks. */
#pragma once

#include "common/lab/simulation.h"

/* A `strategy` request for one text, with more fields if `fields` is not "": "\"rolls\":5". */
struct buffer runner_request(const char *text, const char *fields);

/* Plays every slice, the last first if `backwards`. False, and no reply, if it is refused. */
bool runner_run(const struct simulation *simulation, const char *request, bool backwards,
                struct buffer *reply, struct refusal *why);

/* The reply to runner_request(text, fields), or NULL if that is refused. */
cJSON *runner_play(const char *text, const char *fields, struct refusal *why);
