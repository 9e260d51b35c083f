#include "common/craps/game/stakes.h"

#include "common/base/money.h"

#include <inttypes.h>

enum call stakes_call_on(const struct stakes *stakes, int slot)
{
    return slots_has(stakes->calls.off, slot)       ? CALL_OFF
           : slots_has(stakes->calls.working, slot) ? CALL_WORKING
                                                    : CALL_NONE;
}

void stakes_forget_calls(struct stakes *stakes)
{
    stakes->calls.working = slots_and(stakes->calls.working, stakes->felt.up);
    stakes->calls.off = slots_and(stakes->calls.off, stakes->felt.up);
}

static bool refuse_moment(const struct bet_layout *layout, const struct felt *felt, int slot,
                          struct refusal *why)
{
    struct bet bet = layout->slot_rules[slot].bet;
    const char *name = bet_definitions[bet.kind].name;
    bool is_dont = bet_is(bet.kind, TRAIT_DONT);
    int64_t dollars = layout->casino.minimum > 1000 ? (layout->casino.minimum + 99) / 100 : 10;
    if (slots_has(layout->flats, slot) && bet.kind != BET_COME && slots_has(felt->up, slot)) {
        return REFUSE(why, REFUSAL_BAD_BET,
                      "A %s bet cannot be raised once it has a number. Put odds behind it.", name);
    }
    if (slots_has(layout->flats, slot) && bet.kind != BET_COME) {
        return REFUSE(why, REFUSAL_BAD_BET, "Only the dice can take a %s bet to a number.", name);
    }
    switch (bet_definitions[bet.kind].moment) {
    case MOMENT_POINT_OFF:
        return REFUSE(why, REFUSAL_BAD_BET,
                      "A %s bet is made before the point is set. Try %s %" PRId64 ".", name,
                      is_dont ? "dont-come" : "come", dollars);
    case MOMENT_POINT_ON:
        return REFUSE(why, REFUSAL_BAD_BET, "A %s bet needs a point. Try %s %" PRId64 ".", name,
                      is_dont ? "dont-pass" : "pass", dollars);
    case MOMENT_BEHIND_FLAT:
        return REFUSE(why, REFUSAL_BAD_BET, "Odds go behind a %s bet, and you have none on the %d.",
                      bet_definitions[bet_flat_under(bet.kind)].name, bet.number);
    case MOMENT_NEW_SHOOTER:
        return REFUSE(why, REFUSAL_BAD_BET, "The %s bet is made before a shooter's first roll.",
                      name);
    default:
        return REFUSE(why, REFUSAL_BAD_BET,
                      "The %s bet is made just after a 7, or before the first roll.", name);
    }
}

static bool refuse(const struct bet_layout *layout, const struct stakes *stakes,
                   struct stake_change change, enum objection objection, struct refusal *why)
{
    const char *name = layout->names[change.slot];
    struct stake allowed = dealer_quote(layout, change.slot, change.cents,
                                        felt_flat_under(layout, &stakes->felt, change.slot))
                               .stake;
    switch (objection) {
    case OBJECTION_NO_CASH:
        return REFUSE(why, REFUSAL_INSUFFICIENT_FUNDS, "That takes %s for %s%s, and you have %s.",
                      money_format_short(stake_cost(allowed) -
                                         stake_cost(felt_stake(&stakes->felt, change.slot)))
                          .text,
                      name, allowed.commission > 0 ? " with its commission" : "",
                      money_format_short(stakes->purse.cash).text);
    case OBJECTION_TABLE_MINIMUM:
        return REFUSE(why, REFUSAL_BAD_BET, "The table minimum for %s is %s.", name,
                      money_format_short(layout->casino.minimum).text);
    case OBJECTION_WRONG_MOMENT:
        return refuse_moment(layout, &stakes->felt, change.slot, why);
    case OBJECTION_CONTRACT:
        return REFUSE(why, REFUSAL_BAD_BET,
                      "Your %s cannot come down or be lowered: it stays until it wins or loses.",
                      name);
    case OBJECTION_NO_AMOUNT:
        return REFUSE(why, REFUSAL_NEGATIVE_AMOUNT, "A bet cannot be negative.");
    case OBJECTION_ODDS_LIMIT:
        return REFUSE(why, REFUSAL_BAD_BET, "Your flat bet allows at most %s for %s.",
                      money_format_short(allowed.amount).text, name);
    default:
        return REFUSE(why, REFUSAL_BAD_BET, "The table maximum for %s is %s.", name,
                      money_format_short(allowed.amount).text);
    }
}

