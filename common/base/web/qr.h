/* QR codes, by libqrencode: dark on light, with their margin. */
#pragma once

#include "common/base/buffer.h"

/* The text is a link, and so fits. */
void qr_write_svg(const char *text, struct buffer *out);

/* "##" for what is dark. */
void qr_write_ascii(const char *text, struct buffer *out);

/* Two rows to a line, in block characters that draw the light parts. Each line begins with `before`
 * and ends with `after`. */
void qr_write_blocks(const char *text, const char *before, const char *after, struct buffer *out);
