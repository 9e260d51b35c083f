/* The bot in whole games, under both rules. */
#include "common/base/money.h"
#include "common/duel/rules/bluff.h"
#include "common/duel/rules/classic.h"
#include "tests/unit/bot_match.h"
#include "tests/unit/suite.h"

#include <math.h>

enum { PERSON, BOT, BROUGHT = 10000 };

START_TEST(it_waits_to_bring_what_the_opponent_does)
{
    struct match match = {0};
    const struct duel_game *game = &match.referee.game;
    const struct bot bot = bot_matching(BOT_NORMAL);
    int64_t cents;
    match_take(&match, (struct duel_event){.type = EVENT_SEATED, .seat = PERSON});
    match_take(&match, (struct duel_event){.type = EVENT_SEATED, .seat = BOT});
    ck_assert(!bot_decide(&bot, game, BOT, &match.secrets[BOT], NULL, NULL, &cents));
    match_take(&match, (struct duel_event){.type = EVENT_BROUGHT, .seat = PERSON, .cents = 1234});
    ck_assert(bot_decide(&bot, game, BOT, &match.secrets[BOT], NULL, NULL, &cents));
    ck_assert_int_eq(cents, 1234);
}

START_TEST(every_level_plays_legally_down_to_the_last_cent)
{
    static const int64_t stakes[][3] = {
        {100, 733, 1019}, {1, 1, 9}, {100, 7, MONEY_MAX}, {ANTE_MAX, 450000001, 333333333}};
    for (size_t i = 0; i < sizeof stakes / sizeof *stakes; i++) {
        for (enum rules_id rules = 0; rules <= RULES_BLUFF; rules++) {
            struct match match = match_start(rules, stakes[i][0], stakes[i][1], stakes[i][2]);
            match.bots[0] = (struct bot){.level = (enum bot_level)_i, .rounds = 20};
            struct duel_event settled;
            while (match_play_round(&match, &settled)) {
            }
            const struct duel_game *game = &match.referee.game;
            ck_assert(game->round == 20 || game->balances[0] == 0 || game->balances[1] == 0);
        }
    }
}

static int64_t checks(const struct match *match, int seat)
{
    (void)match, (void)seat;
    return ACTION_CALL;
}

START_TEST(it_acts_on_its_own_dice_as_often_as_its_level_says)
{
    struct match match = match_start(RULES_BLUFF, 1, BROUGHT, BROUGHT);
    const struct duel_game *game = &match.referee.game;
    match.decide[PERSON] = checks;
    match.bots[BOT].level = BOT_PERFECT;
    int checked_to[FACES + 1] = {0}; /* by its first die */
    int bets[FACES + 1] = {0};
    struct duel_event settled;
    while (game->round < 2400 && match_play_round(&match, &settled)) {
        int64_t dice[ROLLS];
        bluff_dice(game, BOT, &match.secrets[BOT], dice);
        if (game->betting.first == PERSON) {
            checked_to[dice[0]]++;
            bets[dice[0]] += game->betting.history[1] == 'r';
        }
    }
    struct betting betting = betting_start(1, BROUGHT, PERSON);
    betting_deal(&betting);
    betting_act(&betting, ACTION_CALL);
    for (int die = 1; die <= FACES; die++) {
        double chances[ACTION_COUNT];
        bot_level_chances(BOT_PERFECT, &betting, die, &match_cache, chances);
        double expected = chances[ACTION_RAISE] * checked_to[die];
        ck_assert_double_le(fabs(bets[die] - expected), 4 * sqrt(expected));
    }
    ck_assert(bets[1] > 0 && bets[3] == 0 && bets[6] > bets[1]);
}

static int64_t affordable(const struct match *match, int seat, int64_t cents)
{
    const struct duel_game *game = &match->referee.game;
    int64_t left = game->balances[seat] - game->seats[seat].staked;
    return cents < left ? cents : left;
}

static int64_t wagers_nothing(const struct match *match, int seat)
{
    return affordable(match, seat, 0);
}

static int64_t wagers_a_cent(const struct match *match, int seat)
{
    return affordable(match, seat, 1);
}

