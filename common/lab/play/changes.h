/* Changing the size or the place of bets. Each returns the notes that it gave rise to. */
#pragma once

#include "common/lab/play/evening.h"

/* Presses, lowers or changes bets: those that are up, those that it puts back, or their lines. */
unsigned changes_resize(struct evening *evening, const struct program_statement *statement);

unsigned changes_move(struct evening *evening, const struct program_statement *statement);
