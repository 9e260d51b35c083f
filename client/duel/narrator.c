#include "client/duel/narrator.h"

#include "common/base/money.h"
#include "common/duel/rules/bluff.h"

#include <inttypes.h>

const struct fair_value *narrator_key(const struct narrator *narrator, int seat)
{
    if (narrator->voices[seat] != VOICE_ANSWERS) {
        return NULL;
    }
    return bluff_dice(&narrator->game, seat, &narrator->keys[seat], (int64_t[ROLLS]){0}) > 0
               ? &narrator->keys[seat]
               : round_keys_find(&narrator->saved_keys, &narrator->game.shares[0][seat]);
}

static struct known_hand find_hand(const struct narrator *narrator, int seat)
{
    const struct fair_value *key = narrator_key(narrator, seat);
    struct known_hand hand = {0};
    hand.count = key ? bluff_dice(&narrator->game, seat, key, hand.dice) : 0;
    return hand;
}

void narrator_ask(const struct narrator *narrator, int seat, enum ask ask, struct buffer *out)
{
    if (!narrator->names->is_you[seat]) {
        buffer_printf(out, "%s: ", seat_name(narrator->names, seat).text);
    }
    if (ask == ASK_ACT) {
        struct known_hand hand = find_hand(narrator, seat);
        bluff_write_question(&narrator->game, &hand, out);
    } else if (ask == ASK_WAGER) {
        buffer_printf(out, "How much do you wager on the %s roll?",
                      narrator->game.roll == 1 ? "first" : "second");
    } else {
        if (ask == ASK_BRING && narrator->names->personal && narrator->game.ante) {
            buffer_printf(out, "The ante is %s. ", money_format(narrator->game.ante).text);
        }
        buffer_append_string(out, ask == ASK_VOTE ? "Continue (Y/N)?"
                                                  : "How much money do you bring to the table?");
    }
}

/* In a transcript, a name stands last and in quotes, where it can pass for nothing. */
static void end_with_name(const struct seat_names *names, int seat, const char *lead,
                          struct buffer *out)
{
    struct style style = style_of(stdout);
    if (names->given[seat][0] && !names->personal) {
        buffer_printf(out, "%s %s\"%s\"%s", lead, style_ink(&style, INK_DIM), names->given[seat],
                      style_ink(&style, INK_PLAIN));
    }
    buffer_append_string(out, "\n");
}

void narrator_tell_balances(const struct narrator *narrator, struct buffer *out)
{
    const struct seat_names *names = narrator->names;
    for (int seat = 0; seat < SEATS; seat++) {
        seat_write(names, seat, " have ", names->personal ? " has " : ": Your balance is ", out);
        buffer_append_string(out, money_format(narrator->game.balances[seat]).text);
        if (style_of(stdout).terminal) {
            end_with_name(names, seat, "", out);
        } else {
            buffer_append_string(out, "\n");
        }
    }
}

static void tell_seating(struct narrator *narrator, const struct duel_event *event,
                         struct buffer *out)
{
    memcpy(narrator->names->given[event->seat], event->name, NAME_SIZE);
    if (narrator->is_rematch) {
        struct style style = style_of(stdout);
        if (event->seat == 1) {
            int first = narrator->names->is_you[1];
            buffer_printf(out, "\n%sNext game: %s against %s%s\n\n", style_ink(&style, INK_BOLD),
                          seat_name_within(narrator->names, first).text,
                          seat_name_within(narrator->names, other_seat(first)).text,
                          style_ink(&style, INK_PLAIN));
        }
        return;
    }
    if (event->seat == 0 && narrator->names->personal) {
        buffer_append_string(out, "\n");
    }
    if (event->seat == 0 && event->rules == RULES_BLUFF) {
        bluff_tell_rules(&narrator->game, out);
    } else if (event->seat == 0 && narrator->names->personal) {
        buffer_append_string(out, "Classic rules: wager and roll a die, twice.\n"
                                  "The higher total wins what the other player wagered.\n\n");
    }
    if (narrator->voices[event->seat] == VOICE_NEWS && !narrator->names->is_you[event->seat]) {
        seat_write(narrator->names, event->seat, "", " sits down", out);
        end_with_name(narrator->names, event->seat, " as", out);
    }
}

