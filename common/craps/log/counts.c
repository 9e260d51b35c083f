#include "common/craps/log/counts.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/craps/log/role.h"

#include <stdlib.h>

enum {
    MOST_BYTES = 64 * 1024,
    MOST_ROWS = 128,
    RISING_TOTALS = 8, /* so many in order are no run of the dice */
    NONE = -1,
};

/* A whole short log, which may be read turned on its side. */
struct short_log {
    struct log_row rows[MOST_ROWS];
    int height, width;
    bool is_turned;
};

/* Where a tally stands in it: in the rows from `top` to before `end`. */
struct counts {
    const struct short_log *whole;
    int top, end;
    int value, second_die, count; /* columns */
    enum dice_kind kind;
};

static int height_of(const struct short_log *whole)
{
    return whole->is_turned ? whole->width : whole->height;
}

static int width_of(const struct short_log *whole)
{
    return whole->is_turned ? whole->height : whole->width;
}

static struct log_span cell_at(const struct short_log *whole, int row, int column)
{
    if (row < 0 || row >= height_of(whole) || column < 0 || column >= width_of(whole)) {
        static const char nothing[] = "";
        return (struct log_span){nothing, .end = nothing};
    }
    return whole->is_turned ? log_cell(&whole->rows[column], row)
                            : log_cell(&whole->rows[row], column);
}

static struct log_value value_at(const struct short_log *whole, int row, int column)
{
    return log_cell_value(cell_at(whole, row, column));
}

static bool is_dice(struct log_value value)
{
    return value.number == 1 || log_is_total(value.number) || value.pair.first != 0;
}

/* What is counted in a row, as one number: 1 to 12, or two faces as its digits. */
static int key_at(const struct counts *counts, int row)
{
    struct log_value value = value_at(counts->whole, row, counts->value);
    if (counts->second_die != NONE) {
        int second = value_at(counts->whole, row, counts->second_die).number;
        return log_is_face(value.number) && log_is_face(second) ? 10 * value.number + second : NONE;
    }
    return value.number != LOG_NO_NUMBER ? value.number : 10 * value.pair.first + value.pair.second;
}

static void replace_with_space(char *text, const char *wide)
{
    for (char *at = strstr(text, wide); at; at = strstr(at, wide)) {
        const char *rest = at + strlen(wide);
        *at = ' ';
        memmove(at + 1, rest, strlen(rest) + 1);
    }
}

/* An empty cell is a count of none. A count may have its thousands set apart. */
static bool read_count(struct log_span cell, uint64_t *count)
{
    struct log_quotation copy = log_quote(cell);
    char *text = copy.text + (copy.text[0] == '"');
    text[strcspn(text, "\"#")] = '\0';
    replace_with_space(text, "\u00a0");
    replace_with_space(text, "\u202f");
    struct log_value value = log_cell_value(cell);
    if (count_parse_digits(text_trim(text), ",.' ", count)) {
        return true;
    }
    *count = value.is_empty ? 0 : (uint64_t)value.number;
    return value.is_empty || value.number != LOG_NO_NUMBER;
}

/* A last row that counts nothing may hold the sum. */
static int end_of_values(const struct short_log *whole, int column)
{
    int last = height_of(whole) - 1;
    struct log_span cell = cell_at(whole, last, column);
    bool is_sum = log_cell_value(cell).is_empty || log_role_of(cell) == ROLE_TOTAL ||
                  log_heading_is(cell, " all grandtotal ");
    return last + !is_sum;
}

/* In how many rows a column is above its last by at most `step`. */
static int rises(const struct counts *counts, int column, int step)
{
    int rises = 0;
    for (int row = counts->top + 1; row < counts->end; row++) {
        int above = value_at(counts->whole, row - 1, column).number;
        int rise = value_at(counts->whole, row, column).number - above;
        rises += above != LOG_NO_NUMBER && rise > 0 && rise <= step;
    }
    return rises;
}

static bool has_repeats(const struct counts *counts)
{
    for (int row = counts->top; row < counts->end; row++) {
        for (int other = counts->top; other < row; other++) {
            if (key_at(counts, row) == key_at(counts, other)) {
                return true;
            }
        }
    }
    return false;
}

static bool holds_dice(const struct counts *counts, int column)
{
    bool found = false;
    for (int row = counts->top; row < height_of(counts->whole); row++) {
        found |= is_dice(value_at(counts->whole, row, column));
    }
    return found;
}

