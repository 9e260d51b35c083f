/* A `strategy` request, checked and compiled, and its cases: each of its strategies with each
 * combination of the values that it varies. */
#pragma once

#include "common/base/parameters.h"
#include "common/craps/log/given_dice.h"
#include "common/craps/report/shard.h"
#include "common/lab/bookmark.h"
#include "common/lab/case.h"
#include "common/lab/figure.h"
#include "common/lab/variation.h"

enum {
    STRATEGY_DEFAULT_BANKROLL = 100000,
    STRATEGY_DEFAULT_HOURS = 200, /* hundredths */
    STRATEGY_DEFAULT_TRIALS = 100000,
    STRATEGY_MAX_COMPARED = 20,
    STRATEGY_MAX_NAME = 255, /* bytes */
    STRATEGY_MAX_ROLLS = 1000000,
    STRATEGY_MAX_SHOOTERS = 100000,
    STRATEGY_MAX_TRIALS = 1000000000,
};

struct strategy_request {
    /* Its parameters; most are 0 if they were not given */
    struct casino casino;
    struct evening_terms terms;
    int64_t rolls; /* also if it was given as hours and a pace */
    int64_t hours; /* in hundredths */
    int64_t pace;
    int64_t shooters;
    uint64_t seed;
    bool exact;
    uint64_t trials; /* 0 if it is exact, and for a replay, which has either `trial` or `dice` */
    uint64_t trial;  /* from 1 */
    int64_t after;   /* the rolls of a replay, or the evenings, to leave out */
    char *bookmark;  /* from an earlier page */
    struct variations vary;
    const struct figure *rank_by;
    bool each_evening;
    bool fan;
    struct shard shard;

    int count;
    char *names[STRATEGY_MAX_COMPARED];
    char *texts[STRATEGY_MAX_COMPARED];
    struct program *programs[STRATEGY_MAX_COMPARED];
    struct dice_list dice;
    struct log_reading reading;
    struct bookmark_subject subject;
    const struct figure *ranked_by; /* a sweep has one even if it was not given */
};

extern const struct parameter strategy_parameters[];

/* Reads all but the strategies and the dice. Free the request even if it is refused. */
bool strategy_request_read_terms(const cJSON *message, uint64_t fresh_seed,
                                 struct strategy_request *request, struct refusal *why);

/* Reads it all, and refuses now what would stop a sweep half-way. Free it even so. */
bool strategy_request_read(const cJSON *message, uint64_t fresh_seed,
                           struct strategy_request *request, struct refusal *why);

/* As terms_make_sense, but for what is varied. Nonsense is answered all the same, with a remark. */
bool strategy_request_makes_sense(const struct strategy_request *request, struct refusal *why);

static inline size_t strategy_request_cases(const struct strategy_request *request)
{
    return (size_t)request->count * variations_combinations(&request->vary);
}

/* Cases are numbered from 0, strategy by strategy. Free the program even if it is refused. */
bool strategy_request_case(const struct strategy_request *request, size_t number,
                           struct strategy_case *one, struct refusal *why);

size_t strategy_request_bytes(const struct strategy_request *request);

void strategy_request_free(struct strategy_request *request);
