/* The kinds of bet, and the rules that differ from one casino to the next. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TOTAL_COUNT = 13,      /* arrays and bit masks are indexed by a total of two dice */
    FIRE_POINTS = 6,       /* the fire bet ends with this many different points */
    BET_LIMIT = 1000000000 /* cents: $10,000,000, so that a stake fits 32 bits */
};

/* bet.h defines each. */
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
    BET_PLACE_TO_LOSE,
    BET_HORN_HIGH,
    BET_HI_LO,
    BET_HOP_SEVENS,
    BET_KIND_COUNT
};

struct casino {
    int64_t minimum;                    /* cents; 0 for none */
    int64_t maximum;                    /* cents; 0 for none */
    int64_t chip;                       /* winnings round down to a multiple of these cents */
    int32_t odds_limit[TOTAL_COUNT];    /* by point, as a multiple of the flat bet */
    int32_t field_pays[TOTAL_COUNT];    /* by total; 0 loses */
    int32_t fire_pays[FIRE_POINTS + 1]; /* by different points made; 0 loses */
    int32_t hop_pays[2];                /* two different faces; a pair */
    int32_t bonus_pays[3];              /* small, tall, all */
    uint64_t off_on_come_out;           /* a bit for each enum bet_kind */
    bool commission_on_wins;
    bool crapless;
};

/* The rules of a common Las Vegas casino, without table limits. */
struct casino casino_default(void);

/* Whether a come-out roll of this total sets a point. */
bool casino_has_point(const struct casino *casino, int total);

struct odds_text {
    char text[40];
};

/* The limit on odds at the usual points: "3-4-5x", "2x" or "no". */
struct odds_text casino_odds_text(const struct casino *casino);
