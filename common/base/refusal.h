/* Why something was not done: a code for programs and a sentence for people. */
#pragma once

#include <stdbool.h>

enum refusal_code {
    REFUSAL_BAD_REQUEST,
    REFUSAL_UNKNOWN_TYPE,
    REFUSAL_NOT_SEATED,
    REFUSAL_ALREADY_SEATED,
    REFUSAL_TABLE_FULL,
    REFUSAL_WRONG_RULES,
    REFUSAL_NOT_FOUND,
    REFUSAL_OUT_OF_TURN,
    REFUSAL_NEGATIVE_AMOUNT,
    REFUSAL_INSUFFICIENT_FUNDS,
    REFUSAL_BAD_BET,
    REFUSAL_BAD_SHARE,
    REFUSAL_TOO_LARGE,
    REFUSAL_BUSY,
    REFUSAL_CANCELLED,
    REFUSAL_DAMAGED,
    REFUSAL_CODE_COUNT
};

struct refusal {
    enum refusal_code code;
    char message[400]; /* one line, safe to print whatever text it quotes */
};

/* The code as the protocol spells it. */
const char *refusal_code_name(enum refusal_code code);

void refusal_set(struct refusal *why, enum refusal_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For `return REFUSE(why, code, format, ...)`. A macro, so that analysers can see the false. */
#define REFUSE(...) (refusal_set(__VA_ARGS__), false)
