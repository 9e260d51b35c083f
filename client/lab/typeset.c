#include "client/lab/typeset.h"

#include "common/base/money.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <wchar.h>

struct cell cell_printf(const char *format, ...)
{
    struct cell cell = {.ink = INK_PLAIN};
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    text_copy(cell.text, sizeof cell.text, buffer_string(&text));
    buffer_free(&text);
    return cell;
}

struct cell cell_name(const char *name)
{
    enum { WIDEST = 23, CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80 };
    const char *tail =
        name + (strlen(name) > sizeof(struct cell) ? strlen(name) - sizeof(struct cell) : 0);
    if (typeset_width_of(name) > WIDEST) {
        while (typeset_width_of(tail) > WIDEST - 3 || (*tail & CONTINUATION_MASK) == CONTINUATION) {
            tail++;
        }
    }
    struct cell cell = cell_printf("%s%s", tail != name ? "..." : "", tail);
    cell.ink = INK_BOLD;
    return cell;
}

struct cell cell_gain(int64_t cents)
{
    struct cell cell = cell_printf("%s%s", cents > 0 ? "+" : "", money_format(cents).text);
    cell.ink = cents > 0 ? INK_GREEN : cents < 0 ? INK_RED : INK_PLAIN;
    return cell;
}

struct cell cell_share(double share)
{
    if (share > 0 && share < 0.0005) {
        return cell_printf("<0.1%%");
    }
    return share < 1 && share >= 0.9995 ? cell_printf(">99.9%%")
                                        : cell_printf("%.1f%%", 100 * share);
}

struct cell cell_chance(double chance)
{
    if (fabs(chance - 0.5) < 0.49999 || fabs(chance - 0.5) > 0.5 - 1e-9) {
        return cell_printf("%.3f%%", 100 * chance);
    }
    return cell_printf(chance < 0.5 ? "<0.001%%" : ">99.999%%");
}

int typeset_width_of(const char *text)
{
    int width = 0;
    for (size_t left = strlen(text), size; left > 0; text += size, left -= size) {
        uint32_t character = '?';
        size = text_decode(text, left, &character);
        size = size > 0 ? size : 1;
        int columns = wcwidth((wchar_t)character);
        width += columns >= 0 ? columns : 1;
    }
    return width;
}

void typeset_cell(const struct style *style, struct cell cell, int width)
{
    int padding = abs(width) - typeset_width_of(cell.text);
    padding = padding > 0 ? padding : 0;
    bool inked = cell.ink != INK_PLAIN;
    printf("%*s%s%s%s%*s", width > 0 ? padding : 0, "", inked ? style_ink(style, cell.ink) : "",
           cell.text, inked ? style_ink(style, INK_PLAIN) : "", width < 0 ? padding : 0, "");
}

void typeset_paragraph(FILE *stream, int indent, const char *text)
{
    int columns = style_of(stream).columns;
    int room = (columns < 80 ? columns : 80) - indent - 1;
    while (*text != '\0') {
        size_t length = strcspn(text, " ");
        for (size_t next; text[length] != '\0'; length = next) {
            next = length + 1 + strcspn(text + length + 1, " ");
            if ((int)next > room) {
                break;
            }
        }
        fprintf(stream, "%*s%.*s\n", indent, "", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

struct cell cell_bar(const struct style *style, double length)
{
    static const char *const eighths[] = {"",       "\u258f", "\u258e", "\u258d", "\u258c",
                                          "\u258b", "\u258a", "\u2589", "\u2588"};
    struct buffer bar = {0};
    for (long left = lround(8 * fmin(fmax(length, 0), BAR_MAX_COLUMNS)); left > 0; left -= 8) {
        buffer_append_string(&bar, style->unicode ? eighths[left < 8 ? left : 8]
                                   : left < 4     ? ""
                                                  : "#");
    }
    struct cell cell = cell_printf("%s", buffer_string(&bar));
    buffer_free(&bar);
    return cell;
}
