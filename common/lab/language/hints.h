/* What players write that could mean two things, or does not mean what they think. Each of these
 * fails the scanner with a right line if it finds its mistake, and otherwise changes nothing. */
#pragma once

#include "common/lab/language/scanner.h"

/* "odds 2x", "take double odds", "lay odds 30", where no action could be read from `start`. */
void hint_odds(struct word_scanner *scanner, const char *start);

/* "hardways $1", where a bet should start. */
void hint_hardways(struct word_scanner *scanner);

/* "the 6 hits", just after the totals that began at `start`. */
void hint_total_hits(struct word_scanner *scanner, const char *start);

/* "down -200". The amount may be NULL. */
void hint_negative_standing(struct word_scanner *scanner, const char *at,
                            const struct expression *amount);

/* "bankroll is under 800". The condition may be NULL. */
void hint_fixed_bankroll(struct word_scanner *scanner, const char *at,
                         const struct expression *condition);
