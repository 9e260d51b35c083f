/* What "dice strategy" was asked to play, from its command line and its files. */
#pragma once

#include "client/lab/library.h"
#include "client/lab/reply.h"
#include "common/lab/request.h"

struct experiment {
    struct source sources[STRATEGY_MAX_COMPARED];
    int count;
    enum format format;
    bool is_replay;
    bool is_exact;
    int64_t bankroll;
    struct variations vary;
    struct shard shard;
    struct buffer request; /* not yet ended, so that a replay can add its page */
};

/* Unless the result is STATUS_DONE, it has said why. Free the experiment either way. */
enum exit_status experiment_read(const struct arguments *arguments, struct experiment *experiment);

/* The request as a server reads it, for cJSON_Delete. */
cJSON *experiment_request(const struct experiment *experiment);

void experiment_free(struct experiment *experiment);
