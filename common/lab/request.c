#include "common/lab/request.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/casino_rules.h"
#include "common/lab/language/compiler.h"
#include "common/lab/language/distinctions.h"

#include <stdlib.h>

enum {
    /* A trial cannot be cut into slices, so this bounds how long a worker is out of reach. */
    TRIAL_MAX_WORK = 100000000,
    LOG_MAX_WORK = 1000000000, /* more, since a log cannot be made shorter */
    ROLLS_PER_SHOOTER = 9,
};

static bool read_optional(const cJSON *message, const char *name, int64_t least, int64_t limit,
                          int64_t *value, struct refusal *why)
{
    return !json_field(message, name) || json_read_limited(message, name, least, limit, value, why);
}

static bool is_given(const cJSON *message, const char *name)
{
    return json_field(message, name) && !cJSON_IsFalse(json_field(message, name));
}

static bool check_exclusive(const cJSON *message, struct refusal *why)
{
    static const char *const pairs[][2] = {
        {"rolls", "shooters"},
        {"trial", "trials"},
        {"dice", "trials"},
        {"dice", "trial"},
        {"dice", "seed"},
        {"dice", "exact"},
        {"trial", "exact"},
        {"trials", "exact"},
        {"seed", "exact"},
        {"dice", "vary"},
        {"trial", "vary"},
        {"dice", "rank_by"},
        {"trial", "rank_by"},
        {"dice", "each_evening"},
        {"trial", "each_evening"},
        {"each_evening", "exact"},
        {"rank_by", "each_evening"},
        {"trial", "shard"},
        {"bookmark", "each_evening"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *first =
            strcmp(pairs[i][0], "dice") == 0 ? given_dice_field(message) : pairs[i][0];
        if (first && is_given(message, first) && is_given(message, pairs[i][1])) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" and \"%s\" cannot be given together",
                          first, pairs[i][1]);
        }
    }
    return true;
}

static bool read_terms(const cJSON *message, struct evening_terms *terms, struct refusal *why)
{
    *terms = (struct evening_terms){
        .bankroll = STRATEGY_DEFAULT_BANKROLL,
        .length = given_dice_field(message) ? INT64_MAX : STRATEGY_DEFAULT_ROLLS,
        .unit = json_field(message, "shooters") ? HAPPENED_SEVEN_OUT : HAPPENED_ROLL,
    };
    if (json_field(message, "goal") && !given_dice_field(message) &&
        !json_field(message, "rolls") && !json_field(message, "shooters")) {
        terms->length = STRATEGY_MAX_ROLLS;
        terms->is_open_ended = true;
    }
    return read_optional(message, "bankroll", 0, MONEY_MAX, &terms->bankroll, why) &&
           read_optional(message, "goal", 1, MONEY_MAX, &terms->goal, why) &&
           read_optional(message, "rolls", 1, STRATEGY_MAX_ROLLS, &terms->length, why) &&
           read_optional(message, "shooters", 1, STRATEGY_MAX_SHOOTERS, &terms->length, why);
}

static bool read_dice(const cJSON *message, struct strategy_request *request, struct refusal *why)
{
    bool replays = given_dice_field(message) || json_field(message, "trial");
    int64_t trials = replays ? 0 : STRATEGY_DEFAULT_TRIALS;
    int64_t trial = 0;
    if (!replays && !is_given(message, "each_evening") && json_field(message, "after")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"after\" needs \"dice\", \"trial\" or \"each_evening\"");
    }
    bool read =
        (!json_field(message, "exact") ||
         json_read_boolean(message, "exact", &request->exact, why)) &&
        read_optional(message, "trials", 1, STRATEGY_MAX_TRIALS, &trials, why) &&
        read_optional(message, "trial", 1, STRATEGY_MAX_TRIALS, &trial, why) &&
        read_optional(message, "after", 0, JSON_MAX_INTEGER, &request->after, why) &&
        (!json_field(message, "seed") || json_read_seed(message, "seed", &request->seed, why)) &&
        given_dice_read(message, &request->dice, &request->reading, why);
    request->trials = request->exact ? 0 : (uint64_t)trials;
    request->trial = (uint64_t)trial;
    return read;
}

