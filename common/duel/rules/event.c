#include "common/duel/rules/event.h"

const char *const ask_names[ASK_COUNT] = {
    [ASK_BRING] = "bring", [ASK_VOTE] = "vote", [ASK_WAGER] = "wager", [ASK_REVEAL] = "reveal",
    [ASK_ANTE] = "ante",   [ASK_ACT] = "act",   [ASK_SHOW] = "show",
};

const char *const action_names[ACTION_COUNT] = {
    [ACTION_FOLD] = "fold", [ACTION_CALL] = "call", [ACTION_RAISE] = "raise"};

enum ask duel_event_answers(const struct duel_event *event)
{
    static const enum ask answers[EVENT_TYPE_COUNT] = {
        [EVENT_BROUGHT] = ASK_BRING,     [EVENT_VOTED] = ASK_VOTE, [EVENT_WAGERED] = ASK_WAGER,
        [EVENT_SHARE_SENT] = ASK_REVEAL, [EVENT_ANTED] = ASK_ANTE, [EVENT_ACTED] = ASK_ACT,
        [EVENT_KEY_SENT] = ASK_SHOW,
    };
    return answers[event->type];
}
