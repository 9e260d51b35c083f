#include "common/craps/log/columns.h"

/* How many of a column's cells hold each kind of thing. */
struct column_survey {
    enum log_role role;
    size_t filled, ones, faces, pairs, totals, only_totals;
    size_t rises, restarts;       /* as a count would: from the cell above, or at 0 or 1 */
    size_t sums[LOG_MAX_COLUMNS]; /* this face and the next add up to that column */
    int above;
};

struct table_survey {
    size_t rows;
    int width;
    struct column_survey columns[LOG_MAX_COLUMNS];
};

static void survey_row(const struct log_row *row, struct table_survey *survey)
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
        int sum = two_faces ? values[i].number + values[i + 1].number : craps_total(values[i].pair);
        for (int other = 0; sum != 0 && other < row->count; other++) {
            survey->columns[i].sums[other] += values[other].number == sum;
        }
    }
    survey->width = row->count > survey->width ? row->count : survey->width;
    survey->rows++;
}

/* Columns are judged by most of their first cells, so that a bad one is refused with its line. */
static void survey_table(const struct log_table *table, struct table_survey *survey)
{
    enum { ROWS_JUDGED = 20000 };
    memset(survey, 0, sizeof *survey);
    for (int i = 0; i < LOG_MAX_COLUMNS; i++) {
        survey->columns[i].role = table->has_header ? table->roles[i] : ROLE_NONE;
    }
    struct log_row row;
    for (struct log_cursor cursor = table->body;
         survey->rows < ROWS_JUDGED && log_table_next_row(table, &cursor, &row);) {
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

static enum column_kind kind_of(const struct table_survey *survey, int index)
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
static int named(const struct table_survey *survey, enum log_role role)
{
    for (int i = 0; i < survey->width; i++) {
        if (survey->columns[i].role == role && survey->columns[i].filled > 0) {
            return i;
        }
    }
    return LOG_NO_COLUMN;
}

/* Faces, or a pair, whose sum is in another column. */
static bool find_by_sums(const struct table_survey *survey, struct log_table *table)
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
    return log_table_has_faces(table);
}

/* No total is 1. */
static bool holds_one_die(const struct table_survey *survey, int index,
                          const struct log_table *table)
{
    const struct column_survey *column = &survey->columns[index];
    return kind_of(survey, index) == COLUMN_FACES && column->role != ROLE_TOTAL &&
           ((column->ones > 0 && column->totals + column->ones == column->faces) ||
            (table->has_header &&
             log_heading_is(log_cell(&table->header, index), LOG_ONE_DIE_HEADINGS)));
}

/* Among the columns whose role is at most `weakest`, those that could be dice must make one roll.
 * Numbers under 7 are totals only if a heading says so. */
static bool find_by_contents(const struct table_survey *survey, enum log_role weakest,
                             struct log_table *table)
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

static bool choose_columns(const struct table_survey *survey, struct log_table *table)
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
    return found && (!names_one_die || log_table_kind(table) == DICE_ROLLS);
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

bool log_columns_find(struct log_table *table)
{
    struct table_survey survey;
    if (!table->has_header) {
        table->delimiter = guess_delimiter(table->body);
    }
    survey_table(table, &survey);
    bool found = choose_columns(&survey, table);
    bool may_do_better = !found || log_table_kind(table) == DICE_FACES;
    if (may_do_better && !table->has_header && table->delimiter != LOG_BY_WORDS) {
        struct log_table by_words = *table; /* as in "Roll 1: 3, 4" */
        by_words.delimiter = LOG_BY_WORDS;
        survey_table(&by_words, &survey);
        if (choose_columns(&survey, &by_words)) {
            *table = by_words;
            return true;
        }
    }
    return found;
}

void log_columns_take(struct log_table *table, const int columns[2], bool totals)
{
    struct table_survey survey;
    if (!table->has_header) {
        table->delimiter = guess_delimiter(table->body);
    }
    table->first = table->second = table->pair = table->total = LOG_NO_COLUMN;
    if (columns[1] != 0) {
        table->first = columns[0] - 1;
        table->second = columns[1] - 1;
        return;
    }
    survey_table(table, &survey);
    int column = columns[0] - 1;
    if (!totals && holds_one_die(&survey, column, table)) {
        table->first = column;
    } else if (!totals && kind_of(&survey, column) == COLUMN_PAIRS) {
        table->pair = column;
    } else {
        table->total = column;
    }
}
