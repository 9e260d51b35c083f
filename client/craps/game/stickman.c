#include "client/craps/game/stickman.h"

#include "client/wording.h"
#include "common/base/money.h"
#include "common/craps/table/bet_text.h"

#include <inttypes.h>

struct seat_name stickman_name(const struct stickman *stickman, int seat)
{
    const char *given = stickman->state.seats[seat].name;
    struct seat_name name = {"You"};
    if (seat != stickman->own && *given) {
        return seat_name_given(given);
    }
    if (seat != stickman->own) {
        snprintf(name.text, sizeof name.text, "Player %d", seat + 1);
    }
    return name;
}

struct gain_text stickman_gain(int64_t cents)
{
    struct gain_text gain = {"even"};
    if (cents != 0) {
        snprintf(gain.text, sizeof gain.text, "%s%s", cents > 0 ? "+" : "",
                 money_format_short(cents).text);
    }
    return gain;
}

void stickman_list_bets(const struct bet_layout *layout, const struct stakes *stakes,
                        struct slots bets, struct buffer *out)
{
    const char *comma = "";
    for (bets = slots_and(bets, stakes->felt.up); slots_any(bets); comma = ", ") {
        int slot = slots_take(&bets);
        bool is_working = dealer_is_working(layout, &stakes->felt, &stakes->calls, slot);
        buffer_printf(out, "%s%s %s%s", comma, layout->names[slot],
                      money_format_short(stakes->felt.stakes[slot].amount).text,
                      !is_working                                    ? " (off)"
                      : stakes_call_on(stakes, slot) == CALL_WORKING ? " (working)"
                                                                     : "");
    }
}

void stickman_list_changes(const struct bet_layout *layout, const struct stakes *before,
                           const struct stakes *after, struct buffer *out)
{
    const char *comma = "";
    for (struct slots bets = slots_or(before->felt.up, after->felt.up); slots_any(bets);) {
        int slot = slots_take(&bets);
        int32_t amount = felt_stake(&after->felt, slot).amount;
        if (amount == felt_stake(&before->felt, slot).amount &&
            stakes_call_on(before, slot) == stakes_call_on(after, slot)) {
            continue;
        }
        buffer_append_string(out, comma);
        comma = ", ";
        if (amount == 0) {
            buffer_printf(out, "%s down", layout->names[slot]);
        }
        stickman_list_bets(layout, after, slots_of(slot), out);
    }
}

/* Starts a sentence with the seat's name, and a verb that agrees with it. */
static void begin(const struct stickman *stickman, int seat, const char *verb, struct buffer *out)
{
    buffer_printf(out, "%s %s%s", stickman_name(stickman, seat).text, verb,
                  seat == stickman->own ? "" : "s");
}

static void name_seats(const struct stickman *stickman, unsigned seats, struct buffer *out)
{
    for (const char *joint = ""; seats != 0; seats &= seats - 1, joint = " and ") {
        buffer_printf(out, "%s%s", joint, stickman_name(stickman, __builtin_ctz(seats)).text);
    }
}

static void call_roll(const struct stickman *stickman, struct buffer *out)
{
    static const char *const calls[TOTAL_COUNT] = {
        [2] = "Two, aces",
        [3] = "Three, ace-deuce",
        [4] = "Four",
        [5] = "Five, no field",
        [6] = "Six",
        [7] = "Seven",
        [8] = "Eight",
        [9] = "Nine, centre field",
        [10] = "Ten",
        [11] = "Yo eleven",
        [12] = "Twelve, boxcars",
    };
    int roll = stickman->roll;
    int total = roll_total(roll);
    uint64_t happened = stickman->layout.puck[stickman->before_roll.point][roll].happened;
    buffer_append_string(out, calls[total]);
    if (layout_slot(&stickman->layout, (struct bet){BET_HARD, total}) != NO_SLOT) {
        buffer_append_string(out, roll_first(roll) == roll_second(roll) ? ", the hard way"
                                                                        : ", came easy");
    }
    if (happened & HAPPENED_SEVEN_OUT) {
        buffer_append_string(out, " out. Line away: pass loses.");
    } else if (happened & HAPPENED_POINT_MADE) {
        buffer_append_string(out, ". The point is made, and pass wins.");
    } else if (happened & HAPPENED_POINT_SET) {
        buffer_printf(out, ". The point is %d.", total);
    } else if (stickman->before_roll.point != 0) {
        buffer_printf(out, ". The point is still %d.", stickman->before_roll.point);
    } else {
        buffer_append_string(out, total == 7 || total == 11 ? ". Front line winner: pass wins."
                                                            : ". Craps: pass loses.");
    }
}

