/* Every bet of craps. The engine pays by these definitions, and exact edges come from them. */
#pragma once

#include <stddef.h>

#include "common/craps/table/roll.h"

enum { BET_NAME_SIZE = 32, COMMISSION_DIVISOR = 20 };

struct bet {
    enum bet_kind kind;
    int number; /* a total; a roll with the lower die first for a hop; 0 if it is on no number */
};

enum bet_numbers {
    NUMBERS_NONE,
    NUMBERS_TRAVELS, /* made on no number; a roll takes it to a point */
    NUMBERS_POINTS,
    NUMBERS_BIG,
    NUMBERS_HARD,
    NUMBERS_HORN,
    NUMBERS_HOP
};

enum bet_moment {
    MOMENT_ALWAYS,
    MOMENT_POINT_OFF,
    MOMENT_POINT_ON,
    MOMENT_BEHIND_FLAT,
    MOMENT_NEW_SHOOTER,
    MOMENT_AFTER_SEVEN,
    MOMENT_COUNT
};

enum bet_trait {
    TRAIT_DONT = 1 << 0,         /* not offered in crapless craps */
    TRAIT_CONTRACT = 1 << 1,     /* cannot be taken down from a number */
    TRAIT_PLAYED_OUT = 1 << 2,   /* stays until decided when the evening ends */
    TRAIT_STAYS_UP = 1 << 3,     /* after a win */
    TRAIT_MAY_REST = 1 << 4,     /* can be off for a roll */
    TRAIT_MINIMUM = 1 << 5,      /* the table minimum applies */
    TRAIT_COMMISSION = 1 << 6,   /* on the lesser of the stake and the win */
    TRAIT_READS_POINTS = 1 << 7, /* its decision depends on the point and the points made */
    TRAIT_READS_ROLLED = 1 << 8, /* its decision depends on the totals since the last 7 */
};

enum decision_result {
    DECISION_STAYS,
    DECISION_TRAVELS,
    DECISION_WINS,
    DECISION_LOSES,
    DECISION_PUSHES
};

/* What a roll does to a bet: it gains `gain` for every `per` staked, so a loss is -1 per 1. */
struct decision {
    enum decision_result result;
    int32_t gain;
    int32_t per;
};

struct bet_case;

struct bet_definition {
    const char *name;
    struct decision (*decide)(const struct bet_case *);
    enum bet_numbers numbers;
    enum bet_moment moment;
    unsigned traits;
    unsigned totals; /* a bit for each total that the bet is about */
    int32_t pays;    /* to 1, where no house rule changes it */
    uint64_t parts;  /* a bit for each kind that takes an equal part; its number takes one more */
};

extern const struct bet_definition bet_definitions[BET_KIND_COUNT];

static inline bool bet_is(enum bet_kind kind, enum bet_trait trait)
{
    return (bet_definitions[kind].traits & trait) != 0;
}

static inline bool bet_is_odds(enum bet_kind kind)
{
    return bet_definitions[kind].moment == MOMENT_BEHIND_FLAT;
}

static inline enum bet_kind bet_odds_behind(enum bet_kind flat)
{
    return (enum bet_kind)(flat + BET_PASS_ODDS);
}

static inline enum bet_kind bet_flat_under(enum bet_kind odds)
{
    return (enum bet_kind)(odds - BET_PASS_ODDS);
}

/* Whether this bet can lie on this house's layout. Numbers run from 0 to below ROLL_COUNT. */
bool bet_exists(const struct casino *casino, struct bet bet);

/* What a roll does to a working bet, given the markers before it. It travels to the total. */
struct decision bet_decide(const struct casino *casino, struct bet bet, struct markers markers,
                           int roll);

/* The fair price of a point against the 7, as a win. */
struct decision bet_true_odds(int point);

/* The share of the stake on which commission is charged, as `gain` per `per`; 0 if none is. */
struct decision bet_commission_base(struct bet bet);

/* Writes the name as a strategy would: "place 6", "hop 2 3", "odds come on 4". */
void bet_name(struct bet bet, char name[BET_NAME_SIZE]);
