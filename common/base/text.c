#include "common/base/text.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, NO_BREAK_SPACE = 0xA0, NARROW_NO_BREAK_SPACE = 0x202F };

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static bool is_surrogate(uint32_t character)
{
    return character >= 0xD800 && character <= 0xDFFF;
}

size_t text_decode(const char *text, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (length == 0) {
        return 0;
    }
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        *character = lead;
        return 1;
    }
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || size > length) {
        return 0;
    }
    uint32_t value = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text[i])) {
            return 0;
        }
        value = value << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    *character = value;
    return value < smallest[size] || value > 0x10FFFF || is_surrogate(value) ? 0 : size;
}

size_t text_length(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += !is_continuation(*text);
    }
    return count;
}

bool text_is_dangerous(uint32_t character)
{
    /* The joiners U+200C and U+200D pass: Persian, Indic scripts and emoji need them. */
    static const uint32_t ranges[][2] = {
        {0x00, 0x1F},     {0x7F, 0x9F},                       /* controls */
        {0x061C, 0x061C}, {0x200E, 0x200F}, {0x2028, 0x202E}, /* direction, line breaks */
        {0x200B, 0x200B}, {0x2060, 0x206F},                   /* invisible, isolates */
        {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB},                   /* invisible, annotations */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

void text_defuse(char *text)
{
    const char *end = text + strlen(text);
    char *out = text;
    for (const char *in = text; in < end;) {
        uint32_t character;
        size_t size = text_decode(in, (size_t)(end - in), &character);
        if (size == 0 || text_is_dangerous(character)) {
            *out++ = *in == '\t' ? ' ' : '?';
        } else {
            memmove(out, in, size);
            out += size;
        }
        in += size ? size : 1;
    }
    *out = '\0';
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length > 0 && is_continuation(from[length])) {
        length--;
    }
    memcpy(to, from, length);
    to[length] = '\0';
}

static bool is_blank(uint32_t character)
{
    return (character < 0x80 && isspace((int)character)) || character == BYTE_ORDER_MARK ||
           character == NO_BREAK_SPACE || character == NARROW_NO_BREAK_SPACE;
}

char *text_trim(char *text)
{
    const char *end = text + strlen(text);
    char *first = NULL;
    char *past_last = text;
    for (char *at = text; at < end;) {
        uint32_t character;
        size_t size = text_decode(at, (size_t)(end - at), &character);
        char *next = at + (size ? size : 1);
        if (size == 0 || !is_blank(character)) {
            first = first ? first : at;
            past_last = next;
        }
        at = next;
    }
    *past_last = '\0';
    return first ? first : text;
}

static void append_character(struct buffer *out, uint32_t character)
{
    static const uint8_t leads[] = {[1] = 0, [2] = 0xC0, [3] = 0xE0, [4] = 0xF0};
    size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (uint8_t)(leads[size] | character);
    buffer_append(out, bytes, size);
}

/* `high` is the index of the more significant byte in each unit. */
static size_t decode_utf16(const uint8_t *bytes, size_t length, size_t high, uint32_t *character)
{
    if (length < 2) {
        return 0;
    }
    *character = (uint32_t)bytes[high] << 8 | bytes[1 - high];
    if (!is_surrogate(*character)) {
        return 2;
    }
    if (*character >= 0xDC00 || length < 4 || (bytes[2 + high] & 0xFC) != 0xDC) {
        return 0;
    }
    *character =
        0x10000 + ((*character & 0x3FF) << 10 | (bytes[2 + high] & 3U) << 8 | bytes[3 - high]);
    return 4;
}

bool text_normalize(struct buffer *text)
{
    const char *in = buffer_string(text);
    bool little_endian = strncmp(in, "\xFF\xFE", 2) == 0;
    bool utf16 = little_endian || strncmp(in, "\xFE\xFF", 2) == 0;
    struct buffer out = {0};
    uint32_t previous = 0;
    for (size_t at = 0; at < text->length;) {
        uint32_t character = 0;
        size_t left = text->length - at;
        size_t size = utf16
                          ? decode_utf16((const uint8_t *)in + at, left, little_endian, &character)
                          : text_decode(in + at, left, &character);
        if (size == 0 && !utf16) {
            character = (uint8_t)in[at];
            size = 1;
        }
        if (size == 0 || character == 0) {
            buffer_free(&out);
            return false;
        }
        if (character != BYTE_ORDER_MARK && !(character == '\n' && previous == '\r')) {
            append_character(&out, character == '\r' ? '\n' : character);
        }
        previous = character;
        at += size;
    }
    buffer_free(text);
    *text = out;
    return true;
}
