/* Every bet of the table. The engine pays by these definitions, and exact edges come from them. */
#pragma once

#include <stddef.h>

#include "common/strategy/table/roll.h"

enum bet_kind {
    BET_PASS,
    BET_DONT_PASS,
    BET_COME,
    BET_DONT_COME,
    BET_PASS_ODDS, /* the four odds are in the order of their flat bets */
    BET_DONT_PASS_ODDS,
    BET_COME_ODDS,
    BET_DONT_COME_ODDS,
    BET_PUT,
    BET_PLACE,
    BET_BUY,
    BET_LAY,
    BET_BIG,
    BET_HARD,
    BET_FIELD,
    BET_ANY_SEVEN,
    BET_ANY_CRAPS,
    BET_TWO,
    BET_THREE,
    BET_ELEVEN,
    BET_TWELVE,
    BET_HORN,
    BET_WORLD,
    BET_C_AND_E,
    BET_HOP,
    BET_FIRE,
    BET_SMALL,
    BET_TALL,
    BET_ALL,
    BET_KIND_COUNT
};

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
    TRAIT_DONT = 1 << 0,         /* not offered at a crapless table */
    TRAIT_CONTRACT = 1 << 1,     /* cannot be taken down from a number */
    TRAIT_PLAYED_OUT = 1 << 2,   /* stays until decided when the evening ends */
    TRAIT_STAYS_UP = 1 << 3,     /* after a win */
    TRAIT_MAY_REST = 1 << 4,     /* can be off for a roll */
    TRAIT_MINIMUM = 1 << 5,      /* the table minimum applies */
    TRAIT_COMMISSION = 1 << 6,   /* on the lesser of the stake and the win */
    TRAIT_READS_POINTS = 1 << 7, /* its fate depends on the point and the points made */
    TRAIT_READS_ROLLED = 1 << 8, /* its fate depends on the totals since the last 7 */
};

enum fate_result { FATE_STAYS, FATE_TRAVELS, FATE_WINS, FATE_LOSES, FATE_PUSHES };

/* What a roll does to a bet: it gains `gain` for every `per` staked, so a loss is -1 per 1. */
struct fate {
    enum fate_result result;
    int32_t gain;
    int32_t per;
};

struct bet_case;

struct bet_definition {
    const char *name;
    struct fate (*decide)(const struct bet_case *);
    enum bet_numbers numbers;
    enum bet_moment moment;
    unsigned traits;
    unsigned totals; /* a bit for each total that the bet is about */
    int32_t pays;    /* to 1, where no house rule changes it */
    uint32_t parts;  /* a bit for each kind that takes an equal part of the stake */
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

/* Whether this bet can lie on this house's table. Numbers run from 0 to below ROLL_COUNT. */
bool bet_exists(const struct casino *casino, struct bet bet);

/* The fate of a working bet, given the markers before the roll. It travels to the total rolled. */
struct fate bet_decide(const struct casino *casino, struct bet bet, struct markers markers,
                       int roll);

/* The fair price of a point against the 7, as a win. */
struct fate bet_true_odds(int point);

/* The share of the stake on which commission is charged, as `gain` per `per`; 0 if none is. */
struct fate bet_commission_base(struct bet bet);

/* Writes the name as a strategy would: "place 6", "hop 2 3", "odds come on 4". */
void bet_name(struct bet bet, char name[BET_NAME_SIZE]);
