/* How the evenings end, as bars on one scale for all the strategies. */
#include "client/lab/reply.h"
#include "client/lab/views.h"
#include "client/typeset.h"

#include <math.h>

enum { SHARE_WIDTH = 7, NARROWEST_COLUMN = 19, MOST_BINS = 40 };

struct chart {
    struct style style;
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
        .style = style_of(stdout),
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

static void print_bin(const struct chart *chart, int bin, const cJSON *first, const cJSON *end)
{
    int bar_width = chart->column_width - SHARE_WIDTH - 1;
    typeset_cell(&chart->style, label_of(chart, bin), chart->label_width);
    for (const cJSON *strategy = first; strategy != end; strategy = strategy->next) {
        double share = share_of(strategy, bin);
        struct cell bar = cell_bar(&chart->style, bar_width * share / chart->tallest);
        bar.ink = chart->from + bin * chart->width < 0 ? INK_RED : INK_GREEN;
        typeset_cell(&chart->style, share > 0 ? cell_share(share) : cell_printf("-"), SHARE_WIDTH);
        if (strategy->next != end || *bar.text != '\0') {
            putchar(' ');
            typeset_cell(&chart->style, bar, strategy->next != end ? -bar_width : 0);
        }
    }
    putchar('\n');
}

static void print_heading(const struct chart *chart, const cJSON *first, const cJSON *end)
{
    printf("\n%*s", chart->label_width, "Result");
    for (const cJSON *strategy = first; strategy != end; strategy = strategy->next) {
        fputs("  ", stdout);
        typeset_cell(&chart->style, cell_name(reply_text(strategy, "name")),
                     strategy->next != end ? 2 - chart->column_width : 0);
    }
    putchar('\n');
}

void histogram_view(const cJSON *strategies)
{
    struct chart chart = chart_of(strategies);
    int room = chart.style.columns - 1 - chart.label_width;
    int narrowest = NARROWEST_COLUMN;
    const cJSON *strategy;
    cJSON_ArrayForEach (strategy, strategies) {
        int width = 2 + typeset_width(cell_name(reply_text(strategy, "name")).text);
        narrowest = width > narrowest ? width : narrowest;
    }
    int count = cJSON_GetArraySize(strategies);
    int across = room / narrowest < count ? room / narrowest : count;
    across = across > 0 ? across : 1;
    chart.column_width =
        (int)fmin(fmax(1.0 * room / across, SHARE_WIDTH + 2), SHARE_WIDTH + 1 + BAR_MAX_COLUMNS);

    for (const cJSON *first = strategies->child, *end = first; first; first = end) {
        for (int i = 0; i < across && end; i++) {
            end = end->next;
        }
        print_heading(&chart, first, end);
        for (int bin = 0; bin < chart.bins; bin++) {
            print_bin(&chart, bin, first, end);
        }
    }
}
