#include "common/craps/log/columns.h"

/* Logs that were joined together repeat their header, which is no row. */
static bool next_row(const struct log_columns *table, struct log_cursor *cursor,
                     struct log_row *row)
{
    struct log_span header = table->header.text;
    while (log_next_row(cursor, table->delimiter, row)) {
        if (!table->has_header || row->text.end - row->text.start != header.end - header.start ||
            memcmp(row->text.start, header.start, (size_t)(header.end - header.start)) != 0) {
            return true;
        }
    }
    return false;
}

static bool refuse_cell(const struct log_row *row, int column, const char *wanted,
                        struct refusal *why)
{
    struct log_span cell = log_cell(row, column);
    if (log_cell_value(cell).is_empty) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: %s is missing (a comment starts with #)",
                      row->line, wanted);
    }
    return REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: \"%s\" is not %s", row->line,
                  log_quote(cell).text, wanted);
}

static bool read_face(const struct log_row *row, int column, uint8_t *face, struct refusal *why)
{
    int number = log_cell_value(log_cell(row, column)).number;
    *face = (uint8_t)number;
    return log_is_face(number) || refuse_cell(row, column, "a face from 1 to 6", why);
}

static bool read_roll(const struct log_columns *table, const struct log_row *row,
                      struct dice_pair *roll, struct refusal *why)
{
    if (table->first != LOG_NO_COLUMN && !read_face(row, table->first, &roll->first, why)) {
        return false;
    }
    if (table->second != LOG_NO_COLUMN && !read_face(row, table->second, &roll->second, why)) {
        return false;
    }
    if (table->pair != LOG_NO_COLUMN) {
        *roll = log_cell_value(log_cell(row, table->pair)).pair;
        if (roll->first == 0) {
            return refuse_cell(row, table->pair, "a pair of faces such as 3-4", why);
        }
    }
    if (table->total == LOG_NO_COLUMN) {
        return true;
    }
    struct log_value total = log_cell_value(log_cell(row, table->total));
    if (!log_columns_has_faces(table)) {
        *roll = dice_list_stand_in(total.number);
        return log_is_total(total.number) ||
               refuse_cell(row, table->total, "a total from 2 to 12", why);
    }
    return total.number == dice_pair_total(*roll) || (total.is_empty && table->has_header) ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: %d and %d make %d, but the total is \"%s\"",
                  row->line, roll->first, roll->second, dice_pair_total(*roll),
                  log_quote(log_cell(row, table->total)).text);
}

/* A mistyped one such as "3x" counts too. */
static int count_numbers(const struct log_row *row)
{
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        struct log_span cell = row->cells[i];
        struct log_span word;
        count += log_next_word(&cell, &word) && *word.start >= '0' && *word.start <= '9';
    }
    return count;
}

bool log_columns_read(const struct log_columns *table, struct buffer *faces, struct refusal *why)
{
    struct log_row row;
    int numbers = 0;
    for (struct log_cursor cursor = table->body;
         !dice_list_overflows(faces) && next_row(table, &cursor, &row);) {
        struct dice_pair roll = {0};
        if (!read_roll(table, &row, &roll, why)) {
            return false;
        }
        /* With nothing to hold its place, a missing number would shift the others. */
        if (table->delimiter == LOG_BY_WORDS || !table->has_header) {
            numbers = faces->length == 0 ? count_numbers(&row) : numbers;
            if (count_numbers(&row) != numbers) {
                return REFUSE(why, REFUSAL_BAD_REQUEST,
                              "line %zu: it has %d number(s), where the rows above have %d",
                              row.line, count_numbers(&row), numbers);
            }
        }
        buffer_append(faces, (uint8_t[]){roll.first, roll.second}, roll.second != 0 ? 2 : 1);
    }
    return true;
}

static void describe_column(const struct log_columns *table, int column, struct buffer *out)
{
    struct log_span heading =
        log_cell(&table->header, table->has_header ? column : LOG_MAX_COLUMNS);
    if (heading.start == heading.end) {
        buffer_printf(out, "column %d", column + 1);
        return;
    }
    heading.start += *heading.start == '"';
    heading.end -= heading.end > heading.start && heading.end[-1] == '"';
    buffer_printf(out, "\"%s\"", log_quote(heading).text);
}

void log_columns_describe(const struct log_columns *table, struct buffer *out)
{
    if (log_columns_has_faces(table)) {
        buffer_append_string(out, log_columns_kind(table) == DICE_FACES ? "throws of one die in "
                                                                        : "the faces in ");
        describe_column(table, table->pair != LOG_NO_COLUMN ? table->pair : table->first, out);
    }
    if (table->second != LOG_NO_COLUMN) {
        buffer_append_string(out, " and ");
        describe_column(table, table->second, out);
    }
    if (table->total != LOG_NO_COLUMN) {
        buffer_append_string(out, log_columns_has_faces(table) ? ", checked against the totals in "
                                                               : "the totals in ");
        describe_column(table, table->total, out);
    }
}

