/* A `strategy` request, checked and compiled. */
#pragma once

#include "common/craps/log/given_dice.h"
#include "common/craps/report/shard.h"
#include "common/lab/bookmark.h"
#include "common/lab/play/evening.h"
#include "common/lab/rank_figure.h"
#include "common/lab/variation.h"

enum {
    STRATEGY_DEFAULT_BANKROLL = 100000,
    STRATEGY_DEFAULT_ROLLS = 200, /* about two hours of a busy game */
    STRATEGY_DEFAULT_TRIALS = 100000,
    STRATEGY_MAX_COMPARED = 20,
    STRATEGY_MAX_NAME = 255, /* bytes */
    STRATEGY_MAX_ROLLS = 1000000,
    STRATEGY_MAX_SHOOTERS = 100000,
    STRATEGY_MAX_TRIALS = 1000000000,
};

struct strategy_request {
    int count;
    char *names[STRATEGY_MAX_COMPARED];
    char *texts[STRATEGY_MAX_COMPARED];
    struct program *programs[STRATEGY_MAX_COMPARED];
    struct casino casino;
    struct evening_terms terms;
    bool has_length; /* it gave `rolls` or `shooters` */
    uint64_t seed;
    bool exact;
    uint64_t trials; /* 0 if it is exact, and for a replay, which has either `trial` or `dice` */
    uint64_t first_trial; /* of those to play, from 0; the end is not included */
    uint64_t end_trial;
    int64_t rolls;     /* in an evening, about */
    int64_t roll_work; /* of all the strategies together, in the units of a program's work */
    uint64_t trial;    /* from 1 */
    struct dice_list dice;
    struct log_reading reading;
    int64_t after;  /* the rolls of a replay, or the evenings, to leave out */
    char *bookmark; /* from an earlier page, or NULL */
    struct bookmark_subject subject;
    struct variations vary;
    enum rank_figure figure; /* a sweep always has one */
    bool best_first;
    bool each_evening;
    struct shard shard;
};

/* Leaves nothing to free if it refuses. */
bool strategy_request_read(const cJSON *message, uint64_t fresh_seed,
                           struct strategy_request *request, struct refusal *why);

/* Sets `rolls` and `roll_work`, and refuses or cuts short an evening that would take too long. */
bool strategy_request_weigh(struct strategy_request *request, struct refusal *why);

/* Refuses a request for a mistake in the strategy of this name. False. */
bool strategy_refuse_mistake(const char *name, const struct mistake *mistake, struct refusal *why);

size_t strategy_request_bytes(const struct strategy_request *request);

void strategy_request_free(struct strategy_request *request);
