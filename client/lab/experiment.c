#include "client/lab/experiment.h"

#include "client/complain.h"
#include "client/lab/casino_flags.h"
#include "client/lab/vary_flag.h"
#include "client/lab/views.h"
#include "client/log_file.h"
#include "client/shards/part_file.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/text.h"
#include "common/lab/cases.h"
#include "common/lab/language/compiler.h"
#include "common/lab/language/distinctions.h"

static bool check_combination(const struct arguments *arguments, struct refusal *why)
{
    static const char *const conflicts[][2] = {
        {"--rolls", "--shooters"},
        {"--trial", "--trials"},
        {"--dice", "--trials"},
        {"--dice", "--trial"},
        {"--dice", "--seed"},
        {"--exact", "--trials"},
        {"--exact", "--seed"},
        {"--exact", "--trial"},
        {"--exact", "--dice"},
        {"--vary", "--trial"},
        {"--vary", "--dice"},
        {"--rank-by", "--trial"},
        {"--rank-by", "--dice"},
        {"--each-evening", "--trial"},
        {"--each-evening", "--dice"},
        {"--each-evening", "--exact"},
        {"--each-evening", "--rank-by"},
        {"--shard", "--trial"},
        {"--shard", "--dice"},
        {"--shard", "--exact"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (options_value(arguments, conflicts[i][0]) &&
            options_value(arguments, conflicts[i][1])) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "choose one of %s and %s", conflicts[i][0],
                          conflicts[i][1]);
        }
    }
    if (options_value(arguments, "--trial") && !options_value(arguments, "--seed")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "--trial replays one evening of a seed: add --seed");
    }
    if (arguments->operand_count > STRATEGY_MAX_COMPARED) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "at most %d strategies can be compared at once",
                      STRATEGY_MAX_COMPARED);
    }
    return true;
}

/* The request's field is the flag without its dashes. */
static bool write_count(const struct arguments *arguments, const char *flag, uint64_t limit,
                        struct buffer *request, struct refusal *why)
{
    uint64_t count = 0;
    if (!options_count(arguments, flag, 1, limit, &count, why)) {
        return false;
    }
    if (options_value(arguments, flag)) {
        json_write_integer(request, flag + 2, (int64_t)count);
    }
    return true;
}

static bool write_goal(const struct arguments *arguments, struct experiment *experiment,
                       struct refusal *why)
{
    int64_t goal = 0;
    if (!options_value(arguments, "--goal")) {
        return true;
    }
    if (!options_money(arguments, "--goal", &goal, why)) {
        return false;
    }
    if (goal == 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--goal is the wealth to reach, and cannot be $0");
    }
    bool bankroll_varies = false;
    for (int i = 0; i < experiment->vary.count; i++) {
        bankroll_varies |= strcmp(experiment->vary.items[i].name, "bankroll") == 0;
    }
    if (goal <= experiment->bankroll && !bankroll_varies) {
        remark("--goal is the wealth to reach, which the bankroll has already: to win %s, give %s",
               money_format(goal).text, money_format(experiment->bankroll + goal).text);
    }
    json_write_integer(&experiment->request, "goal", goal);
    return true;
}

static bool write_terms(const struct arguments *arguments, struct experiment *experiment,
                        struct refusal *why)
{
    struct buffer *request = &experiment->request;
    uint64_t seed = 0;
    experiment->bankroll = STRATEGY_DEFAULT_BANKROLL;
    experiment->is_exact = options_value(arguments, "--exact");
    vary_flags_suggest(arguments);
    if (!options_money(arguments, "--bankroll", &experiment->bankroll, why) ||
        !write_goal(arguments, experiment, why) ||
        !options_count(arguments, "--seed", 0, UINT64_MAX, &seed, why)) {
        return false;
    }
    json_write_integer(request, "bankroll", experiment->bankroll);
    if (experiment->is_exact) {
        json_write_boolean(request, "exact", true);
    }
    if (options_value(arguments, "--seed")) {
        json_write_seed(request, "seed", seed);
    }
    return write_count(arguments, "--rolls", STRATEGY_MAX_ROLLS, request, why) &&
           write_count(arguments, "--shooters", STRATEGY_MAX_SHOOTERS, request, why) &&
           write_count(arguments, "--trials", STRATEGY_MAX_TRIALS, request, why) &&
           write_count(arguments, "--trial", STRATEGY_MAX_TRIALS, request, why);
}

