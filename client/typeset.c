#include "client/typeset.h"

#include "common/base/money.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <wchar.h>

struct glyph {
    const char *bytes;
    size_t length;
    size_t source_length;
    int width;
};

/* A character, or a whole ink sequence. */
static struct glyph next_glyph(const struct style *style, const char *text)
{
    if (*text == '\033') {
        size_t length = strcspn(text, "m");
        length += text[length] != '\0';
        return (struct glyph){text, length, length, 0};
    }
    uint32_t character = 0;
    size_t length = text_decode(text, strnlen(text, 4), &character);
    if (length == 0 || (length > 1 && !style->unicode)) {
        return (struct glyph){"?", 1, length ? length : 1, 1};
    }
    /* One that this system does not know is taken for wide, so that a line never overflows. */
    int width = wcwidth((wchar_t)character);
    return (struct glyph){text, length, length, width >= 0 ? width : MB_CUR_MAX > 1 ? 2 : 1};
}

static int width_up_to(const struct style *style, const char *text, const char *ends)
{
    int width = 0;
    while (!strchr(ends, *text)) {
        struct glyph glyph = next_glyph(style, text);
        width += glyph.width;
        text += glyph.source_length;
    }
    return width;
}

int typeset_width(const char *text)
{
    return width_up_to(&(struct style){.unicode = true}, text, "\n");
}

void typeset_cut(char *text, int width)
{
    for (struct glyph glyph; *text; text += glyph.source_length) {
        glyph = next_glyph(&(struct style){.unicode = true}, text);
        if ((width -= glyph.width) < 0) {
            break;
        }
    }
    *text = '\0';
}

void typeset_fit(const struct style *style, const char *text, const char *indent,
                 struct buffer *out)
{
    if (!style->terminal) {
        buffer_append_string(out, text);
        return;
    }
    int margin = (int)strlen(indent);
    for (int column = 0; *text;) {
        struct glyph glyph = next_glyph(style, text);
        int word = *text == ' ' ? width_up_to(style, text + 1, " \n") : 0;
        int needed = margin + word <= style->columns ? glyph.width + word : glyph.width;
        bool breaks = *text != '\n' && column > margin && column + needed > style->columns;
        if (breaks) {
            buffer_printf(out, "\n%s", indent);
            column = margin;
        }
        if (!breaks || *text != ' ') {
            buffer_append(out, glyph.bytes, glyph.length);
            column = *text == '\n' ? 0 : column + glyph.width;
        }
        text += glyph.source_length;
    }
}

void typeset_print(FILE *stream, const char *text)
{
    struct style style = style_of(stream);
    struct buffer fitted = {0};
    typeset_fit(&style, text, "  ", &fitted);
    fputs(buffer_string(&fitted), stream);
    buffer_free(&fitted);
}

void typeset_paragraph(FILE *stream, int indent, const char *text)
{
    const struct style any = {.unicode = true};
    int columns = style_of(stream).columns;
    int room = (columns < 80 ? columns : 80) - indent - 1;
    while (*text != '\0') {
        const char *end = text + strcspn(text, " ");
        int used = width_up_to(&any, text, " ");
        while (*end != '\0' && (used += 1 + width_up_to(&any, end + 1, " ")) <= room) {
            end += 1 + strcspn(end + 1, " ");
        }
        fprintf(stream, "%*s%.*s\n", indent, "", (int)(end - text), text);
        text = end + strspn(end, " ");
    }
}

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

struct cell cell_text(const char *text)
{
    return cell_printf("%s", text);
}

struct cell cell_inked(struct cell cell, enum ink ink)
{
    cell.ink = ink;
    return cell;
}

