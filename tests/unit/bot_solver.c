/* The equilibrium and the levels, measured exactly by the reference. */
#include "common/base/memory.h"
#include "common/duel/bot/level.h"
#include "tests/unit/bot_reference.h"
#include "tests/unit/suite.h"

static const struct reference_stakes full = {.ante = 100, .cap = 10000};

static struct solver_cache cache;

static void easy(const struct betting *betting, const int dice[ROLLS], double chances[ACTION_COUNT])
{
    bot_level_chances(BOT_EASY, betting, dice[0] + dice[1], &cache, chances);
}

static void normal(const struct betting *betting, const int dice[ROLLS],
                   double chances[ACTION_COUNT])
{
    bot_level_chances(BOT_NORMAL, betting, dice[0] + dice[1], &cache, chances);
}

static void perfect(const struct betting *betting, const int dice[ROLLS],
                    double chances[ACTION_COUNT])
{
    bot_level_chances(BOT_PERFECT, betting, dice[0] + dice[1], &cache, chances);
}

static bool allows(const struct betting *betting, enum action action)
{
    return betting_actions(betting) >> action & 1;
}

static void always_calls(const struct betting *betting, const int dice[ROLLS],
                         double chances[ACTION_COUNT])
{
    (void)betting, (void)dice;
    chances[ACTION_CALL] = 1;
}

static void always_raises(const struct betting *betting, const int dice[ROLLS],
                          double chances[ACTION_COUNT])
{
    (void)dice;
    chances[allows(betting, ACTION_RAISE) ? ACTION_RAISE : ACTION_CALL] = 1;
}

static void picks_at_random(const struct betting *betting, const int dice[ROLLS],
                            double chances[ACTION_COUNT])
{
    (void)dice;
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        chances[action] =
            allows(betting, action) / (double)__builtin_popcount(betting_actions(betting));
    }
}

/* What docs/bot.md advises against easy. */
static void believes_bets(const struct betting *betting, const int dice[ROLLS],
                          double chances[ACTION_COUNT])
{
    int total = dice[0] + dice[1];
    bool has_one_die = betting->roll == 1;
    if (allows(betting, ACTION_FOLD)) {
        chances[total >= (has_one_die ? 5 : 10) ? ACTION_CALL : ACTION_FOLD] = 1;
    } else {
        chances[total >= (has_one_die ? 5 : 8) ? ACTION_RAISE : ACTION_CALL] = 1;
    }
}

/* And against normal. */
static void checks_and_raises(const struct betting *betting, const int dice[ROLLS],
                              double chances[ACTION_COUNT])
{
    int total = dice[0] + dice[1];
    if (!allows(betting, ACTION_FOLD)) {
        chances[ACTION_CALL] = 1;
    } else if (betting->roll == 1) {
        always_raises(betting, dice, chances);
    } else {
        chances[total >= 7 ? ACTION_CALL : ACTION_FOLD] = 1;
    }
}

START_TEST(full_stacks_make_36_positions_and_1116_situations)
{
    const struct tree *tree = &solver_equilibrium(&cache, full.ante, full.cap)->tree;
    int situations = 0;
    for (int i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].kind == TREE_POSITION) {
            situations += tree->nodes[i].roll == 1 ? FACES : FACES * FACES;
        }
    }
    ck_assert_int_eq(tree->position_count, 36);
    ck_assert_int_eq(situations, 1116);
}

START_TEST(the_equilibrium_has_the_known_figures)
{
    ck_assert_double_eq_tol(reference_seat_winnings(full, 0, perfect, perfect), -0.0774, 0.0002);
    ck_assert_double_eq_tol(reference_winnings(full, perfect, always_calls), 0.18, 0.03);
    ck_assert_double_eq_tol(reference_winnings(full, perfect, always_raises), 0.30, 0.03);
    ck_assert_double_eq_tol(reference_winnings(full, perfect, picks_at_random), 0.25, 0.03);
}

static void assert_unbeatable(int64_t ante, int64_t cap)
{
    double won = reference_winnings((struct reference_stakes){ante, cap}, NULL, perfect);
    ck_assert_msg(won > -1e-9 && won < 0.001, "ante %ld, cap %ld: %f", (long)ante, (long)cap, won);
}

START_TEST(a_best_response_wins_next_to_nothing_at_any_stacks)
{
    assert_unbeatable(full.ante, full.cap);
    for (int64_t antes = 1; antes <= 13; antes += 2) { /* where the tree changes shape */
        assert_unbeatable(1, antes);
        assert_unbeatable(ANTE_MAX, antes * ANTE_MAX - 1);
        assert_unbeatable(ANTE_MAX, antes * ANTE_MAX + 1);
    }
    for (int64_t cap = 37; cap < 1300; cap += 41) {
        assert_unbeatable(100, cap);
    }
}

