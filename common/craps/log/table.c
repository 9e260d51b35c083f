#include "common/craps/log/table.h"

bool log_table_next_row(const struct log_table *table, struct log_cursor *cursor,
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

static bool read_roll(const struct log_table *table, const struct log_row *row,
                      struct craps_roll *roll, struct refusal *why)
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
    if (!log_table_has_faces(table)) {
        *roll = dice_list_stand_in(total.number);
        return log_is_total(total.number) ||
               refuse_cell(row, table->total, "a total from 2 to 12", why);
    }
    return total.number == craps_total(*roll) || (total.is_empty && table->has_header) ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: %d and %d make %d, but the total is \"%s\"",
                  row->line, roll->first, roll->second, craps_total(*roll),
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

bool log_table_read(const struct log_table *table, struct buffer *faces, struct refusal *why)
{
    struct log_row row;
    int numbers = 0;
    for (struct log_cursor cursor = table->body;
         !dice_list_overflows(faces) && log_table_next_row(table, &cursor, &row);) {
        struct craps_roll roll = {0};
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

static void describe_column(const struct log_table *table, int column, struct buffer *out)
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

void log_table_describe(const struct log_table *table, struct buffer *out)
{
    if (log_table_has_faces(table)) {
        buffer_append_string(out, log_table_kind(table) == DICE_FACES ? "throws of one die in "
                                                                      : "the faces in ");
        describe_column(table, table->pair != LOG_NO_COLUMN ? table->pair : table->first, out);
    }
    if (table->second != LOG_NO_COLUMN) {
        buffer_append_string(out, " and ");
        describe_column(table, table->second, out);
    }
    if (table->total != LOG_NO_COLUMN) {
        buffer_append_string(out, log_table_has_faces(table) ? ", checked against the totals in "
                                                             : "the totals in ");
        describe_column(table, table->total, out);
    }
}
