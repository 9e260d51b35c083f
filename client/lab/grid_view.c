/* A sweep of two names: a grid of its figure or, if that is too wide, a map of its best region. */
#include "client/lab/ranked_figures.h"
#include "client/lab/views.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum { MARK_WIDTH = 2, WIDEST_SHADE = 3 };

struct answer_grid {
    const struct variation *down;
    const struct variation *across;
    const cJSON **answers; /* row by row */
    int answer_count;      /* of all strategies, among which these are ranked */
    const struct ranked_figure *figure;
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

static void print_figures(const struct answer_grid *grid, int width)
{
    size_t columns = grid->across->count;
    printf("%*s", grid->label_width, grid->down->name);
    for (size_t column = 0; column < columns; column++) {
        typeset_cell(&grid->style, cell_varied(grid->across->values[column]),
                     width + (column > 0 ? MARK_WIDTH : 0));
    }
    for (size_t row = 0; row < grid->down->count; row++) {
        printf("\n%*s", grid->label_width, cell_varied(grid->down->values[row]).text);
        for (size_t column = 0; column < columns; column++) {
            enum tier tier = tier_of(answer_at(grid, row, column), grid->answer_count);
            struct cell cell = ranked_figure_cell(grid->figure, answer_at(grid, row, column));
            cell.ink = ink_of(tier);
            typeset_cell(&grid->style, cell, width);
            typeset_cell(&grid->style, tier_mark(tier), column + 1 < columns ? -MARK_WIDTH : 0);
        }
    }
    putchar('\n');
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
            struct cell cell = cell_printf("%s", shades[tier][unicode]);
            cell.ink = ink_of(tier);
            typeset_cell(&grid->style, cell, 0);
        }
    }
    printf("\n\n@ the best   %s %s   %s best tenth   %s quarter   %s half\n",
           shades[TIER_NOISE][unicode],
           reply_is_true(grid->answers[0], "exact") ? "equal to it" : "within the noise of it",
           shades[TIER_TENTH][unicode], shades[TIER_QUARTER][unicode], shades[TIER_HALF][unicode]);
}

void grid_view(const cJSON *answers, int strategy, const char *figure,
               const struct variations *vary)
{
    bool is_turned = vary->items[1].count > vary->items[0].count; /* the shorter list goes across */
    struct answer_grid grid = {
        .down = &vary->items[is_turned],
        .across = &vary->items[!is_turned],
        .answers = memory_zeroed(variations_combinations(vary), sizeof(const cJSON *)),
        .answer_count = cJSON_GetArraySize(answers),
        .figure = ranked_figure_named(figure),
        .style = style_of(stdout),
    };
    int columns = (int)grid.across->count;
    int width = widest_value(grid.across);
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        if (reply_whole(answer, "strategy") == strategy) {
            grid.answers[place_in(grid.down, answer) * grid.across->count +
                         place_in(grid.across, answer)] = answer;
            width = wider(width, ranked_figure_cell(grid.figure, answer).text);
        }
    }
    grid.label_width = wider(widest_value(grid.down), grid.down->name);
    int room = (grid.style.columns - grid.label_width - 2) / columns;
    printf("\nThe %s of %s\n\n%*s %s\n", grid.figure->words, reply_text(grid.answers[0], "name"),
           grid.label_width, "", grid.across->name);
    if (1 + width + MARK_WIDTH <= room) {
        print_figures(&grid, 1 + width);
    } else {
        print_map(&grid, room < 1 ? 1 : room < WIDEST_SHADE ? room : WIDEST_SHADE);
    }
    free(grid.answers);
}
