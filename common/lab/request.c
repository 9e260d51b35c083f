#include "common/lab/request.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/house.h"
#include "common/lab/language/compiler.h"
#include "common/lab/language/distinctions.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOG_MAX_WORK = 1000000000 }; /* more than a trial's, since a log cannot be made shorter */

static bool read_rank_by(const struct parameter *row, const cJSON *item, void *value,
                         struct refusal *why)
{
    const struct figure **figure = value;
    (void)row;
    *figure = figure_to_rank_by(cJSON_IsString(item) ? item->valuestring : "", why);
    return *figure;
}

static bool read_text(const struct parameter *row, const cJSON *item, void *value,
                      struct refusal *why)
{
    if (!cJSON_IsString(item)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be a string", row->field);
    }
    *(char **)value = memory_copy_string(item->valuestring);
    return true;
}

#define AT(member) .offset = offsetof(struct strategy_request, member)
#define DICE "dice packed_dice log"

/* clang-format off */
const struct parameter strategy_parameters[] = {
    {"type", .kind = PARAMETER_OWN},
    {"id", .kind = PARAMETER_OWN},
    {"strategies", .kind = PARAMETER_OWN},
    {"bankroll", {"--bankroll", "AMOUNT", "the money to start with (default: 1,000)"},
     PARAMETER_MONEY, AT(terms.bankroll), .most = MONEY_MAX},
    {"rolls", {"--rolls", "N", "the length of an evening (default: 200)"},
     PARAMETER_COUNT, AT(rolls), .least = 1, .most = STRATEGY_MAX_ROLLS, .excludes = "shooters"},
    {"hours", {"--hours", "N", "the length of an evening in hours instead, such as 4 or 2.5"},
     PARAMETER_DECIMAL, AT(hours), .least = 1, .most = 100 * STRATEGY_MAX_ROLLS / MAX_PACE,
     .excludes = "rolls shooters"},
    {"pace", {"--pace", "N", "the rolls in an hour (default: 100)"},
     PARAMETER_COUNT, AT(pace), .least = 1, .most = MAX_PACE, .excludes = "rolls shooters"},
    {"shooters", {"--shooters", "N", "end an evening after N shooters instead"},
     PARAMETER_COUNT, AT(shooters), .least = 1, .most = STRATEGY_MAX_SHOOTERS},
    {"goal", {"--goal", "AMOUNT",
              "end an evening when wealth reaches this, however long that takes"},
     PARAMETER_MONEY, AT(terms.goal), .least = 1, .most = MONEY_MAX},
    {"exact", {"--exact", NULL, "work out the chances instead of sampling them"},
     PARAMETER_SWITCH, AT(exact), .excludes = "trials seed trial " DICE},
    {"trials", {"--trials", "N", "how many evenings to play (default: 100,000)"},
     PARAMETER_COUNT, AT(trials), .least = 1, .most = STRATEGY_MAX_TRIALS, .excludes = DICE},
    {"seed", {"--seed", "N", "roll the same dice as an earlier run"},
     PARAMETER_SEED, AT(seed), .excludes = DICE},
    {"vary", {"--vary", "NAME=LIST", "play once for each value: stake=5,10,25 or stop=50..500:50"},
     PARAMETER_OWN, .excludes = "trial " DICE},
    {"rank_by", {"--rank-by", "FIGURE",
                 "put the best first, by a figure such as mean, leaves or ruined"},
     PARAMETER_TEXT, AT(rank_by), .excludes = "trial " DICE, .read = read_rank_by},
    {"each_evening", {"--each-evening", NULL,
                      "with --json or --csv, print a line for each evening"},
     PARAMETER_SWITCH, AT(each_evening), .excludes = "trial exact rank_by bookmark " DICE},
    {"shard", SHARD_FLAG, PARAMETER_OWN, .excludes = "trial exact " DICE},
    {"trial", {"--trial", "N", "replay evening N of the seed, roll by roll"},
     PARAMETER_COUNT, AT(trial), .least = 1, .most = STRATEGY_MAX_TRIALS,
     .excludes = "trials " DICE},
    {"dice", {"--dice", "FILE", "replay a strategy on these rolls, or compare several"},
     .kind = PARAMETER_OWN},
    {"packed_dice", .kind = PARAMETER_OWN},
    {"log", .kind = PARAMETER_OWN},
    {"log_totals", .kind = PARAMETER_OWN},
    {"log_columns", .kind = PARAMETER_OWN},
    {"fan", .kind = PARAMETER_SWITCH, AT(fan), .excludes = "vary each_evening shard trial " DICE},
    {"after", .kind = PARAMETER_COUNT, AT(after), .most = JSON_MAX_INTEGER},
    {"bookmark", .kind = PARAMETER_TEXT, AT(bookmark), .read = read_text},
    HOUSE_PARAMETER(offsetof(struct strategy_request, casino)),
    {0},
};
/* clang-format on */

