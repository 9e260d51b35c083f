/* The answer to a comparison or a sweep, in any format, with its warnings. */
#include "client/complain.h"
#include "client/lab/views.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/request.h"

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

void lines_view(const cJSON *items, enum format format, const struct csv_column *columns,
                const struct variations *vary, bool with_heading)
{
    enum { MOST_COLUMNS = COUNT_OF(answer_columns) + VARIATION_MAX_NAMES };
    struct csv_column all[MOST_COLUMNS] = {0};
    struct cell names[VARIATION_MAX_NAMES][2];
    size_t count = 0;
    for (; columns[count].heading; count++) {
        all[count] = columns[count];
    }
    for (int i = 0; i < vary->count; i++) {
        names[i][0] = cell_printf("varied_%s", vary->items[i].name);
        names[i][1] = cell_printf("varied.%s", vary->items[i].name);
        all[count++] = (struct csv_column){names[i][0].text, names[i][1].text};
    }
    if (with_heading) {
        reply_print_heading(format, all);
    }
    reply_print_items(items, format, all);
}

static void describe_terms(struct buffer *title, const cJSON *request, const cJSON *answer)
{
    int64_t shooters = reply_whole(request, "shooters");
    int64_t rolls = reply_item(request, "rolls") || reply_item(answer, "reached")
                        ? reply_whole(request, "rolls")
                        : STRATEGY_DEFAULT_ROLLS;
    bool has_length = shooters > 0 || (rolls > 0 && !reply_item(answer, "varied.rolls"));
    if (has_length) {
        buffer_printf(title, " of %s",
                      (shooters > 0 ? counted(shooters, "shooter") : counted(rolls, "roll")).text);
    }
    if (!reply_item(answer, "varied.bankroll")) {
        buffer_printf(title, "%s from %s", has_length ? "," : "",
                      money_format(reply_whole(answer, "bankroll")).text);
    }
    if (reply_item(request, "goal") && !reply_item(answer, "varied.goal")) {
        buffer_printf(title, " to a goal of %s", money_format(reply_whole(request, "goal")).text);
    }
}

static void print_title(const cJSON *request, const cJSON *answers)
{
    const cJSON *first = answers->child;
    bool is_exact = reply_is_true(first, "exact");
    struct buffer title = {0};
    buffer_append_string(&title, is_exact ? "The exact chances for an evening"
                                          : counted(reply_whole(first, "trials"), "evening").text);
    describe_terms(&title, request, first);
    if (reply_item(first, "varied")) {
        buffer_printf(&title, ", for %s", counted(cJSON_GetArraySize(answers), "combination").text);
    }
    if (first->next && !is_exact) {
        buffer_append_string(&title, ", on the same dice");
    }
    typeset_paragraph(stdout, 0, title.bytes);
    buffer_free(&title);
}

static void print_text(const cJSON *request, const cJSON *report, const struct variations *vary)
{
    const cJSON *answers = reply_item(report, "strategies");
    print_title(request, answers);
    if (vary->count == 0) {
        comparison_view(answers);
    }
    if (reply_item(report, "ranked_by")) {
        ranking_view(answers, reply_text(report, "ranked_by"), vary,
                     reply_item(request, "rank_by"));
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
            (uint64_t)(reply_item(answer, "rank") ? reply_whole(answer, "strategy") : i);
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
    struct variations vary;
    struct refusal why;
    bool matches =
        variations_read(request, &vary, &why) && cJSON_IsArray(answers) &&
        (size_t)cJSON_GetArraySize(answers) == (size_t)count * variations_combinations(&vary);
    if (matches && format == FORMAT_TEXT) {
        print_text(request, report, &vary);
    } else if (matches) {
        lines_view(answers, format, answer_columns, &vary, true);
    }
    fflush(stdout); /* so that remarks come last when both streams go to one place */
    if (matches) {
        print_warnings(sources, count, answers, vary.count > 0);
    }
    if (matches && format == FORMAT_JSON) {
        remark_on_distributions(answers);
    }
    variations_free(&vary);
    return matches
               ? STATUS_DONE
               : complain(STATUS_FAILED, "the server's report does not match the strategies sent");
}
