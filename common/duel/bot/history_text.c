#include "common/duel/bot/history_text.h"

const struct act_words *history_act_words(const char *history, size_t length, enum action action)
{
    static const struct act_words words[2][ACTION_COUNT] = {
        {[ACTION_CALL] = {"check", "checked", "checking"},
         [ACTION_RAISE] = {"bet", "bet", "betting"}},
        {[ACTION_FOLD] = {"fold", "folded", "folding"},
         [ACTION_CALL] = {"call", "called", "calling"},
         [ACTION_RAISE] = {"raise", "raised", "raising"}},
    };
    return &words[length > 0 && history[length - 1] == 'r'][action];
}

enum action history_action(char letter)
{
    return letter == 'f' ? ACTION_FOLD : letter == 'c' ? ACTION_CALL : ACTION_RAISE;
}

void history_describe(const char *history, size_t from, size_t to, int player, struct buffer *out)
{
    const char *deal = memchr(history, '/', from);
    size_t start = deal ? (size_t)(deal + 1 - history) : 0;
    for (size_t i = from; i < to; i++) {
        buffer_printf(out, "%s%s %s", i > from ? ", " : "",
                      (int)(i - start) % SEATS == player ? "you" : "they",
                      history_act_words(history, i, history_action(history[i]))->past);
    }
}
