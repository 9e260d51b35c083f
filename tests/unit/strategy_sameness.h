/* Two senses in which programs are the same. */
#pragma once

#include "common/lab/language/compiler.h"

/* Whether they have the same statements in the same order of play, wherever those were written. */
bool programs_are_same(const struct program *a, const struct program *b);

/* 24 bits of the cash before every roll with a bet up, in four fixed evenings from $1,000. */
uint32_t program_digest(const struct program *program);
