#include "common/base/money.h"
#include "common/duel/bot/history_text.h"
#include "common/duel/bot/review.h"
#include "common/duel/rules/bluff.h"
#include "tests/unit/bot_match.h"
#include "tests/unit/suite.h"

#include <math.h>

enum { ANTE = 100, DEEP = 100000000 };

static const char *script;

static int64_t follows_script(const struct match *match, int seat)
{
    (void)seat;
    return history_action(script[strlen(match->referee.game.betting.history)]);
}

/* Plays first rounds with this history until one gives the seat these dice, and reviews that. */
static void review_scripted(struct review *review, int64_t cap, const char *history, int seat,
                            int64_t first_die, int64_t second_die)
{
    script = history;
    for (;;) {
        struct match match = match_start(RULES_BLUFF, ANTE, cap, DEEP);
        match.decide[0] = match.decide[1] = follows_script;
        struct duel_event settled;
        int64_t dice[ROLLS] = {0};
        ck_assert(match_play_round(&match, &settled));
        bluff_dice(&match.referee.game, seat, &match.secrets[seat], dice);
        if (dice[0] == first_die && dice[1] == second_die) {
            review_round(review, &match.referee.game, &settled, seat, &match.secrets[seat],
                         &match_cache);
            return;
        }
    }
}

static void assert_says(const struct review *review, const char *wanted)
{
    struct buffer text = {0};
    review_write(review, &text);
    ck_assert_msg(strstr(buffer_string(&text), wanted), "%s", buffer_string(&text));
    buffer_free(&text);
}

START_TEST(a_cost_is_the_difference_in_expected_money)
{
    /* A 2 beats nothing, so this call loses the 4 antes that it puts in, less the rare tie. */
    struct review review = {0};
    review_scripted(&review, DEEP, "cc/rrc", 0, 1, 1);
    ck_assert_int_eq(review.decisions, 3);
    ck_assert_int_eq(review.mistakes, 1);
    ck_assert_double_eq_tol(review.cost, 395, 5);
    assert_says(&review, "Round 1: calling with 1 and 1 cost $3.9");
    assert_says(&review, "  First die: you checked, they checked.\n"
                         "  Second die: you bet, they raised.\n"
                         "  Perfect play would fold.\n");

    /* With 50 cents left to bet, it can cost no more than those. */
    review = (struct review){0};
    review_scripted(&review, ANTE + 50, "cc/rc", 1, 1, 1);
    ck_assert_double_eq_tol(review.cost, 40, 10);
}

START_TEST(the_costliest_come_first_and_the_rest_are_counted)
{
    struct review review = {0};
    review_scripted(&review, DEEP, "crc/cc", 0, 2, 1);
    review_scripted(&review, DEEP, "crf", 0, 6, 0);
    review_scripted(&review, DEEP, "cc/rrf", 0, 6, 6);
    review_scripted(&review, DEEP, "cc/cc", 1, 6, 6);
    ck_assert_int_ge(review.mistakes, 4);
    ck_assert_str_eq(review.costliest[0].history, "cc/rr");
    ck_assert_double_gt(review.costliest[0].cost, review.costliest[1].cost);
    ck_assert_double_gt(review.costliest[1].cost, review.costliest[2].cost);
    assert_says(&review, "folding with 6 and 6");
    assert_says(&review, "folding with a 6");
}

START_TEST(a_mixed_answer_is_given_in_full)
{
    struct review review = {.rounds = 2,
                            .decisions = 5,
                            .mistakes = 1,
                            .result = 1000,
                            .dice_luck = 250.4,
                            .cost = 120.6,
                            .costliest = {{.round = 2,
                                           .dice = {3, 2},
                                           .player = 1,
                                           .history = "crrc/r",
                                           .action = ACTION_CALL,
                                           .chances = {0.87, 0, 0.13},
                                           .cost = 120.6}},
                            .skipped_rounds = 1,
                            .skipped_result = -300};
    assert_says(&review, "Review: how you won $7.00\n"
                         "      +$2.50  luck in your own dice\n"
                         "      +$8.71  luck in your opponent's dice and choices\n"
                         "      -$1.21  your decisions: 1 mistake in 5\n"
                         "      -$3.00  1 round that could not be reviewed\n"
                         "\n"
                         "Round 2: calling with 3 and 2 cost $1.21 on average.\n"
                         "  First die: they checked, you bet, they raised, you called.\n"
                         "  Second die: they bet.\n"
                         "  Perfect play would fold (87%) or raise (13%).\n");
}

