#include "tests/unit/bot_match.h"

#include "tests/unit/suite.h"

#include <sodium.h>

struct solver_cache match_cache;

void match_entropy(void *bytes, size_t size)
{
    static unsigned char seed[randombytes_SEEDBYTES];
    sodium_increment(seed, sizeof seed);
    randombytes_buf_deterministic(bytes, size, seed);
}

void match_take(struct match *match, struct duel_event move)
{
    struct refusal why;
    if (!duel_allows(&match->referee.game, &move, &why)) {
        ck_abort_msg("%s", why.message);
    }
    duel_referee_take(&match->referee, &move);
}

struct match match_start(enum rules_id rules, int64_t ante, int64_t first, int64_t second)
{
    struct match match = {0};
    for (int seat = 0; seat < SEATS; seat++) {
        match_take(&match, (struct duel_event){
                               .type = EVENT_SEATED, .seat = seat, .rules = rules, .ante = ante});
        match_take(&match, (struct duel_event){.type = EVENT_BROUGHT,
                                               .seat = seat,
                                               .cents = seat == 0 ? first : second});
    }
    return match;
}

static void move(struct match *match)
{
    const struct duel_game *game = &match->referee.game;
    int seat = duel_asks(game, 0) == ASK_NOTHING;
    struct fair_value *secret = &match->secrets[seat];
    int64_t decision;
    if (match->decide[seat] && (game->asking == ASK_WAGER || game->asking == ASK_ACT)) {
        decision = match->decide[seat](match, seat);
    } else if (!bot_decide(&match->bots[seat], game, seat, secret, &match_cache, match_entropy,
                           &decision)) {
        ck_abort_msg("the bot would wait for ever");
    }
    match_take(match, duel_answer(game, seat, decision, secret, match_entropy));
}

bool match_play_round(struct match *match, struct duel_event *settled)
{
    const struct chance chance = {.entropy = match_entropy};
    while (match->referee.game.phase != DUEL_OVER) {
        if (!duel_referee_next(&match->referee, &chance, settled)) {
            move(match);
        } else if (settled->type == EVENT_SETTLED) {
            return true;
        }
    }
    return false;
}
