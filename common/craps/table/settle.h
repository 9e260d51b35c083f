/* What a roll does to one player's bets, and where bets can be made: the dealer's inner loop. It is
 * inline and goes word by word, for the laboratory's engines. Anyone else wants dealer.h. */
#pragma once

#include "common/craps/table/felt.h"

/* One-roll bets whose stakes never change. When all are made or decided together, as they mostly
 * are, their sums are known. They lie in the second word, and their stakes stay in their slots. */
struct bundle {
    uint64_t bets;
    int64_t cost;
    int64_t payouts[ROLL_COUNT];
    struct stake stakes[SLOT_LIMIT - WORD_SLOTS];
};

/* What is known of all the bets that a player will ever make, so that no time goes on others.
 * Without side bets, a felt's markers keep only the point. */
struct repertoire {
    bool uses_second_word;
    bool uses_side_bets;
    struct bundle bundle;
};

void repertoire_add(struct repertoire *repertoire, const struct bet_layout *layout,
                    struct slots bets);

/* Says that a bet will only ever have this stake. It joins the bundle if it can. */
void repertoire_fix_stake(struct repertoire *repertoire, const struct bet_layout *layout, int slot,
                          struct stake stake);

/* One word of the slots in which a bet can be made or raised now. */
static inline uint64_t settle_open_word(const struct bet_layout *layout,
                                        const struct repertoire *repertoire,
                                        const struct felt *felt, int word)
{
    const struct markers *markers = &felt->markers;
    uint64_t open = layout->open_by_point[markers->point].word[word];
    if (word == 0) {
        open |= (felt->up.word[0] & layout->flats.word[0]) << 1;
    } else if (repertoire->uses_side_bets) {
        open |= layout->open_at[MOMENT_NEW_SHOOTER].word[word] * !markers->shooter_began;
        open |= layout->open_at[MOMENT_AFTER_SEVEN].word[word] * (markers->rolled == 0);
    }
    return open;
}

/* One word of the bets that are off for the next roll. */
static inline uint64_t settle_off_word(const struct bet_layout *layout, const struct felt *felt,
                                       const struct calls *calls, int word)
{
    uint64_t by_custom = layout->off_by_point[felt->markers.point].word[word];
    return (by_custom & ~calls->working.word[word]) | calls->off.word[word];
}

struct outcome {
    struct slots decided; /* won, lost or pushed */
    struct slots won;
    const struct puck_move *move;
    const struct roll_effects *effects;
};

static inline uint64_t outcome_lost(const struct outcome *outcome, int word)
{
    return outcome->decided.word[word] & ~outcome->won.word[word] &
           ~outcome->effects->pushed.word[word];
}

/* What a bet that the roll decided won, in whole chips and less any commission on wins. It is
 * negative for a loss, unless the bet is one that stays up. */
int64_t settle_win(const struct bet_layout *layout, const struct felt *before,
                   const struct outcome *outcome, int slot);

/* Pays bets whose wins are rounded to chips, or have commission taken out. */
void settle_adjusted(const struct bet_layout *layout, const struct felt *felt, struct purse *purse,
                     const struct roll_effects *effects, int word, uint64_t decided);

/* Settles those of the side bets that the markers, as they were before the roll, decide. */
void settle_side_bets(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                      uint64_t bets, int roll, struct outcome *outcome);