/* The column of dice that a heading names, or else the one nearest to the counts. */
static void choose_values(struct counts *counts)
{
    const struct short_log *whole = counts->whole;
    int best = 0;
    for (int column = 0; column < width_of(whole); column++) {
        enum log_role role = log_role_of(cell_at(whole, counts->top - 1, column));
        int merit = (ROLE_NONE + 1 - (int)role) * 2 * MOST_ROWS - 2 * abs(column - counts->count) +
                    (column < counts->count);
        if (column == counts->count || !holds_dice(counts, column)) {
            continue;
        }
        if (role == ROLE_SECOND_DIE) {
            counts->second_die = column;
        } else if (merit > best) {
            best = merit;
            counts->value = column;
        }
    }
}

/* Its cells are no numbers, and line up with those below. */
static bool is_header(const struct short_log *whole, int row)
{
    for (int column = 0; column < width_of(whole); column++) {
        if (value_at(whole, row, column).number != LOG_NO_NUMBER) {
            return false;
        }
    }
    return whole->is_turned
               ? whole->width > CRAPS_FACES
               : row + 1 < whole->height && whole->rows[row + 1].count <= whole->rows[row].count;
}

/* A log of rolls may have a "count" too, which numbers them or adds up their faces. */
static bool find_by_heading(struct counts *counts, int row, int column)
{
    const struct short_log *whole = counts->whole;
    if (!log_heading_is(cell_at(whole, row, column), LOG_COUNT_HEADINGS) ||
        !is_header(whole, row)) {
        return false;
    }
    *counts = (struct counts){whole, row + 1, 0, NONE, NONE, column, DICE_ROLLS};
    choose_values(counts);
    counts->end = end_of_values(whole, counts->value);
    bool counts_anything = false;
    for (int below = counts->top; below < counts->end; below++) {
        struct log_value count = value_at(whole, below, column);
        int key = key_at(counts, below);
        counts_anything |=
            !count.is_empty && !(counts->second_die != NONE && count.number == key / 10 + key % 10);
    }
    int rows = counts->end - counts->top;
    int first = value_at(whole, counts->top, column).number;
    bool numbers_rolls = (first == 0 || first == 1) && rises(counts, column, 1) == rows - 1;
    return counts->value != NONE && counts_anything && !numbers_rolls &&
           (!has_repeats(counts) || 2 * rises(counts, counts->value, 1) > rows);
}

/* Without that heading, a tally lists the totals or the faces in order, from its first row. */
static enum log_counts_outcome find_by_order(struct counts *counts, int top, int column)
{
    const struct short_log *whole = counts->whole;
    int beside = value_at(whole, top, column + 1).is_empty ? column - 1 : column + 1;
    *counts = (struct counts){whole, top, end_of_values(whole, column), column, NONE, beside, 0};
    int rows = counts->end - top;
    int first = key_at(counts, top);
    int last = key_at(counts, counts->end - 1);
    if (rows < CRAPS_FACES || value_at(whole, top - 1, column).number != LOG_NO_NUMBER ||
        value_at(whole, top, beside).number == LOG_NO_NUMBER ||
        rises(counts, column, CRAPS_FACES) != rows - 1) {
        return COUNTS_NONE;
    }
    if (rows >= RISING_TOTALS && log_is_total(first) && log_is_total(last)) {
        /* A row above that has a count is part of it, and will be refused. */
        counts->top -= first > CRAPS_LOWEST_TOTAL && value_at(whole, top - 1, beside).number > 0;
        return COUNTS_READ;
    }
    if (first != 1 || last != CRAPS_FACES ||
        log_role_of(cell_at(whole, top - 1, beside)) < ROLE_ROLL) {
        return COUNTS_NONE;
    }
    int like_dice = 0;
    for (int row = top; row < counts->end; row++) {
        like_dice += is_dice(value_at(whole, row, beside));
    }
    bool is_named = log_heading_is(cell_at(whole, top - 1, column), " face faces side sides ");
    return is_named || 2 * like_dice <= rows ? COUNTS_READ : COUNTS_PERHAPS;
}

static enum log_counts_outcome find_counts(struct counts *counts)
{
    enum log_counts_outcome outcome = COUNTS_NONE;
    const struct short_log *whole = counts->whole;
    for (int row = 0; row < height_of(whole); row++) {
        for (int column = 0; column < width_of(whole); column++) {
            if (find_by_heading(counts, row, column)) {
                return COUNTS_READ;
            }
        }
        for (int column = 0; column < width_of(whole); column++) {
            enum log_counts_outcome found = find_by_order(counts, row, column);
            if (found == COUNTS_READ) {
                return found;
            }
            outcome = found > outcome ? found : outcome;
        }
    }
    return outcome;
}

