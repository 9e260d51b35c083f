/* Ranked answers: a row for each, and which is best. A sweep of two names also gets a grid of its
 * figure or, if that is too wide, a map of its best region. */
#include "client/lab/views.h"
#include "client/wording.h"
#include "common/base/count.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MARK_WIDTH = 2, WIDEST_SHADE = 3, ROWS_UNDER_GRID = 10 };

/* A varied value, which is in hundredths, as it would be typed. */
static struct cell cell_varied(int64_t value)
{
    uint64_t size = (uint64_t)llabs(value);
    struct cell whole = cell_printf("%s%s", value < 0 ? "-" : "", count_format(size / ONE).text);
    return size % ONE == 0 ? whole : cell_printf("%s.%02d", whole.text, (int)(size % ONE));
}

static int64_t varied_value(const cJSON *answer, const char *name)
{
    double value = reply_number(answer, cell_printf("varied.%s", name).text);
    return fabs(value) < 1e15 ? llround(value * ONE) : 0;
}

/* How good an answer is among `count`, from the best down. */
enum tier { TIER_BEST, TIER_NOISE, TIER_TENTH, TIER_QUARTER, TIER_HALF, TIER_REST };

static enum tier tier_of(const cJSON *answer, int count)
{
    double share = reply_number(answer, "rank") / count;
    return reply_whole(answer, "rank") == 1                ? TIER_BEST
           : reply_is_true(answer, "within_noise_of_best") ? TIER_NOISE
           : share <= 0.1                                  ? TIER_TENTH
           : share <= 0.25                                 ? TIER_QUARTER
           : share <= 0.5                                  ? TIER_HALF
                                                           : TIER_REST;
}

static struct cell tier_mark(enum tier tier)
{
    static const char *const marks[] = {"**", "*", "+", "+", "", ""};
    return cell_text(marks[tier]);
}

static const char *tie_words(const cJSON *answer)
{
    return reply_is_true(answer, "exact") ? "equal to" : "within the noise of";
}

struct answer_grid {
    const struct variation *down;
    const struct variation *across;
    const cJSON **answers; /* row by row */
    int answer_count;      /* of all strategies, among which these are ranked */
    const struct figure *figure;
    struct style style;
    int label_width;
};

static size_t place_in(const struct variation *variation, const cJSON *answer)
{
    int64_t value = varied_value(answer, variation->name);
    size_t place = 0;
    while (place + 1 < variation->count && variation->values[place] != value) {
        place++;
    }
    return place;
}

static int wider(int width, const char *text)
{
    return typeset_width(text) > width ? typeset_width(text) : width;
}

static int widest_value(const struct variation *variation)
{
    int width = 0;
    for (size_t i = 0; i < variation->count; i++) {
        width = wider(width, cell_varied(variation->values[i]).text);
    }
    return width;
}

static const cJSON *answer_at(const struct answer_grid *grid, size_t row, size_t column)
{
    return grid->answers[row * grid->across->count + column];
}

static enum ink ink_of(enum tier tier)
{
    return tier <= TIER_NOISE     ? INK_GREEN
           : tier <= TIER_QUARTER ? INK_CYAN
           : tier == TIER_HALF    ? INK_PLAIN
                                  : INK_DIM;
}

static void print_grid_figures(const struct answer_grid *grid, int width)
{
    size_t columns = grid->across->count;
    struct sheet sheet = sheet_new(1 + 2 * (int)columns);
    sheet_add(&sheet, cell_text(grid->down->name));
    for (size_t column = 0; column < columns; column++) {
        sheet.columns[1 + 2 * column] = (struct sheet_column){1, .width = width};
        sheet.columns[2 + 2 * column] = (struct sheet_column){0, MARK_WIDTH, .is_left = true};
        sheet_add(&sheet, cell_varied(grid->across->values[column]));
        sheet_add(&sheet, (struct cell){0});
    }
    for (size_t row = 0; row < grid->down->count; row++) {
        sheet_add(&sheet, cell_varied(grid->down->values[row]));
        for (size_t column = 0; column < columns; column++) {
            const cJSON *answer = answer_at(grid, row, column);
            enum tier tier = tier_of(answer, grid->answer_count);
            sheet_add(&sheet, reply_is_true(answer, "never_bets")
                                  ? cell_printf("-")
                                  : cell_inked(reply_figure(answer, grid->figure), ink_of(tier)));
            sheet_add(&sheet, tier_mark(tier));
        }
    }
    sheet_print(&sheet);
}