static bool write_questions(const struct arguments *arguments, struct experiment *experiment,
                            struct refusal *why)
{
    const char *rank_by = options_value(arguments, "--rank-by");
    bool each_evening = options_value(arguments, "--each-evening");
    enum rank_figure figure = RANK_NONE;
    if (!vary_flags_read(arguments, &experiment->vary, why) ||
        !shard_flag_read(arguments, &experiment->shard, why) ||
        (rank_by && !rank_figure_parse("--rank-by", rank_by, &figure, why))) {
        return false;
    }
    if (each_evening && experiment->format == FORMAT_TEXT) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--each-evening needs --json or --csv");
    }
    if (!each_evening && experiment->shard.parts > 0 && experiment->format == FORMAT_CSV) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "a shard prints a part: give --csv to dice merge");
    }
    variations_write(&experiment->request, &experiment->vary);
    shard_write(&experiment->request, experiment->shard);
    if (rank_by) {
        json_write_string(&experiment->request, "rank_by", rank_figure_name(figure));
    }
    if (each_evening) {
        json_write_boolean(&experiment->request, "each_evening", true);
    }
    return true;
}

cJSON *experiment_request(const struct experiment *experiment)
{
    struct buffer text = {0};
    struct refusal why;
    buffer_printf(&text, "%s}", experiment->request.bytes);
    cJSON *request = json_parse(text.bytes, text.length, &why);
    buffer_free(&text);
    return request;
}

/* Only the strategies can tell whether these flags are right. */
static enum exit_status check_questions(const struct experiment *experiment)
{
    cJSON *message = experiment_request(experiment);
    struct strategy_request request;
    struct refusal why;
    bool is_sound =
        strategy_request_read(message, 0, &request, &why) && strategy_cases_check(&request, &why);
    strategy_request_free(&request);
    cJSON_Delete(message);
    return is_sound ? STATUS_DONE : complain(STATUS_USAGE, "%s", why.message);
}

/* The server would refuse a mistake too, but here its line can be shown. */
static enum exit_status load(const char *operand, const struct casino *casino, bool totals_only,
                             struct source *source)
{
    struct mistake mistake;
    if (!library_load(operand, source, &mistake.why)) {
        return complain(STATUS_FAILED, "%s", mistake.why.message);
    }
    struct program *program = program_compile(buffer_string(&source->text), casino, &mistake);
    const struct program_statement *line =
        program && totals_only ? distinctions_need_faces(program) : NULL;
    if (line) {
        mistake = (struct mistake){line->line, line->column, {.message = NEEDS_FACES_MESSAGE}};
    }
    bool playable = program && !line;
    program_free(program);
    if (!playable) {
        mistake_view(source, &mistake);
    }
    return playable ? STATUS_DONE : STATUS_FAILED;
}

/* Files of the same name are told apart by their paths. */
static void write_strategies(struct experiment *experiment)
{
    json_begin_array(&experiment->request, "strategies");
    for (int i = 0; i < experiment->count; i++) {
        const struct source *source = &experiment->sources[i];
        char name[STRATEGY_MAX_NAME + 1];
        text_copy(name, sizeof name, source->name);
        for (int other = 0; other < experiment->count; other++) {
            if (other != i && strcmp(experiment->sources[other].name, source->name) == 0) {
                text_copy(name, sizeof name, source->place);
                text_defuse(name);
            }
        }
        json_begin_object(&experiment->request, NULL);
        json_write_string(&experiment->request, "name", name);
        json_write_string(&experiment->request, "text", buffer_string(&source->text));
        json_end_object(&experiment->request);
    }
    json_end_array(&experiment->request);
}

enum exit_status experiment_read(const struct arguments *arguments, struct experiment *experiment)
{
    const char *dice = options_value(arguments, "--dice");
    struct casino casino;
    struct refusal why;
    *experiment = (struct experiment){.is_replay = dice || options_value(arguments, "--trial")};
    json_begin_message(&experiment->request, "strategy");
    if (!reply_format(arguments, &experiment->format, &why) ||
        !check_combination(arguments, &why) ||
        !casino_flags_write(arguments, &experiment->request, &casino, &why) ||
        !write_questions(arguments, experiment, &why) ||
        !write_terms(arguments, experiment, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (options_value(arguments, "--trial") && arguments->operand_count > 1) {
        return complain(STATUS_USAGE, "a replay takes one strategy");
    }
    struct dice_list log;
    enum exit_status status = log_file_read(arguments, dice, &log);
    for (int i = 0; status == STATUS_DONE && i < arguments->operand_count; i++) {
        status = load(arguments->operands[i], &casino, log.totals_only,
                      &experiment->sources[experiment->count++]);
    }
    if (status == STATUS_DONE) {
        write_strategies(experiment);
    }
    if (log.count > 0) {
        given_dice_write(&experiment->request, &log);
    }
    dice_list_free(&log);
    bool asks_more = experiment->vary.count > 0 || options_value(arguments, "--rank-by");
    return status == STATUS_DONE && asks_more ? check_questions(experiment) : status;
}

void experiment_free(struct experiment *experiment)
{
    for (int i = 0; i < experiment->count; i++) {
        buffer_free(&experiment->sources[i].text);
    }
    variations_free(&experiment->vary);
    buffer_free(&experiment->request);
}