static void tell_payout(struct stickman *stickman, const struct craps_event *paid,
                        const struct style *style, struct buffer *out)
{
    const struct settlement *settlement = &paid->settlement;
    bool is_own = paid->seat == stickman->own;
    int64_t gain = 0;
    int decided = 0;
    for (const struct bet_result *result = settlement->results;
         result < settlement->results + settlement->count; result++) {
        gain += result->gain;
        decided += result->gain != 0;
        if (!is_own && stickman->is_brief) {
            continue;
        }
        enum ink ink = result->gain > 0 ? INK_GREEN : result->gain < 0 ? INK_RED : INK_PLAIN;
        buffer_printf(out, "  %s%s%s%s: ", style_ink(style, ink),
                      is_own ? "" : stickman_name(stickman, paid->seat).text, is_own ? "" : ", ",
                      stickman->layout.names[result->slot]);
        bet_text_result(&stickman->layout, stickman->before_roll, stickman->roll, result, out);
        buffer_printf(out, "%s\n", style_ink(style, INK_PLAIN));
    }
    if (is_own && decided > 1) {
        buffer_printf(out, "  This roll: %s\n", stickman_gain(gain).text);
    }
    stickman->gains[paid->seat] = gain;
    stickman->untold |= (unsigned)(!is_own && stickman->is_brief && gain != 0) << paid->seat;
}

static void tell_others_gains(struct stickman *stickman, struct buffer *out)
{
    for (const char *joint = "  "; stickman->untold != 0; joint = ", ") {
        int seat = __builtin_ctz(stickman->untold);
        stickman->untold &= stickman->untold - 1;
        buffer_printf(out, "%s%s %s%s", joint, stickman_name(stickman, seat).text,
                      stickman_gain(stickman->gains[seat]).text, stickman->untold ? "" : "\n");
    }
}

static void tell_stakes(const struct stickman *stickman, const struct stakes *before,
                        const struct craps_event *staked, struct buffer *out)
{
    struct buffer changes = {0};
    stickman_list_changes(&stickman->layout, before, &stickman->state.seats[staked->seat].stakes,
                          &changes);
    if (changes.length > 0 && (staked->seat == stickman->own || !stickman->is_brief)) {
        buffer_printf(out, "%s: %s.\n", stickman_name(stickman, staked->seat).text, changes.bytes);
    }
    buffer_free(&changes);
}

static void tell_end(const struct stickman *stickman, const struct craps_event *end,
                     struct buffer *out)
{
    const struct craps_seat *seats = stickman->state.seats;
    if (end->seats == 0) {
        buffer_append_string(out, "The game is over.\n");
        return;
    }
    buffer_append_string(out, "\nThe match is over. ");
    if ((end->seats & (end->seats - 1)) == 0) {
        begin(stickman, __builtin_ctz(end->seats), "win", out);
    } else {
        name_seats(stickman, end->seats, out);
        buffer_append_string(out, " share the win");
    }
    buffer_append_string(out, ".\n");
    for (unsigned told = 0;;) {
        int best = NOBODY;
        for (int i = 0; i < MAX_SEATS; i++) {
            if (seats[i].taken && !seats_have(told, i) &&
                (best == NOBODY || craps_seat_gain(&seats[i]) > craps_seat_gain(&seats[best]))) {
                best = i;
            }
        }
        if (best == NOBODY) {
            break;
        }
        told |= 1U << best;
        buffer_printf(out, "  %10s  %10s  %s%s\n",
                      money_format_short(stakes_wealth(&seats[best].stakes)).text,
                      stickman_gain(craps_seat_gain(&seats[best])).text,
                      stickman_name(stickman, best).text, seats[best].gone ? " (left)" : "");
    }
    int64_t voided = stickman->state.roll - 1 - stickman->state.rolls_made;
    buffer_printf(out, "It took %s, with %s.\n", counted(stickman->state.rolls_made, "roll").text,
                  counted(voided, "void roll").text);
}

