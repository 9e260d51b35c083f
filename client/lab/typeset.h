/* Laying text out in columns and paragraphs. */
#pragma once

#include "client/style.h"

#include <stdint.h>

struct cell {
    char text[96];
    enum ink ink;
};

struct cell cell_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A column's heading. A long name loses its start, as files mostly differ at the end. */
struct cell cell_name(const char *name);

/* "+$1.50" in green or "-$1.50" in red. */
struct cell cell_gain(int64_t cents);

/* A share of 1 as "12.3%", never rounded to all or nothing. */
struct cell cell_share(double share);

/* An exact chance as "12.345%", never rounded to all or nothing by more than a billionth. */
struct cell cell_chance(double chance);

/* The columns that text takes on a terminal. */
int typeset_width_of(const char *text);

/* Prints a cell at the right of `width` columns, or at the left if that is negative. */
void typeset_cell(const struct style *style, struct cell cell, int width);

/* Prints text broken between words to fit, with each line indented. */
void typeset_paragraph(FILE *stream, int indent, const char *text);

/* A bar of `length` columns, in eighths where the terminal has them. */
struct cell cell_bar(const struct style *style, double length);

enum { BAR_MAX_COLUMNS = 30 };

static inline const char *typeset_plus_minus(const struct style *style)
{
    return style->unicode ? "\u00b1" : "+/-";
}
