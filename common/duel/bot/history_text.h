/* A betting's history in a player's words. */
#pragma once

#include "common/base/buffer.h"
#include "common/duel/rules/event.h"

struct act_words {
    const char *plain;
    const char *past;
    const char *noun;
};

/* For an act that follows the first `length` letters of the history. With nothing to match, a call
 * is a check and a raise is a bet. */
const struct act_words *history_act_words(const char *history, size_t length, enum action action);

/* Which act a letter of a history stands for. */
enum action history_action(char letter);

/* "you checked, they bet", of the letters from `from` up to `to`, which are in one betting.
 * `player` is 0 if "you" acted first. */
void history_describe(const char *history, size_t from, size_t to, int player, struct buffer *out);
