#include "client/lab/experiment.h"

#include "client/complain.h"
#include "client/lab/vary_flag.h"
#include "client/lab/views.h"
#include "client/log_file.h"
#include "client/shards/part_file.h"
#include "common/base/json_reader.h"
#include "common/base/text.h"
#include "common/lab/language/compiler.h"
#include "common/lab/language/distinctions.h"

#include <inttypes.h>

/* What the table of parameters cannot say, since it is only so on a command line. */
static bool check_flags(const struct arguments *arguments, const struct experiment *experiment,
                        struct refusal *why)
{
    const struct strategy_request *asked = &experiment->asked;
    if (asked->trial > 0 && !options_value(arguments, "--seed")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "--trial replays one evening of a seed: add --seed");
    }
    if (asked->trial > 0 && arguments->operand_count > 1) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "a replay takes one strategy");
    }
    if (arguments->operand_count > STRATEGY_MAX_COMPARED) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "at most %d strategies can be compared at once",
                      STRATEGY_MAX_COMPARED);
    }
    if (asked->each_evening && experiment->format == FORMAT_TEXT) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--each-evening needs --json or --csv");
    }
    return asked->each_evening || asked->shard.parts == 0 || experiment->format != FORMAT_CSV ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "a shard prints a part: give --csv to dice merge");
}

/* The parts of a run are known by equal requests, so `bankroll` and `rank_by` have one form. */
static bool read_flags(const struct arguments *arguments, struct experiment *experiment,
                       struct refusal *why)
{
    cJSON *request = experiment->request;
    struct variations vary = {0};
    struct shard shard;
    vary_flags_suggest(arguments);
    bool read = parameters_from_flags(strategy_parameters, arguments, request, why) &&
                vary_flags_read(arguments, &vary, why) && shard_flag_read(arguments, &shard, why);
    variations_add_to_request(request, &vary);
    variations_free(&vary);
    if (!read) {
        return false;
    }
    if (shard.parts > 0) {
        cJSON_AddStringToObject(request, "shard",
                                cell_printf("%" PRIu64 "/%" PRIu64, shard.part, shard.parts).text);
    }
    if (!strategy_request_read_terms(request, 0, &experiment->asked, why)) {
        parameters_name_flags(strategy_parameters, why);
        return false;
    }
    if (!json_field(request, "bankroll")) {
        cJSON_AddNumberToObject(request, "bankroll", STRATEGY_DEFAULT_BANKROLL);
    }
    if (experiment->asked.rank_by) {
        cJSON_ReplaceItemInObject(request, "rank_by",
                                  cJSON_CreateString(experiment->asked.rank_by->rank_by));
    }
    return check_flags(arguments, experiment, why);
}

/* Only the strategies can tell whether --vary and --rank-by are right. */
static enum exit_status check_cases(const struct experiment *experiment)
{
    struct strategy_request request;
    struct refusal why;
    bool is_sound = strategy_request_read(experiment->request, 0, &request, &why);
    strategy_request_free(&request);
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
    const struct explanation *found = source->explanation =
        program_explain(buffer_string(&source->text), casino);
    mistakes_view(source);
    const struct program_statement *line =
        found->program && totals_only ? distinctions_need_faces(found->program) : NULL;
    if (line) {
        mistake = (struct mistake){line->line, line->column, {.message = NEEDS_FACES_MESSAGE}};
        mistake_view(source, &mistake);
    }
    return found->program && !line ? STATUS_DONE : STATUS_FAILED;
}

/* Files of the same name are told apart by their paths. */
static void add_strategies(struct experiment *experiment)
{
    cJSON *list = cJSON_AddArrayToObject(experiment->request, "strategies");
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
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", name);
        cJSON_AddStringToObject(item, "text", buffer_string(&source->text));
        cJSON_AddItemToArray(list, item);
    }
}

enum exit_status experiment_read(const struct arguments *arguments, struct experiment *experiment)
{
    const struct strategy_request *asked = &experiment->asked;
    struct refusal why;
    *experiment = (struct experiment){.request = cJSON_CreateObject()};
    cJSON_AddStringToObject(experiment->request, "type", "strategy");
    if (!reply_format(arguments, &experiment->format, &why) ||
        !read_flags(arguments, experiment, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (!strategy_request_makes_sense(asked, &why)) {
        parameters_name_flags(strategy_parameters, &why);
        remark("%s", why.message);
    }
    enum exit_status status =
        log_file_read(arguments, options_value(arguments, "--dice"), &experiment->dice);
    for (int i = 0; status == STATUS_DONE && i < arguments->operand_count; i++) {
        status = load(arguments->operands[i], &asked->casino, experiment->dice.totals_only,
                      &experiment->sources[experiment->count++]);
    }
    if (status != STATUS_DONE) {
        return status;
    }
    add_strategies(experiment);
    return asked->vary.count > 0 || asked->rank_by ? check_cases(experiment) : STATUS_DONE;
}

void experiment_free(struct experiment *experiment)
{
    for (int i = 0; i < experiment->count; i++) {
        buffer_free(&experiment->sources[i].text);
        if (experiment->sources[i].explanation) {
            explanation_free(experiment->sources[i].explanation);
        }
    }
    dice_list_free(&experiment->dice);
    strategy_request_free(&experiment->asked);
    cJSON_Delete(experiment->request);
}
