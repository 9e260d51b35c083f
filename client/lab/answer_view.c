/* The answer to a comparison or a sweep, in any format, with its warnings. */
#include "client/complain.h"
#include "client/lab/views.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"

/* The columns of release 1.1. A script may take them by their places, so this list never changes.
 */
/* clang-format off */
static const struct csv_column answer_columns[] = {
    {"name", NULL}, {"seed", NULL}, {"trials", NULL}, {"rolls", NULL}, {"bankroll", NULL},
    {"mean", NULL}, {"mean_error", NULL}, {"worst", NULL},
    {"p1", "percentiles.1"}, {"p5", "percentiles.5"}, {"p10", "percentiles.10"},
    {"p25", "percentiles.25"}, {"p50", "percentiles.50"}, {"p75", "percentiles.75"},
    {"p90", "percentiles.90"}, {"p95", "percentiles.95"}, {"p99", "percentiles.99"},
    {"best", NULL}, {"ahead", NULL}, {"ruined", NULL}, {"quit", NULL},
    {"rolls_played_p5", "rolls_played.5"}, {"rolls_played_p50", "rolls_played.50"},
    {"rolls_to_ruin_p50", "rolls_to_ruin.50"}, {"bankroll_needed", NULL},
    {"wagered", NULL}, {"edge", NULL}, {"edge_error", NULL}, {"seed_text", "seed"},
    {"ahead_error", NULL}, {"ruined_error", NULL}, {"quit_error", NULL},
    {"reached", NULL}, {"reached_error", NULL}, {"unfinished", NULL}, {"unfinished_error", NULL},
    {"unresolved", NULL},
    {"win_limit", NULL}, {"loss_limit", NULL},
    {"rank", NULL}, {"within_noise", NULL}, {"within_noise_of_best", NULL},
    {0},
};
/* clang-format on */

static bool has_column(const struct csv_column *columns, const char *path)
{
    while (columns->heading &&
           strcmp(columns->path ? columns->path : columns->heading, path) != 0) {
        columns++;
    }
    return columns->heading;
}

/* The columns of a CSV file, with room for the headings that are made up. */
struct csv_layout {
    struct csv_column columns[COUNT_OF(answer_columns) + VARIATION_MAX_NAMES + 2 * FIGURE_MAX + 1];
    size_t count;
    struct cell varied[VARIATION_MAX_NAMES][2];
    struct cell errors[FIGURE_MAX];
};

static void add_columns(struct csv_layout *layout, const struct csv_column *columns,
                        const struct variations *vary)
{
    for (; columns->heading; columns++) {
        layout->columns[layout->count++] = *columns;
    }
    for (int i = 0; i < vary->count; i++) {
        struct cell *names = layout->varied[i];
        names[0] = cell_printf("varied_%s", vary->items[i].name);
        names[1] = cell_printf("varied.%s", vary->items[i].name);
        layout->columns[layout->count++] = (struct csv_column){names[0].text, names[1].text};
    }
}

void lines_view(const cJSON *items, enum format format, const struct csv_column *columns,
                const struct variations *vary, bool with_heading)
{
    struct csv_layout layout = {0};
    add_columns(&layout, columns, vary);
    if (with_heading) {
        reply_print_heading(format, layout.columns);
    }
    reply_print_items(items, format, layout.columns);
}

/* Every figure in the table that the released columns lack comes after them. */
static void print_answer_lines(const cJSON *answers, enum format format,
                               const struct variations *vary)
{
    struct csv_layout layout = {0};
    add_columns(&layout, answer_columns, vary);
    layout.columns[layout.count++].heading = "never_bets";
    for (int i = 0; i < figure_count; i++) {
        layout.errors[i] = cell_printf("%s_error", figures[i].path);
        if (!has_column(layout.columns, figures[i].path)) {
            layout.columns[layout.count++].heading = figures[i].path;
        }
        if (figures[i].traits & FIGURE_HAS_INTERVAL &&
            !has_column(layout.columns, layout.errors[i].text)) {
            layout.columns[layout.count++].heading = layout.errors[i].text;
        }
    }
    reply_print_heading(format, layout.columns);
    reply_print_items(answers, format, layout.columns);
}

