/* Random strategies, for holding one engine to another. */
#pragma once

#include "common/craps/report/generator.h"
#include "common/lab/play/evening.h"

struct sample {
    char text[2048];
    struct program *program;
    struct evening_terms terms;
};

/* A few lines of every kind, at a random house and on random terms. Free the program. */
struct sample sample_strategy(uint64_t seed);

/* The same, after these lines. */
struct sample sample_strategy_with(uint64_t seed, const char *lines);
