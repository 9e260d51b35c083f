/* dice strategy: lists strategies, compares them, or replays an evening. */
#include "client/complain.h"
#include "client/lab/command.h"
#include "client/lab/experiment.h"
#include "client/lab/views.h"
#include "client/log_file.h"
#include "client/query.h"
#include "client/shards/part_file.h"
#include "common/base/count.h"
#include "common/base/json_writer.h"

#include <stdio.h>

/* clang-format off */
static const struct csv_column evening_columns[] = {
    {"name", NULL}, {"trial", NULL}, {"wealth", NULL}, {"rolls", NULL}, {"ended", NULL},
    {"stopped_at", NULL},
    {0},
};

static const struct csv_column replay_columns[] = {
    {"roll", NULL}, {"die1", "dice.0"}, {"die2", "dice.1"}, {"point", NULL},
    {"wealth", NULL}, {"cash", NULL}, {"ended", NULL},
    {0},
};

static const struct csv_column replay_columns_for_totals[] = {
    {"roll", NULL}, {"total", NULL}, {"point", NULL}, {"wealth", NULL}, {"cash", NULL},
    {"ended", NULL},
    {0},
};

static const struct csv_column log_result_columns[] = {
    {"name", NULL}, {"rolls", NULL}, {"wealth", NULL}, {"highest", NULL}, {"lowest", NULL},
    {"wagered", NULL}, {"ended", NULL},
    {0},
};
/* clang-format on */

static enum exit_status ask(const struct arguments *arguments, const struct experiment *experiment,
                            int64_t after, const char *bookmark, struct query_reply *reply)
{
    struct buffer request = {0};
    json_begin_object(&request, NULL);
    for (const cJSON *field = experiment->request->child; field; field = field->next) {
        json_write_item(&request, field->string, field);
    }
    if (experiment->dice.count > 0) {
        given_dice_write(&request, &experiment->dice);
    }
    if (after > 0) {
        json_write_integer(&request, "after", after);
    }
    if (*bookmark && query_has_room(&request, strlen(bookmark) + sizeof ",\"bookmark\":\"\"}")) {
        json_write_string(&request, "bookmark", bookmark);
    }
    json_end_message(&request);
    enum exit_status status = query_server(arguments, &request, "strategy_report",
                                           experiment->asked.exact ? "steps" : "evenings", reply);
    buffer_free(&request);
    if (status == STATUS_DONE) {
        reply_defuse(reply->message);
    }
    return status;
}

static void remark_on_run(const struct query_reply *reply)
{
    uint64_t rolls = 0;
    const cJSON *answer;
    cJSON_ArrayForEach (answer, reply_item(reply->message, "strategies")) {
        rolls += (uint64_t)reply_whole(answer, "rolls");
    }
    if (!reply_item(reply->message, "seed")) {
        remark("worked out in %.2f s", reply->seconds);
    } else {
        remark("seed %s: %s rolls in %.2f s", reply_text(reply->message, "seed"),
               count_format(rolls).text, reply->seconds);
    }
}

static enum exit_status compare(const struct arguments *arguments,
                                const struct experiment *experiment)
{
    struct query_reply reply;
    enum exit_status status = ask(arguments, experiment, 0, "", &reply);
    if (status != STATUS_DONE) {
        return status;
    }
    const cJSON *request = experiment->request;
    if (experiment->asked.shard.parts > 0) {
        part_file_print(request, &reply);
    } else {
        status = answer_view(request, experiment->sources, reply.message, experiment->format);
    }
    if (status == STATUS_DONE && experiment->asked.shard.parts == 0) {
        remark_on_run(&reply);
    }
    query_reply_free(&reply);
    return status;
}

static void show_evenings(const struct experiment *experiment, const cJSON *page, bool first)
{
    lines_view(reply_item(page, "evenings"), experiment->format, evening_columns,
               &experiment->asked.vary, first);
    fflush(stdout);
    const cJSON *findings;
    cJSON_ArrayForEach (findings, reply_item(page, "findings")) {
        uint64_t strategy = (uint64_t)reply_whole(findings, "strategy");
        warnings_view(&experiment->sources[strategy % (uint64_t)experiment->count],
                      reply_item(findings, "warnings"), reply_number(findings, "trials"));
    }
}

