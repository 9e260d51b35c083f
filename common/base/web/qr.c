#include "common/base/web/qr.h"

#include <qrencode.h>
#include <stdbool.h>
#include <stdlib.h>

/* The standard asks for 4. Cameras do with 2, and a terminal has few lines. */
enum { MARGIN = 4, TERMINAL_MARGIN = 2 };

static QRcode *encode(const char *text)
{
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, true);
    if (!code) {
        abort(); /* out of memory */
    }
    return code;
}

static bool is_dark(const QRcode *code, int x, int y)
{
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           (code->data[y * code->width + x] & 1);
}

void qr_write_svg(const char *text, struct buffer *out)
{
    QRcode *code = encode(text);
    int size = code->width + 2 * MARGIN;
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
        "shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/><path d=\"",
        size, size, size, size);
    for (int y = 0; y < code->width; y++) {
        for (int x = 0; x < code->width; x++) {
            int start = x;
            while (is_dark(code, x, y)) {
                x++;
            }
            if (x > start) {
                buffer_printf(out, "M%d %dh%dv1H%dz", start + MARGIN, y + MARGIN, x - start,
                              start + MARGIN);
            }
        }
    }
    buffer_append_string(out, "\"/></svg>\n");
    QRcode_free(code);
}

void qr_write_ascii(const char *text, struct buffer *out)
{
    QRcode *code = encode(text);
    for (int y = -TERMINAL_MARGIN; y < code->width + TERMINAL_MARGIN; y++) {
        for (int x = -TERMINAL_MARGIN; x < code->width + TERMINAL_MARGIN; x++) {
            buffer_append_string(out, is_dark(code, x, y) ? "##" : "  ");
        }
        buffer_append_string(out, "\n");
    }
    QRcode_free(code);
}

void qr_write_blocks(const char *text, const char *before, const char *after, struct buffer *out)
{
    static const char *const blocks[2][2] = {{"█", "▀"}, {"▄", " "}};
    QRcode *code = encode(text);
    for (int y = -TERMINAL_MARGIN; y < code->width + TERMINAL_MARGIN; y += 2) {
        buffer_append_string(out, before);
        for (int x = -TERMINAL_MARGIN; x < code->width + TERMINAL_MARGIN; x++) {
            buffer_append_string(out, blocks[is_dark(code, x, y)][is_dark(code, x, y + 1)]);
        }
        buffer_printf(out, "%s\n", after);
    }
    QRcode_free(code);
}