static void tell_answer(const struct narrator *narrator, const struct duel_event *move,
                        struct buffer *out)
{
    narrator_ask(narrator, move->seat, duel_event_answers(move), out);
    if (move->type == EVENT_VOTED) {
        buffer_append_string(out, move->go_on ? " Y\n" : " N\n");
    } else {
        buffer_printf(out, " %" PRId64 ".%02" PRId64 "\n", move->cents / 100, move->cents % 100);
    }
}

static void tell_move(struct narrator *narrator, const struct duel_event *move, struct buffer *out)
{
    const struct seat_names *names = narrator->names;
    int seat = move->seat;
    if (narrator->typed[seat] || (names->personal && move->type == EVENT_VOTED && move->go_on)) {
        narrator->typed[seat] = false;
    } else if (narrator->voices[seat] == VOICE_ANSWERS && !names->personal) {
        tell_answer(narrator, move, out);
    } else if (move->type == EVENT_VOTED) {
        seat_write(names, seat, " vote", " votes", out);
        buffer_printf(out, " to %s\n", move->go_on ? "continue" : "stop");
    } else {
        bool brings = move->type == EVENT_BROUGHT;
        seat_write(names, seat, brings ? " bring" : " wager", brings ? " brings" : " wagers", out);
        buffer_printf(out, " %s\n", money_format(move->cents).text);
    }
}

static void tell_wager(struct narrator *narrator, const struct duel_event *wager,
                       struct buffer *out)
{
    int seat = wager->seat;
    const struct duel_seat *player = &narrator->game.seats[seat];
    if (player->gone) {
        seat_write(narrator->names, seat, " are gone, and wager", " is gone, and wagers", out);
        buffer_printf(out, " %s\n", money_format(wager->cents).text);
    } else if (narrator->names->personal && wager->cents == 0 &&
               player->staked == narrator->game.balances[seat]) {
        narrator->typed[seat] = false;
        seat_write(narrator->names, seat, " are all in\n", " is all in\n", out);
    } else {
        narrator->last_wagers[seat] = wager->cents;
        narrator->has_wagered[seat] = true;
        tell_move(narrator, wager, out);
    }
}

static void tell_roll(const struct narrator *narrator, const struct style *style,
                      const struct duel_event *event, struct buffer *out)
{
    const struct seat_names *names = narrator->names;
    buffer_append_string(out, "\n");
    if (style->terminal) {
        const struct pictured_die dice[] = {{0, event->dice[0]}, {1, event->dice[1]}};
        picture_dice(style, dice, SEATS, out);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        seat_write(names, seat, " roll", names->personal ? " rolls" : ": Rolls", out);
        buffer_printf(out, " %" PRId64 "\n", event->dice[seat]);
    }
    if (style->terminal && event->roll == 1) {
        picture_chances(style, names, &narrator->game, out);
    }
    buffer_append_string(out, "\n");
}

static void tell_act(struct narrator *narrator, const struct duel_event *act, struct buffer *out)
{
    if (!narrator->typed[act->seat] || !narrator->names->personal) {
        bluff_tell_act(narrator->names, &narrator->game, act, out);
    }
    narrator->typed[act->seat] = false;
}

/* In bluff, the dice that were shown or the fold that was made have said it all. */
static void tell_totals(const struct narrator *narrator, const struct duel_event *event,
                        struct buffer *out)
{
    const struct seat_names *names = narrator->names;
    bool classic = narrator->game.rules == RULES_CLASSIC;
    for (int seat = 0; seat < SEATS; seat++) {
        if (classic && !event->forfeit) {
            seat_write(names, seat, " total", names->personal ? " totals" : ": Total rolled is",
                       out);
            buffer_printf(out, " %" PRId64 "\n", event->totals[seat]);
        } else if (classic && seat != event->winner) {
            seat_write(names, seat, " fold", " folds", out);
            buffer_append_string(out, ", having gone between the wager and the roll\n");
        } else if (!classic && event->forfeit && event->winner == other_seat(seat) &&
                   narrator->game.betting.folder == NOBODY) {
            seat_write(names, seat, " fold", " folds", out);
            buffer_append_string(out, ", having gone in mid-round\n");
        }
    }
}

