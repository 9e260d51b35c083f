/* How long a solve of bluff holds up the server's event loop, over every short stack. */
#include "common/duel/bot/solver.h"
#include "tests/bench/yardstick.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ANTE = 100, FULL_STACK = 13 * ANTE, PASSES = 3, YARDSTICK_ROUNDS = 5000000 };

static double best_seconds(struct policy *policy, int64_t cap)
{
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = yardstick_seconds();
        solver_solve(policy, ANTE, cap);
        best = fmin(best, yardstick_seconds() - start);
    }
    return best;
}

static void print_row(const char *name, double seconds, double rounds_per_second)
{
    printf("%-24s %8.2f %24.0f\n", name, 1e3 * seconds, seconds * rounds_per_second);
}

int main(void)
{
    struct policy policy;
    double sum = 0;
    double slowest = 0;
    double exploitability = 0;
    for (int64_t cap = ANTE + 1; cap <= FULL_STACK; cap++) {
        double seconds = best_seconds(&policy, cap);
        sum += seconds;
        slowest = fmax(slowest, seconds);
        exploitability = fmax(exploitability, policy_exploitability(&policy));
    }
    double plain = yardstick_measure(YARDSTICK_ROUNDS).rounds_per_second;
    printf("Solving bluff at an ante of $1, for each cent up to $13, best of %d in CPU time\n",
           PASSES);
    printf("%-24s %8s %24s\n", "", "ms", "rounds of the plain loop");
    print_row("full stacks", best_seconds(&policy, FULL_STACK), plain);
    print_row("mean", sum / (FULL_STACK - ANTE), plain);
    print_row("slowest", slowest, plain);
    printf("A best response wins at most %.5f antes a round\n", exploitability);
    return EXIT_SUCCESS;
}