static enum exit_status stream_evenings(const struct arguments *arguments,
                                        struct experiment *experiment)
{
    int64_t shown = 0;
    for (bool more = true; more && !ferror(stdout);) {
        struct query_reply reply;
        enum exit_status status = ask(arguments, experiment, shown, "", &reply);
        if (status != STATUS_DONE) {
            return status;
        }
        if (shown == 0 && !options_value(arguments, "--seed")) {
            cJSON_AddStringToObject(experiment->request, "seed", reply_text(reply.message, "seed"));
            remark("seed %s", reply_text(reply.message, "seed"));
        }
        int count = cJSON_GetArraySize(reply_item(reply.message, "evenings"));
        show_evenings(experiment, reply.message, shown == 0);
        shown += count;
        more = count > 0 && reply_is_true(reply.message, "more");
        query_reply_free(&reply);
    }
    return STATUS_DONE;
}

/* Returns whether another page follows. */
static bool show_page(const struct experiment *experiment, struct replay_view *view,
                      const cJSON *page, bool first)
{
    const cJSON *rolls = reply_item(page, "rolls");
    bool more = reply_is_true(page, "more") && cJSON_GetArraySize(rolls) > 0;
    if (experiment->format != FORMAT_TEXT) {
        const struct csv_column *columns = reply_item(cJSON_GetArrayItem(rolls, 0), "total")
                                               ? replay_columns_for_totals
                                               : replay_columns;
        if (first) {
            reply_print_heading(experiment->format, columns);
        }
        reply_print_items(rolls, experiment->format, columns);
    } else {
        if (first) {
            replay_view_begin(view, &experiment->sources[0], experiment->asked.terms.bankroll);
        }
        replay_view_rolls(view, rolls);
        if (!more) {
            replay_view_end(view, page);
        }
    }
    warnings_view(&experiment->sources[0], reply_item(page, "warnings"), 1);
    return more;
}

static enum exit_status replay(const struct arguments *arguments,
                               const struct experiment *experiment)
{
    struct replay_view view = {0};
    int64_t shown = 0;
    struct buffer bookmark = {0};
    for (bool more = true; more && !ferror(stdout);) {
        struct query_reply reply;
        enum exit_status status =
            ask(arguments, experiment, shown, buffer_string(&bookmark), &reply);
        buffer_free(&bookmark);
        if (status != STATUS_DONE) {
            return status;
        }
        const cJSON *page = reply_item(reply.message, "replay");
        if (!page) {
            query_reply_free(&reply);
            return complain(STATUS_FAILED, "the server's report has no replay in it");
        }
        more = show_page(experiment, &view, page, shown == 0);
        shown += cJSON_GetArraySize(reply_item(page, "rolls"));
        buffer_append_string(&bookmark, reply_text(page, "bookmark"));
        query_reply_free(&reply);
    }
    buffer_free(&bookmark);
    return STATUS_DONE;
}

static enum exit_status compare_on_log(const struct arguments *arguments,
                                       const struct experiment *experiment)
{
    struct query_reply reply;
    enum exit_status status = ask(arguments, experiment, 0, "", &reply);
    if (status != STATUS_DONE) {
        return status;
    }
    const cJSON *results = reply_item(reply.message, "replays");
    if (cJSON_GetArraySize(results) != experiment->count) {
        status = complain(STATUS_FAILED, "the server's report does not match the strategies sent");
    } else if (experiment->format == FORMAT_TEXT) {
        log_results_view(results, experiment->asked.terms.bankroll);
    } else {
        reply_print_heading(experiment->format, log_result_columns);
        reply_print_items(results, experiment->format, log_result_columns);
    }
    for (int i = 0; status == STATUS_DONE && i < experiment->count; i++) {
        warnings_view(&experiment->sources[i],
                      reply_item(cJSON_GetArrayItem(results, i), "warnings"), 1);
    }
    query_reply_free(&reply);
    return status;
}

static void print_sources(const struct experiment *experiment)
{
    for (int i = 0; i < experiment->count; i++) {
        const struct source *source = &experiment->sources[i];
        int line = 1;
        for (const char *at = source->text.bytes; *at != '\0'; at += *at != '\0') {
            struct buffer text = {0};
            library_line(source, line++, &text);
            puts(text.bytes);
            buffer_free(&text);
            at += strcspn(at, "\n");
        }
    }
}

