#include "common/base/refusal.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

const char *refusal_code_name(enum refusal_code code)
{
    static const char *const names[REFUSAL_CODE_COUNT] = {
        [REFUSAL_BAD_REQUEST] = "bad_request",
        [REFUSAL_UNKNOWN_TYPE] = "unknown_type",
        [REFUSAL_NOT_SEATED] = "not_seated",
        [REFUSAL_ALREADY_SEATED] = "already_seated",
        [REFUSAL_TABLE_FULL] = "table_full",
        [REFUSAL_WRONG_RULES] = "wrong_rules",
        [REFUSAL_NOT_FOUND] = "not_found",
        [REFUSAL_OUT_OF_TURN] = "out_of_turn",
        [REFUSAL_NEGATIVE_AMOUNT] = "negative_amount",
        [REFUSAL_INSUFFICIENT_FUNDS] = "insufficient_funds",
        [REFUSAL_BAD_BET] = "bad_bet",
        [REFUSAL_BAD_SHARE] = "bad_share",
        [REFUSAL_TOO_LARGE] = "too_large",
        [REFUSAL_BUSY] = "busy",
        [REFUSAL_CANCELLED] = "cancelled",
        [REFUSAL_DAMAGED] = "damaged",
    };
    return names[code];
}

void refusal_set(struct refusal *why, enum refusal_code code, const char *format, ...)
{
    char message[sizeof why->message]; /* an argument may be the message being replaced */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_defuse(message);
    why->code = code;
    text_copy(why->message, sizeof why->message, message);
}
