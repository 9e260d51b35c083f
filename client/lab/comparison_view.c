/* The strategies' figures side by side, and which differences are more than noise. */
#include "client/lab/reply.h"
#include "client/lab/views.h"
#include "client/typeset.h"
#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/answer/moments.h"
#include "common/lab/request.h"

#include <math.h>

enum { LABEL_WIDTH = 28, GUTTER = 2 };

#define NOTICEABLE 1e-9

struct figure {
    const cJSON *strategy;
    const char *path;
    const struct style *style;
};

static double margin_of(const cJSON *strategy, const cJSON *object, const char *path)
{
    return moments_margin(reply_number(object, path), (uint64_t)reply_whole(strategy, "trials"));
}

static struct cell as_name(struct figure figure)
{
    return cell_name(reply_text(figure.strategy, figure.path));
}

static struct cell as_result(struct figure figure)
{
    return cell_gain(reply_whole(figure.strategy, figure.path) -
                     reply_whole(figure.strategy, "bankroll"));
}

static struct cell as_money(struct figure figure)
{
    return cell_printf("%s", money_format(reply_whole(figure.strategy, figure.path)).text);
}

static struct cell as_share(struct figure figure)
{
    double share = reply_number(figure.strategy, figure.path);
    return reply_is_true(figure.strategy, "exact") ? cell_chance(share) : cell_share(share);
}

static struct cell as_share_margin(struct figure figure)
{
    double margin = moments_share_margin(reply_number(figure.strategy, figure.path),
                                         (uint64_t)reply_whole(figure.strategy, "trials"));
    return cell_printf("%s %.*f%%", typeset_plus_minus(figure.style), margin < 0.0005 ? 3 : 1,
                       100 * fmax(margin, 0.00001));
}

static struct cell as_rolls(struct figure figure)
{
    int64_t rolls = reply_whole(figure.strategy, figure.path);
    return cell_printf("%s roll%s", count_format((uint64_t)rolls).text, rolls == 1 ? "" : "s");
}

static struct cell as_edge(struct figure figure)
{
    return cell_printf("%.*f%%", reply_is_true(figure.strategy, "exact") ? 3 : 2,
                       100 * reply_number(figure.strategy, figure.path));
}

static struct cell as_money_margin(struct figure figure)
{
    double margin = margin_of(figure.strategy, figure.strategy, figure.path);
    return cell_printf("%s %s", typeset_plus_minus(figure.style),
                       money_format(llround(margin)).text);
}

static struct cell as_edge_margin(struct figure figure)
{
    return cell_printf("%s %.2f%%", typeset_plus_minus(figure.style),
                       100 * margin_of(figure.strategy, figure.strategy, figure.path));
}

static const struct row {
    const char *label;
    const char *path;
    struct cell (*format)(struct figure);
    bool after_gap;
    double least; /* it is left out unless some strategy has it, and has this much */
} rows[] = {
    {"", "name", as_name, .after_gap = true},
    {"Mean result", "mean", .format = as_result},
    {"  95% interval", "mean_error", .format = as_money_margin},
    {"Best evening", "best", as_result, .after_gap = true},
    {"95th percentile", "percentiles.95", .format = as_result},
    {"75th percentile", "percentiles.75", .format = as_result},
    {"Median", "percentiles.50", .format = as_result},
    {"25th percentile", "percentiles.25", .format = as_result},
    {"5th percentile", "percentiles.5", .format = as_result},
    {"Worst evening", "worst", .format = as_result},
    {"Reaches the goal", "reached", as_share, .after_gap = true},
    {"  95% interval", "reached", .format = as_share_margin},
    {"Runs out of time first", "unfinished", as_share, .least = NOTICEABLE},
    {"Ends ahead", "ahead", as_share, .after_gap = true},
    {"  95% interval", "ahead", .format = as_share_margin},
    {"Quits", "quit", as_share, .least = NOTICEABLE},
    {"  95% interval", "quit", as_share_margin, .least = NOTICEABLE},
    {"  at a win limit", "win_limit", as_share, .least = NOTICEABLE},
    {"  at a loss limit", "loss_limit", as_share, .least = NOTICEABLE},
    {"Stops at a trillion dollars", "broke_bank", as_share, .least = NOTICEABLE},
    {"Ends in ruin", "ruined", .format = as_share},
    {"  95% interval", "ruined", .format = as_share_margin},
    {"  median time to ruin", "rolls_to_ruin.50", .format = as_rolls},
    {"Left unresolved", "unresolved", as_share, .least = NOTICEABLE},
    {"95% of evenings last", "rolls_played.5", .format = as_rolls},
    {"Bankroll that survives 95%", "bankroll_needed", .format = as_money},
    {"Wagered in an evening", "wagered", as_money, .after_gap = true},
    {"Realised house edge", "edge", .format = as_edge},
    {"  95% interval", "edge_error", .format = as_edge_margin},
};

