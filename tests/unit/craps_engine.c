#include "common/base/memory.h"
#include "common/craps/report/engine.h"
#include "common/craps/report/generator.h"
#include "common/craps/report/kernel.h"
#include "common/craps/report/rounds.h"
#include "tests/unit/suite.h"

#include <stdlib.h>

/* The expected draws are those of NumPy's SFC64 from the same states. */
START_TEST(the_generator_is_sfc64)
{
    struct craps_generator generator = {1, 2, 3, 1};
    uint64_t draw = 0;
    for (int count = 0; count < 1000; count++) {
        draw = craps_generator_next(&generator);
    }
    ck_assert_uint_eq(draw, UINT64_C(0xb4f775bda8a5cc02));
    generator = craps_generator_open(42, 7);
    ck_assert_uint_eq(craps_generator_next(&generator), UINT64_C(0xedc2eaa0f189223a));
}
END_TEST

static int compare_draws(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(uint64_t));
}

START_TEST(neighbouring_seeds_and_streams_share_no_draw)
{
    enum { SEEDS = 32, STREAMS = 32, DRAWS = 64, ALL = SEEDS * STREAMS * DRAWS };
    uint64_t *draws = memory_zeroed(ALL, sizeof *draws);
    for (size_t opened = 0; opened < (size_t)SEEDS * STREAMS; opened++) {
        struct craps_generator generator = craps_generator_open(opened / STREAMS, opened % STREAMS);
        for (size_t draw = 0; draw < DRAWS; draw++) {
            draws[opened * DRAWS + draw] = craps_generator_next(&generator);
        }
    }
    qsort(draws, ALL, sizeof *draws, compare_draws);
    int repeats = 0;
    for (size_t index = 1; index < ALL; index++) {
        repeats += draws[index - 1] == draws[index];
    }
    ck_assert_int_eq(repeats, 0);
    free(draws);
}
END_TEST

START_TEST(every_roll_has_exactly_three_bit_patterns)
{
    int patterns[CRAPS_FACES][CRAPS_FACES] = {0};
    for (unsigned bits = 0; bits < 1U << CRAPS_STEP_DRAWS; bits++) {
        struct dice_pair roll;
        if (craps_engine_roll(bits, &roll)) {
            ck_assert(roll.first >= 1 && roll.first <= 6 && roll.second >= 1 && roll.second <= 6);
            patterns[roll.first - 1][roll.second - 1]++;
        }
    }
    for (int pair = 0; pair < 36; pair++) {
        ck_assert_int_eq(patterns[pair / 6][pair % 6], 3);
    }
}
END_TEST

/* For each point, what the totals from 2 to 12 do: Win, Lose, set the Point, or nothing. */
static const char *const rules[] = {
    [CRAPS_NO_POINT] = "LLPPPWPPPWL",
    [4] = "..W..L.....",
    [5] = "...W.L.....",
    [6] = "....WL.....",
    [8] = ".....LW....",
    [9] = ".....L.W...",
    [10] = ".....L..W..",
};

START_TEST(every_total_does_what_the_rules_say)
{
    for (int before = 0; before < (int)COUNT_OF(rules); before++) {
        for (int total = 2; rules[before] && total <= 12; total++) {
            char rule = rules[before][total - 2];
            int point = before;
            enum craps_outcome outcome = pass_line_play(&point, total);
            ck_assert_int_eq(outcome == CRAPS_WIN, rule == 'W');
            ck_assert_int_eq(outcome == CRAPS_LOSS, rule == 'L');
            ck_assert_int_eq(point, rule == 'P' ? total : rule == '.' ? before : CRAPS_NO_POINT);
        }
    }
    END_TEST
}

static void assert_kernels_count(struct craps_run run, struct craps_sums expected)
{
    const struct craps_kernel *kernel = NULL;
    for (size_t index = 0; (kernel = craps_kernel_at(index)); index++) {
        run.breakdown = true;
        struct craps_sums sums = kernel->play(run);
        ck_assert_msg(memcmp(&sums, &expected, sizeof sums) == 0, "%s differs", kernel->name);
        run.breakdown = false;
        sums = kernel->play(run);
        ck_assert_uint_eq(sums.rounds, expected.rounds);
        ck_assert_uint_eq(sums.wins, expected.wins);
        ck_assert_uint_eq(sums.rolls, expected.rolls);
    }
}