/* How many of a column's cells hold each kind of thing. */
struct column_survey {
    enum log_role role;
    size_t filled, ones, faces, pairs, totals, only_totals;
    size_t rises, restarts;       /* as a count would: from the cell above, or at 0 or 1 */
    size_t sums[LOG_MAX_COLUMNS]; /* this face and the next add up to that column */
    int above;
};

struct rows_survey {
    size_t rows;
    int width;
    struct column_survey columns[LOG_MAX_COLUMNS];
};

static void survey_row(const struct log_row *row, struct rows_survey *survey)
{
    struct log_value values[LOG_MAX_COLUMNS];
    for (int i = 0; i < row->count; i++) {
        struct column_survey *column = &survey->columns[i];
        struct log_value value = values[i] = log_cell_value(row->cells[i]);
        column->filled += !value.is_empty;
        column->ones += value.number == 1;
        column->faces += log_is_face(value.number);
        column->pairs += value.pair.first != 0;
        column->totals += log_is_total(value.number);
        column->only_totals += log_is_only_total(value.number);
        bool may_skip = column->above > CRAPS_HIGHEST_TOTAL && column->rises + 1 == survey->rows;
        bool rises = survey->rows > 0 && (value.number == column->above + 1 ||
                                          (may_skip && value.number > column->above));
        column->rises += rises;
        column->restarts += !rises && (value.number == 0 || value.number == 1);
        column->above = value.number;
    }
    for (int i = 0; i < row->count; i++) {
        bool two_faces = i + 1 < row->count && log_is_face(values[i].number) &&
                         log_is_face(values[i + 1].number);
        int sum =
            two_faces ? values[i].number + values[i + 1].number : dice_pair_total(values[i].pair);
        for (int other = 0; sum != 0 && other < row->count; other++) {
            survey->columns[i].sums[other] += values[other].number == sum;
        }
    }
    survey->width = row->count > survey->width ? row->count : survey->width;
    survey->rows++;
}

/* Columns are judged by most of their first cells, so that a bad one is refused with its line. */
static void survey_rows(const struct log_columns *table, struct rows_survey *survey)
{
    enum { ROWS_JUDGED = 20000 };
    memset(survey, 0, sizeof *survey);
    for (int i = 0; i < LOG_MAX_COLUMNS; i++) {
        survey->columns[i].role = table->has_header ? table->roles[i] : ROLE_NONE;
    }
    struct log_row row;
    for (struct log_cursor cursor = table->body;
         survey->rows < ROWS_JUDGED && next_row(table, &cursor, &row);) {
        survey_row(&row, survey);
    }
}

enum column_kind { COLUMN_OTHER, COLUMN_FACES, COLUMN_PAIRS, COLUMN_TOTALS, COLUMN_UNCLEAR };

/* In a short log a die can count up by chance, so only 1, 2, 3 will do there. */
static bool numbers_the_rows(const struct column_survey *column, size_t rows)
{
    bool is_sure = rows > CRAPS_FACES || column->role == ROLE_ROLL;
    if (!is_sure) {
        return rows > 1 && column->restarts == 1 && column->rises + 1 == rows;
    }
    return rows == 1 ? column->restarts == 1
                     : (rows > CRAPS_FACES && column->rises + 1 == rows) ||
                           (column->rises > 0 && column->rises + column->restarts == rows);
}

static enum column_kind kind_of(const struct rows_survey *survey, int index)
{
    const struct column_survey *column = &survey->columns[index];
    size_t half = survey->rows / 2;
    if (numbers_the_rows(column, survey->rows)) {
        return COLUMN_OTHER;
    }
    bool few_totals = column->only_totals <= survey->rows / 10;
    if (column->faces > half && few_totals) {
        return COLUMN_FACES;
    }
    if (column->pairs > half && few_totals && column->role != ROLE_TOTAL) {
        return COLUMN_PAIRS;
    }
    if (column->totals > half) {
        return COLUMN_TOTALS;
    }
    return column->totals + column->pairs > half / 2 ? COLUMN_UNCLEAR : COLUMN_OTHER;
}

/* The first column of this role that holds anything. */
static int named(const struct rows_survey *survey, enum log_role role)
{
    for (int i = 0; i < survey->width; i++) {
        if (survey->columns[i].role == role && survey->columns[i].filled > 0) {
            return i;
        }
    }
    return LOG_NO_COLUMN;
}

/* Faces, or a pair, whose sum is in another column. */
static bool find_by_sums(const struct rows_survey *survey, struct log_columns *table)
{
    size_t most = (survey->rows - 1) / 2;
    for (int i = 0; i < survey->width; i++) {
        bool is_pair = kind_of(survey, i) == COLUMN_PAIRS;
        for (int other = 0; other < survey->width; other++) {
            if (survey->columns[i].sums[other] > most &&
                (is_pair || kind_of(survey, i) == COLUMN_FACES ||
                 survey->columns[i].sums[other] == survey->rows)) {
                most = survey->columns[i].sums[other];
                table->first = is_pair ? LOG_NO_COLUMN : i;
                table->second = is_pair ? LOG_NO_COLUMN : i + 1;
                table->pair = is_pair ? i : LOG_NO_COLUMN;
                table->total = other;
            }
        }
    }
    return log_columns_has_faces(table);
}

