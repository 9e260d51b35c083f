#include "common/duel/rules/game.h"

#include "common/base/money.h"
#include "common/duel/rules/bluff.h"
#include "common/duel/rules/classic.h"

#include <inttypes.h>
#include <string.h>

static const struct duel_rules *const all_rules[RULES_COUNT] = {
    [RULES_CLASSIC] = &classic_rules,
    [RULES_BLUFF] = &bluff_rules,
};

const struct duel_rules *duel_rules_of(const struct duel_game *game)
{
    return all_rules[game->rules];
}

int64_t duel_ante(enum rules_id rules, int64_t wanted)
{
    int64_t usual = all_rules[rules]->default_ante;
    return usual > 0 && wanted > 0 ? wanted : usual;
}

enum ask duel_asks(const struct duel_game *game, int seat)
{
    const struct duel_seat *player = &game->seats[seat];
    if (!player->taken || player->gone) {
        return ASK_NOTHING;
    }
    enum ask ask = game->phase == DUEL_SEATING ? ASK_BRING : game->asking;
    bool waits = game->phase == DUEL_IN_ROUND
                     ? ask != ASK_NOTHING && duel_rules_of(game)->waits_for(game, seat)
                     : !player->answered;
    return waits ? ask : ASK_NOTHING;
}

static bool is_asked_for(const struct duel_game *game, const struct duel_event *move,
                         struct refusal *why)
{
    enum ask asked = duel_asks(game, move->seat);
    int player = move->seat + 1;
    if (asked == ASK_NOTHING) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "Player %d is asked for nothing now", player);
    }
    if (asked == duel_event_answers(move) && move->round == game->round &&
        (game->roll == 0 || move->roll == game->roll)) {
        return true;
    }
    if (asked == ASK_BRING) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "Player %d is asked to bring money first", player);
    }
    if (game->roll == 0) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "Player %d is asked to %s %s round %" PRId64,
                      player, ask_names[asked], asked == ASK_VOTE ? "after" : "in", game->round);
    }
    return REFUSE(why, REFUSAL_OUT_OF_TURN,
                  "Player %d is asked to %s for roll %" PRId64 " of round %" PRId64, player,
                  ask_names[asked], game->roll, game->round);
}

static bool allows_answer(const struct duel_game *game, struct duel_event *move,
                          struct refusal *why)
{
    enum ask ask = duel_event_answers(move);
    if (ask_is_opening(ask)) {
        return fair_opens(&move->secret, &game->seats[move->seat].commit) ||
               REFUSE(why, REFUSAL_BAD_SHARE, "That %s does not open your commitment",
                      ask == ASK_SHOW ? "key" : "share");
    }
    if (ask == ASK_BRING) {
        return money_check(move->cents, MONEY_MAX, why);
    }
    return ask == ASK_VOTE || duel_rules_of(game)->allows(game, move, why);
}

bool duel_allows(const struct duel_game *game, struct duel_event *move, struct refusal *why)
{
    const struct duel_seat *player = &game->seats[move->seat];
    move->seq = game->seq + 1;
    if (move->type == EVENT_SEATED) {
        move->rules = move->seat == 0 ? move->rules : RULES_CLASSIC; /* which goes unsaid */
        move->ante = duel_ante(move->rules, move->ante);
        return (!player->taken && (move->seat == 0 || game->seats[0].taken)) ||
               REFUSE(why, REFUSAL_TABLE_FULL, "That table already has two players");
    }
    if (move->type == EVENT_LEFT) {
        return (player->taken && !player->gone) ||
               REFUSE(why, REFUSAL_NOT_SEATED, "Player %d is not at the table", move->seat + 1);
    }
    return is_asked_for(game, move, why) && allows_answer(game, move, why);
}

bool play_again(const int64_t balances[SEATS], const bool votes[SEATS])
{
    return balances[0] > 0 && balances[1] > 0 && votes[0] && votes[1];
}

static bool end_game(const struct duel_game *game, bool funds_count, struct duel_event *event)
{
    bool broke = funds_count && (game->balances[0] == 0 || game->balances[1] == 0);
    event->type = EVENT_GAME_OVER;
    event->seat = broke ? game->balances[0] != 0 : game->first_gone;
    event->reason = broke ? REASON_BROKE : game->seats[event->seat].why_gone;
    return true;
}

