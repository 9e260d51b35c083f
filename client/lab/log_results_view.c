/* How several strategies came out on one log of rolls. */
#include "client/lab/reply.h"
#include "client/lab/views.h"
#include "client/typeset.h"
#include "common/base/count.h"
#include "common/base/money.h"

enum { RESULT_COLUMNS = 6 };

static void fill_row(const cJSON *result, int64_t bankroll, struct cell row[RESULT_COLUMNS])
{
    const char *ended = reply_text(result, "ended");
    bool is_early = *ended != '\0' && strcmp(ended, "limit") != 0;
    row[0] = cell_name(reply_text(result, "name"));
    row[1] = cell_gain(reply_whole(result, "wealth") - bankroll);
    row[2] = cell_gain(reply_whole(result, "highest") - bankroll);
    row[3] = cell_gain(reply_whole(result, "lowest") - bankroll);
    row[4] = cell_printf("%s", money_format(reply_whole(result, "wagered")).text);
    row[5] = cell_printf("%s%s%s", is_early ? ended : "", is_early ? " at " : "",
                         count_format((uint64_t)reply_whole(result, "rolls")).text);
}

static void print_row(const struct style *style, const struct cell *row, const int *widths)
{
    for (int column = 0; column < RESULT_COLUMNS; column++) {
        typeset_cell(style, row[column], column == 0 ? -widths[0] : widths[column] + 2);
    }
    putchar('\n');
}

void log_results_view(const cJSON *results, int64_t bankroll)
{
    struct style style = style_of(stdout);
    const struct cell headings[RESULT_COLUMNS] = {
        {"", INK_PLAIN},   {"Result", INK_BOLD},  {"High", INK_BOLD},
        {"Low", INK_BOLD}, {"Wagered", INK_BOLD}, {"Rolls", INK_BOLD},
    };
    struct cell row[RESULT_COLUMNS];
    int widths[RESULT_COLUMNS] = {0};
    const cJSON *result;
    cJSON_ArrayForEach (result, results) {
        fill_row(result, bankroll, row);
        for (int column = 0; column < RESULT_COLUMNS; column++) {
            int width = typeset_width(row[column].text);
            int least = typeset_width(headings[column].text);
            width = width > least ? width : least;
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    printf("One evening on the same rolls, from %s\n\n", money_format(bankroll).text);
    print_row(&style, headings, widths);
    cJSON_ArrayForEach (result, results) {
        fill_row(result, bankroll, row);
        print_row(&style, row, widths);
    }
    puts("\nOne evening is mostly luck: leave out --dice to compare them over many.");
}