static void print_map(const struct answer_grid *grid, int width)
{
    static const char *const shades[][2] = {
        [TIER_BEST] = {"@", "@"},       [TIER_NOISE] = {"*", "\u2588"},
        [TIER_TENTH] = {"#", "\u2593"}, [TIER_QUARTER] = {"+", "\u2592"},
        [TIER_HALF] = {"-", "\u2591"},  [TIER_REST] = {".", "\u00b7"},
    };
    bool unicode = grid->style.unicode;
    size_t columns = grid->across->count;
    size_t labelled = (size_t)(widest_value(grid->across) / width) + 1;
    printf("%*s ", grid->label_width, grid->down->name);
    for (size_t column = 0; column + labelled <= columns; column += labelled) {
        typeset_cell(&grid->style, cell_varied(grid->across->values[column]),
                     column + 2 * labelled <= columns ? -width * (int)labelled : 0);
    }
    for (size_t row = 0; row < grid->down->count; row++) {
        printf("\n%*s ", grid->label_width, cell_varied(grid->down->values[row]).text);
        for (size_t at = 0; at < columns * (size_t)width; at++) {
            enum tier tier = tier_of(answer_at(grid, row, at / (size_t)width), grid->answer_count);
            typeset_cell(&grid->style, cell_inked(cell_text(shades[tier][unicode]), ink_of(tier)),
                         0);
        }
    }
    printf("\n\n@ the best   %s %s it   %s best tenth   %s quarter   %s half\n",
           shades[TIER_NOISE][unicode], tie_words(grid->answers[0]), shades[TIER_TENTH][unicode],
           shades[TIER_QUARTER][unicode], shades[TIER_HALF][unicode]);
}

static void print_grid(const cJSON *answers, int strategy, const struct figure *figure,
                       const struct variations *vary)
{
    bool is_turned = vary->items[1].count > vary->items[0].count; /* the shorter list goes across */
    struct answer_grid grid = {
        .down = &vary->items[is_turned],
        .across = &vary->items[!is_turned],
        .answers = memory_zeroed(variations_combinations(vary), sizeof(const cJSON *)),
        .answer_count = cJSON_GetArraySize(answers),
        .figure = figure,
        .style = style_of(stdout),
    };
    int columns = (int)grid.across->count;
    int width = widest_value(grid.across);
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        if (reply_whole(answer, "strategy") == strategy) {
            grid.answers[place_in(grid.down, answer) * grid.across->count +
                         place_in(grid.across, answer)] = answer;
            width = wider(width, reply_figure(answer, figure).text);
        }
    }
    grid.label_width = wider(widest_value(grid.down), grid.down->name);
    int room = (grid.style.columns - grid.label_width - 2) / (columns > 0 ? columns : 1);
    printf("\nThe %s of %s\n\n%*s %s\n", grid.figure->words, reply_text(grid.answers[0], "name"),
           grid.label_width, "", grid.across->name);
    if (1 + width + MARK_WIDTH <= room) {
        print_grid_figures(&grid, width);
    } else {
        print_map(&grid, room < 1 ? 1 : room < WIDEST_SHADE ? room : WIDEST_SHADE);
    }
    free(grid.answers);
}

struct ranking_table {
    const cJSON **rows;
    int row_count;
    const struct figure *figure;
    const struct variations *vary;
    bool best_first;
    int answer_count;
    const struct figure *columns[FIGURE_MAX]; /* of the figures */
    int column_count;
};

static bool is_tied(const struct ranking_table *table, const cJSON *answer)
{
    return table->best_first && reply_is_true(answer, "within_noise");
}

/* The ranked figure, results, and shares that are not nil throughout, in their order. */
static void choose_columns(struct ranking_table *table)
{
    for (int place = 1; place <= FIGURE_MAX; place++) {
        for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
            bool is_telling = figure == table->figure || figure->kind == FIGURE_RESULT;
            for (int row = 0; figure->column == place && row < table->row_count; row++) {
                is_telling |= reply_number(table->rows[row], figure->path) > 0;
            }
            if (figure->column == place && is_telling) {
                table->columns[table->column_count++] = figure;
            }
        }
    }
}