/* Before a report in a terminal, only what the player's own text did not say already. */
static void explain(const struct experiment *experiment, bool is_asked)
{
    bool is_read = experiment->format == FORMAT_TEXT && experiment->asked.shard.parts == 0 &&
                   style_of(stdout).terminal;
    for (int i = 0; i < experiment->count; i++) {
        const struct source *source = &experiment->sources[i];
        const char *text = buffer_string(&source->explanation->read_back);
        if (is_asked && experiment->count == 1) {
            fputs(text, stdout);
        } else if (is_asked) {
            printf("%s# %s\n%s", i > 0 ? "\n" : "", source->name, text);
        } else if (is_read && source->explanation->says_more && !source->is_ready) {
            printf("%s is read as:\n", source->name);
            for (; *text != '\0'; text += strcspn(text, "\n") + 1) {
                printf("    %.*s\n", (int)strcspn(text, "\n"), text);
            }
            puts("For other ways to say things, see \"dice strategy --examples\".\n");
        }
        fflush(stdout);
        advice_view(source);
    }
}

static enum exit_status run(const struct arguments *arguments)
{
    if (options_value(arguments, "--examples")) {
        if (arguments->operand_count > 0 ||
            arguments->flag_count > 1 + (options_value(arguments, "--server") != NULL)) {
            return complain(STATUS_USAGE, "--examples takes no strategy and no other flag");
        }
        for (const struct example *example = strategy_examples; example->meaning; example++) {
            example_view(stdout, 0, example);
        }
        return STATUS_DONE;
    }
    if (arguments->operand_count == 0) {
        bool json = options_value(arguments, "--json");
        bool server = options_value(arguments, "--server");
        return arguments->flag_count <= json + server
                   ? library_list(json)
                   : complain(STATUS_USAGE, "name a strategy: \"dice strategy\" alone lists some");
    }
    struct experiment experiment;
    enum exit_status status = experiment_read(arguments, &experiment);
    bool is_replay = options_value(arguments, "--dice") || experiment.asked.trial > 0;
    bool explains = options_value(arguments, "--explain");
    bool prints = !explains && options_value(arguments, "--print");
    bool plays = status == STATUS_DONE && !explains && !prints;
    if (status == STATUS_DONE && prints) {
        print_sources(&experiment);
    } else if (status == STATUS_DONE) {
        explain(&experiment, explains);
    }
    if (plays && is_replay && experiment.count > 1) {
        status = compare_on_log(arguments, &experiment);
    } else if (plays && options_value(arguments, "--each-evening")) {
        status = stream_evenings(arguments, &experiment);
    } else if (plays) {
        status = (is_replay ? replay : compare)(arguments, &experiment);
    }
    experiment_free(&experiment);
    return status;
}

static const struct flag flags[] = {
    LOG_FLAGS,
    {"--print", NULL, "print the strategy's text instead of playing it"},
    {"--explain", NULL, "print the strategy as it is understood instead of playing it"},
    {"--examples", NULL, "print a working example of each thing that a strategy can say"},
    {"--json", NULL, "print a JSON object for each strategy or roll"},
    {"--csv", NULL, "print a CSV row for each strategy or roll"},
    SERVER_FLAG,
    {0},
};

const struct command strategy_command = {
    .usage =
        {
            .name = "dice strategy",
            .operands = "[NAME-OR-FILE]...",
            .max_operands = ARGUMENTS_MAX,
            .summary = "Compare craps strategies on the same dice, or list ready ones.",
            .flags = flags,
            .examples = "  dice strategy iron-cross three-point-molly\n"
                        "  dice strategy martingale --bankroll 500 --table-max 200\n"
                        "  dice strategy pass-line-odds --bankroll 300 --goal 600 --exact\n"
                        "  dice strategy martingale --vary stake=5,10,25 --vary rolls=50..200:50\n"
                        "  dice strategy hammerlock --seed 7 --trial 1 --shooters 2\n",
        },
    .parameters = strategy_parameters,
    .run = run,
};
