#include "client/duel/bluff_text.h"

#include "client/duel/pictures.h"
#include "common/base/money.h"

#include <inttypes.h>

void bluff_tell_rules(const struct duel_game *game, struct buffer *out)
{
    struct betting betting = betting_start(game->ante, INT64_MAX, 0);
    struct money_text bets[ROLLS];
    for (int i = 0; i < ROLLS; i++) {
        betting_deal(&betting);
        bets[i] = money_format(betting_cost(&betting, ACTION_RAISE));
    }
    buffer_printf(out,
                  "Bluff rules, with an ante of %s.\n"
                  "Each player gets two dice, one at a time, which nobody else sees.\n"
                  "A bet is %s on one die and %s on two. Match it, raise it or fold.\n"
                  "Unless someone folds, the higher total wins.\n\n",
                  money_format(game->ante).text, bets[0].text, bets[1].text);
}

void bluff_tell_ante(const struct duel_game *game, struct buffer *out)
{
    if (game->seats[0].answered && game->seats[1].answered) {
        buffer_printf(out, "Both ante %s\n", money_format(game->seats[0].staked).text);
    }
}

static struct money_text pot(const struct duel_game *game)
{
    return money_format(game->seats[0].staked + game->seats[1].staked);
}

static void draw_hands(const struct known_hand hands[SEATS], struct buffer *out)
{
    struct style style = style_of(stdout);
    struct pictured_die dice[SEATS * ROLLS];
    int count = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        for (int i = 0; i < hands[seat].count; i++) {
            dice[count++] = (struct pictured_die){seat, hands[seat].dice[i]};
        }
    }
    if (style.terminal && count > 0) {
        picture_dice(&style, dice, count, out);
    }
}

void bluff_tell_deal(const struct seat_names *names, const struct duel_game *game,
                     const struct known_hand hands[SEATS], struct buffer *out)
{
    int roll = game->betting.roll;
    buffer_append_string(out, "\n");
    draw_hands(hands, out);
    if (hands[0].count + hands[1].count == 0) {
        buffer_printf(out, "Each gets a %s die, hidden. The pot is %s\n",
                      roll == 1 ? "first" : "second", pot(game).text);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        const int64_t *dice = hands[seat].dice;
        if (hands[seat].count > 0) {
            seat_write(names, seat, " get", " gets", out);
            buffer_printf(out, " a %" PRId64, dice[roll - 1]);
            if (roll == ROLLS) {
                buffer_printf(out, ", for a total of %" PRId64, dice[0] + dice[1]);
            }
            buffer_append_string(out, "\n");
        }
    }
    if (!game->betting.open && game->balances[0] == game->balances[1]) {
        buffer_append_string(out, "Both are all in, so there is no betting\n");
    } else if (!game->betting.open) {
        int shorter = game->balances[1] < game->balances[0];
        seat_write(names, shorter, " are", " is", out);
        buffer_append_string(out, " all in, so there is no betting\n");
    }
}

void bluff_tell_act(const struct seat_names *names, const struct duel_game *game,
                    const struct duel_event *act, struct buffer *out)
{
    int64_t ahead = game->seats[act->seat].staked - game->seats[other_seat(act->seat)].staked;
    const char *verb = act->action == ACTION_FOLD   ? "fold"
                       : act->action == ACTION_CALL ? (act->cents ? "call" : "check")
                       : act->cents == ahead        ? "bet"
                                                    : "raise";
    seat_write(names, act->seat, " ", " ", out);
    buffer_printf(out, "%s%s", verb, names->is_you[act->seat] ? "" : "s");
    if (act->cents > 0) {
        buffer_printf(out, " %s%s", money_format(ahead > 0 ? ahead : act->cents).text,
                      ahead > 0 && act->cents > ahead ? " more" : "");
    }
    buffer_append_string(out, "\n");
}

void bluff_tell_showing(const struct seat_names *names, const struct duel_event *shown,
                        struct buffer *out)
{
    struct known_hand hands[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        hands[seat] = (struct known_hand){ROLLS, {shown->hands[seat][0], shown->hands[seat][1]}};
    }
    buffer_append_string(out, "\n");
    draw_hands(hands, out);
    for (int seat = 0; seat < SEATS; seat++) {
        const int64_t *dice = hands[seat].dice;
        seat_write(names, seat, " show", " shows", out);
        buffer_printf(out, " %" PRId64 " (%" PRId64 "+%" PRId64 ")\n", dice[0] + dice[1], dice[0],
                      dice[1]);
    }
}

void bluff_write_question(const struct duel_game *game, const struct known_hand *hand,
                          struct buffer *out)
{
    const struct betting *betting = &game->betting;
    int64_t call = betting_cost(betting, ACTION_CALL);
    struct money_text raise = money_format(betting_cost(betting, ACTION_RAISE) - call);
    buffer_printf(out, "You hold %" PRId64, hand->dice[0] + hand->dice[1]);
    if (hand->count == ROLLS) {
        buffer_printf(out, " (%" PRId64 "+%" PRId64 ")", hand->dice[0], hand->dice[1]);
    }
    buffer_printf(out, ", pot %s. ", pot(game).text);
    if (call == 0) {
        buffer_printf(out, "Check or bet %s (C/B)?", raise.text);
    } else if (betting_actions(betting) >> ACTION_RAISE & 1) {
        buffer_printf(out, "Call %s, raise %s more or fold (C/R/F)?", money_format(call).text,
                      raise.text);
    } else {
        buffer_printf(out, "Call %s or fold (C/F)?", money_format(call).text);
    }
}
