#include "client/craps/analysis.h"

#include "client/typeset.h"
#include "common/base/count.h"
#include "common/craps/report/statistics.h"

#include <math.h>
#include <string.h>

enum { FRACTION_WIDTH = 7 };

struct analysis_format {
    const struct style *style;
    int decimals;
    int figure_width, count_width;
    double largest_share; /* which gets the longest bar */
};

static struct analysis_format choose_format(const struct craps_statistics *statistics,
                                            uint64_t rounds, const struct style *style)
{
    /* A hundred times the rounds earn one more decimal. */
    struct analysis_format format = {.style = style, .decimals = 2};
    for (uint64_t rest = rounds; rest >= 100000; rest /= 100) {
        format.decimals++;
    }
    format.figure_width = (int)strlen("-100.%") + format.decimals;
    format.count_width = (int)strlen(count_format(rounds < 10000 ? 10000 : rounds).text);
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        format.largest_share = fmax(format.largest_share, statistics->wins[total].figure.observed);
        format.largest_share =
            fmax(format.largest_share, statistics->losses[total].figure.observed);
    }
    return format;
}

/* The observed and exact values. Returns the columns used. */
static int print_percentages(const struct analysis_format *format, struct craps_figure figure)
{
    int width = format->figure_width - 1;
    return printf("  %*.*f%%  %*.*f%% = %s", width, format->decimals, 100 * figure.observed, width,
                  format->decimals, 100 * figure.exact.value, fraction_format(figure.exact).text);
}

static int print_padding(struct fraction after)
{
    return printf("%*s  ", FRACTION_WIDTH - (int)strlen(fraction_format(after).text), "");
}

static void print_estimate(const struct analysis_format *format, const char *name,
                           struct craps_estimate estimate)
{
    printf("%-15s", name);
    print_percentages(format, estimate.figure);
    print_padding(estimate.figure.exact);
    printf("%.*f%% to %.*f%%\n", format->decimals, 100 * estimate.low, format->decimals,
           100 * estimate.high);
}

static void print_summary(const struct analysis_format *format,
                          const struct craps_statistics *statistics)
{
    int width = format->figure_width;
    printf("%15s  %*s  %*s   %*s  95%% interval\n", "", width, "Observed", width, "Exact",
           FRACTION_WIDTH, "");
    print_estimate(format, "Win rate", statistics->win_rate);
    print_estimate(format, "House edge", statistics->house_edge);
    struct craps_figure rolls = statistics->rolls_per_round;
    printf("Rolls per round  %*.*f  %*.*f = %s\n", width, format->decimals + 1, rolls.observed,
           width, format->decimals + 1, rolls.exact.value, fraction_format(rolls.exact).text);

    double exact = statistics->win_rate.figure.exact.value;
    bool inside = statistics->win_rate.low <= exact && exact <= statistics->win_rate.high;
    printf("\nThe exact win rate is %s the interval, as it is in %s of 20 fair runs.\n",
           inside ? "inside" : "outside", inside ? "19" : "1");
}

static void print_share(const struct analysis_format *format, int total, bool won,
                        struct craps_share share)
{
    if (share.figure.exact.numerator == 0) {
        return;
    }
    int used = printf("%2d  %-4s  %*s", total, won ? "win" : "loss", format->count_width,
                      count_format(share.count).text);
    used += print_percentages(format, share.figure);
    if (share.count > 0) {
        used += print_padding(share.figure.exact);
        double longest = fmin(format->style->columns - 1 - used, BAR_MAX_COLUMNS);
        struct cell bar =
            cell_bar(format->style, longest * share.figure.observed / format->largest_share);
        typeset_cell(format->style, cell_inked(bar, won ? INK_GREEN : INK_RED), 0);
    }
    putchar('\n');
}

static void print_breakdown(const struct analysis_format *format,
                            const struct craps_statistics *statistics)
{
    printf("\nCome-out  %*s  %*s  %*s\n", format->count_width, "Rounds", format->figure_width,
           "Observed", format->figure_width, "Exact");
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        print_share(format, total, true, statistics->wins[total]);
        print_share(format, total, false, statistics->losses[total]);
    }
}

void craps_analysis_print(const struct craps_sums *sums, const struct style *style)
{
    struct craps_statistics statistics = craps_statistics_of(sums);
    struct analysis_format format = choose_format(&statistics, sums->rounds, style);
    printf("\n%sANALYSIS:%s\n", style_ink(style, INK_BOLD), style_ink(style, INK_PLAIN));
    print_summary(&format, &statistics);
    print_breakdown(&format, &statistics);
}