static int64_t wagers_all_when_it_cannot_lose(const struct match *match, int seat)
{
    const struct duel_game *game = &match->referee.game;
    bool is_safe = game->roll == 2 && classic_winning_ways(game, other_seat(seat)) == 0;
    return affordable(match, seat, is_safe ? MONEY_MAX : 0);
}

static int64_t wagers_two_dollars(const struct match *match, int seat)
{
    return affordable(match, seat, 200);
}

START_TEST(a_player_who_risks_nothing_wins_one_small_gift)
{
    int64_t (*const misers[])(const struct match *, int) = {wagers_nothing, wagers_a_cent,
                                                            wagers_all_when_it_cannot_lose};
    enum { GAMES = 40, ROUNDS = 30 };
    int64_t won = 0;
    for (int i = 0; i < GAMES; i++) {
        struct match match = match_start(RULES_CLASSIC, 0, BROUGHT, BROUGHT);
        const struct duel_game *game = &match.referee.game;
        match.decide[PERSON] = misers[_i];
        struct duel_event settled;
        while (game->round < ROUNDS && match_play_round(&match, &settled)) {
            ck_assert(game->round < 20 || game->seats[BOT].staked <= 20);
        }
        ck_assert_int_eq(game->round, ROUNDS);
        won += game->balances[PERSON] - BROUGHT;
    }
    ck_assert_int_gt(won / GAMES, BROUGHT / 40);
    ck_assert_int_lt(won / GAMES, BROUGHT / 14);
}

START_TEST(it_risks_as_much_as_a_player_who_wagers_and_forgives_one_who_did_not)
{
    struct match match = match_start(RULES_CLASSIC, 0, BROUGHT, BROUGHT);
    const struct duel_game *game = &match.referee.game;
    struct duel_event settled;
    match.decide[PERSON] = wagers_nothing;
    while (game->round < 20 && match_play_round(&match, &settled)) {
    }
    match.decide[PERSON] = wagers_two_dollars;
    ck_assert(match_play_round(&match, &settled));
    int64_t staked = 0;
    int lively = 0;
    for (int i = 0; i < 40; i++) {
        ck_assert(match_play_round(&match, &settled));
        staked += game->seats[BOT].staked;
        lively += game->seats[BOT].staked >= 100;
    }
    ck_assert_int_ge(lively, 32);
    ck_assert_double_eq_tol((double)staked / 40, 450, 150);
}

START_TEST(its_first_round_is_wagered_as_in_release_1)
{
    struct match match = match_start(RULES_CLASSIC, 0, 150, 150);
    struct duel_game *game = &match.referee.game;
    game->roll = 1;
    ck_assert_int_eq(bot_wager(game, BOT), 7);
    game->roll = 2;
    game->seats[BOT].staked = 7;
    game->seats[PERSON].total = 6;
    game->seats[BOT].total = 1;
    ck_assert_int_eq(bot_wager(game, BOT), 1);
    game->seats[BOT].total = 6;
    ck_assert_int_eq(bot_wager(game, BOT), 8);
}

START_TEST(two_bots_keep_each_other_wagering)
{
    struct match match = match_start(RULES_CLASSIC, 0, BROUGHT, BROUGHT);
    const struct duel_game *game = &match.referee.game;
    struct duel_event settled;
    while (game->round < 15) {
        ck_assert(match_play_round(&match, &settled));
        ck_assert_int_ge(game->seats[0].staked + game->seats[1].staked, BROUGHT / 50);
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("bot play");
    TCase *tests = tcase_create("bot play");
    tcase_add_test(tests, it_waits_to_bring_what_the_opponent_does);
    tcase_add_loop_test(tests, every_level_plays_legally_down_to_the_last_cent, 0, BOT_LEVEL_COUNT);
    tcase_add_test(tests, it_acts_on_its_own_dice_as_often_as_its_level_says);
    tcase_add_loop_test(tests, a_player_who_risks_nothing_wins_one_small_gift, 0, 3);
    tcase_add_test(tests, it_risks_as_much_as_a_player_who_wagers_and_forgives_one_who_did_not);
    tcase_add_test(tests, its_first_round_is_wagered_as_in_release_1);
    tcase_add_test(tests, two_bots_keep_each_other_wagering);
    suite_add_tcase(suite, tests);
    return suite;
}
