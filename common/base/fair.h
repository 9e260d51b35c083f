/* Commitments, and dice read from a hash: see docs/fair-dice.md. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FAIR_BYTES = 32, FAIR_DIGITS = 2 * FAIR_BYTES };

/* A secret, a share or a commitment: 64 lower-case hex digits, or empty if there is none. */
struct fair_value {
    char hex[FAIR_DIGITS + 1];
};

/* Fills memory with unpredictable bytes: libsodium's randombytes_buf, outside tests. */
typedef void fair_entropy(void *bytes, size_t size);

/* Where the server's chance comes from. */
struct chance {
    fair_entropy *entropy;
    const uint8_t *script; /* faces to roll instead, round and round */
    size_t script_length;  /* 0 for fair dice */
};

static inline bool fair_present(const struct fair_value *value)
{
    return value->hex[0] != '\0';
}

struct fair_value fair_draw(fair_entropy *entropy);

/* Reads the value that the text starts with, or none. Returns the rest of the text. */
const char *fair_read(const char *text, struct fair_value *value);

/* The SHA-256 of a string. That of a secret's or a share's digits is its commitment. */
struct fair_value fair_hash(const char *text);

/* Whether `value` is what was committed to. Nothing opens no commitment. */
bool fair_opens(const struct fair_value *value, const struct fair_value *commit);

/* The bytes that dice are read from. */
struct fair_stream {
    uint8_t bytes[FAIR_BYTES];
    size_t used;
};

struct fair_stream fair_stream_from(const char *text);

/* One fair die, 1 to 6. */
int get_roll(struct fair_stream *stream);