static bool has_figure(const struct row *row, const cJSON *strategy)
{
    return reply_item(strategy, row->path) &&
           (row->format != as_share_margin || reply_item(strategy, "ahead_error"));
}

static struct cell cell_of(const struct row *row, const cJSON *strategy, const struct style *style)
{
    if (!has_figure(row, strategy)) {
        return cell_printf("-");
    }
    return row->format((struct figure){strategy, row->path, style});
}

static int column_width(const cJSON *strategy, const struct style *style)
{
    int widest = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int width = typeset_width(cell_of(&rows[i], strategy, style).text);
        widest = width > widest ? width : widest;
    }
    return widest + GUTTER;
}

/* A row that is left out passes its gap on. */
static void print_row(const struct row *row, const cJSON *first, const cJSON *end,
                      const struct style *style, bool *gap)
{
    *gap |= row->after_gap;
    bool any = false;
    for (const cJSON *strategy = first; strategy != end; strategy = strategy->next) {
        any |= has_figure(row, strategy) &&
               (row->least == 0 || reply_number(strategy, row->path) >= row->least);
    }
    if (any) {
        printf("%s%-*s", *gap ? "\n" : "", LABEL_WIDTH, row->label);
        *gap = false;
        for (const cJSON *strategy = first; strategy != end; strategy = strategy->next) {
            typeset_cell(style, cell_of(row, strategy, style), column_width(strategy, style));
        }
        putchar('\n');
    }
}

/* Prints as many strategies as fit the window, and returns the next. */
static const cJSON *print_table(const cJSON *first, const struct style *style)
{
    const cJSON *end = first->next;
    int used = LABEL_WIDTH + column_width(first, style);
    while (end && (used += column_width(end, style)) < style->columns) {
        end = end->next;
    }
    bool gap = false;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        print_row(&rows[i], first, end, style, &gap);
    }
    return end;
}

/* A strategy's differences are from all the others, in order. */
static void print_difference(const cJSON *strategies, int better, int worse,
                             const struct style *style)
{
    const cJSON *strategy = cJSON_GetArrayItem(strategies, better);
    const cJSON *difference =
        cJSON_GetArrayItem(reply_item(strategy, "differences"), worse - (worse > better));
    double margin = margin_of(strategy, difference, "mean_error");
    struct buffer amount = {0};
    struct buffer text = {0};
    buffer_append_string(&amount, money_format(reply_whole(difference, "mean")).text);
    if (!isnan(margin)) {
        buffer_printf(&amount, " %s %s", typeset_plus_minus(style),
                      money_format(llround(margin)).text);
    }
    const char *name = reply_text(strategy, "name");
    const char *other = reply_text(difference, "from");
    if (margin == 0 && reply_number(difference, "mean") == 0) {
        buffer_printf(&text, "%s and %s end every evening alike.", name, other);
    } else if (reply_is_true(strategy, "exact") && reply_whole(difference, "mean") == 0) {
        buffer_printf(&text, "%s and %s have the same mean, to the cent.", name, other);
    } else if (reply_is_true(difference, "within_noise")) {
        buffer_printf(&text, "The difference between %s and %s, %s, is within the noise.", name,
                      other, amount.bytes);
    } else {
        buffer_printf(&text, "%s beats %s by %s an evening.", name, other, amount.bytes);
    }
    typeset_paragraph(stdout, 0, text.bytes);
    buffer_free(&text);
    buffer_free(&amount);
}

/* Ranks the strategies by their mean, and compares each with the next. */
static void print_verdict(const cJSON *strategies, const struct style *style)
{
    int ranking[STRATEGY_MAX_COMPARED];
    double means[STRATEGY_MAX_COMPARED];
    int count = cJSON_GetArraySize(strategies);
    for (int i = 0; i < count; i++) {
        int place = i;
        means[i] = reply_number(cJSON_GetArrayItem(strategies, i), "mean");
        for (; place > 0 && means[ranking[place - 1]] < means[i]; place--) {
            ranking[place] = ranking[place - 1];
        }
        ranking[place] = i;
    }
    fputs(count > 1 ? "\n" : "", stdout);
    for (int i = 1; i < count; i++) {
        print_difference(strategies, ranking[i - 1], ranking[i], style);
    }
}

void comparison_view(const cJSON *strategies)
{
    struct style style = style_of(stdout);
    for (const cJSON *strategy = strategies->child; strategy;) {
        strategy = print_table(strategy, &style);
    }
    histogram_view(strategies);
    if (!reply_item(strategies->child, "rank")) { /* a ranking has its own */
        print_verdict(strategies, &style);
    }
}
