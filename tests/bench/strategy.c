/* Rolls a second of whole strategy requests on one thread, beside the plain loop. */
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "tests/bench/yardstick.h"
#include "tests/unit/strategy_runner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PASSES = 9, YARDSTICK_ROUNDS = 3000000 };

/* Evenings of the usual 200 rolls, with money enough that every bet is made. */
static const char terms[] = "\"bankroll\":100000000,\"rolls\":200,\"trials\":10000";

static const struct {
    const char *name;
    double target;
    const char *text;
} cases[] = {
    {"pass line", 0.3, "pass 10"},
    {"three-point Molly", 0.15,
     "pass 10\n odds pass max\n come 10 while fewer than 2 come bets\n odds come max"},
    {"table of 20 bets", 0.1,
     "pass 10\n odds pass 2x\n come 10\n odds come 2x\n"
     "place 4 10\n place 5 10\n place 6 12\n place 8 12\n place 9 10\n place 10 10\n"
     "hard 4 5\n hard 6 5\n hard 8 5\n hard 10 5\n"
     "field 5\n any-seven 1\n any-craps 1\n horn 4\n eleven 1\n hop 2 3 1"},
    {"20 bets, side bets too", 0.1,
     "fire 1\n field 5\n pass 10\n dont-come 10\n come 10\n odds pass 2x\n odds come 2x\n"
     "odds dont-come 2x\n place 6 12\n place 8 12\n place 5 10\n buy 4 20\n lay 10 40\n"
     "hard 8 5\n hard 6 5\n small 1\n tall 1\n all 1\n world 5\n c-and-e 2"},
};

static double rolls_per_second(const char *text)
{
    struct refusal why;
    double start = yardstick_seconds();
    cJSON *reply = runner_play(text, terms, &why);
    double seconds = yardstick_seconds() - start;
    if (!reply) {
        fprintf(stderr, "%s\n", why.message);
        exit(EXIT_FAILURE);
    }
    double rolls = json_field(json_field(reply, "strategies")->child, "rolls")->valuedouble;
    cJSON_Delete(reply);
    return rolls / seconds;
}

int main(void)
{
    double plain = 0;
    double best[COUNT_OF(cases)] = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        plain = fmax(plain, yardstick_measure(YARDSTICK_ROUNDS).rolls_per_second);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            best[i] = fmax(best[i], rolls_per_second(cases[i].text));
        }
    }
    printf("Strategies on one thread, best of %d in CPU time\n", PASSES);
    printf("%-24s %16s %14s %8s\n", "", "million rolls/s", "of plain loop", "target");
    printf("%-24s %16.1f\n", "plain loop", plain / 1e6);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        printf("%-24s %16.1f %14.2f %8.2f\n", cases[i].name, best[i] / 1e6, best[i] / plain,
               cases[i].target);
    }
    return EXIT_SUCCESS;
}