static int64_t always_calls(const struct match *match, int seat)
{
    (void)match, (void)seat;
    return ACTION_CALL;
}

static struct review review_against_perfect(int64_t (*decide)(const struct match *, int),
                                            int64_t rounds)
{
    struct match match = match_start(RULES_BLUFF, ANTE, DEEP, DEEP);
    const struct duel_game *game = &match.referee.game;
    match.bots[0] = match.bots[1] = (struct bot){.level = BOT_PERFECT, .rounds = (uint64_t)rounds};
    match.decide[1] = decide;
    struct review review = {0};
    struct duel_event settled;
    while (match_play_round(&match, &settled)) {
        review_round(&review, game, &settled, 1, &match.secrets[1], &match_cache);
    }
    ck_assert_int_eq(review.rounds, rounds);
    ck_assert_int_eq(review.result, game->balances[1] - DEEP);
    return review;
}

START_TEST(perfect_play_is_all_luck)
{
    struct review review = review_against_perfect(NULL, 1000);
    ck_assert_double_lt(review.cost / 1000, 0.002 * ANTE);
}

/* The reference in bot_solver.c puts a caller's loss at 0.18 antes a round. */
START_TEST(costs_average_to_the_true_loss_and_luck_to_nothing)
{
    enum { ROUNDS = 4000 };
    struct review review = review_against_perfect(always_calls, ROUNDS);
    ck_assert_double_eq_tol(review.cost / ROUNDS / ANTE, 0.18, 0.025);
    ck_assert_double_eq_tol(review.dice_luck / ROUNDS / ANTE, 0, 0.07);
}

START_TEST(all_in_at_the_ante_is_luck_alone)
{
    struct review review = {0};
    review_scripted(&review, 36, "", 0, 6, 6);
    ck_assert_int_eq(review.decisions, 0);
    ck_assert_double_eq_tol(review.dice_luck, 35, 0.001);
}

START_TEST(a_round_without_its_key_or_its_end_is_set_apart)
{
    struct match match = match_start(RULES_BLUFF, ANTE, DEEP, DEEP);
    const struct duel_game *game = &match.referee.game;
    match.decide[0] = match.decide[1] = follows_script;
    script = "rf";
    struct review review = {0};
    struct duel_event settled;
    ck_assert(match_play_round(&match, &settled));
    review_round(&review, game, &settled, 0, &(struct fair_value){0}, &match_cache);
    review_round(&review, game, &settled, 0, &match.secrets[1], &match_cache);
    match.referee.game.betting.folder = NOBODY; /* as when a seat leaves */
    review_round(&review, game, &settled, 0, &match.secrets[0], &match_cache);
    ck_assert_int_eq(review.skipped_result, 3 * ANTE);
    struct buffer text = {0};
    review_write(&review, &text);
    ck_assert_uint_eq(text.length, 0);
}

START_TEST(the_text_fits_80_columns_at_any_stakes)
{
    static const int64_t antes[] = {1, ANTE_MAX};
    struct match match = match_start(RULES_BLUFF, antes[_i], MONEY_MAX, MONEY_MAX);
    match.bots[0] = (struct bot){.level = BOT_EASY, .rounds = 200};
    struct review review = {0};
    struct duel_event settled;
    struct buffer text = {0};
    while (match_play_round(&match, &settled)) {
        review_round(&review, &match.referee.game, &settled, 0, &match.secrets[0], &match_cache);
        review_write(&review, &text);
    }
    ck_assert(isfinite(review.cost + review.dice_luck) && review.mistakes > 0);
    size_t longest = 0;
    for (const char *line = text.bytes; *line; line += strcspn(line, "\n") + 1) {
        longest = strcspn(line, "\n") > longest ? strcspn(line, "\n") : longest;
    }
    ck_assert_uint_lt(longest, 80);
    buffer_free(&text);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("bot review");
    TCase *tests = tcase_create("bot review");
    tcase_add_test(tests, a_cost_is_the_difference_in_expected_money);
    tcase_add_test(tests, the_costliest_come_first_and_the_rest_are_counted);
    tcase_add_test(tests, a_mixed_answer_is_given_in_full);
    tcase_add_test(tests, perfect_play_is_all_luck);
    tcase_add_test(tests, costs_average_to_the_true_loss_and_luck_to_nothing);
    tcase_add_test(tests, all_in_at_the_ante_is_luck_alone);
    tcase_add_test(tests, a_round_without_its_key_or_its_end_is_set_apart);
    tcase_add_loop_test(tests, the_text_fits_80_columns_at_any_stakes, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