/* No total is 1. */
static bool holds_one_die(const struct rows_survey *survey, int index,
                          const struct log_columns *table)
{
    const struct column_survey *column = &survey->columns[index];
    return kind_of(survey, index) == COLUMN_FACES && column->role != ROLE_TOTAL &&
           ((column->ones > 0 && column->totals + column->ones == column->faces) ||
            (table->has_header &&
             log_heading_is(log_cell(&table->header, index), LOG_ONE_DIE_HEADINGS)));
}

/* Among the columns whose role is at most `weakest`, those that could be dice must make one roll.
 * Numbers under 7 are totals only if a heading says so. */
static bool find_by_contents(const struct rows_survey *survey, enum log_role weakest,
                             struct log_columns *table)
{
    int found[LOG_MAX_COLUMNS];
    int count = 0;
    for (int i = 0; i < survey->width; i++) {
        if (survey->columns[i].role <= weakest && kind_of(survey, i) != COLUMN_OTHER) {
            found[count++] = i;
        }
    }
    if (count == 2 && kind_of(survey, found[0]) == COLUMN_FACES &&
        kind_of(survey, found[1]) == COLUMN_FACES && survey->columns[found[1]].role != ROLE_TOTAL &&
        survey->columns[found[0]].role != ROLE_TOTAL) {
        table->first = found[0];
        table->second = found[1];
    } else if (count == 1 && kind_of(survey, found[0]) == COLUMN_PAIRS) {
        table->pair = found[0];
    } else if (count == 1 && holds_one_die(survey, found[0], table)) {
        table->first = found[0];
    } else if (count == 1 && (survey->columns[found[0]].role != ROLE_NONE ||
                              kind_of(survey, found[0]) == COLUMN_TOTALS)) {
        table->total = found[0];
    } else {
        return false;
    }
    return true;
}

static bool choose_columns(const struct rows_survey *survey, struct log_columns *table)
{
    int total = named(survey, ROLE_TOTAL);
    table->first = named(survey, ROLE_FIRST_DIE);
    table->second = named(survey, ROLE_SECOND_DIE);
    table->pair = table->total = LOG_NO_COLUMN;
    if (table->first != LOG_NO_COLUMN && table->second != LOG_NO_COLUMN) {
        /* A "total" may be of something else, such as money. */
        bool is_of_dice = total != LOG_NO_COLUMN &&
                          2 * survey->columns[total].totals >= survey->columns[total].filled;
        table->total = is_of_dice ? total : LOG_NO_COLUMN;
        return true;
    }
    bool names_one_die = table->first != table->second;
    table->first = table->second = LOG_NO_COLUMN;
    bool found =
        survey->rows > 0 &&
        (find_by_sums(survey, table) || find_by_contents(survey, ROLE_NONE, table) ||
         find_by_contents(survey, ROLE_TOTAL, table) || find_by_contents(survey, ROLE_ROLL, table));
    return found && (!names_one_die || log_columns_kind(table) == DICE_ROLLS);
}

/* The first delimiter that splits the first row. */
static char guess_delimiter(struct log_cursor body)
{
    const char *delimiter = LOG_DELIMITERS;
    for (struct log_row row; *delimiter != LOG_BY_WORDS; delimiter++) {
        struct log_cursor cursor = body;
        if (log_next_row(&cursor, *delimiter, &row) && row.count > 1) {
            break;
        }
    }
    return *delimiter;
}

bool log_columns_find(struct log_columns *table)
{
    struct rows_survey survey;
    if (!table->has_header) {
        table->delimiter = guess_delimiter(table->body);
    }
    survey_rows(table, &survey);
    bool found = choose_columns(&survey, table);
    bool may_do_better = !found || log_columns_kind(table) == DICE_FACES;
    if (may_do_better && !table->has_header && table->delimiter != LOG_BY_WORDS) {
        struct log_columns by_words = *table; /* as in "Roll 1: 3, 4" */
        by_words.delimiter = LOG_BY_WORDS;
        survey_rows(&by_words, &survey);
        if (choose_columns(&survey, &by_words)) {
            *table = by_words;
            return true;
        }
    }
    return found;
}

void log_columns_take(struct log_columns *table, const int columns[2], bool totals)
{
    struct rows_survey survey;
    if (!table->has_header) {
        table->delimiter = guess_delimiter(table->body);
    }
    table->first = table->second = table->pair = table->total = LOG_NO_COLUMN;
    if (columns[1] != 0) {
        table->first = columns[0] - 1;
        table->second = columns[1] - 1;
        return;
    }
    survey_rows(table, &survey);
    int column = columns[0] - 1;
    if (!totals && holds_one_die(&survey, column, table)) {
        table->first = column;
    } else if (!totals && kind_of(&survey, column) == COLUMN_PAIRS) {
        table->pair = column;
    } else {
        table->total = column;
    }
}
