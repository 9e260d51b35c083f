#include "client/craps/analysis.h"

#include "client/typeset.h"
#include "common/base/count.h"
#include "common/craps/report/statistics.h"

#include <math.h>
#include <string.h>

enum { FRACTION_WIDTH = sizeof "= 244/495" - 1 };

/* The columns of both sheets. The last has an interval, or a bar. */
enum { NAME, COUNT, OBSERVED, EXACT, FRACTION, LAST, COLUMN_COUNT };

static struct sheet begin_sheet(int decimals, const char *name, const char *count, const char *last)
{
    struct sheet sheet = sheet_new(COLUMN_COUNT);
    sheet.columns[NAME].is_left = sheet.columns[LAST].is_left = true;
    sheet.columns[COUNT].is_hidden = !*count;
    sheet.columns[OBSERVED].width = sheet.columns[EXACT].width = (int)strlen("-100.%") + decimals;
    sheet.columns[FRACTION] = (struct sheet_column){1, FRACTION_WIDTH, .is_left = true};
    SHEET_ADD(&sheet, cell_text(name), cell_text(count), cell_text("Observed"), cell_text("Exact"),
              cell_text(""), cell_text(last));
    return sheet;
}

static void add_percentages(struct sheet *sheet, int decimals, struct craps_figure figure)
{
    SHEET_ADD(sheet, cell_printf("%.*f%%", decimals, 100 * figure.observed),
              cell_printf("%.*f%%", decimals, 100 * figure.exact.value),
              cell_printf("= %s", fraction_format(figure.exact).text));
}

static void add_estimate(struct sheet *sheet, int decimals, const char *name,
                         struct craps_estimate estimate)
{
    SHEET_ADD(sheet, cell_text(name), cell_text(""));
    add_percentages(sheet, decimals, estimate.figure);
    sheet_add(sheet, cell_printf("%.*f%% to %.*f%%", decimals, 100 * estimate.low, decimals,
                                 100 * estimate.high));
}

static void print_summary(const struct craps_statistics *statistics, int decimals)
{
    struct sheet sheet = begin_sheet(decimals, "", "", "95% interval");
    add_estimate(&sheet, decimals, "Win rate", statistics->win_rate);
    add_estimate(&sheet, decimals, "House edge", statistics->house_edge);
    struct craps_figure rolls = statistics->rolls_per_round;
    SHEET_ADD(&sheet, cell_text("Rolls per round"), cell_text(""),
              cell_printf("%.*f", decimals + 1, rolls.observed),
              cell_printf("%.*f", decimals + 1, rolls.exact.value),
              cell_printf("= %s", fraction_format(rolls.exact).text), cell_text(""));
    sheet_print(&sheet);

    double exact = statistics->win_rate.figure.exact.value;
    bool inside = statistics->win_rate.low <= exact && exact <= statistics->win_rate.high;
    printf("\nThe exact win rate is %s the interval, as it is in %s of 20 fair runs.\n\n",
           inside ? "inside" : "outside", inside ? "19" : "1");
}

static void print_breakdown(const struct craps_statistics *statistics, uint64_t rounds,
                            int decimals, const struct style *style)
{
    struct sheet sheet = begin_sheet(decimals, "Come-out", "Rounds", "");
    sheet.columns[COUNT].width = (int)strlen(count_format(rounds < 10000 ? 10000 : rounds).text);
    double longest = fmin(style->columns - 1 - sheet_width(&sheet), BAR_MAX_COLUMNS);
    double largest = 0; /* the share that gets the longest bar */
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        largest = fmax(largest, fmax(statistics->wins[total].figure.observed,
                                     statistics->losses[total].figure.observed));
    }
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        for (int won = 1; won >= 0; won--) {
            struct craps_share share = (won ? statistics->wins : statistics->losses)[total];
            if (share.figure.exact.numerator != 0) {
                SHEET_ADD(&sheet, cell_printf("%2d  %s", total, won ? "win" : "loss"),
                          cell_text(count_format(share.count).text));
                add_percentages(&sheet, decimals, share.figure);
                struct cell bar = cell_bar(style, longest * share.figure.observed / largest);
                sheet_add(&sheet, cell_inked(bar, won ? INK_GREEN : INK_RED));
            }
        }
    }
    sheet_print(&sheet);
}

void craps_analysis_print(const struct craps_sums *sums, const struct style *style)
{
    struct craps_statistics statistics = craps_statistics_of(sums);
    int decimals = 2; /* a hundred times the rounds earn one more */
    for (uint64_t rest = sums->rounds; rest >= 100000; rest /= 100) {
        decimals++;
    }
    printf("\n%sANALYSIS:%s\n", style_ink(style, INK_BOLD), style_ink(style, INK_PLAIN));
    print_summary(&statistics, decimals);
    print_breakdown(&statistics, sums->rounds, decimals, style);
}
