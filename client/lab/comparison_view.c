/* Strategies side by side: their figures, how their evenings end, and which differences are more
 * than noise. */
#include "client/lab/views.h"
#include "common/base/money.h"

#include <math.h>

enum { LABEL_WIDTH = 28, SHARE_WIDTH = 6, NARROWEST_COLUMN = 19, MOST_BINS = 40 };

#define NOTICEABLE 1e-9

/* Strategies that are shown together; `end` is not among them. */
struct answer_run {
    const cJSON *first;
    const cJSON *end;
    int count;
};

static struct answer_run run_of(const cJSON *first, int most)
{
    struct answer_run run = {first, .end = first};
    for (; run.end && run.count < most; run.count++) {
        run.end = run.end->next;
    }
    return run;
}

static bool is_shown(const struct figure *figure, struct answer_run run, bool margin)
{
    bool any = false;
    for (const cJSON *answer = run.first; answer != run.end; answer = answer->next) {
        double value = reply_number(margin ? reply_item(answer, "margins") : answer, figure->path);
        any |= figure->traits & FIGURE_IS_RARE && !margin ? value >= NOTICEABLE : !isnan(value);
    }
    return any;
}

static void add_row(struct sheet *sheet, const struct figure *figure, struct answer_run run,
                    bool margin)
{
    sheet_add(sheet, cell_printf("%s%s", margin || figure->traits & FIGURE_IS_DETAIL ? "  " : "",
                                 margin ? "95% interval" : figure->label));
    for (const cJSON *answer = run.first; answer != run.end; answer = answer->next) {
        sheet_add(sheet, (margin ? reply_margin : reply_figure)(answer, figure));
    }
}

static struct sheet figures_sheet(struct answer_run run)
{
    struct sheet sheet = sheet_new(1 + run.count);
    sheet.columns[0] = (struct sheet_column){.width = LABEL_WIDTH, .is_left = true};
    sheet_end_row(&sheet);
    sheet_add(&sheet, (struct cell){0});
    for (const cJSON *answer = run.first; answer != run.end; answer = answer->next) {
        sheet_add(&sheet, cell_name(reply_text(answer, "name")));
    }
    bool owes_gap = false;
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        owes_gap |= (figure->traits & FIGURE_STARTS_GROUP) != 0;
        if (!is_shown(figure, run, false)) {
            continue;
        }
        if (owes_gap) {
            sheet_end_row(&sheet);
        }
        owes_gap = false;
        add_row(&sheet, figure, run, false);
        if (is_shown(figure, run, true)) {
            add_row(&sheet, figure, run, true);
        }
    }
    return sheet;
}

/* Prints as many strategies as fit the window, and returns the next. */
static const cJSON *print_figures(const cJSON *first, const struct style *style)
{
    for (struct answer_run run = run_of(first, STRATEGY_MAX_COMPARED);;
         run = run_of(first, run.count - 1)) {
        struct sheet sheet = figures_sheet(run);
        if (run.count == 1 || sheet_width(&sheet) < style->columns) {
            sheet_print(&sheet);
            return run.end;
        }
        sheet_free(&sheet);
    }
}

/* Bars on one scale for all the strategies. */
struct chart {
    int bins;
    double from; /* the first bin's lower end, as a result */
    double width;
    double tallest; /* share */
    int label_width;
    int column_width;
};

static const cJSON *bins_of(const cJSON *strategy)
{
    return reply_item(strategy,
                      reply_is_true(strategy, "exact") ? "histogram.chances" : "histogram.counts");
}

static double share_of(const cJSON *strategy, int bin)
{
    double whole = reply_is_true(strategy, "exact") ? 1 : reply_number(strategy, "trials");
    return cJSON_GetNumberValue(cJSON_GetArrayItem(bins_of(strategy), bin)) / whole;
}

/* The ends of the bins are whole dollars. */
static struct cell dollars(double cents)
{
    struct cell cell = cell_gain(llround(fmax(fmin(cents, 1e18), -1e18)));
    cell.text[strlen(cell.text) - strlen(".00")] = '\0';
    return cell;
}

static struct cell label_of(const struct chart *chart, int bin)
{
    double low = chart->from + bin * chart->width;
    if (chart->bins == 1) {
        return cell_printf("about %s", dollars(low).text);
    }
    if (bin == 0) {
        return cell_printf("below %s", dollars(low + chart->width).text);
    }
    if (bin == chart->bins - 1) {
        return cell_printf("%s or more", dollars(low).text);
    }
    return cell_printf("%s to %s", dollars(low).text, dollars(low + chart->width).text);
}

