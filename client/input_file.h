/* Files that the user names. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"

/* Reads a text file ("-" is standard input) of at most `limit` bytes into an empty buffer, as
 * UTF-8 with \n line ends. The refusal names the file, and leaves nothing to free. */
bool input_file_read(const char *path, size_t limit, struct buffer *text, struct refusal *why);
