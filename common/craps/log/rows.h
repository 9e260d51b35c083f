/* The text of a log as rows, and a row as words or cells. Nothing here judges what they mean. */
#pragma once

#include "common/craps/pass_line.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    LOG_MAX_COLUMNS = 64, /* any further ones are passed over */
    LOG_ROW_END = 0x1e,   /* ends a row but not its line, in text that was rewritten from JSON */
    LOG_BY_WORDS = '\0',  /* in place of a delimiter */
    LOG_NO_NUMBER = -1,
};

/* Commas come after the others, in whose cells they also turn up. The NUL is LOG_BY_WORDS. */
#define LOG_DELIMITERS "\t;|,"

struct log_span {
    const char *start, *end;
    bool follows_word; /* it is what log_next_word has left */
};

/* A place between two rows. Copy it to read on from there again. */
struct log_cursor {
    const char *at;
    size_t line; /* from 1 */
};

struct log_row {
    struct log_span text;
    size_t line;
    int count;
    struct log_span cells[LOG_MAX_COLUMNS];
};

/* Takes the next row that has a word, passing over comments. With a delimiter its cells are CSV's,
 * and may be quoted; otherwise they are its words. False at the end. */
bool log_next_row(struct log_cursor *cursor, char delimiter, struct log_row *row);

/* An empty one if the row is too short. */
static inline struct log_span log_cell(const struct log_row *row, int column)
{
    return column < row->count ? row->cells[column]
                               : (struct log_span){row->text.end, .end = row->text.end};
}

/* Takes the next word from the start of `rest`, which ends early at a comment. */
bool log_next_word(struct log_span *rest, struct log_span *word);

/* The value of a word such as "3", "34", "3.0" or "43."; or LOG_NO_NUMBER. */
int log_word_number(struct log_span word);

/* What a cell holds. "11" is both a number and a pair; "3-4" and "[3, 4]" are only pairs. */
struct log_value {
    int number;
    bool is_empty;
    struct dice_pair pair; /* zeroed if it is none */
};

struct log_value log_cell_value(struct log_span cell);

static inline bool log_is_face(int number)
{
    return number >= 1 && number <= CRAPS_FACES;
}

static inline bool log_is_pair(int number)
{
    return log_is_face(number / 10) && log_is_face(number % 10);
}

static inline bool log_is_total(int number)
{
    return number >= CRAPS_LOWEST_TOTAL && number <= CRAPS_HIGHEST_TOTAL;
}

/* A total that cannot be taken for a face or a pair. */
static inline bool log_is_only_total(int number)
{
    return log_is_total(number) && !log_is_face(number) && !log_is_pair(number);
}

struct log_quotation {
    char text[32];
};

/* The start of a span, for a message. Use it within one expression, like money_format. */
struct log_quotation log_quote(struct log_span span);
