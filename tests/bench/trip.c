/* The CPU time of whole trips on one thread, beside the plain loop. Two cores take a little over
 * half as long, since a round's attempts are worked out side by side. */
#include "common/base/memory.h"
#include "tests/bench/yardstick.h"
#include "tests/unit/strategy_runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { YARDSTICK_ROUNDS = 1000000 };

/* In dollars. A goal of 0 is none. */
static const struct {
    int bankroll;
    int goal;
    int minimum;
} trips[] = {
    {110, 215, 25},    {500, 700, 15}, {1000, 0, 5},      {1000, 2500, 10},   {1000, 20000, 5},
    {2100, 4300, 500}, {10000, 0, 15}, {10000, 10100, 5}, {10000, 20000, 15},
};

int main(void)
{
    printf("Trips of four hours on one thread, in CPU time\n");
    printf("%8s %8s %8s %9s %28s\n", "bankroll", "goal", "minimum", "seconds",
           "million rolls of plain loop");
    for (size_t i = 0; i < COUNT_OF(trips); i++) {
        struct buffer request = {0};
        struct buffer reply = {0};
        struct refusal why;
        buffer_printf(&request, "{\"bankroll\":%d00,\"house\":{\"minimum\":%d00}",
                      trips[i].bankroll, trips[i].minimum);
        buffer_printf(&request, trips[i].goal > 0 ? ",\"goal\":%d00}" : "}", trips[i].goal);
        double plain = yardstick_measure(YARDSTICK_ROUNDS).rolls_per_second;
        double start = yardstick_seconds();
        if (!runner_run(&trip_simulation, request.bytes, false, &reply, &why)) {
            fprintf(stderr, "%s\n", why.message);
            return EXIT_FAILURE;
        }
        double seconds = yardstick_seconds() - start;
        printf("%8d %8d %8d %9.2f %28.0f\n", trips[i].bankroll, trips[i].goal, trips[i].minimum,
               seconds, seconds * plain / 1e6);
        buffer_free(&reply);
        buffer_free(&request);
    }
    return EXIT_SUCCESS;
}