static bool read_questions(const cJSON *message, struct strategy_request *request,
                           struct refusal *why)
{
    const char *figure;
    request->has_length = json_field(message, "rolls") || json_field(message, "shooters");
    request->best_first = json_field(message, "rank_by");
    bool read =
        variations_read(message, &request->vary, why) &&
        shard_read(message, &request->shard, why) &&
        (!json_field(message, "each_evening") ||
         json_read_boolean(message, "each_evening", &request->each_evening, why)) &&
        (!request->best_first || (json_read_string(message, "rank_by", &figure, why) &&
                                  rank_figure_parse("\"rank_by\"", figure, &request->figure, why)));
    request->first_trial = read ? shard_first(request->shard, request->trials) : 0;
    request->end_trial = read ? shard_end(request->shard, request->trials) : 0;
    return read;
}

bool strategy_refuse_mistake(const char *name, const struct mistake *mistake, struct refusal *why)
{
    return REFUSE(why, mistake->why.code, "%.80s:%d:%d: %s", name, mistake->line, mistake->column,
                  mistake->why.message);
}

static bool read_strategy(const cJSON *item, struct strategy_request *request, struct refusal *why)
{
    static const char *const fields[] = {"name", "text", NULL};
    const char *name;
    const char *text;
    if (!cJSON_IsObject(item)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "A strategy must be an object with a name and text");
    }
    if (!json_only_fields(item, fields, why) || !json_read_string(item, "name", &name, why) ||
        !json_read_string(item, "text", &text, why)) {
        return false;
    }
    if (strlen(name) > STRATEGY_MAX_NAME) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "A name is over the limit of %d bytes",
                      STRATEGY_MAX_NAME);
    }
    struct mistake mistake;
    struct program *program = program_compile(text, &request->casino, &mistake);
    if (!program) {
        return strategy_refuse_mistake(name, &mistake, why);
    }
    request->texts[request->count] = memory_copy_string(text);
    request->names[request->count] = memory_copy_string(name);
    request->programs[request->count++] = program;
    const struct program_statement *line =
        request->dice.totals_only ? distinctions_need_faces(program) : NULL;
    return !line || REFUSE(why, REFUSAL_BAD_REQUEST, "%.80s:%d:%d: %s", name, line->line,
                           line->column, NEEDS_FACES_MESSAGE);
}

static size_t total_text(const cJSON *items)
{
    size_t total = 0;
    for (const cJSON *item = items->child; item; item = item->next) {
        const char *text = cJSON_GetStringValue(json_field(item, "text"));
        total += text ? strlen(text) : 0;
    }
    return total;
}

static bool read_strategies(const cJSON *message, struct strategy_request *request,
                            struct refusal *why)
{
    const cJSON *items;
    if (!casino_rules_read(message, &request->casino, why) ||
        !json_read_array(message, "strategies", &items, why)) {
        return false;
    }
    int count = cJSON_GetArraySize(items);
    bool is_replay = request->trial > 0 || (json_field(message, "after") && !request->each_evening);
    if (count == 0 || (count > 1 && is_replay)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      count == 0 ? "\"strategies\" is empty"
                                 : "A replay roll by roll takes one strategy");
    }
    if (count > STRATEGY_MAX_COMPARED) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "At most %d strategies can be compared",
                      STRATEGY_MAX_COMPARED);
    }
    if (count > 1 && total_text(items) > PROGRAM_MAX_BYTES) { /* compiling holds up the server */
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "The strategies together are over the limit of %d KiB",
                      PROGRAM_MAX_BYTES / 1024);
    }
    for (const cJSON *item = items->child; item; item = item->next) {
        if (!read_strategy(item, request, why)) {
            return false;
        }
    }
    return true;
}