/* Most rows decide, so that a mistyped one is refused with its line. */
static enum dice_kind kind_of(const struct counts *counts)
{
    int faces = 0;
    int pairs = 0;
    bool has_one = false;
    for (int row = counts->top; row < counts->end; row++) {
        int key = key_at(counts, row);
        faces += log_is_face(key);
        pairs += log_is_pair(key);
        has_one |= key == 1;
    }
    int rows = counts->end - counts->top;
    struct log_span heading = cell_at(counts->whole, counts->top - 1, counts->value);
    if (log_role_of(heading) == ROLE_TOTAL) {
        return DICE_TOTALS;
    }
    if (counts->second_die != NONE || 2 * pairs > rows) {
        return DICE_ROLLS;
    }
    bool are_faces = log_heading_is(heading, " face side " LOG_ONE_DIE_HEADINGS) ||
                     (has_one && 3 * faces > 2 * rows);
    return are_faces ? DICE_FACES : DICE_TOTALS;
}

static bool refuse_cell(const struct counts *counts, int row, int column, const char *wanted,
                        struct refusal *why)
{
    const struct short_log *whole = counts->whole;
    return REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: \"%s\" is not %s",
                  whole->rows[whole->is_turned ? column : row].line,
                  log_quote(cell_at(whole, row, column)).text, wanted);
}

static bool read_counts(const struct counts *counts, struct buffer *faces, struct refusal *why)
{
    static const struct {
        bool (*allows)(int key);
        const char *name;
    } kinds[] = {
        [DICE_ROLLS] = {log_is_pair, "a pair of faces"},
        [DICE_TOTALS] = {log_is_total, "a total from 2 to 12"},
        [DICE_FACES] = {log_is_face, "a face from 1 to 6"},
    };
    uint64_t sum = 0;
    uint64_t count = 0;
    for (int row = counts->top; row < counts->end; row++) {
        int key = key_at(counts, row);
        if (!read_count(cell_at(counts->whole, row, counts->count), &count)) {
            return refuse_cell(counts, row, counts->count, "a count", why);
        }
        if (!kinds[counts->kind].allows(key) && count > 0) {
            return refuse_cell(counts, row, counts->value, kinds[counts->kind].name, why);
        }
        struct dice_pair roll = counts->kind == DICE_TOTALS
                                    ? dice_list_stand_in(key)
                                    : (struct dice_pair){(uint8_t)(key / 10), (uint8_t)(key % 10)};
        size_t skipped = counts->kind == DICE_FACES;
        for (sum += count; count > 0 && !dice_list_overflows(faces); count--) {
            buffer_append(faces, (uint8_t[]){roll.first, roll.second} + skipped, 2 - skipped);
        }
    }
    return !read_count(cell_at(counts->whole, counts->end, counts->count), &count) || count == 0 ||
           count == sum || refuse_cell(counts, counts->end, counts->count, "the counts' sum", why);
}

static bool read_rows(struct short_log *whole, const char *text, char delimiter)
{
    struct log_cursor cursor = {text, 1};
    whole->width = 0;
    for (whole->height = 0; whole->height < MOST_ROWS; whole->height++) {
        struct log_row *row = &whole->rows[whole->height];
        if (!log_next_row(&cursor, delimiter, row)) {
            return whole->width > 1;
        }
        whole->width = row->count > whole->width ? row->count : whole->width;
    }
    return false;
}

enum log_counts_outcome log_counts_read(const char *text, struct buffer *faces,
                                        enum dice_kind *kind, struct refusal *why)
{
    if (strnlen(text, MOST_BYTES) == MOST_BYTES) {
        return COUNTS_NONE;
    }
    struct short_log *whole = memory_zeroed(1, sizeof *whole);
    struct counts counts = {.whole = whole};
    enum log_counts_outcome outcome = COUNTS_NONE;
    for (size_t way = 0; way < 2 * sizeof LOG_DELIMITERS && outcome != COUNTS_READ; way++) {
        whole->is_turned = way % 2 != 0;
        if (read_rows(whole, text, LOG_DELIMITERS[way / 2])) {
            enum log_counts_outcome found = find_counts(&counts);
            outcome = found > outcome ? found : outcome;
        }
    }
    if (outcome == COUNTS_READ) {
        *kind = counts.kind = kind_of(&counts);
        outcome = read_counts(&counts, faces, why) ? COUNTS_READ : COUNTS_REFUSED;
    }
    free(whole);
    return outcome;
}
