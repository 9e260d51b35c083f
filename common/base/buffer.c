#include "common/base/buffer.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* Holds the usual messages of one move without growing. */
enum { FIRST_CAPACITY = 768 };

void buffer_reserve(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->bytes ? buffer->capacity : FIRST_CAPACITY;
    while (capacity - buffer->length <= extra) {
        capacity *= 2;
    }
    if (!buffer->bytes || capacity != buffer->capacity) {
        buffer->bytes = memory_resize(buffer->bytes, capacity, 1);
        buffer->capacity = capacity;
        buffer->bytes[buffer->length] = '\0';
    }
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        abort();
    }
    buffer_append(buffer, text, (size_t)length);
    free(text);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_consume(struct buffer *buffer, size_t length)
{
    if (length == buffer->length) {
        buffer_free(buffer);
    } else if (length > 0) {
        buffer->length -= length;
        memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
    }
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