struct cell cell_name(const char *name)
{
    enum { WIDEST = 23, CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80 };
    const char *tail =
        name + (strlen(name) > sizeof(struct cell) ? strlen(name) - sizeof(struct cell) : 0);
    if (typeset_width(name) > WIDEST) {
        while (typeset_width(tail) > WIDEST - 3 || (*tail & CONTINUATION_MASK) == CONTINUATION) {
            tail++;
        }
    }
    return cell_inked(cell_printf("%s%s", tail != name ? "..." : "", tail), INK_BOLD);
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

static void write_cell(const struct style *style, struct cell cell, int width, struct buffer *out)
{
    int padding = abs(width) - typeset_width(cell.text);
    padding = padding > 0 ? padding : 0;
    bool inked = cell.ink != INK_PLAIN;
    buffer_printf(out, "%*s%s%s%s%*s", width > 0 ? padding : 0, "",
                  inked ? style_ink(style, cell.ink) : "", cell.text,
                  inked ? style_ink(style, INK_PLAIN) : "", width < 0 ? padding : 0, "");
}

static void print_and_free(struct buffer *text)
{
    fputs(buffer_string(text), stdout);
    buffer_free(text);
}

void typeset_cell(const struct style *style, struct cell cell, int width)
{
    struct buffer text = {0};
    write_cell(style, cell, width, &text);
    print_and_free(&text);
}

struct sheet sheet_new(int column_count)
{
    struct sheet sheet = {column_count,
                          .columns = memory_zeroed((size_t)column_count, sizeof *sheet.columns)};
    for (int i = 1; i < column_count; i++) {
        sheet.columns[i].gap = 2;
    }
    return sheet;
}

struct sheet sheet_headed(const char *const *headings)
{
    int count = 0;
    while (headings[count]) {
        count++;
    }
    struct sheet sheet = sheet_new(count);
    for (int i = 0; i < count; i++) {
        sheet_add(&sheet, cell_inked(cell_text(headings[i]), INK_BOLD));
    }
    return sheet;
}

static size_t column_in_hand(const struct sheet *sheet)
{
    return sheet->cells.length / sizeof(struct cell) % (size_t)sheet->column_count;
}

void sheet_add(struct sheet *sheet, struct cell cell)
{
    struct sheet_column *column = &sheet->columns[column_in_hand(sheet)];
    int width = typeset_width(cell.text);
    column->width = width > column->width ? width : column->width;
    buffer_append(&sheet->cells, &cell, sizeof cell);
}

void sheet_add_all(struct sheet *sheet, const struct cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sheet_add(sheet, cells[i]);
    }
}

void sheet_end_row(struct sheet *sheet)
{
    do {
        sheet_add(sheet, (struct cell){0});
    } while (column_in_hand(sheet) != 0);
}

int sheet_width(const struct sheet *sheet)
{
    int width = 0;
    for (int i = 0; i < sheet->column_count; i++) {
        const struct sheet_column *column = &sheet->columns[i];
        width += column->is_hidden ? 0 : column->gap + column->width;
    }
    return width;
}

void sheet_write(struct sheet *sheet, struct buffer *out)
{
    struct style style = style_of(stdout);
    for (size_t at = 0; at < sheet->cells.length; buffer_append_string(out, "\n")) {
        int owed = 0; /* spaces, which only a later cell makes worth printing */
        for (int i = 0; i < sheet->column_count; i++, at += sizeof(struct cell)) {
            const struct sheet_column *column = &sheet->columns[i];
            struct cell cell;
            memcpy(&cell, sheet->cells.bytes + at, sizeof cell);
            int width = typeset_width(cell.text);
            owed += column->is_hidden ? 0 : column->gap + column->width;
            if (!column->is_hidden && width > 0) {
                int after = column->is_left ? column->width - width : 0;
                write_cell(&style, cell, owed - after, out);
                owed = after;
            }
        }
    }
    sheet_free(sheet);
}

void sheet_print(struct sheet *sheet)
{
    struct buffer text = {0};
    sheet_write(sheet, &text);
    print_and_free(&text);
}

void sheet_free(struct sheet *sheet)
{
    free(sheet->columns);
    buffer_free(&sheet->cells);
}
