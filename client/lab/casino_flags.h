/* House rules as flags. */
#pragma once

#include "common/base/options.h"
#include "common/craps/table/casino.h"

/* clang-format off */
#define CASINO_FLAGS                                                                                \
    {"--table-min", "AMOUNT", "the least for any bet but odds, hardways, propositions and side "   \
                              "bets (default: none)"},                                             \
    {"--table-max", "AMOUNT", "the most for any bet but odds (default: none)"},                    \
    {"--odds", "LIMIT", "the odds allowed, such as 2x, 100x or none (default: 3-4-5x)"},           \
    {"--field", "PAYS", "what the field pays on 2 and on 12 (default: 2,2)"},                      \
    {"--fire", "PAYS", "what fire pays for 4, 5 and 6 points (default: 24,249,999)"},              \
    {"--hop", "PAYS", "what a hop pays, and a hop on a pair (default: 15,30)"},                    \
    {"--small-tall-all", "PAYS", "what those bets pay (default: 30,30,150)"},                      \
    {"--commission-on-wins", NULL, "buy and lay bets pay commission only when they win"},          \
    {"--chip", "AMOUNT", "round winnings down to this chip (default: 0.01)"},                      \
    {"--working", "BETS", "what works on a come-out roll as well: any of place, buy, odds-come"},  \
    {"--off", "BETS", "what is off on a come-out roll as well: any of lay, big, hard, "            \
                      "odds-dont-come"},                                                           \
    {"--crapless", NULL, "play crapless craps"}
/* clang-format on */

/* Writes the request's `house` field, and gives the rules that the server will make of it. */
bool casino_flags_write(const struct arguments *arguments, struct buffer *request,
                        struct casino *casino, struct refusal *why);