/* On both sides of a step's lanes, of a batch's rounds, and up to a whole chunk. */
static const size_t sizes[] = {1, 2, 10, 53, 63, 64, 65, 2047, 2048, 2049, 99999, 1000000};

START_TEST(kernels_count_the_rounds_that_are_shown)
{
    uint64_t seed = (uint64_t)_i;
    struct dice_list dice = craps_rounds_of_seed(seed, sizes[_i]);
    struct craps_sums expected = craps_rounds_count(&dice);
    ck_assert_uint_eq(expected.rounds, sizes[_i]);
    ck_assert_uint_eq(expected.rolls, dice_list_rolls(&dice));
    assert_kernels_count((struct craps_run){.seed = seed, .rounds = sizes[_i]}, expected);
    dice_list_free(&dice);
}
END_TEST

START_TEST(a_longer_run_begins_with_a_shorter_one)
{
    struct dice_list longer = craps_rounds_of_seed(5, 3000);
    for (size_t rounds = 0; rounds < 3000; rounds += 37) {
        struct dice_list shorter = craps_rounds_of_seed(5, rounds);
        ck_assert(memcmp(shorter.faces, longer.faces, shorter.count) == 0);
        dice_list_free(&shorter);
    }
    dice_list_free(&longer);
}
END_TEST

START_TEST(chunks_played_together_count_as_they_do_alone)
{
    enum { FIRST = 999990, WHOLE_CHUNKS = 9, REST = 4321 };
    struct craps_sums expected = {0};
    for (uint64_t chunk = 0; chunk <= WHOLE_CHUNKS; chunk++) {
        uint64_t rounds = chunk < WHOLE_CHUNKS ? CRAPS_CHUNK_ROUNDS : REST;
        struct craps_sums alone =
            craps_kernel_at(0)->play((struct craps_run){9, FIRST + chunk, rounds, true});
        craps_sums_add(&expected, &alone);
    }
    assert_kernels_count((struct craps_run){9, FIRST, expected.rounds, true}, expected);
}
END_TEST

START_TEST(pinned_seeds_keep_their_results)
{
    struct buffer cases = test_read_case("craps-seeds.tsv");
    int rows = 0;
    for (char *line = strtok(cases.bytes, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '#') {
            continue;
        }
        struct craps_run run = {.seed = strtoull(line, &line, 10)};
        run.rounds = strtoull(line, &line, 10);
        uint64_t wins = strtoull(line, &line, 10);
        uint64_t rolls = strtoull(line, &line, 10);
        for (size_t index = 0; craps_kernel_at(index); index++) {
            struct craps_sums sums = craps_kernel_at(index)->play(run);
            ck_assert_uint_eq(sums.wins, wins);
            ck_assert_uint_eq(sums.rolls, rolls);
        }
        rows++;
    }
    ck_assert_int_gt(rows, 0);
    buffer_free(&cases);
}
END_TEST

START_TEST(the_benchmarks_ceiling_makes_every_draw)
{
    uint64_t sum = 0;
    for (uint64_t stream = 0; stream < CRAPS_KERNEL_CHUNKS; stream++) {
        struct craps_generator generator = craps_generator_open(3, stream);
        for (int draw = 0; draw < 100; draw++) {
            sum += craps_generator_next(&generator);
        }
    }
    for (size_t index = 0; craps_kernel_at(index); index++) {
        ck_assert_uint_eq(craps_kernel_at(index)->draw(3, 100), sum);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("engine");
    tcase_add_test(tests, the_generator_is_sfc64);
    tcase_add_test(tests, neighbouring_seeds_and_streams_share_no_draw);
    tcase_add_test(tests, every_roll_has_exactly_three_bit_patterns);
    tcase_add_test(tests, every_total_does_what_the_rules_say);
    tcase_add_loop_test(tests, kernels_count_the_rounds_that_are_shown, 0, COUNT_OF(sizes));
    tcase_add_test(tests, a_longer_run_begins_with_a_shorter_one);
    tcase_add_test(tests, chunks_played_together_count_as_they_do_alone);
    tcase_add_test(tests, pinned_seeds_keep_their_results);
    tcase_add_test(tests, the_benchmarks_ceiling_makes_every_draw);
    Suite *suite = suite_create("craps engine");
    suite_add_tcase(suite, tests);
    return suite;
}
