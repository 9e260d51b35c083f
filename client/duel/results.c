#include "client/duel/results.h"

#include "common/base/money.h"

#include <inttypes.h>

enum { ROUNDS_LISTED = 20 };

struct solver_cache *results_solver_cache(void)
{
    static struct solver_cache cache;
    return &cache;
}

/* By its name, which is all that a record tells. */
static bool is_weak_bot(const char *name)
{
    return strcmp(name, "Bot") == 0 || strcmp(name, "Bot (easy)") == 0 ||
           strcmp(name, "Bot (normal)") == 0;
}

void results_add(struct game_results *results, const struct seat_names *names,
                 const struct duel_game *game, const struct duel_event *settled,
                 const struct fair_value *const keys[SEATS])
{
    const struct round_result round = {{settled->totals[0], settled->totals[1]},
                                       {settled->balances[0], settled->balances[1]},
                                       settled->cents,
                                       settled->winner,
                                       settled->forfeit};
    results->rules = game->rules;
    buffer_append(&results->rounds, &round, sizeof round);
    for (int seat = 0; seat < SEATS && game->rules == RULES_BLUFF; seat++) {
        results->reviews[seat].opponent_errs = is_weak_bot(names->given[other_seat(seat)]);
        review_round(&results->reviews[seat], game, settled, seat,
                     keys[seat] ? keys[seat] : &(struct fair_value){0}, results_solver_cache());
    }
}

static void write_outcome(const struct game_results *results, const struct seat_names *names,
                          const struct round_result *round, bool starts_sentence,
                          struct buffer *out)
{
    int winner = round->winner;
    if (winner == NOBODY) {
        bool is_void = round->folded && results->rules == RULES_BLUFF;
        buffer_printf(out, "%s -- no money changes hands", is_void ? "No contest" : "Tie");
    } else {
        buffer_printf(out, "%s %s %s",
                      (starts_sentence ? seat_name : seat_name_within)(names, winner).text,
                      names->is_you[winner] ? "win" : "wins", money_format(round->cents).text);
    }
}

void results_tell_last_round(const struct game_results *results, const struct seat_names *names,
                             struct buffer *out)
{
    struct style style = style_of(stdout);
    const struct round_result *rounds = (const void *)results->rounds.bytes;
    const struct round_result *last = &rounds[results->rounds.length / sizeof *rounds - 1];
    buffer_printf(out, "\n%s%s", style_ink(&style, INK_BOLD),
                  last->winner == NOBODY ? "" : style_ink(&style, seat_ink(last->winner)));
    write_outcome(results, names, last, true, out);
    buffer_printf(out, "%s\n\n", style_ink(&style, INK_PLAIN));
}

void results_list_rounds(const struct game_results *results, const struct seat_names *names,
                         struct buffer *out)
{
    const struct round_result *rounds = (const void *)results->rounds.bytes;
    size_t count = results->rounds.length / sizeof *rounds;
    if (count == 0) {
        buffer_append_string(out, "No round has been played yet.\n");
    }
    for (size_t i = count > ROUNDS_LISTED ? count - ROUNDS_LISTED : 0; i < count; i++) {
        int first = names->is_you[1] ? 1 : 0;
        buffer_printf(out, "In round %zu, ", i + 1);
        if (rounds[i].folded && results->rules != RULES_CLASSIC) {
            buffer_append_string(out, "by a fold: ");
        } else {
            buffer_printf(out, "%" PRId64 " against %" PRId64 ": ", rounds[i].totals[first],
                          rounds[i].totals[other_seat(first)]);
        }
        write_outcome(results, names, &rounds[i], false, out);
        buffer_append_string(out, "\n");
    }
}

/* Only a seat whose dice are known has one. Both do if one user's two clients played. */
static void tell_reviews(const struct game_results *results, const struct seat_names *names,
                         struct buffer *out)
{
    struct buffer texts[SEATS] = {{0}};
    review_write(&results->reviews[0], &texts[0]);
    review_write(&results->reviews[1], &texts[1]);
    int count = (texts[0].length > 0) + (texts[1].length > 0);
    for (int seat = 0; seat < SEATS; seat++) {
        if (count == SEATS) {
            buffer_printf(out, "\nFor %s:", seat_name_within(names, seat).text);
        }
        buffer_printf(out, "%s%s", texts[seat].length ? "\n" : "", buffer_string(&texts[seat]));
        buffer_free(&texts[seat]);
    }
    buffer_append_string(out, count > 0 ? "\n\"dice chart\" shows perfect play.\n" : "");
}

void results_tell_game(const struct game_results *results, const struct seat_names *names,
                       struct buffer *out)
{
    struct style style = style_of(stdout);
    if (style.terminal && results->rounds.length > 0) {
        picture_summary(&style, names, results->brought, (const void *)results->rounds.bytes,
                        results->rounds.length / sizeof(struct round_result), out);
    }
    tell_reviews(results, names, out);
}

void results_free(struct game_results *results)
{
    buffer_free(&results->rounds);
}
