/* Amounts that are known before play. */
#pragma once

#include "common/lab/language/program.h"

/* Puts its value in the place of each name that never changes, and of arithmetic on constants, so
 * that "pass stake" is played as fast as "pass 10". For a program that is not arranged yet. */
void constants_fold(struct program *program);

/* Adds advice for each line that is known to leave a place bet that cannot be paid evenly. */
void constants_advise(struct program *program);