static inline void settle_pay(const struct bet_layout *layout, const struct bundle *bundle,
                              const struct felt *felt, struct purse *purse, int roll, int word,
                              uint64_t decided)
{
    const struct roll_effects *effects = &layout->rolls[roll];
    if (word == 1 && (~decided & bundle->bets) == 0) {
        purse->cash += bundle->payouts[roll];
        purse->wagered += bundle->cost;
        decided ^= bundle->bets;
    }
    if ((decided & layout->adjusted.word[word]) != 0) {
        settle_adjusted(layout, felt, purse, effects, word, decided & layout->adjusted.word[word]);
        decided &= ~layout->adjusted.word[word];
    }
    if (decided == 0) {
        return;
    }
    const struct stake *stakes = &felt->stakes[word * WORD_SLOTS];
    const uint32_t *prices = &effects->prices[word * WORD_SLOTS];
    struct purse sums = *purse;
    for (; decided != 0; decided &= decided - 1) {
        size_t bit = slot_lowest_bit(decided);
        sums.cash += layout_payout(stakes[bit].amount, prices[bit]);
        sums.wagered += (uint32_t)(stakes[bit].amount + (word == 0 ? 0 : stakes[bit].commission));
    }
    *purse = sums;
}

static inline void settle_word(const struct bet_layout *layout, const struct bundle *bundle,
                               struct felt *felt, struct purse *purse, const struct calls *calls,
                               int roll, int word, struct outcome *outcome)
{
    const struct roll_effects *effects = outcome->effects;
    uint64_t decided = felt->up.word[word] & effects->decided.word[word];
    uint64_t off = decided & settle_off_word(layout, felt, calls, word);
    decided ^= off;
    outcome->decided.word[word] = decided;
    outcome->won.word[word] = decided & effects->won.word[word];
    felt->up.word[word] ^= decided & effects->come_down.word[word];

    uint64_t idle_odds = word == 0 ? off & layout->open_at[MOMENT_BEHIND_FLAT].word[0] : 0;
    if (idle_odds != 0) {
        felt_hand_back(felt, purse, (struct slots){{idle_odds, 0}});
    }
    settle_pay(layout, bundle, felt, purse, roll, word, decided);
}

/* The roll that takes a bet to a number has just decided any bet that was there. */
static inline void settle_travellers(struct felt *felt, const struct roll_effects *effects)
{
    uint64_t travelling = felt->up.word[0] & effects->travelling;
    for (; travelling != 0; travelling &= travelling - 1) {
        int from = slot_first(0, travelling);
        int to = effects->destinations[from];
        felt->stakes[to] = felt->stakes[from];
        felt->up.word[0] ^= slot_bit(from) | slot_bit(to);
    }
}

/* A side bet can be due only when a point ends, or when all the small or tall totals are in. */
static inline void settle_markers(const struct bet_layout *layout, struct felt *felt,
                                  struct purse *purse, int roll, struct outcome *outcome)
{
    struct markers after = markers_after(felt->markers, outcome->move);
    uint64_t due = 0;
    if ((outcome->move->happened & (HAPPENED_POINT_MADE | HAPPENED_SEVEN_OUT)) != 0) {
        due = layout->open_at[MOMENT_NEW_SHOOTER].word[1];
    }
    if ((~after.rolled & SMALL_TOTALS) == 0 || (~after.rolled & TALL_TOTALS) == 0) {
        due = layout->side_bets.word[1];
    }
    if ((due & felt->up.word[1]) != 0) {
        settle_side_bets(layout, felt, purse, due & felt->up.word[1], roll, outcome);
    }
    felt->markers = after;
}

/* Plays one roll, touching only the bets that it decides. The outcome must have begun zeroed. */
static inline void settle_roll(const struct bet_layout *layout, const struct repertoire *repertoire,
                               struct felt *felt, struct purse *purse, const struct calls *calls,
                               int roll, struct outcome *outcome)
{
    outcome->effects = &layout->rolls[roll];
    outcome->move = &layout->puck[felt->markers.point][roll];
    settle_word(layout, &repertoire->bundle, felt, purse, calls, roll, 0, outcome);
    settle_travellers(felt, outcome->effects);
    if (repertoire->uses_second_word) {
        settle_word(layout, &repertoire->bundle, felt, purse, calls, roll, 1, outcome);
        if (repertoire->uses_side_bets) {
            settle_markers(layout, felt, purse, roll, outcome);
        }
    }
    felt->markers.point = outcome->move->adds.point;
}
