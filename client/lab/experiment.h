/* What "dice strategy" was asked to play, from its command line and its files. */
#pragma once

#include "client/lab/library.h"
#include "client/lab/reply.h"
#include "common/lab/request.h"

struct experiment {
    struct source sources[STRATEGY_MAX_COMPARED];
    int count;
    enum format format;
    cJSON *request;                /* but for any dice */
    struct strategy_request asked; /* its terms, as the server will read them */
    struct dice_list dice;
};

/* Unless the result is STATUS_DONE, it has said why. Free the experiment either way. */
enum exit_status experiment_read(const struct arguments *arguments, struct experiment *experiment);

void experiment_free(struct experiment *experiment);
