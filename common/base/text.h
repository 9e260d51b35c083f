/* UTF-8, and keeping other people's text from acting on a terminal or a log. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decodes one character. Returns its length in bytes, or 0 if there is no valid one. */
size_t text_decode(const char *text, size_t length, uint32_t *character);

/* The number of characters in valid UTF-8. */
size_t text_length(const char *text);

/* Whether a character could move the cursor, break the line, reorder text or hide in it. */
bool text_is_dangerous(uint32_t character);

/* Replaces each dangerous character and invalid byte with '?', in place. */
void text_defuse(char *text);

/* Copies as much as fits, in whole characters, and always ends it. */
void text_copy(char *to, size_t size, const char *from);

/* Cuts white space, no-break spaces and byte order marks from both ends, in place. */
char *text_trim(char *text);

/* Turns a file as editors save it into UTF-8 with \n line ends: drops a byte order mark, decodes
 * UTF-16 that has one, and takes invalid bytes for Latin-1. False if it is binary, not text. */
bool text_normalize(struct buffer *text);
