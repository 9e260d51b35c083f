#include "client/craps/game/logbook.h"

#include "client/saved/recent_games.h"
#include "client/wording.h"
#include "common/base/money.h"
#include "common/craps/house.h"
#include "common/lab/trip/staking.h"

#include <inttypes.h>

void logbook_note(struct logbook *logbook, const struct stickman *table, int seat,
                  const struct craps_event *event)
{
    if (seat == NOBODY) {
        return;
    }
    const struct craps_seat *own = &table->state.seats[seat];
    if (event->type == CRAPS_SEATED && event->seat == seat) {
        logbook_free(logbook);
    }
    if (!own->taken || own->brought == 0) {
        return;
    }
    bool is_at_stake = slots_any(own->stakes.felt.up);
    logbook->void_rolls += is_at_stake && event->type == CRAPS_NO_ROLL;
    if (event->type == CRAPS_ROLLED) {
        int roll = roll_of((int)event->dice[0], (int)event->dice[1]);
        logbook->last_played = own->stakes;
        logbook->rolls_without_share +=
            is_at_stake && !own->gone && !fair_present(&event->shares[seat]);
        reckoning_add_roll(&logbook->reckoning, &table->layout, &own->stakes, roll);
        if (logbook->reckoning.dice.length == 1) {
            logbook->first_replayed = table->state.rolls_made + 1;
        }
        if (logbook->coach && !own->gone) {
            logbook->coached_rolls++;
            logbook->departures += coach_roll(logbook->coach, &table->layout, &own->stakes, roll);
        }
    }
}

void logbook_write_doubts(const struct logbook *logbook, bool even_if_none, struct buffer *out)
{
    if (even_if_none || logbook->void_rolls > 0 || logbook->rolls_without_share > 0) {
        buffer_printf(out, "Void rolls: %" PRId64 ". Rolls made without your share: %" PRId64 ".\n",
                      logbook->void_rolls, logbook->rolls_without_share);
    }
}

static void compare_systems(const struct logbook *logbook, const struct stickman *table,
                            int64_t bankroll, struct buffer *out)
{
    const char *heading = "Other systems, on the same dice:\n";
    for (const char *const *name = reckoning_systems; *name; name++) {
        struct system *system = system_new(*name, staking_file(*name), &table->layout.casino,
                                           bankroll, &(struct refusal){0});
        if (system) { /* a crapless table has no don't side */
            int64_t gain = reckoning_replay(&logbook->reckoning, &table->layout, system, bankroll);
            buffer_printf(out, "%s  %10s  %s\n", heading, stickman_gain(gain).text, *name);
            heading = "";
        }
        system_free(system);
    }
}

/* Whether the table has made, and can make, no other rolls than those that the systems played. */
static bool has_every_roll(const struct logbook *logbook, const struct craps_state *state, int seat)
{
    const struct craps_seat *own = &state->seats[seat];
    bool is_done = own->gone && !slots_any(own->stakes.felt.up);
    for (int i = 0; i < MAX_SEATS; i++) {
        is_done &= i == seat || !state->seats[i].taken;
    }
    return (is_done || state->phase == CRAPS_OVER) &&
           (int64_t)logbook->reckoning.dice.length == state->rolls_made;
}

/* The same dice, money and house as in the comparison, so that it gives the same figure. */
static void offer_command(const struct logbook *logbook, const struct stickman *table, int seat,
                          const char *game, struct buffer *out)
{
    enum { WIDTH = 76 };
    const struct casino laboratory = casino_default();
    int64_t brought = table->state.seats[seat].brought;
    struct buffer flags = {0};
    char id[SHORT_ID_LENGTH + 1];
    snprintf(id, sizeof id, "%.*s", SHORT_ID_LENGTH, game);
    buffer_printf(out, "To try any system on these dice:\n  dice history %s --json |",
                  shell_word(id).text);
    if (!has_every_roll(logbook, &table->state, seat)) {
        buffer_printf(out,
                      "\n  awk 'NR == 1 || /\"type\":\"rolled\"/ && ++n >= %" PRId64
                      " && n <= %" PRId64 "' |\n ",
                      logbook->first_replayed,
                      logbook->first_replayed + (int64_t)logbook->reckoning.dice.length - 1);
    }
    buffer_append_string(out, " dice strategy iron-cross --dice -");
    buffer_printf(&flags, " --bankroll %.15g", (double)brought / 100);
    house_write_flags(&table->layout.casino, &laboratory, &flags);
    int used = WIDTH;
    for (const char *flag = flags.bytes, *next; *flag; flag = next) {
        next = strstr(flag + 1, " --");
        next = next ? next : flag + strlen(flag);
        int length = (int)(next - flag);
        bool fits = used + length <= WIDTH;
        buffer_printf(out, "%s%.*s", fits ? "" : " \\\n   ", length, flag);
        used = (fits ? used : 3) + length;
    }
    buffer_append_string(out, "\n");
    buffer_free(&flags);
}

void logbook_review(const struct logbook *logbook, const struct stickman *table, int seat,
                    const char *game, struct buffer *out)
{
    const struct evening_reckoning *reckoning = &logbook->reckoning;
    const struct craps_seat *own = &table->state.seats[seat];
    int64_t expected = reckoning_expected(reckoning);
    if (reckoning->rolls == 0 || (expected == 0 && reckoning->result == 0)) {
        return;
    }
    buffer_printf(out, "\nReview of %s%s: %s\n",
                  reckoning->result == craps_seat_gain(own) ? "" : "the last ",
                  counted(reckoning->rolls, "roll").text, stickman_gain(reckoning->result).text);
    buffer_printf(out, "  %10s  the house edge on these bets\n", stickman_gain(expected).text);
    buffer_printf(out, "  %10s  luck\n", stickman_gain(reckoning->result - expected).text);
    int64_t riding = stakes_wealth(&own->stakes) - own->stakes.purse.cash;
    if (riding > 0) {
        buffer_printf(out, "That counts the %s still on the felt as yours.\n",
                      money_format_short(riding).text);
    }
    struct dear_bet habits[RECKONING_MAX_HABITS];
    int count = reckoning_habits(reckoning, &table->layout, habits);
    for (int i = 0; i < count; i++) {
        buffer_printf(out, "%s  %s\n",
                      i == 0 ? "Your dearest bets, by what they cost on average:\n" : "",
                      habits[i].text);
    }
    if (reckoning->dice.length > 0) {
        compare_systems(logbook, table, own->brought, out);
    }
    if (logbook->coached_rolls > 0) {
        buffer_printf(out, "You departed from the coach on %" PRId64 " of %s.\n",
                      logbook->departures, counted(logbook->coached_rolls, "roll").text);
    }
    logbook_write_doubts(logbook, true, out);
    if (reckoning->dice.length > 0) {
        offer_command(logbook, table, seat, game, out);
    }
}

void logbook_free(struct logbook *logbook)
{
    reckoning_free(&logbook->reckoning);
    coach_free(logbook->coach);
    *logbook = (struct logbook){0};
}