static void tell_settlement(struct narrator *narrator, const struct duel_event *event,
                            struct buffer *out)
{
    const struct fair_value *keys[] = {narrator_key(narrator, 0), narrator_key(narrator, 1)};
    results_add(&narrator->results, narrator->names, &narrator->game, event, keys);
    tell_totals(narrator, event, out);
    results_tell_last_round(&narrator->results, narrator->names, out);
}

static void tell_ending(const struct narrator *narrator, const struct style *style,
                        const struct duel_event *event, struct buffer *out)
{
    const struct seat_names *names = narrator->names;
    const char *ending = event->reason == REASON_LEFT      ? "left"
                         : event->reason == REASON_TIMEOUT ? "ran out of time"
                         : names->is_you[event->seat]      ? "have no money left on the table"
                                                           : "has no money left on the table";
    if (names->personal && event->reason == REASON_LEFT && narrator->voted_to_stop) {
        ending = "chose to stop";
    }
    buffer_printf(out, "\n%sGame over -- %s %s.%s\n\n", style_ink(style, INK_BOLD),
                  seat_name_within(names, event->seat).text, ending, style_ink(style, INK_PLAIN));
    narrator_tell_balances(narrator, out);
    if (narrator->holds_review && narrator->results.rules == RULES_BLUFF) {
        buffer_append_string(out, "/review tells your luck from your decisions.\n");
    } else {
        results_tell_game(&narrator->results, names, out);
    }
}

void narrator_tell(struct narrator *narrator, const struct duel_event *event, struct buffer *out)
{
    struct style style = style_of(stdout);
    duel_apply(&narrator->game, event);
    narrator->game.seq = event->seq; /* those of unknown types are not told */
    switch (event->type) {
    case EVENT_SEATED:
        tell_seating(narrator, event, out);
        break;
    case EVENT_BROUGHT:
        narrator->results.brought[event->seat] = event->cents;
        tell_move(narrator, event, out);
        break;
    case EVENT_WAGERED:
        tell_wager(narrator, event, out);
        break;
    case EVENT_VOTED:
        narrator->voted_to_stop |= !event->go_on;
        tell_move(narrator, event, out);
        break;
    case EVENT_LEFT:
        seat_write(narrator->names, event->seat, " have ", " has ", out);
        buffer_append_string(out, event->reason == REASON_LEFT ? "left the table\n"
                                                               : "run out of time\n");
        break;
    case EVENT_ROUND_STARTED:
        buffer_printf(out, "\n%sRound %" PRId64 "%s\n\n", style_ink(&style, INK_BOLD), event->round,
                      style_ink(&style, INK_PLAIN));
        narrator_tell_balances(narrator, out);
        buffer_append_string(out, "\n");
        break;
    case EVENT_ROLLED:
        tell_roll(narrator, &style, event, out);
        break;
    case EVENT_ANTED:
        bluff_tell_ante(&narrator->game, out);
        break;
    case EVENT_DEALT:
        bluff_tell_deal(narrator->names, &narrator->game,
                        (struct known_hand[]){find_hand(narrator, 0), find_hand(narrator, 1)}, out);
        break;
    case EVENT_ACTED:
        tell_act(narrator, event, out);
        break;
    case EVENT_SHOWN:
        bluff_tell_showing(narrator->names, event, out);
        break;
    case EVENT_SETTLED:
        tell_settlement(narrator, event, out);
        break;
    case EVENT_GAME_OVER:
        tell_ending(narrator, &style, event, out);
        break;
    default:
        break;
    }
}

void narrator_sum_up(const struct narrator *narrator, struct recent_game *recent)
{
    recent->rules = narrator->game.rules;
    memcpy(recent->opponent, narrator->names->given[other_seat(recent->seat)], NAME_SIZE);
    recent->finished = narrator->game.phase == DUEL_OVER;
    recent->gain = narrator->game.balances[recent->seat] - narrator->results.brought[recent->seat];
}

void narrator_clear(struct narrator *narrator)
{
    results_free(&narrator->results);
    round_keys_free(&narrator->saved_keys);
    *narrator = (struct narrator){0};
}
