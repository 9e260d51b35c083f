/* The `review` request: a round at each step, since each may need the solver. */
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/duel/bot/history_text.h"
#include "common/duel/bot/review.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 1000 };

struct review_plan {
    struct review review;
    struct solver_cache cache;
    struct played_round rounds[MOST_ROUNDS];
    char histories[MOST_ROUNDS][BETTING_HISTORY_SIZE];
    uint64_t count;
    uint64_t done;
};

/* Plays the letters out, as far as the rules allow them. */
static struct betting follow(const struct played_round *played, const char *history)
{
    struct betting betting = betting_start(played->ante, played->cap, 0);
    betting_deal(&betting);
    for (; *history; history++) {
        enum action action = history_action(*history);
        if (betting.open && betting_actions(&betting) >> action & 1) {
            betting_act(&betting, action);
        } else if (!betting.open && betting.folder == NOBODY && betting.roll < ROLLS) {
            betting_deal(&betting);
        }
    }
    return betting;
}

static bool read_play(const cJSON *item, struct played_round *played, char *history,
                      struct refusal *why)
{
    const char *letters;
    const cJSON *dice;
    if (!json_read_integer(item, "ante", 1, ANTE_MAX, &played->ante, why) ||
        !json_read_integer(item, "cap", 1, MONEY_MAX, &played->cap, why) ||
        !json_read_boolean(item, "first", &played->first, why) ||
        !json_read_string(item, "history", &letters, why) ||
        !json_read_array(item, "dice", &dice, why)) {
        return false;
    }
    struct betting betting = follow(played, letters);
    bool has_ended = !betting.open && (betting.folder != NOBODY || betting.roll == ROLLS);
    if (!has_ended || strcmp(betting.history, letters) != 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"history\" is not a whole round's betting");
    }
    played->history = memcpy(history, betting.history, BETTING_HISTORY_SIZE);
    for (int i = 0; i < betting.roll; i++) {
        if (!json_item_integer(cJSON_GetArrayItem(dice, i), "dice", 1, FACES, &played->dice[i],
                               why)) {
            return false;
        }
    }
    return true;
}

static bool read_rounds(const cJSON *message, struct review_plan *plan, struct refusal *why)
{
    static const char *const fields[] = {"round",   "ante", "cap",   "first",
                                         "history", "dice", "cents", NULL};
    const cJSON *rounds;
    const cJSON *item;
    if (!json_read_array(message, "rounds", &rounds, why)) {
        return false;
    }
    if (cJSON_GetArraySize(rounds) > MOST_ROUNDS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "A review takes at most 1,000 rounds");
    }
    cJSON_ArrayForEach (item, rounds) {
        struct played_round *played = &plan->rounds[plan->count];
        char *history = plan->histories[plan->count++];
        if (!json_read_integer(item, "round", 1, INT64_MAX, &played->round, why) ||
            !json_only_fields(item, fields, why) ||
            !json_read_integer(item, "cents", -MONEY_MAX, MONEY_MAX, &played->result, why) ||
            (json_field(item, "history") && !read_play(item, played, history, why))) {
            return false;
        }
    }
    return true;
}

static bool read_opponent(const cJSON *message, struct review *review, struct refusal *why)
{
    enum bot_level level = BOT_PERFECT;
    const char *name;
    bool sound =
        !json_field(message, "opponent") ||
        (json_read_string(message, "opponent", &name, why) && bot_level_parse(name, &level, why));
    review->opponent_errs = level != BOT_PERFECT;
    return sound;
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    static const char *const fields[] = {"type", "id", "opponent", "rounds", NULL};
    struct review_plan *plan = memory_zeroed(1, sizeof *plan);
    (void)fresh_seed;
    if (!json_only_fields(message, fields, why) || !read_opponent(message, &plan->review, why) ||
        !read_rounds(message, plan, why)) {
        free(plan);
        return NULL;
    }
    *size =
        (struct simulation_size){.total = plan->count, .is_serial = true, .bytes = sizeof *plan};
    return plan;
}

static enum simulation_outcome advance(void *opaque, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct review_plan *plan = opaque;
    (void)why;
    if (plan->done == plan->count) {
        return SIMULATION_DONE;
    }
    review_add(&plan->review, &plan->rounds[plan->done++], &plan->cache);
    *next = (struct simulation_stage){.done = plan->done, .done_after = plan->done};
    return SIMULATION_GOES_ON;
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct review_plan *plan = opaque;
    (void)threads;
    review_write_fields(&plan->review, reply);
}

const struct simulation review_simulation = {
    "review", "review_report", open_plan, .report = report, .close = free, .advance = advance,
};
