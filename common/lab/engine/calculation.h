/* Works out how an evening of one strategy ends, by pushing its chances through every roll. */
#pragma once

#include "common/base/simulation.h"
#include "common/lab/play/findings.h"

struct wealth_chance {
    int64_t wealth;
    double chance;
};

/* A zeroed one is empty. */
struct solution {
    struct growing ends; /* of struct wealth_chance, in rising order */
    size_t end_count;
    double endings[ENDING_COUNT];
    double unresolved;
    double wagered;

    /* Only if the evening is measured in rolls: its mean length, and for each percent the least
     * length that so many evenings end within. */
    double mean_rolls;
    int64_t rolls_at_percent[100];

    struct finding *findings;
};

struct calculation;

/* What it allocates, and the solution, come out of the allowance. */
struct calculation *calculation_new(const struct program *program, struct evening_terms terms,
                                    struct allowance *allowance);

/* Has it refused as too large if it will take more than about so long. The clock plays no part: the
 * same calculation is always refused, or never. */
void calculation_limit(struct calculation *calculation, double seconds);

/* Works for a few milliseconds, and sets `progress` from 0 to 1. A refusal's message goes on from
 * the strategy's name. */
enum simulation_outcome calculation_advance(struct calculation *calculation,
                                            struct solution *solution, double *progress,
                                            struct refusal *why);

void calculation_free(struct calculation *calculation);
void solution_free(struct solution *solution, struct allowance *allowance);
