/* The kinds of bet. bet.h defines each. */
#pragma once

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