static struct chart chart_of(const cJSON *strategies)
{
    const cJSON *strategy = strategies->child;
    int bins = cJSON_GetArraySize(bins_of(strategy));
    struct chart chart = {
        .bins = bins < MOST_BINS ? bins : MOST_BINS,
        .from =
            (double)(reply_whole(strategy, "histogram.from") - reply_whole(strategy, "bankroll")),
        .width = (double)reply_whole(strategy, "histogram.width"),
        .label_width = (int)strlen("Result"),
    };
    for (int bin = 0; bin < chart.bins; bin++) {
        int width = typeset_width(label_of(&chart, bin).text);
        chart.label_width = width > chart.label_width ? width : chart.label_width;
        cJSON_ArrayForEach (strategy, strategies) {
            chart.tallest = fmax(chart.tallest, share_of(strategy, bin));
        }
    }
    return chart;
}

static void print_bars(const struct chart *chart, struct answer_run run, const struct style *style)
{
    int bar_width = chart->column_width - SHARE_WIDTH - 2;
    struct sheet heading = sheet_new(1 + run.count);
    struct sheet bars = sheet_new(1 + 2 * run.count);
    heading.columns[0].width = chart->label_width;
    bars.columns[0].width = chart->label_width;
    sheet_end_row(&heading);
    sheet_add(&heading, cell_printf("Result"));
    int column = 1;
    for (const cJSON *answer = run.first; answer != run.end; answer = answer->next, column++) {
        heading.columns[column] =
            (struct sheet_column){2, chart->column_width - 2, .is_left = true};
        bars.columns[2 * column - 1] = (struct sheet_column){1, .width = SHARE_WIDTH};
        bars.columns[2 * column] = (struct sheet_column){1, bar_width, .is_left = true};
        sheet_add(&heading, cell_name(reply_text(answer, "name")));
    }
    for (int bin = 0; bin < chart->bins; bin++) {
        sheet_add(&bars, label_of(chart, bin));
        for (const cJSON *answer = run.first; answer != run.end; answer = answer->next) {
            double share = share_of(answer, bin);
            sheet_add(&bars, share > 0 ? cell_share(share) : cell_printf("-"));
            sheet_add(&bars,
                      cell_inked(cell_bar(style, bar_width * share / chart->tallest),
                                 chart->from + bin * chart->width < 0 ? INK_RED : INK_GREEN));
        }
    }
    sheet_print(&heading);
    sheet_print(&bars);
}

static void print_histograms(const cJSON *strategies, const struct style *style)
{
    struct chart chart = chart_of(strategies);
    int room = style->columns - 1 - chart.label_width;
    int narrowest = NARROWEST_COLUMN;
    for (const cJSON *answer = strategies->child; answer; answer = answer->next) {
        int width = 2 + typeset_width(cell_name(reply_text(answer, "name")).text);
        narrowest = width > narrowest ? width : narrowest;
    }
    struct answer_run run = run_of(strategies->child, room > narrowest ? room / narrowest : 1);
    chart.column_width =
        (int)fmin(fmax(1.0 * room / run.count, SHARE_WIDTH + 3), SHARE_WIDTH + 2 + BAR_MAX_COLUMNS);
    for (; run.first; run = run_of(run.end, run.count)) {
        print_bars(&chart, run, style);
    }
}

/* A strategy's differences are from all the others, in order. */
static void print_difference(const cJSON *strategies, int better, int worse,
                             const struct style *style)
{
    const cJSON *strategy = cJSON_GetArrayItem(strategies, better);
    const cJSON *difference =
        cJSON_GetArrayItem(reply_item(strategy, "differences"), worse - (worse > better));
    double margin = reply_number(difference, "margin");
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

/* Ranks the strategies that bet by their mean, and compares each with the next. */
static void print_verdict(const cJSON *strategies, const struct style *style)
{
    int ranking[STRATEGY_MAX_COMPARED];
    double means[STRATEGY_MAX_COMPARED];
    int count = 0;
    int index = 0;
    for (const cJSON *answer = strategies->child; answer; answer = answer->next, index++) {
        if (reply_is_true(answer, "never_bets")) {
            continue;
        }
        int place = count++;
        means[index] = reply_number(answer, "mean");
        for (; place > 0 && means[ranking[place - 1]] < means[index]; place--) {
            ranking[place] = ranking[place - 1];
        }
        ranking[place] = index;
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
        strategy = print_figures(strategy, &style);
    }
    print_histograms(strategies, &style);
    if (!reply_item(strategies->child, "strategy")) { /* a ranking has its own */
        print_verdict(strategies, &style);
    }
}
