#include "common/duel/rules/bluff.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_ANTE = 100 };

/* A key's chain of hashes: the commit, the share for each roll, and last the key itself. */
enum { LINK_COMMIT = 0, LINK_KEY = ROLLS + 1 };

static struct fair_value chain_link(const struct fair_value *key, int link)
{
    struct fair_value value = *key;
    for (int i = LINK_KEY; i > link; i--) {
        value = fair_hash(value.hex);
    }
    return value;
}

int bluff_dice(const struct duel_game *game, int seat, const struct fair_value *key,
               int64_t dice[ROLLS])
{
    int count = game->betting.roll;
    if (count == 0 || strcmp(chain_link(key, 1).hex, game->shares[0][seat].hex) != 0) {
        return 0;
    }
    for (int i = 0; i < count; i++) {
        char text[3 * FAIR_DIGITS];
        snprintf(text, sizeof text, "dice/bluff/1:%" PRId64 ":%d:%d:%s:%s", game->round, i + 1,
                 seat + 1, key->hex, game->shares[i][other_seat(seat)].hex);
        struct fair_stream stream = fair_stream_from(text);
        dice[i] = get_roll(&stream);
    }
    return count;
}

static bool waits_for(const struct duel_game *game, int seat)
{
    return game->asking == ASK_ANTE  ? !game->seats[seat].answered
           : game->asking == ASK_ACT ? seat == betting_actor(&game->betting)
                                     : !game->seats[seat].opened;
}

static int64_t cost_of(const struct duel_game *game, const struct duel_event *move)
{
    return move->type == EVENT_ANTED ? game->betting.put_in[move->seat]
                                     : betting_cost(&game->betting, move->action);
}

static bool allows(const struct duel_game *game, struct duel_event *move, struct refusal *why)
{
    const struct betting *betting = &game->betting;
    if (move->type == EVENT_ACTED && move->step != betting->step) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "Player %d is asked to act at step %d",
                      move->seat + 1, betting->step);
    }
    if (move->type == EVENT_ACTED && !(betting_actions(betting) >> move->action & 1)) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "%s",
                      move->action == ACTION_FOLD ? "There is no raise to fold to"
                                                  : "There can be no further raise");
    }
    move->cents = cost_of(game, move);
    return true;
}

static bool fold(const struct duel_game *game, int winner, struct duel_event *event)
{
    event->forfeit = true;
    return duel_settle(game, winner, event);
}

static bool due_after_leaving(const struct duel_game *game, struct duel_event *event)
{
    const struct duel_seat *seats = game->seats;
    if (game->asking == ASK_SHOW) {
        return duel_forfeit_unopened(game, event);
    }
    if (game->asking == ASK_ANTE || (seats[0].gone && seats[1].gone)) {
        return fold(game, NOBODY, event);
    }
    if (game->asking == ASK_REVEAL && !seats[game->first_gone].opened) {
        return duel_forfeit_unopened(game, event);
    }
    return fold(game, other_seat(game->first_gone), event);
}

static bool prompt_to_act(const struct betting *betting, struct duel_event *event)
{
    event->seat = betting_actor(betting);
    event->step = betting->step;
    event->cents = betting_cost(betting, ACTION_CALL);
    event->actions = betting_actions(betting);
    return duel_prompt(ASK_ACT, event);
}

/* Once the last question has been answered. */
static bool due_next(const struct duel_game *game, struct duel_event *event)
{
    const struct betting *betting = &game->betting;
    if (!game->seats[0].answered) {
        return duel_prompt(ASK_ANTE, event);
    }
    if (betting->folder != NOBODY) {
        return fold(game, other_seat(betting->folder), event);
    }
    if (betting->open) {
        return prompt_to_act(betting, event);
    }
    event->roll = betting->roll < ROLLS ? betting->roll + 1 : 0;
    return duel_prompt(event->roll ? ASK_REVEAL : ASK_SHOW, event);
}

static bool due(const struct duel_game *game, struct duel_event *event)
{
    const struct duel_seat *seats = game->seats;
    if (seats[0].total > 0) {
        return duel_settle(game, duel_higher_total(game), event);
    }
    if (game->asking == ASK_SHOW && seats[0].opened && seats[1].opened) {
        event->type = EVENT_SHOWN;
        return true;
    }
    bool is_due;
    if (seats[0].gone || seats[1].gone) {
        is_due = due_after_leaving(game, event);
    } else if (game->asking == ASK_NOTHING) {
        is_due = due_next(game, event);
    } else {
        event->type = EVENT_DEALT;
        is_due = game->asking == ASK_REVEAL && seats[0].opened && seats[1].opened;
    }
    event->totals[0] = event->totals[1] = NO_TOTAL; /* should it be a fold */
    return is_due;
}