static bool due_between_rounds(const struct duel_game *game, struct duel_event *event)
{
    const bool willing[SEATS] = {!game->seats[0].gone, !game->seats[1].gone};
    bool both_answered = game->seats[0].answered && game->seats[1].answered;
    if (game->phase == DUEL_SEATING && !both_answered) {
        return !(willing[0] && willing[1]) && end_game(game, false, event);
    }
    if (!play_again(game->balances, willing)) {
        return end_game(game, true, event);
    }
    event->roll = 0;
    if (game->phase == DUEL_SETTLED) {
        return duel_prompt(ASK_VOTE, event);
    }
    event->type = EVENT_ROUND_STARTED;
    event->round++;
    return both_answered;
}

bool duel_due(const struct duel_game *game, struct duel_event *event)
{
    *event = (struct duel_event){.seq = game->seq + 1,
                                 .round = game->round,
                                 .roll = game->roll,
                                 .balances = {game->balances[0], game->balances[1]}};
    return game->phase == DUEL_IN_ROUND
               ? duel_rules_of(game)->due(game, event)
               : game->phase != DUEL_OVER && due_between_rounds(game, event);
}

static void apply_move(struct duel_game *game, const struct duel_event *move)
{
    struct duel_seat *player = &game->seats[move->seat];
    player->taken = true;
    player->answered |= duel_event_answers(move) != ASK_NOTHING;
    if (move->type == EVENT_SEATED && move->seat == 0) {
        game->rules = move->rules;
        game->ante = move->ante;
    } else if (move->type == EVENT_BROUGHT) {
        game->balances[move->seat] = move->cents;
    } else if (move->type == EVENT_LEFT || (move->type == EVENT_VOTED && !move->go_on)) {
        if (!game->seats[other_seat(move->seat)].gone) {
            game->first_gone = move->seat;
        }
        player->gone = true;
        player->why_gone = move->type == EVENT_LEFT ? move->reason : REASON_LEFT;
    }
}

static void enter(struct duel_game *game, enum duel_phase phase)
{
    game->phase = phase;
    game->asking = ASK_NOTHING;
}

static void start_round(struct duel_game *game, int64_t round)
{
    enter(game, DUEL_IN_ROUND);
    game->round = round;
    for (int seat = 0; seat < SEATS; seat++) {
        game->seats[seat] = (struct duel_seat){.taken = true};
    }
}

static void apply_prompt(struct duel_game *game, const struct duel_event *prompt)
{
    game->asking = prompt->ask;
    game->roll = prompt->roll;
    game->seats[0].opened = game->seats[1].opened = false;
    if (prompt->ask == ASK_VOTE) {
        game->phase = DUEL_VOTING;
        game->seats[0].answered = game->seats[1].answered = false;
    }
}

void duel_apply(struct duel_game *game, const struct duel_event *event)
{
    if (ask_is_opening(duel_event_answers(event))) {
        game->seats[event->seat].opened = true;
        return;
    }
    game->seq++;
    if (duel_event_is_move(event)) {
        apply_move(game, event);
    } else if (event->type == EVENT_ROUND_STARTED) {
        start_round(game, event->round);
    } else if (event->type == EVENT_PROMPT) {
        apply_prompt(game, event);
    } else if (event->type == EVENT_SETTLED) {
        enter(game, DUEL_SETTLED);
        memcpy(game->balances, event->balances, sizeof game->balances);
    } else if (event->type == EVENT_GAME_OVER) {
        enter(game, DUEL_OVER);
    }
    if (game->phase == DUEL_IN_ROUND) {
        duel_rules_of(game)->apply(game, event);
    }
}

struct duel_event duel_answer(const struct duel_game *game, int seat, int64_t decision,
                              struct fair_value *secret, fair_entropy *entropy)
{
    struct duel_event move = {.seat = seat, .round = game->round, .roll = game->roll};
    if (game->phase == DUEL_IN_ROUND) {
        duel_rules_of(game)->answer(game, decision, secret, entropy, &move);
    } else if (game->phase == DUEL_VOTING) {
        move.type = EVENT_VOTED;
        move.go_on = decision != 0;
    } else {
        move.type = EVENT_BROUGHT;
        move.cents = decision;
    }
    return move;
}