static void add_answer(struct sheet *sheet, const struct ranking_table *table, const cJSON *answer)
{
    sheet_add(sheet, reply_item(answer, "rank")
                         ? cell_printf("%s%.0f", is_tied(table, answer) ? "=" : "",
                                       reply_number(answer, "rank"))
                         : cell_printf("-"));
    sheet_add(sheet, cell_name(reply_text(answer, "name")));
    for (int i = 0; i < table->vary->count; i++) {
        sheet_add(sheet, cell_varied(varied_value(answer, table->vary->items[i].name)));
    }
    for (int i = 0; i < table->column_count; i++) {
        sheet_add(sheet, reply_figure(answer, table->columns[i]));
    }
    sheet_add(sheet, tier_mark(tier_of(answer, table->answer_count)));
}

static void print_table(struct ranking_table *table, bool names_strategies)
{
    choose_columns(table);
    int first_figure = 2 + table->vary->count;
    struct sheet sheet = sheet_new(first_figure + table->column_count + 1);
    struct sheet_column *figure_columns = &sheet.columns[first_figure];
    sheet.columns[1].is_hidden = !names_strategies;
    figure_columns[table->column_count] = (struct sheet_column){1, MARK_WIDTH, .is_left = true};
    sheet_end_row(&sheet);
    sheet_add(&sheet, cell_printf("Rank"));
    sheet_add(&sheet, cell_printf("Strategy"));
    for (int i = 0; i < table->vary->count; i++) {
        sheet_add(&sheet, cell_text(table->vary->items[i].name));
    }
    for (int i = 0; i < table->column_count; i++) {
        sheet_add(&sheet, cell_text(table->columns[i]->heading));
        figure_columns[i].is_hidden = table->columns[i] != table->figure;
    }
    sheet_end_row(&sheet);
    bool has_ties = false;
    for (int row = 0; row < table->row_count; row++) {
        add_answer(&sheet, table, table->rows[row]);
        has_ties |= is_tied(table, table->rows[row]);
    }
    for (int i = 0; i < table->column_count; i++) { /* as many others as fit */
        struct sheet_column *column = &figure_columns[i];
        column->is_hidden &=
            sheet_width(&sheet) + column->gap + column->width >= style_of(stdout).columns;
    }
    sheet_print(&sheet);
    printf("\n** the best   * %s it   + in the best quarter\n", tie_words(table->rows[0]));
    if (has_ties) {
        printf("=  %s the place above\n", tie_words(table->rows[0]));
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
    if (tier_of(best, table->answer_count) != TIER_BEST) {
        return;
    }
    struct buffer text = {0};
    buffer_printf(&text, "The best %s, %s, is that of %s", table->figure->words,
                  reply_figure(best, table->figure).text, reply_text(best, "name"));
    for (int i = 0; i < table->vary->count; i++) {
        buffer_printf(&text, "%s %s=%s", i == 0 ? " with" : " and", table->vary->items[i].name,
                      cell_varied(varied_value(best, table->vary->items[i].name)).text);
    }
    if (rivals > 0 || (!reply_is_true(best, "exact") && table->answer_count > 1)) {
        buffer_printf(&text, ". %s %s %s it",
                      rivals > 0 ? counted(rivals, "other").text : "No other",
                      rivals > 1 ? "are" : "is", tie_words(best));
    }
    buffer_append_string(&text, ".");
    putchar('\n');
    typeset_paragraph(stdout, 0, text.bytes);
    buffer_free(&text);
}

static int compare_ranks(const void *a, const void *b)
{
    uint64_t left = (uint64_t)reply_whole(*(const cJSON *const *)a, "rank") - 1; /* none is last */
    uint64_t right = (uint64_t)reply_whole(*(const cJSON *const *)b, "rank") - 1;
    return (left > right) - (left < right);
}

void ranking_view(const cJSON *answers, const struct figure *figure, const struct variations *vary,
                  bool best_first)
{
    int count = cJSON_GetArraySize(answers);
    int strategies = count / (int)variations_combinations(vary);
    struct ranking_table table = {
        .rows = memory_zeroed((size_t)count, sizeof(const cJSON *)),
        .answer_count = count,
        .figure = figure,
        .vary = vary,
        .best_first = best_first || vary->count == 2,
    };
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        table.rows[table.row_count++] = answer;
    }
    for (int i = 0; vary->count == 2 && i < strategies; i++) {
        print_grid(answers, i, figure, vary);
    }
    if (vary->count == 2) {
        qsort(table.rows, (size_t)count, sizeof(const cJSON *), compare_ranks);
        table.row_count = best_first || count < ROWS_UNDER_GRID ? count : ROWS_UNDER_GRID;
    }
    print_table(&table, strategies > 1 || vary->count == 0);
    print_best(&table, answers);
    free(table.rows);
}