static void start_round(struct duel_game *game)
{
    int64_t cap = game->balances[game->balances[1] < game->balances[0]];
    game->betting = betting_start(game->ante, cap, game->round % 2 == 0);
}

static void apply(struct duel_game *game, const struct duel_event *event)
{
    struct duel_seat *seats = game->seats;
    switch (event->type) {
    case EVENT_ROUND_STARTED:
        start_round(game);
        return;
    case EVENT_ANTED:
        seats[event->seat].staked = event->cents;
        seats[event->seat].commit = event->commit;
        game->asking = seats[0].answered && seats[1].answered ? ASK_NOTHING : ASK_ANTE;
        return;
    case EVENT_DEALT:
        for (int seat = 0; seat < SEATS; seat++) {
            seats[seat].commit = game->shares[game->betting.roll][seat] = event->shares[seat];
        }
        betting_deal(&game->betting);
        break;
    case EVENT_ACTED:
        seats[event->seat].staked += event->cents;
        betting_act(&game->betting, event->action);
        break;
    case EVENT_SHOWN:
        for (int seat = 0; seat < SEATS; seat++) {
            seats[seat].total = event->hands[seat][0] + event->hands[seat][1];
        }
        break;
    default:
        return;
    }
    game->asking = ASK_NOTHING;
}

static void publish(const struct duel_game *game, const struct fair_value openings[SEATS],
                    struct duel_event *due)
{
    for (int seat = 0; seat < SEATS; seat++) {
        due->shares[seat] = openings[seat];
        if (due->type == EVENT_SHOWN) {
            bluff_dice(game, seat, &openings[seat], due->hands[seat]);
        }
    }
}

static void decide(const struct duel_game *game, struct duel_secrets *secrets,
                   const struct chance *chance, struct duel_event *due)
{
    (void)chance; /* the server has no part in these dice */
    if (duel_event_opens_commitments(due)) {
        publish(game, secrets->openings, due);
        *secrets = (struct duel_secrets){0};
    }
}

static bool verify(const struct duel_game *game, const struct duel_event *told,
                   struct duel_event *due, struct refusal *why)
{
    if (!duel_event_opens_commitments(due)) {
        return true;
    }
    if (!duel_verify_openings(game, told, due->type == EVENT_SHOWN ? "key" : "share", why)) {
        return false;
    }
    publish(game, told->shares, due);
    return memcmp(due->hands, told->hands, sizeof due->hands) == 0 ||
           WRONG(why, "the dice shown are not the ones that the keys and shares give");
}

static const char *name_trick(const struct duel_game *game, const struct duel_event *told)
{
    if (told->type == EVENT_PROMPT && told->ask == ASK_REVEAL) {
        return game->asking == ASK_ANTE
                   ? "a share was asked for before both antes were in"
                   : "a share was asked for before a betting had closed without a fold";
    }
    if (told->type == EVENT_PROMPT && told->ask == ASK_SHOW) {
        return "a key was asked for, but the second betting had not closed without a fold";
    }
    if (told->type == EVENT_PROMPT && told->ask == ASK_ANTE) {
        return "an ante was asked for out of turn";
    }
    return told->type == EVENT_SETTLED && told->forfeit ? "a fold was called, but nobody had folded"
                                                        : NULL;
}

static void answer(const struct duel_game *game, int64_t decision, struct fair_value *key,
                   fair_entropy *entropy, struct duel_event *move)
{
    switch (game->asking) {
    case ASK_ANTE:
        *key = fair_draw(entropy);
        move->type = EVENT_ANTED;
        move->commit = chain_link(key, LINK_COMMIT);
        break;
    case ASK_ACT:
        move->type = EVENT_ACTED;
        move->step = game->betting.step;
        move->action = (enum action)decision;
        break;
    default:
        move->type = game->asking == ASK_SHOW ? EVENT_KEY_SENT : EVENT_SHARE_SENT;
        move->secret = chain_link(key, game->betting.roll + 1);
        return;
    }
    move->cents = cost_of(game, move);
}

const struct duel_rules bluff_rules = {
    .default_ante = DEFAULT_ANTE,
    .folds_out_of_turn = true,
    .waits_for = waits_for,
    .allows = allows,
    .due = due,
    .apply = apply,
    .decide = decide,
    .verify = verify,
    .name_trick = name_trick,
    .answer = answer,
};
