/* Ranked answers as a table with a row for each, and which of them is best. */
#include "client/lab/ranked_figures.h"
#include "client/lab/views.h"
#include "client/wording.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum {
    GUTTER = 2,
    MARK_WIDTH = 3,
    ROWS_UNDER_GRID = 10,
    FIRST_VARIED = 2, /* columns, after the rank and the strategy */
    FIRST_FIGURE = FIRST_VARIED + VARIATION_MAX_NAMES,
    COLUMN_COUNT = FIRST_FIGURE + RANKED_FIGURE_COUNT,
};

struct ranking_table {
    const cJSON **rows;
    int row_count;
    int answer_count;
    const struct ranked_figure *figure;
    const struct variations *vary;
    bool best_first;
    bool names_strategies;
    bool is_exact;
    int widths[COLUMN_COUNT]; /* 0 for a column that is left out */
};

/* A NULL answer gives the heading. */
static struct cell cell_at(const struct ranking_table *table, const cJSON *answer, int column)
{
    if (column >= FIRST_FIGURE) {
        const struct ranked_figure *figure = &ranked_figures[column - FIRST_FIGURE];
        return answer ? ranked_figure_cell(figure, answer) : cell_printf("%s", figure->heading);
    }
    if (column >= FIRST_VARIED) {
        const char *name = table->vary->items[column - FIRST_VARIED].name;
        return answer ? cell_varied(varied_value(answer, name)) : cell_printf("%s", name);
    }
    if (!answer) {
        return cell_printf(column == 0 ? "Rank" : "Strategy");
    }
    bool is_tied = table->best_first && reply_is_true(answer, "within_noise");
    return column == 0 ? cell_printf("%s%.0f", is_tied ? "=" : "", reply_number(answer, "rank"))
                       : cell_name(reply_text(answer, "name"));
}

static int width_of(const struct ranking_table *table, int column)
{
    int widest = typeset_width(cell_at(table, NULL, column).text);
    for (int row = 0; row < table->row_count; row++) {
        int width = typeset_width(cell_at(table, table->rows[row], column).text);
        widest = width > widest ? width : widest;
    }
    return widest + (column > 0 ? GUTTER : 0);
}

static bool is_telling(const struct ranking_table *table, const struct ranked_figure *figure)
{
    bool any = figure->is_money;
    for (int row = 0; !any && row < table->row_count; row++) {
        any = reply_number(table->rows[row], figure->path) > 0;
    }
    return any;
}

/* Besides the ranked figure, it shows as many others as fit. */
static void choose_columns(struct ranking_table *table, int room)
{
    int ranked = FIRST_FIGURE + (int)(table->figure - ranked_figures);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        bool is_needed = column == 1
                             ? table->names_strategies
                             : column < FIRST_VARIED + table->vary->count || column == ranked;
        table->widths[column] = is_needed ? width_of(table, column) : 0;
        room -= table->widths[column];
    }
    for (int column = FIRST_FIGURE; column < COLUMN_COUNT; column++) {
        int width = width_of(table, column);
        if (column != ranked && width < room &&
            is_telling(table, &ranked_figures[column - FIRST_FIGURE])) {
            table->widths[column] = width;
            room -= width;
        }
    }
}

static void print_row(const struct ranking_table *table, const cJSON *answer,
                      const struct style *style)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (table->widths[column] > 0) {
            typeset_cell(style, cell_at(table, answer, column), table->widths[column]);
        }
    }
    struct cell mark = tier_mark(answer ? tier_of(answer, table->answer_count) : TIER_REST);
    printf("%s%s\n", *mark.text ? " " : "", mark.text);
}

static void print_table(struct ranking_table *table)
{
    struct style style = style_of(stdout);
    bool has_ties = false;
    choose_columns(table, style.columns - MARK_WIDTH);
    putchar('\n');
    print_row(table, NULL, &style);
    for (int row = 0; row < table->row_count; row++) {
        print_row(table, table->rows[row], &style);
        has_ties |= table->best_first && reply_is_true(table->rows[row], "within_noise");
    }
    putchar('\n');
    tier_print_key(table->is_exact);
    if (has_ties) {
        printf("=  %s the place above\n", table->is_exact ? "equal to" : "within the noise of");
    }
}

static void print_best(const struct ranking_table *table, const cJSON *answers)
{
    const cJSON *best = answers->child;
    int64_t rivals = 0;
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        best = tier_of(answer, table->answer_count) == TIER_BEST ? answer : best;
        rivals += tier_of(answer, table->answer_count) == TIER_NOISE;
    }
    struct buffer text = {0};
    buffer_printf(&text, "The best %s, %s, is that of %s", table->figure->words,
                  ranked_figure_cell(table->figure, best).text, reply_text(best, "name"));
    for (int i = 0; i < table->vary->count; i++) {
        buffer_printf(&text, "%s %s=%s", i == 0 ? " with" : " and", table->vary->items[i].name,
                      cell_at(table, best, FIRST_VARIED + i).text);
    }
    if (rivals > 0 || (!table->is_exact && table->answer_count > 1)) {
        buffer_printf(
            &text, ". %s %s %s it", rivals > 0 ? counted(rivals, "other").text : "No other",
            rivals > 1 ? "are" : "is", table->is_exact ? "equal to" : "within the noise of");
    }
    buffer_append_string(&text, ".");
    putchar('\n');
    typeset_paragraph(stdout, 0, text.bytes);
    buffer_free(&text);
}

static int compare_ranks(const void *a, const void *b)
{
    int64_t left = reply_whole(*(const cJSON *const *)a, "rank");
    int64_t right = reply_whole(*(const cJSON *const *)b, "rank");
    return (left > right) - (left < right);
}

void ranking_view(const cJSON *answers, const char *figure, const struct variations *vary,
                  bool best_first)
{
    int count = cJSON_GetArraySize(answers);
    int strategies = count / (int)variations_combinations(vary);
    struct ranking_table table = {
        .rows = memory_zeroed((size_t)count, sizeof(const cJSON *)),
        .answer_count = count,
        .figure = ranked_figure_named(figure),
        .vary = vary,
        .best_first = best_first || vary->count == 2,
        .names_strategies = strategies > 1 || vary->count == 0,
        .is_exact = reply_is_true(answers->child, "exact"),
    };
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        table.rows[table.row_count++] = answer;
    }
    for (int i = 0; vary->count == 2 && i < strategies; i++) {
        grid_view(answers, i, figure, vary);
    }
    if (vary->count == 2) {
        qsort(table.rows, (size_t)count, sizeof(const cJSON *), compare_ranks);
        table.row_count = best_first || count < ROWS_UNDER_GRID ? count : ROWS_UNDER_GRID;
    }
    print_table(&table);
    print_best(&table, answers);
    free(table.rows);
}