START_TEST(the_best_response_does_find_what_there_is_to_win)
{
    /* With 3 antes against a caller: check one die, and bet two that are likelier to win. */
    double won = 0;
    for (int own = 0; own < 36; own++) {
        int lead = 0;
        for (int other = 0; other < 36; other++) {
            int difference = own / 6 + own % 6 - other / 6 - other % 6;
            lead += (difference > 0) - (difference < 0);
        }
        won += (lead > 0 ? 3 : 1) * lead / 1296.0;
    }
    ck_assert_double_eq_tol(reference_winnings((struct reference_stakes){1, 3}, NULL, always_calls),
                            won, 1e-9);
}

START_TEST(the_equilibrium_never_folds_the_best_dice)
{
    const struct policy *policy = solver_equilibrium(&cache, full.ante, full.cap);
    for (int i = 0; i < policy->tree.node_count; i++) {
        const struct tree_node *node = &policy->tree.nodes[i];
        if (node->kind == TREE_POSITION) {
            const struct by_hand *folds = &policy->mixes[node->position].chance[ACTION_FOLD];
            ck_assert_float_eq(folds->of[node->roll * FACES - 1], 0);
        }
    }
}

START_TEST(the_levels_rank_in_order)
{
    static const int64_t caps[] = {10000, 900, 500, 250};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        struct reference_stakes stakes = {100, caps[i]};
        double over_normal = reference_winnings(stakes, perfect, normal);
        ck_assert_double_gt(over_normal, 0.005);
        ck_assert_double_gt(reference_winnings(stakes, perfect, easy), over_normal);
        ck_assert_double_gt(reference_winnings(stakes, normal, easy), 0);
        ck_assert_double_gt(reference_winnings(stakes, NULL, easy),
                            reference_winnings(stakes, NULL, normal));
    }
}

START_TEST(the_levels_win_and_lose_what_the_manual_says)
{
    static const struct {
        reference_player *player;
        double from_easy, from_normal, from_perfect;
    } rows[] = {
        {NULL, 1.17, 0.66, 0},
        {perfect, 0.08, 0.05, 0},
        {normal, 0.12, 0, -0.05},
        {always_calls, -1.03, -0.13, -0.18},
        {always_raises, -0.82, -0.03, -0.29},
        {picks_at_random, -0.60, -0.21, -0.24},
    };
    const double margin = 0.02; /* another processor's rounding finds another equilibrium */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        reference_player *player = rows[i].player;
        ck_assert_double_eq_tol(reference_winnings(full, player, easy), rows[i].from_easy, margin);
        ck_assert_double_eq_tol(reference_winnings(full, player, normal), rows[i].from_normal,
                                margin);
        ck_assert_double_eq_tol(reference_winnings(full, player, perfect), rows[i].from_perfect,
                                margin);
    }
    ck_assert_double_eq_tol(reference_winnings(full, believes_bets, easy), 0.97, margin);
    ck_assert_double_eq_tol(reference_winnings(full, checks_and_raises, normal), 0.18, margin);
}

/* Marks a cached solution, so as to tell whether it is solved again. */
static float *mark_of(int64_t ante, int64_t cap)
{
    const struct policy *policy = solver_equilibrium(&cache, ante, cap);
    return cache.policies[policy - cache.policies].mixes[0].chance[ACTION_FOLD].of;
}

START_TEST(the_cache_goes_by_antes_and_drops_what_was_used_longest_ago)
{
    *mark_of(100, 1300) = 1;
    *mark_of(100, 150) = 2;
    ck_assert_float_eq(*mark_of(2, 3), 2);
    for (int64_t cap = 1001; cap < 1000 + SOLVER_CACHE_SIZE; cap++) {
        ck_assert_float_eq(*mark_of(1000, cap), 0);
        ck_assert_float_eq(*mark_of(7, cap), 1);
    }
    ck_assert_float_eq(*mark_of(100, 150), 0);
}

START_TEST(a_level_is_read_in_any_case)
{
    enum bot_level level;
    struct refusal why;
    ck_assert(bot_level_parse("Perfect", &level, &why) && level == BOT_PERFECT);
    ck_assert(!bot_level_parse("hard", &level, &why));
    ck_assert_str_eq(why.message, "\"hard\" is not a level: say easy, normal or perfect");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("bot solver");
    TCase *tests = tcase_create("bot solver");
    tcase_add_test(tests, full_stacks_make_36_positions_and_1116_situations);
    tcase_add_test(tests, the_equilibrium_has_the_known_figures);
    tcase_add_test(tests, a_best_response_wins_next_to_nothing_at_any_stacks);
    tcase_add_test(tests, the_best_response_does_find_what_there_is_to_win);
    tcase_add_test(tests, the_equilibrium_never_folds_the_best_dice);
    tcase_add_test(tests, the_levels_rank_in_order);
    tcase_add_test(tests, the_levels_win_and_lose_what_the_manual_says);
    tcase_add_test(tests, the_cache_goes_by_antes_and_drops_what_was_used_longest_ago);
    tcase_add_test(tests, a_level_is_read_in_any_case);
    suite_add_tcase(suite, tests);
    return suite;
}