static void tell_of_seat(const struct stickman *stickman, const struct craps_seat *before,
                         const struct craps_event *event, struct buffer *out)
{
    const struct craps_seat *seat = &stickman->state.seats[event->seat];
    bool is_own = event->seat == stickman->own;
    if (event->type == CRAPS_STAKED) {
        tell_stakes(stickman, &before->stakes, event, out);
    } else if (event->type == CRAPS_SEATED) {
        begin(stickman, event->seat, "sit", out);
        buffer_append_string(out, !seat->is_rival ? " down.\n"
                                  : stickman->state.markers.shooter_began
                                      ? " down as a rival, and starts with the next shooter.\n"
                                      : " down as a rival.\n");
    } else if (event->type == CRAPS_BROUGHT && (is_own || !stickman->is_brief)) {
        begin(stickman, event->seat, "bring", out);
        buffer_printf(out, " %s%s.\n", money_format_short(event->cents - before->brought).text,
                      before->brought > 0 ? " more" : "");
    } else if (event->type == CRAPS_LEFT && !seat->is_rival) {
        begin(stickman, event->seat, "leave", out);
        buffer_printf(out, "%s.%s\n", event->reason == CRAPS_REASON_TIMEOUT ? ", being away" : "",
                      slots_meet(seat->stakes.felt.up, stickman->layout.played_out)
                          ? " The line and side bets are played out."
                          : "");
    } else if (event->type == CRAPS_VACATED && seat->brought > 0) {
        begin(stickman, event->seat, "end", out);
        buffer_printf(out, " the evening %s.\n", stickman_gain(event->gain).text);
    }
}

static void tell_event(struct stickman *stickman, const struct craps_seat *seat_before,
                       const struct craps_event *event, struct buffer *out)
{
    struct style style = style_of(stdout);
    switch (event->type) {
    case CRAPS_ROLLED:
        buffer_printf(out, "\n%sRoll %" PRId64 ": %" PRId64 " and %" PRId64 ". ",
                      style_ink(&style, INK_BOLD), event->roll, event->dice[0], event->dice[1]);
        call_roll(stickman, out);
        buffer_printf(out, "%s\n", style_ink(&style, INK_PLAIN));
        break;
    case CRAPS_PAID:
        tell_payout(stickman, event, &style, out);
        break;
    case CRAPS_NO_ROLL:
        buffer_printf(out, "\nRoll %" PRId64 ": no roll. ", event->roll);
        name_seats(stickman, event->seats, out);
        buffer_printf(out, "%s, so nothing is decided.\n",
                      event->seats ? " kept a share of the dice back" : "The server restarted");
        break;
    case CRAPS_STARTED:
        buffer_append_string(out, "The match starts.\n");
        break;
    case CRAPS_GAME_OVER:
        tell_end(stickman, event, out);
        break;
    case CRAPS_SNAPSHOT:
    case CRAPS_PROMPT:
        break;
    default:
        tell_of_seat(stickman, seat_before, event, out);
        break;
    }
}

void stickman_tell(struct stickman *stickman, const struct craps_event *event,
                   const struct craps_state *state, struct buffer *out)
{
    if (!slots_any(stickman->layout.offered)) {
        layout_build(&stickman->layout, &state->terms.casino);
    }
    if (out && event->type != CRAPS_PAID) {
        tell_others_gains(stickman, out);
    }
    if (event->type == CRAPS_ROLLED) {
        stickman->before_roll = stickman->state.markers;
        stickman->roll = roll_of((int)event->dice[0], (int)event->dice[1]);
    }
    struct craps_seat before = stickman->state.seats[event->seat > 0 ? event->seat : 0];
    stickman->state = *state;
    if (out) {
        tell_event(stickman, &before, event, out);
    }
}
