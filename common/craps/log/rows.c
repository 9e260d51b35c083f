#include "common/craps/log/rows.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char row_ends[] = {'\n', '\r', LOG_ROW_END, '\0'};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The length of the first of `prefixes`, which ends with NULL, that starts the text; or 0. */
static size_t prefix_length(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        if (strncmp(text, *prefixes, strlen(*prefixes)) == 0) {
            return strlen(*prefixes);
        }
    }
    return 0;
}

/* A spreadsheet's failed cell must not pass for a comment, and hide the rest of its row. */
static bool starts_comment(const char *text)
{
    static const char *const failures[] = {"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                           "#NUM!",   "#REF!", "#VALUE!", NULL};
    return (*text == '#' && prefix_length(text, failures) == 0) ||
           (*text == '`' && strncmp(text, "```", 3) == 0); /* a fence around pasted text */
}

/* How many bytes of punctuation or space start here. */
static size_t separator_length(const char *text)
{
    static const char *const wide[] = {"\ufeff", "\u00a0", "\u202f", "\u3000", "\u2013", "\u2014",
                                       "\u2018", "\u2019", "\u201c", "\u201d", NULL};
    if ((unsigned char)*text >= 0x80) {
        return prefix_length(text, wide);
    }
    return !is_digit(*text) && strchr(" \t\f\r\n,;|-+=/\"'()[]", *text) ? 1 : 0;
}

bool log_next_word(struct log_span *rest, struct log_span *word)
{
    const char *at = rest->start;
    for (size_t skipped = 1; at < rest->end && skipped > 0; at += skipped) {
        /* After a word, "-4" is the rest of "3-4"; after a space it is a negative number. */
        bool minus = *at == '-' && is_digit(at[1]) && (at != rest->start || !rest->follows_word);
        skipped = minus ? 0 : separator_length(at);
    }
    if (at >= rest->end || starts_comment(at)) {
        return false;
    }
    *word = (struct log_span){.start = at++};
    while (at < rest->end && separator_length(at) == 0 && !starts_comment(at)) {
        bool is_exponent = (*at == 'E' || *at == 'e') && is_digit(at[-1]) && at[1] == '+';
        at += is_exponent ? 2 : 1;
    }
    word->end = rest->start = at;
    rest->follows_word = true;
    return true;
}

int log_word_number(struct log_span word)
{
    enum { MOST_DIGITS = 9 };
    const char *at = word.start;
    int number = 0;
    for (; at < word.end && is_digit(*at) && at - word.start < MOST_DIGITS; at++) {
        number = 10 * number + (*at - '0');
    }
    if (at == word.start) {
        return LOG_NO_NUMBER;
    }
    if (word.end - at >= 4 && (word.end[-4] == 'E' || word.end[-4] == 'e') && word.end[-3] == '+') {
        char *end = NULL; /* as NumPy saves numbers */
        double value = strtod(word.start, &end);
        return end == word.end && value < 1e9 && value == (int)value ? (int)value : LOG_NO_NUMBER;
    }
    if (at < word.end && *at == '.') {
        at += 1 + strspn(at + 1, "0");
    }
    while (at < word.end && strchr(".:!", *at)) {
        at++;
    }
    return at >= word.end ? number : LOG_NO_NUMBER;
}

struct log_value log_cell_value(struct log_span cell)
{
    int numbers[3] = {LOG_NO_NUMBER, LOG_NO_NUMBER, LOG_NO_NUMBER};
    int count = 0;
    for (struct log_span word; count < 3 && log_next_word(&cell, &word); count++) {
        numbers[count] = log_word_number(word);
    }
    struct log_value value = {.is_empty = count == 0, .number = LOG_NO_NUMBER};
    if (count == 1 || (count == 2 && numbers[1] == 0)) { /* "3,0" has a decimal comma */
        value.number = numbers[0];
        numbers[1] = numbers[0] % 10;
        numbers[0] /= 10;
    }
    if (count < 3 && log_is_face(numbers[0]) && log_is_face(numbers[1])) {
        value.pair = (struct dice_pair){(uint8_t)numbers[0], (uint8_t)numbers[1]};
    }
    return value;
}

static bool ends_cell(const char *at, char delimiter)
{
    return *at == delimiter || strchr(row_ends, *at);
}

/* A quote that is not properly closed is just a character, so that it cannot swallow rows. */
static const char *end_of_cell(const char *at, char delimiter, size_t *line)
{
    const char *opening = at + strspn(at, " ");
    const char *closing = *opening == '"' ? strchr(opening + 1, '"') : NULL;
    while (closing && closing[1] == '"') {
        closing = strchr(closing + 2, '"');
    }
    if (closing && ends_cell(closing + 1 + strspn(closing + 1, " "), delimiter)) {
        for (; at < closing; at++) {
            *line += *at == '\n';
        }
    }
    return at + strcspn(at, (char[]){delimiter, '\n', '\r', LOG_ROW_END, '\0'});
}

static void split_cells(struct log_cursor *cursor, char delimiter, struct log_row *row)
{
    for (const char *at = row->text.start;; at = row->text.end + 1) {
        row->text.end = end_of_cell(at, delimiter, &cursor->line);
        if (row->count < LOG_MAX_COLUMNS) {
            row->cells[row->count++] = (struct log_span){at, .end = row->text.end};
        }
        if (*row->text.end != delimiter) {
            return;
        }
    }
}

bool log_next_row(struct log_cursor *cursor, char delimiter, struct log_row *row)
{
    for (row->count = 0; row->count == 0 && *cursor->at != '\0';) {
        row->text =
            (struct log_span){cursor->at, .end = cursor->at + strcspn(cursor->at, row_ends)};
        row->line = cursor->line;
        struct log_span rest = row->text;
        if (delimiter == LOG_BY_WORDS) {
            while (row->count < LOG_MAX_COLUMNS && log_next_word(&rest, &row->cells[row->count])) {
                row->count++;
            }
        } else if (log_next_word(&rest, &row->cells[0])) {
            split_cells(cursor, delimiter, row);
        }
        const char *end = row->text.end;
        cursor->line += *end == '\n' || *end == '\r';
        cursor->at = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    }
    return row->count > 0;
}

struct log_quotation log_quote(struct log_span span)
{
    enum { MOST_BYTES = 24 };
    char start[MOST_BYTES + 1];
    size_t length = (size_t)(span.end - span.start);
    char whole[MOST_BYTES + 4 + 1] = "";
    memcpy(whole, span.start, length < sizeof whole - 1 ? length : sizeof whole - 1);
    text_copy(start, sizeof start, whole);
    struct log_quotation quotation;
    snprintf(quotation.text, sizeof quotation.text, "%s%s", text_trim(start),
             length > MOST_BYTES ? "..." : "");
    return quotation;
}