/* `rolls` is 0 if it is not given. */
static void set_length(const struct strategy_request *request, int64_t rolls, bool has_dice,
                       struct evening_terms *terms)
{
    terms->unit = request->shooters > 0 ? HAPPENED_SEVEN_OUT : HAPPENED_ROLL;
    terms->is_open_ended = terms->goal > 0 && !has_dice && rolls + request->shooters == 0;
    terms->length = request->shooters > 0  ? request->shooters
                    : rolls > 0            ? rolls
                    : has_dice             ? INT64_MAX
                    : terms->is_open_ended ? STRATEGY_MAX_ROLLS
                                           : rolls_in_hours(STRATEGY_DEFAULT_HOURS, DEFAULT_PACE);
}

bool strategy_request_read_terms(const cJSON *message, uint64_t fresh_seed,
                                 struct strategy_request *request, struct refusal *why)
{
    *request = (struct strategy_request){.casino = casino_default(),
                                         .terms.bankroll = STRATEGY_DEFAULT_BANKROLL,
                                         .seed = fresh_seed,
                                         .trials = STRATEGY_DEFAULT_TRIALS};
    if (!parameters_read(strategy_parameters, message, request, why) ||
        !variations_read(message, &request->vary, why) ||
        !shard_read(message, &request->shard, why)) {
        return false;
    }
    if (request->hours + request->pace > 0) {
        request->hours = request->hours > 0 ? request->hours : STRATEGY_DEFAULT_HOURS;
        request->pace = request->pace > 0 ? request->pace : DEFAULT_PACE;
        request->rolls = rolls_in_hours(request->hours, request->pace);
    }
    bool is_replay = given_dice_field(message) || request->trial > 0;
    request->trials = is_replay || request->exact ? 0 : request->trials;
    set_length(request, request->rolls, given_dice_field(message), &request->terms);
    if (!json_field(message, "after")) {
        return !request->bookmark ||
               REFUSE(why, REFUSAL_BAD_REQUEST, "\"bookmark\" needs \"after\"");
    }
    return is_replay || request->each_evening ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "\"after\" needs \"dice\", \"trial\" or \"each_evening\"");
}

bool strategy_request_makes_sense(const struct strategy_request *request, struct refusal *why)
{
    struct evening_terms terms = request->terms;
    for (int i = 0; i < request->vary.count; i++) {
        if (strcmp(request->vary.items[i].name, "bankroll") == 0) {
            return true;
        }
        terms.goal = strcmp(request->vary.items[i].name, "goal") == 0 ? 0 : terms.goal;
    }
    return terms_make_sense(&terms, &request->casino, why);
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
    struct program *program = case_compile(name, text, &request->casino, NULL, why);
    if (!program) {
        return false;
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
    if (!json_read_array(message, "strategies", &items, why)) {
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

/* Refuses an evening that would take too long, at so much work for a roll of `count` strategies. */
static bool weigh(const struct strategy_request *request, const struct evening_terms *terms,
                  int64_t roll_work, int count, struct refusal *why)
{
    bool has_dice = request->dice.count > 0;
    bool by_shooters = terms->unit != HAPPENED_ROLL && !has_dice;
    int64_t rolls = has_dice ? (int64_t)dice_list_rolls(&request->dice) : terms_rolls(terms);
    int64_t most = (has_dice ? LOG_MAX_WORK : TRIAL_MAX_WORK) / roll_work;
    return request->exact || terms->is_open_ended || rolls <= most ||
           REFUSE(why, REFUSAL_TOO_LARGE,
                  "An evening of %s is limited to %s %s: play more evenings instead of longer ones",
                  count > 1 ? "these strategies together" : "this strategy",
                  count_format((uint64_t)most / (by_shooters ? ROLLS_PER_SHOOTER : 1)).text,
                  by_shooters ? "shooters" : "rolls");
}

static bool has_goal_if_read(const char *name, const struct program *program,
                             const struct evening_terms *terms, struct refusal *why)
{
    return !program->reads_goal || terms->goal > 0 ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "%.80s uses the goal, but the evening has none: give it one", name);
}

/* For a varied name that the strategy does not start. */
static bool vary_term(const struct variation *variation, int64_t value, struct strategy_case *one,
                      int64_t *rolls, struct refusal *why)
{
    bool is_rolls = strcmp(variation->name, "rolls") == 0;
    bool is_goal = strcmp(variation->name, "goal") == 0;
    if (!is_rolls && !is_goal && strcmp(variation->name, "bankroll") != 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "%.80s has no line \"%s starts at ...\": vary a name that it starts, or "
                      "bankroll, goal or rolls",
                      one->name, variation->name);
    }
    if (is_rolls && one->terms.unit != HAPPENED_ROLL) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "rolls cannot be varied when shooters are counted");
    }
    for (size_t i = 0; i < variation->count; i++) {
        int64_t each = variation->values[i];
        if (is_rolls && (each < ONE || each % ONE != 0 || each / ONE > STRATEGY_MAX_ROLLS)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "rolls must be whole numbers from 1 to %s",
                          count_format(STRATEGY_MAX_ROLLS).text);
        }
        if (each < is_goal) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "%s",
                          is_goal ? "a goal must be above $0" : "a bankroll cannot be negative");
        }
    }
    *(is_rolls  ? rolls
      : is_goal ? &one->terms.goal
                : &one->terms.bankroll) = is_rolls ? value / ONE : value;
    return true;
}

