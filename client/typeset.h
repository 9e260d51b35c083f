/* Setting text for a terminal: wrapping, cells, bars and columns. The text is UTF-8, with no
 * control codes but line ends and inks. */
#pragma once

#include "client/style.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <stdint.h>

/* The columns that the text's first line takes. */
int typeset_width(const char *text);

/* Cuts whole characters off the end of a plain text, until it takes at most `width` columns. */
void typeset_cut(char *text, int width);

/* Appends the text as the stream can show it. On a terminal, long lines break between words and go
 * on after `indent`, and a locale without UTF-8 gets '?' for what it lacks. */
void typeset_fit(const struct style *style, const char *text, const char *indent,
                 struct buffer *out);

/* Fits the text and writes it. */
void typeset_print(FILE *stream, const char *text);

/* Prints prose, to a pipe as well, in indented lines of under 80 columns. */
void typeset_paragraph(FILE *stream, int indent, const char *text);

static inline const char *typeset_plus_minus(const struct style *style)
{
    return style->unicode ? "\u00b1" : "+/-";
}

/* A short text in one ink. */
struct cell {
    char text[136]; /* holds any player's name */
    enum ink ink;
};

struct cell cell_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
struct cell cell_text(const char *text);
struct cell cell_inked(struct cell cell, enum ink ink);

/* A column's heading. A long name loses its start, as files mostly differ at the end. */
struct cell cell_name(const char *name);

/* "+$1.50" in green or "-$1.50" in red. */
struct cell cell_gain(int64_t cents);

/* A share of 1 as "12.3%", never rounded to all or nothing. */
struct cell cell_share(double share);

/* An exact chance as "12.345%", never rounded to all or nothing by more than a billionth. */
struct cell cell_chance(double chance);

enum { BAR_MAX_COLUMNS = 30 };

/* A bar of `length` columns, in eighths where the terminal has them. */
struct cell cell_bar(const struct style *style, double length);

/* Prints a cell at the right of `width` columns, or at the left if that is negative. */
void typeset_cell(const struct style *style, struct cell cell, int width);

/* Cells in rows and columns, for standard output. Each column grows to hold its cells. */
struct sheet {
    int column_count;
    struct sheet_column {
        int gap; /* before it: 2, and 0 for the first */
        int width;
        bool is_left;
        bool is_hidden;
    } * columns;
    struct buffer cells;
};

struct sheet sheet_new(int column_count);

/* A sheet with a column for each of these headings, which make its first row, in bold. */
#define SHEET_HEADED(...) sheet_headed((const char *const[]){__VA_ARGS__, NULL})
struct sheet sheet_headed(const char *const *headings);

/* Cells go in row by row. */
void sheet_add(struct sheet *sheet, struct cell cell);

/* Adds several. */
#define SHEET_ADD(sheet, ...)                                                                      \
    sheet_add_all(sheet, (struct cell[]){__VA_ARGS__}, COUNT_OF(((struct cell[]){__VA_ARGS__})))
void sheet_add_all(struct sheet *sheet, const struct cell *cells, size_t count);

/* Fills the row in hand with blanks. With none in hand, that makes an empty line. */
void sheet_end_row(struct sheet *sheet);

/* The columns of a terminal that the sheet takes, less its hidden ones. */
int sheet_width(const struct sheet *sheet);

/* Each of these frees the sheet. No line ends in a space. */
void sheet_write(struct sheet *sheet, struct buffer *out);
void sheet_print(struct sheet *sheet);
void sheet_free(struct sheet *sheet);
