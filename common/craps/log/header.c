#include "common/craps/log/header.h"

#include "common/base/memory.h"

#include <strings.h>

enum { MOST_ROWS_ABOVE_HEADER = 30 };

/* Where words are the cells, "Die 1" is still one heading. */
static void join_numbered_words(struct log_row *row)
{
    int count = 1;
    for (int i = 1; i < row->count; i++) {
        struct log_span joined = {row->cells[count - 1].start, .end = row->cells[i].end};
        if (log_role_of(joined) <= ROLE_SECOND_DIE) {
            row->cells[count - 1] = joined;
        } else {
            row->cells[count++] = row->cells[i];
        }
    }
    row->count = count;
}

/* Two columns of these are two rolls, not the two dice of one. */
static bool names_other_things(struct log_span heading)
{
    static const char *const things[] = {"roll", "throw",   "shooter", "player",
                                         "game", "session", "total"};
    heading.start += strspn(heading.start, " \"");
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        found |= strncasecmp(heading.start, things[i], strlen(things[i])) == 0;
    }
    return found;
}

/* "Dado 1" and "Dado 2", in any language. */
static bool are_numbered_alike(struct log_span left, struct log_span right, char digit)
{
    left.start += strspn(left.start, " \"");
    right.start += strspn(right.start, " \"");
    size_t stem = 0;
    while (left.start + stem < left.end && left.start[stem] == right.start[stem]) {
        stem++;
    }
    return stem > 0 && left.start[stem] == '1' && right.start[stem] == digit &&
           strcspn(left.start, "0123456789") == stem;
}

/* Returns a bit for each role that it gives. */
static unsigned assign_roles(struct log_columns *table)
{
    const struct log_row *row = &table->header;
    unsigned roles = 0;
    for (int i = 0; i < LOG_MAX_COLUMNS; i++) {
        table->roles[i] = i < row->count ? log_role_of(row->cells[i]) : ROLE_NONE;
        roles |= 1U << table->roles[i];
    }
    for (int i = 1; i < row->count && !(roles & 1U << ROLE_FIRST_DIE); i++) {
        if (are_numbered_alike(row->cells[i - 1], row->cells[i], '2') &&
            !are_numbered_alike(row->cells[i - 1], log_cell(row, i + 1), '3') &&
            !names_other_things(row->cells[i])) {
            table->roles[i - 1] = ROLE_FIRST_DIE;
            table->roles[i] = ROLE_SECOND_DIE;
            roles |= 1U << ROLE_FIRST_DIE | 1U << ROLE_SECOND_DIE;
        }
    }
    return roles;
}

/* Tries the next row as a header. Its cells must line up with those of the row below, and not be
 * numbers: "Total,72" is a title. */
static bool take_header(struct log_columns *table)
{
    struct log_row *row = &table->header;
    struct log_row below;
    log_next_row(&table->body, table->delimiter, row);
    log_next_row(&(struct log_cursor){table->body.at, 0}, table->delimiter, &below);
    if (table->delimiter == LOG_BY_WORDS) {
        join_numbered_words(row);
    }
    for (int i = 0; i < row->count; i++) {
        if (log_cell_value(row->cells[i]).number != LOG_NO_NUMBER) {
            return false;
        }
    }
    unsigned roles = assign_roles(table);
    if ((roles & 1U << ROLE_FIRST_DIE) && (roles & 1U << ROLE_SECOND_DIE)) {
        return true;
    }
    if (table->delimiter == LOG_BY_WORDS) {
        return row->count > 1 && row->count == below.count &&
               table->roles[row->count - 1] == ROLE_TOTAL;
    }
    return row->count > 1 && below.count > 1 && roles != 1U << ROLE_NONE;
}

static bool has_letter(struct log_span text)
{
    for (; text.start < text.end && *text.start != '#'; text.start++) {
        if ((*text.start | ' ') >= 'a' && (*text.start | ' ') <= 'z') {
            return true;
        }
    }
    return false;
}

/* Two faces side by side, or a roll and nothing else. */
static bool has_dice(const struct log_row *row)
{
    for (int i = 0; i < row->count; i++) {
        int number = log_word_number(row->cells[i]);
        if ((row->count == 1 && (log_is_total(number) || log_is_pair(number))) ||
            (i > 0 && log_is_face(number) && log_is_face(log_word_number(row->cells[i - 1])))) {
            return true;
        }
    }
    return false;
}

static bool has_year(const struct log_row *row)
{
    for (int i = 0; i < row->count; i++) {
        int number = log_word_number(row->cells[i]);
        if (number >= 1900 && number < 2100) {
            return true;
        }
    }
    return false;
}

/* "x 4" and "NA,4" are damaged rolls, but "Table 4" and "2026-03-07" are titles. */
static bool is_title(const struct log_row *row)
{
    size_t first_length = (size_t)(row->cells[0].end - row->cells[0].start);
    bool is_placeholder = first_length < 3 || *row->cells[0].start == '#' ||
                          strncasecmp(row->cells[0].start, "nan", first_length) == 0 ||
                          strncasecmp(row->cells[0].start, "null", first_length) == 0;
    bool has_number = false;
    for (int i = 0; i < row->count; i++) {
        has_number |= log_word_number(row->cells[i]) != LOG_NO_NUMBER;
    }
    if (has_year(row) && row->count == 3) {
        return true;
    }
    return (has_letter(row->text) || has_year(row)) && !has_dice(row) &&
           !(is_placeholder && has_number && !has_year(row));
}

size_t log_header_skip_titles(struct log_cursor *cursor)
{
    struct log_cursor next = *cursor;
    struct log_cursor after_titles = next;
    struct log_row row;
    for (size_t titles = 0;
         titles <= MOST_ROWS_ABOVE_HEADER && log_next_row(&next, LOG_BY_WORDS, &row); titles++) {
        if (!is_title(&row)) {
            *cursor = after_titles;
            return titles;
        }
        after_titles = next;
    }
    return 0;
}

bool log_header_find(struct log_cursor start, struct log_columns *table)
{
    struct log_row words;
    table->has_header = false;
    for (int rows = 0; rows <= MOST_ROWS_ABOVE_HEADER; rows++) {
        struct log_cursor above = start;
        if (!log_next_row(&start, LOG_BY_WORDS, &words) ||
            (has_dice(&words) && (table->has_header || !has_letter(words.text)))) {
            break;
        }
        for (size_t i = 0; i < sizeof LOG_DELIMITERS; i++) {
            struct log_columns tried = {above, LOG_DELIMITERS[i], .has_header = true};
            if (take_header(&tried)) {
                *table = tried;
                break;
            }
        }
        /* A later row may be a better header only until the rolls begin. */
        if (table->has_header && table->header.line != words.line && !has_letter(words.text)) {
            break;
        }
    }
    return table->has_header;
}
