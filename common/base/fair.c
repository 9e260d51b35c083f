#include "common/base/fair.h"

#include <sodium.h>
#include <string.h>

/* 252 is 42 sixes. The four bytes from there up would favour the faces 1 to 4. */
enum { FIRST_UNFAIR_BYTE = 252 };

static struct fair_value to_hex(const uint8_t bytes[FAIR_BYTES])
{
    struct fair_value value;
    sodium_bin2hex(value.hex, sizeof value.hex, bytes, FAIR_BYTES);
    return value;
}

struct fair_value fair_draw(fair_entropy *entropy)
{
    uint8_t bytes[FAIR_BYTES];
    entropy(bytes, sizeof bytes);
    return to_hex(bytes);
}

const char *fair_read(const char *text, struct fair_value *value)
{
    size_t length = strspn(text, "0123456789abcdef") == FAIR_DIGITS ? FAIR_DIGITS : 0;
    *value = (struct fair_value){0};
    memcpy(value->hex, text, length);
    return text + length;
}

struct fair_stream fair_stream_from(const char *text)
{
    struct fair_stream stream = {0};
    crypto_hash_sha256(stream.bytes, (const uint8_t *)text, strlen(text));
    return stream;
}

struct fair_value fair_hash(const char *text)
{
    return to_hex(fair_stream_from(text).bytes);
}

bool fair_opens(const struct fair_value *value, const struct fair_value *commit)
{
    if (!fair_present(value) || !fair_present(commit)) {
        return fair_present(value) == fair_present(commit);
    }
    return strcmp(fair_hash(value->hex).hex, commit->hex) == 0;
}

int get_roll(struct fair_stream *stream)
{
    for (;;) {
        if (stream->used == FAIR_BYTES) {
            struct fair_stream spent = *stream;
            crypto_hash_sha256(stream->bytes, spent.bytes, FAIR_BYTES);
            stream->used = 0;
        }
        uint8_t byte = stream->bytes[stream->used++];
        if (byte < FIRST_UNFAIR_BYTE) {
            return byte % 6 + 1;
        }
    }
}