static void describe_terms(struct buffer *title, const struct strategy_request *request,
                           const cJSON *answer)
{
    const struct evening_terms *terms = &request->terms;
    bool has_length = request->rolls + request->shooters > 0 || !reply_item(answer, "reached");
    has_length &= request->shooters > 0 || !reply_item(answer, "varied.rolls");
    if (has_length) {
        buffer_printf(title, " of %s",
                      counted(terms->length, request->shooters > 0 ? "shooter" : "roll").text);
    }
    if (has_length && request->hours > 0) {
        buffer_printf(title, " (%g hour%s)", (double)request->hours / 100,
                      request->hours == 100 ? "" : "s");
    }
    if (!reply_item(answer, "varied.bankroll")) {
        buffer_printf(title, "%s from %s", has_length ? "," : "",
                      money_format(terms->bankroll).text);
    }
    if (terms->goal > 0 && !reply_item(answer, "varied.goal")) {
        buffer_printf(title, " to a goal of %s", money_format(terms->goal).text);
    }
}

static void print_title(const struct strategy_request *request, const cJSON *answers)
{
    const cJSON *first = answers->child;
    struct buffer title = {0};
    buffer_append_string(&title, request->exact
                                     ? "The exact chances for an evening"
                                     : counted((int64_t)request->trials, "evening").text);
    describe_terms(&title, request, first);
    if (request->vary.count > 0) {
        buffer_printf(&title, ", for %s", counted(cJSON_GetArraySize(answers), "combination").text);
    }
    if (first->next && !request->exact) {
        buffer_append_string(&title, ", on the same dice");
    }
    typeset_paragraph(stdout, 0, title.bytes);
    buffer_free(&title);
}

/* A sweep names none of its combinations, since there may be thousands. */
static void print_idle(const struct strategy_request *request, const cJSON *answers)
{
    int64_t count = 0;
    struct buffer text = {0};
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        count += reply_is_true(answer, "never_bets");
        if (reply_is_true(answer, "never_bets") && request->vary.count == 0) {
            buffer_printf(&text, "%s%s", count > 1 ? ", " : "", reply_text(answer, "name"));
        }
    }
    if (count > 0) {
        buffer_printf(&text, "%s never %s on these terms%s.",
                      request->vary.count > 0 ? counted(count, "combination").text : "",
                      count > 1 ? "bet" : "bets",
                      !answers->child->next ? ""
                      : count > 1           ? ", and are not ranked"
                                            : ", and is not ranked");
        putchar('\n');
        typeset_paragraph(stdout, 0, text.bytes);
    }
    buffer_free(&text);
}

static void print_text(const struct strategy_request *request, const cJSON *report)
{
    const cJSON *answers = reply_item(report, "strategies");
    struct refusal why;
    const struct figure *figure = figure_to_rank_by(reply_text(report, "ranked_by"), &why);
    print_title(request, answers);
    print_idle(request, answers);
    if (request->vary.count == 0) {
        comparison_view(answers);
    }
    if (figure) {
        ranking_view(answers, figure, &request->vary, request->rank_by);
    }
    putchar('\n');
}

static void print_warnings(const struct source *sources, int count, const cJSON *answers,
                           bool is_sweep)
{
    for (int i = 0; is_sweep && i < count; i++) {
        sweep_warnings_view(&sources[i], i, answers);
    }
    for (int i = 0; !is_sweep && i < count; i++) {
        const cJSON *answer = cJSON_GetArrayItem(answers, i);
        uint64_t strategy =
            (uint64_t)(reply_item(answer, "strategy") ? reply_whole(answer, "strategy") : i);
        warnings_view(&sources[strategy % (uint64_t)count], reply_item(answer, "warnings"),
                      reply_number(answer, "trials"));
    }
}

static void remark_on_distributions(const cJSON *answers)
{
    int64_t missing = 0;
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        missing += reply_is_true(answer, "exact") && !reply_item(answer, "distribution");
    }
    if (missing > 0) {
        remark("the distribution is null for %s, being too long for a sweep of this size",
               counted(missing, "combination").text);
    }
}

enum exit_status answer_view(const cJSON *request, const struct source *sources,
                             const cJSON *report, enum format format)
{
    const cJSON *answers = reply_item(report, "strategies");
    int count = cJSON_GetArraySize(reply_item(request, "strategies"));
    struct strategy_request asked;
    struct refusal why;
    bool matches =
        strategy_request_read_terms(request, 0, &asked, &why) && cJSON_IsArray(answers) &&
        (size_t)cJSON_GetArraySize(answers) == (size_t)count * variations_combinations(&asked.vary);
    if (matches && format == FORMAT_TEXT) {
        print_text(&asked, report);
    } else if (matches) {
        print_answer_lines(answers, format, &asked.vary);
    }
    fflush(stdout); /* so that remarks come last when both streams go to one place */
    if (matches) {
        print_warnings(sources, count, answers, asked.vary.count > 0);
    }
    if (matches && format == FORMAT_JSON) {
        remark_on_distributions(answers);
    }
    strategy_request_free(&asked);
    return matches
               ? STATUS_DONE
               : complain(STATUS_FAILED, "the server's report does not match the strategies sent");
}