bool strategy_request_case(const struct strategy_request *request, size_t number,
                           struct strategy_case *one, struct refusal *why)
{
    const struct variations *vary = &request->vary;
    size_t strategy = number / variations_combinations(vary);
    size_t combination = number % variations_combinations(vary);
    struct given_start starts[VARIATION_MAX_NAMES + 1] = {0};
    for (int i = 0; i < vary->count; i++) {
        starts[i].name = vary->items[i].name;
        starts[i].value = variations_value(vary, combination, i);
    }
    struct buffer values = {0};
    *one = (struct strategy_case){request->names[strategy], .terms = request->terms};
    variations_describe(&values, vary, combination);
    snprintf(one->label, sizeof one->label, "%.80s%s", one->name, buffer_string(&values));
    buffer_free(&values);

    one->program = case_compile(one->name, request->texts[strategy], &request->casino, starts, why);
    int64_t rolls = request->rolls;
    for (int i = 0; one->program && i < vary->count; i++) {
        if (!starts[i].is_used && !vary_term(&vary->items[i], starts[i].value, one, &rolls, why)) {
            return false;
        }
    }
    if (!one->program) {
        return false;
    }
    set_length(request, rolls, false, &one->terms);
    if (!request->exact) {
        terms_fit(&one->terms, one->program);
    }
    return has_goal_if_read(one->name, one->program, &one->terms, why) &&
           weigh(request, &one->terms, one->program->work, 1, why);
}

/* Tries each strategy of a sweep with its largest values, and chooses the figure to rank by. */
static bool check_cases(struct strategy_request *request, struct refusal *why)
{
    const struct variations *vary = &request->vary;
    bool is_sound = variations_check_size(vary, request->count, why);
    bool all_have_goals = vary->count > 0 || request->terms.goal > 0;
    for (int i = 0; is_sound && vary->count > 0 && i < request->count; i++) {
        struct strategy_case one;
        size_t largest = (size_t)i * variations_combinations(vary) + variations_largest(vary);
        is_sound = strategy_request_case(request, largest, &one, why);
        all_have_goals &= one.terms.goal > 0;
        program_free(one.program);
    }
    const struct figure *figure = request->rank_by;
    request->ranked_by =
        figure || vary->count == 0 ? figure : figure_at(all_have_goals ? "reached" : "mean");
    return is_sound &&
           (!figure || !(figure->traits & FIGURE_NEEDS_GOAL) || all_have_goals ||
            REFUSE(why, REFUSAL_BAD_REQUEST, "ranking by %s needs a goal", figure->rank_by));
}

bool strategy_request_read(const cJSON *message, uint64_t fresh_seed,
                           struct strategy_request *request, struct refusal *why)
{
    if (!strategy_request_read_terms(message, fresh_seed, request, why) ||
        !given_dice_read(message, &request->dice, &request->reading, why) ||
        !read_strategies(message, request, why)) {
        return false;
    }
    for (int i = 0; request->vary.count == 0 && i < request->count; i++) {
        if (!has_goal_if_read(request->names[i], request->programs[i], &request->terms, why)) {
            return false;
        }
    }
    int64_t roll_work = request->programs[0]->work;
    for (int i = 1; i < request->count; i++) {
        roll_work += request->programs[i]->work;
    }
    if (request->trials == 0 && !request->exact && request->count == 1) { /* a replay */
        request->subject = bookmark_subject_of(message, request->trial > 0 ? request->seed : 0);
        terms_fit(&request->terms, request->programs[0]);
    }
    return weigh(request, &request->terms, roll_work, request->count, why) &&
           check_cases(request, why);
}

size_t strategy_request_bytes(const struct strategy_request *request)
{
    size_t bytes = request->dice.count + (request->bookmark ? strlen(request->bookmark) : 0);
    for (int i = 0; i < request->count; i++) {
        bytes += program_bytes(request->programs[i]) + strlen(request->texts[i]);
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