static bool make_change(const struct bet_layout *layout, struct stakes *stakes,
                        struct stake_change change, struct refusal *why)
{
    if (change.call == CALL_OFF && change.cents != 0 && !slots_has(layout->may_rest, change.slot)) {
        return REFUSE(
            why, REFUSAL_BAD_BET,
            "Your %s always works. Odds and place, buy, lay, big and hard bets can be off.",
            layout->names[change.slot]);
    }
    enum objection objection =
        dealer_bet(layout, &stakes->felt, &stakes->purse, change.slot, change.cents);
    if (objection != OBJECTION_NONE) {
        return refuse(layout, stakes, change, objection, why);
    }
    slots_remove(&stakes->calls.working, change.slot);
    slots_remove(&stakes->calls.off, change.slot);
    if (change.call != CALL_NONE) {
        dealer_call(layout, &stakes->calls, slots_of(change.slot), change.call == CALL_WORKING);
    }
    return true;
}

bool stakes_change(const struct bet_layout *layout, struct stakes *stakes,
                   const struct stake_changes *changes, struct refusal *why)
{
    struct stakes changed = *stakes;
    for (int i = 0; i < changes->count; i++) {
        struct stake_change change = changes->items[i];
        if (stakes->purse.cash >= STAKES_BANK_LIMIT &&
            change.cents > felt_stake(&stakes->felt, change.slot).amount) {
            return REFUSE(why, REFUSAL_BAD_BET, "You have broken the bank, and can bet no more.");
        }
        if (!make_change(layout, &changed, change, why)) {
            return false;
        }
    }
    stakes_forget_calls(&changed);
    *stakes = changed;
    return true;
}

static bool differ_at(const struct stakes *a, const struct stakes *b, int slot)
{
    struct stake first = felt_stake(&a->felt, slot);
    struct stake second = felt_stake(&b->felt, slot);
    return first.amount != second.amount || first.commission != second.commission ||
           (first.amount > 0 && stakes_call_on(a, slot) != stakes_call_on(b, slot));
}

/* What shrinks goes first, to free the cash. A flat bet's slot comes before that of its odds. */
void stakes_find_changes(const struct bet_layout *layout, const struct stakes *stakes,
                         const struct stakes *wanted, struct stake_changes *changes)
{
    struct stakes so_far = *stakes;
    changes->count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (struct slots bets = slots_or(stakes->felt.up, wanted->felt.up); slots_any(bets);) {
            int slot = slots_take(&bets);
            struct stake_change change = {slot, stakes_call_on(wanted, slot),
                                          felt_stake(&wanted->felt, slot).amount};
            if (pass == 0 ? change.cents < felt_stake(&so_far.felt, slot).amount
                          : differ_at(&so_far, wanted, slot)) {
                changes->items[changes->count++] = change;
                make_change(layout, &so_far, change, &(struct refusal){0});
            }
        }
    }
}

bool stakes_equal(const struct stakes *a, const struct stakes *b)
{
    bool equal = a->purse.cash == b->purse.cash;
    for (struct slots bets = slots_or(a->felt.up, b->felt.up); equal && slots_any(bets);) {
        equal = !differ_at(a, b, slots_take(&bets));
    }
    return equal;
}