bool strategy_request_weigh(struct strategy_request *request, struct refusal *why)
{
    int64_t roll_work = 0;
    for (int i = 0; i < request->count; i++) {
        roll_work += request->programs[i]->work;
    }
    if (request->terms.is_open_ended && !request->exact &&
        request->terms.length * roll_work > TRIAL_MAX_WORK) {
        request->terms.length = TRIAL_MAX_WORK / roll_work;
    }
    bool by_shooters = request->terms.unit == HAPPENED_SEVEN_OUT && request->dice.count == 0;
    int64_t rolls = by_shooters               ? request->terms.length * ROLLS_PER_SHOOTER
                    : request->dice.count > 0 ? (int64_t)dice_list_rolls(&request->dice)
                                              : request->terms.length;
    request->rolls = rolls;
    request->roll_work = roll_work;
    int64_t most_work = request->dice.count > 0 ? LOG_MAX_WORK : TRIAL_MAX_WORK;
    if (request->exact || rolls * roll_work <= most_work) {
        return true;
    }
    int64_t most = most_work / roll_work / (by_shooters ? ROLLS_PER_SHOOTER : 1);
    return REFUSE(why, REFUSAL_TOO_LARGE,
                  "An evening of %s is limited to %s %s: play more evenings instead of longer ones",
                  request->count > 1 ? "these strategies together" : "this strategy",
                  count_format((uint64_t)most).text, by_shooters ? "shooters" : "rolls");
}

static bool read_bookmark(const cJSON *message, struct strategy_request *request,
                          struct refusal *why)
{
    const char *text = NULL;
    if (json_field(message, "bookmark") && !json_field(message, "after")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"bookmark\" needs \"after\"");
    }
    if (json_field(message, "bookmark") && !json_read_string(message, "bookmark", &text, why)) {
        return false;
    }
    request->bookmark = text ? memory_copy_string(text) : NULL;
    if (request->trials == 0 && !request->exact && request->count == 1) {
        request->subject = bookmark_subject_of(message, request->trial > 0 ? request->seed : 0);
    }
    return true;
}

bool strategy_request_read(const cJSON *message, uint64_t fresh_seed,
                           struct strategy_request *request, struct refusal *why)
{
    static const char *const fields[] = {
        "type",     "id",   "strategies", "house",           "bankroll", "rolls", "shooters",
        "trials",   "seed", "trial",      GIVEN_DICE_FIELDS, "after",    "goal",  "exact",
        "bookmark", "vary", "rank_by",    "each_evening",    "shard",    NULL};
    *request = (struct strategy_request){.seed = fresh_seed};
    if (json_only_fields(message, fields, why) && check_exclusive(message, why) &&
        read_terms(message, &request->terms, why) && read_dice(message, request, why) &&
        read_questions(message, request, why) && read_strategies(message, request, why) &&
        strategy_request_weigh(request, why) && read_bookmark(message, request, why)) {
        return true;
    }
    strategy_request_free(request);
    return false;
}

size_t strategy_request_bytes(const struct strategy_request *request)
{
    size_t bytes = request->dice.count + (request->bookmark ? strlen(request->bookmark) : 0);
    for (int i = 0; i < request->count; i++) {
        bytes += program_bytes(request->programs[i]) +
                 (request->texts[i] ? strlen(request->texts[i]) : 0);
    }
    bytes += (size_t)request->vary.count * VARIATION_MAX_ANSWERS * sizeof(int64_t);
    return bytes;
}

void strategy_request_free(struct strategy_request *request)
{
    for (int i = 0; i < request->count; i++) {
        free(request->names[i]);
        free(request->texts[i]);
        program_free(request->programs[i]);
    }
    dice_list_free(&request->dice);
    free(request->bookmark);
    variations_free(&request->vary);
    *request = (struct strategy_request){0};
}
