#include "common/duel/rules/classic.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/duel/audit/audit.h"
#include "common/duel/rules/referee.h"
#include "common/duel/wire/events.h"
#include "tests/unit/suite.h"

#include <sodium.h>

/* A referee whose every event also goes through JSON to an audit, which must agree with it. */
struct audited_game {
    struct duel_referee referee;
    struct chance chance;
    struct duel_audit audit;
    struct duel_event last[EVENT_TYPE_COUNT];
    struct fair_value shares[SEATS];
};

static uint64_t draws;

static void seeded_entropy(void *bytes, size_t size)
{
    uint8_t seed[randombytes_SEEDBYTES] = {0};
    draws++;
    memcpy(seed, &draws, sizeof draws);
    randombytes_buf_deterministic(bytes, size, seed);
}

static int64_t below(int64_t limit)
{
    uint64_t value;
    seeded_entropy(&value, sizeof value);
    return (int64_t)(value % (uint64_t)limit);
}

static void record(struct audited_game *trial, const struct duel_event *event)
{
    struct buffer line = {0};
    struct refusal why;
    duel_event_write(event, &line);
    cJSON *message = json_parse(line.bytes, line.length, &why);
    struct duel_event *read = &trial->last[event->type];
    ck_assert_msg(duel_event_read(message, read, &why) &&
                      duel_audit_event(&trial->audit, read, &why),
                  "%s: %s", line.bytes, why.message);
    cJSON_Delete(message);
    buffer_free(&line);
}

static void deal(struct audited_game *trial)
{
    for (struct duel_event event; duel_referee_next(&trial->referee, &trial->chance, &event);) {
        record(trial, &event);
    }
}

/* The move is for the question now open. Returns the refusal's code, or -1. */
static int try_move(struct audited_game *trial, struct duel_event move)
{
    struct refusal why;
    move.round = move.round ? move.round : trial->referee.game.round;
    move.roll = move.roll ? move.roll : trial->referee.game.roll;
    if (!duel_allows(&trial->referee.game, &move, &why)) {
        return (int)why.code;
    }
    if (duel_referee_take(&trial->referee, &move)) {
        record(trial, &move);
    }
    deal(trial);
    return -1;
}

#define MOVE(trial, ...)                                                                           \
    ck_assert_int_eq(try_move(trial, (struct duel_event){.type = __VA_ARGS__}), -1)
#define REFUSED(code, trial, ...)                                                                  \
    ck_assert_int_eq(try_move(trial, (struct duel_event){.type = __VA_ARGS__}), code)

static void start(struct audited_game *trial, const uint8_t script[4], int64_t first,
                  int64_t second)
{
    *trial = (struct audited_game){.chance = {seeded_entropy, script, script ? 4 : 0},
                                   .audit.accepts_scripted_dice = script != NULL};
    MOVE(trial, EVENT_SEATED, .seat = 0);
    MOVE(trial, EVENT_BROUGHT, .seat = 0, .cents = first);
    MOVE(trial, EVENT_SEATED, .seat = 1);
    MOVE(trial, EVENT_BROUGHT, .seat = 1, .cents = second);
}

static void wager_with_share(struct audited_game *trial, int seat, int64_t cents)
{
    trial->shares[seat] = fair_draw(seeded_entropy);
    MOVE(trial, EVENT_WAGERED, .seat = seat, .cents = cents,
         .commit = fair_hash(trial->shares[seat].hex));
}

static void reveal(struct audited_game *trial, int seat)
{
    MOVE(trial, EVENT_SHARE_SENT, .seat = seat, .secret = trial->shares[seat]);
}

static void check_ending(const struct audited_game *trial, enum reason reason, int seat,
                         int64_t first, int64_t second)
{
    const struct duel_event *ending = &trial->last[EVENT_GAME_OVER];
    ck_assert_int_eq(trial->referee.game.phase, DUEL_OVER);
    ck_assert_int_eq(ending->reason, reason);
    ck_assert_int_eq(ending->seat, seat);
    ck_assert_int_eq(ending->balances[0], first);
    ck_assert_int_eq(ending->balances[1], second);
}

static const uint8_t first_wins[] = {6, 1, 6, 1};

START_TEST(every_way_that_a_round_can_fall)
{
    int wins[SEATS] = {0};
    int foretold[SEATS] = {0};
    for (int way = 0; way < 1296; way++) {
        const uint8_t dice[] = {(uint8_t)(way % 6 + 1), (uint8_t)(way / 6 % 6 + 1),
                                (uint8_t)(way / 36 % 6 + 1), (uint8_t)(way / 216 + 1)};
        struct audited_game trial;
        start(&trial, dice, 10000, 20000);
        MOVE(&trial, EVENT_WAGERED, .seat = 0, .cents = 1);
        MOVE(&trial, EVENT_WAGERED, .seat = 1, .cents = 20);
        for (int seat = 0; seat < SEATS; seat++) {
            foretold[seat] += classic_winning_ways(&trial.referee.game, seat);
        }
        MOVE(&trial, EVENT_WAGERED, .seat = 1, .cents = 4000);
        MOVE(&trial, EVENT_WAGERED, .seat = 0, .cents = 300);
        int lead = dice[0] + dice[2] - dice[1] - dice[3];
        int64_t gain = lead > 0 ? 4020 : lead < 0 ? -301 : 0;
        const struct duel_event *settled = &trial.last[EVENT_SETTLED];
        ck_assert_int_eq(settled->winner, lead > 0 ? 0 : lead < 0 ? 1 : NOBODY);
        ck_assert_int_eq(settled->cents, gain < 0 ? -gain : gain);
        ck_assert_int_eq(settled->balances[0], 10000 + gain);
        ck_assert_int_eq(settled->balances[1], 20000 - gain);
        wins[0] += lead > 0;
        wins[1] += lead < 0;
    }
    ck_assert(wins[0] == 575 && wins[1] == 575);
    ck_assert(foretold[0] == 36 * 575 && foretold[1] == 36 * 575);
}
END_TEST

static void make_random_move(struct audited_game *trial)
{
    const struct duel_game *game = &trial->referee.game;
    int seat = (int)below(SEATS);
    enum ask ask = duel_asks(game, seat);
    int64_t left = game->balances[seat] - game->seats[seat].staked;
    if (below(40) == 0 && !game->seats[seat].gone) {
        MOVE(trial, EVENT_LEFT, .seat = seat, .reason = below(2) ? REASON_LEFT : REASON_TIMEOUT);
    } else if (ask == ASK_WAGER && below(2)) {
        wager_with_share(trial, seat, below(8) ? below(left / 4 + 1) : left);
    } else if (ask == ASK_WAGER) {
        REFUSED(REFUSAL_INSUFFICIENT_FUNDS, trial, EVENT_WAGERED, .seat = seat, .cents = left + 1);
        MOVE(trial, EVENT_WAGERED, .seat = seat, .cents = below(left + 1));
    } else if (ask == ASK_REVEAL) {
        reveal(trial, seat);
    } else if (ask == ASK_VOTE) {
        MOVE(trial, EVENT_VOTED, .seat = seat, .go_on = below(20) > 0);
    } else {
        REFUSED(REFUSAL_OUT_OF_TURN, trial, EVENT_WAGERED, .seat = seat);
    }
}

START_TEST(random_games_conserve_money_and_end)
{
    int forfeits = 0;
    for (int i = 0; i < 1500; i++) {
        struct audited_game trial;
        const int64_t brought[] = {below(MONEY_MAX + 1), below(i % 2 ? 100 : MONEY_MAX + 1)};
        const struct duel_game *game = &trial.referee.game;
        start(&trial, NULL, brought[0], brought[1]);
        while (game->phase != DUEL_OVER) {
            ck_assert(duel_asks(game, 0) != ASK_NOTHING || duel_asks(game, 1) != ASK_NOTHING);
            make_random_move(&trial);
            ck_assert(game->balances[0] >= 0 && game->balances[1] >= 0);
            ck_assert_int_eq(game->balances[0] + game->balances[1], brought[0] + brought[1]);
        }
        forfeits += trial.last[EVENT_SETTLED].forfeit;
    }
    ck_assert_int_gt(forfeits, 50);
}
END_TEST

START_TEST(moves_out_of_turn_or_bounds_are_refused)
{
    struct audited_game trial;
    start(&trial, first_wins, 100, 100);
    REFUSED(REFUSAL_TABLE_FULL, &trial, EVENT_SEATED, .seat = 1);
    REFUSED(REFUSAL_OUT_OF_TURN, &trial, EVENT_BROUGHT, .cents = 1);
    REFUSED(REFUSAL_OUT_OF_TURN, &trial, EVENT_VOTED, .go_on = true);
    REFUSED(REFUSAL_OUT_OF_TURN, &trial, EVENT_WAGERED, .round = 2);
    REFUSED(REFUSAL_OUT_OF_TURN, &trial, EVENT_WAGERED, .roll = 2);
    REFUSED(REFUSAL_NEGATIVE_AMOUNT, &trial, EVENT_WAGERED, .cents = -1);
    MOVE(&trial, EVENT_WAGERED, .seat = 0, .cents = 100);
    REFUSED(REFUSAL_OUT_OF_TURN, &trial, EVENT_WAGERED, .cents = 0);
    MOVE(&trial, EVENT_WAGERED, .seat = 1, .cents = 0);
    REFUSED(REFUSAL_INSUFFICIENT_FUNDS, &trial, EVENT_WAGERED, .cents = 1);
    ck_assert_int_eq(duel_asks(&trial.referee.game, 0), ASK_WAGER);
}
END_TEST

START_TEST(bringing_nothing_ends_the_game_before_round_one)
{
    struct audited_game trial;
    start(&trial, NULL, 5, 0);
    check_ending(&trial, REASON_BROKE, 1, 5, 0);
    start(&trial, NULL, 0, 0);
    check_ending(&trial, REASON_BROKE, 0, 0, 0);
    ck_assert_int_eq(trial.referee.game.round, 0);
}
END_TEST

START_TEST(leaving_dodges_no_loss)
{
    for (int64_t stake = 99; stake <= 100; stake++) {
        struct audited_game trial;
        start(&trial, first_wins, 100, 100);
        MOVE(&trial, EVENT_WAGERED, .seat = 1, .cents = stake);
        MOVE(&trial, EVENT_LEFT, .seat = 1, .reason = REASON_TIMEOUT);
        MOVE(&trial, EVENT_LEFT, .seat = 0);
        check_ending(&trial, stake == 100 ? REASON_BROKE : REASON_TIMEOUT, 1, 100 + stake,
                     100 - stake);
    }
}
END_TEST

static void reach_reveal(struct audited_game *trial)
{
    start(trial, first_wins, 100, 100);
    wager_with_share(trial, 0, 10);
    wager_with_share(trial, 1, 20);
}

START_TEST(an_unopened_commitment_folds)
{
    struct audited_game trial;
    reach_reveal(&trial);
    reveal(&trial, 1);
    MOVE(&trial, EVENT_LEFT, .seat = 0);
    check_ending(&trial, REASON_LEFT, 0, 90, 110);
    ck_assert(trial.last[EVENT_SETTLED].forfeit && trial.last[EVENT_ROLLED].seq == 0);
}
END_TEST

START_TEST(an_opened_commitment_plays_on)
{
    struct audited_game trial;
    reach_reveal(&trial);
    reveal(&trial, 0);
    MOVE(&trial, EVENT_LEFT, .seat = 0);
    reveal(&trial, 1);
    MOVE(&trial, EVENT_WAGERED, .seat = 1, .cents = 1);
    check_ending(&trial, REASON_LEFT, 0, 121, 79);
}
END_TEST

START_TEST(no_money_moves_if_both_time_out_unopened)
{
    struct audited_game trial;
    reach_reveal(&trial);
    MOVE(&trial, EVENT_LEFT, .seat = 1, .reason = REASON_TIMEOUT);
    MOVE(&trial, EVENT_LEFT, .seat = 0, .reason = REASON_TIMEOUT);
    check_ending(&trial, REASON_TIMEOUT, 1, 100, 100);
    reach_reveal(&trial);
    MOVE(&trial, EVENT_LEFT, .seat = 1, .reason = REASON_TIMEOUT);
    reveal(&trial, 0);
    check_ending(&trial, REASON_TIMEOUT, 1, 120, 80);
}
END_TEST

START_TEST(play_again_needs_money_and_both_votes)
{
    for (int bits = 0; bits < 16; bits++) {
        const int64_t balances[] = {bits & 1, bits & 2};
        const bool votes[] = {bits & 4, bits & 8};
        ck_assert_int_eq(play_again(balances, votes), bits == 15);
    }
}
END_TEST

static struct fair_value padded(const char *digits)
{
    struct fair_value value = {{0}};
    if (*digits) {
        memset(value.hex, '0', FAIR_DIGITS);
        memcpy(value.hex + FAIR_DIGITS - strlen(digits), digits, strlen(digits));
    }
    return value;
}

/* Worked out with another SHA-256. Each value is padded with zeros on the left. */
START_TEST(the_formula_meets_its_vectors)
{
    static const struct {
        const char *secret;
        const char *shares[SEATS];
        int64_t dice[SEATS];
    } vectors[] = {
        {"1", {"", ""}, {5, 4}},    /* e8 e7 4b */
        {"1", {"2", ""}, {6, 1}},   /* 9b 7e f5 */
        {"1", {"", "2"}, {5, 5}},   /* 16 34 73 */
        {"1", {"2", "3"}, {2, 3}},  /* 61 b6 df */
        {"ae", {"2", "3"}, {1, 6}}, /* fe ea 4d: a byte is skipped */
        {"55", {"2", "3"}, {2, 5}}, /* d9 fe 3a: a byte is skipped */
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct fair_value secret = padded(vectors[i].secret);
        const struct fair_value shares[] = {padded(vectors[i].shares[0]),
                                            padded(vectors[i].shares[1])};
        int64_t dice[SEATS];
        fair_dice(&secret, shares, dice);
        ck_assert_msg(dice[0] == vectors[i].dice[0] && dice[1] == vectors[i].dice[1], "vector %zu",
                      i);
    }
    ck_assert_str_eq(fair_hash(padded("0").hex).hex,
                     "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55");
}
END_TEST

START_TEST(every_face_has_as_many_bytes)
{
    int counts[7] = {0};
    for (int byte = 0; byte < 256; byte++) {
        struct fair_stream stream = {.bytes = {(uint8_t)byte}};
        int face = get_roll(&stream);
        counts[stream.used == 1 ? face : 0]++;
    }
    for (int face = 1; face <= 6; face++) {
        ck_assert_int_eq(counts[face], 42);
    }
}
END_TEST

START_TEST(spent_bytes_are_hashed_again)
{
    struct fair_stream stream = {0};
    memset(stream.bytes, 0xFF, sizeof stream.bytes);
    ck_assert_int_eq(get_roll(&stream), 0xAF % 6 + 1); /* the first byte of their SHA-256 */
    ck_assert_int_eq(stream.bytes[0], 0xAF);
}
END_TEST

Suite *test_suite(void)
{
    TCase *rules = tcase_create("rules");
    tcase_add_test(rules, every_way_that_a_round_can_fall);
    tcase_add_test(rules, random_games_conserve_money_and_end);
    tcase_add_test(rules, moves_out_of_turn_or_bounds_are_refused);
    tcase_add_test(rules, bringing_nothing_ends_the_game_before_round_one);
    tcase_add_test(rules, leaving_dodges_no_loss);
    tcase_add_test(rules, an_unopened_commitment_folds);
    tcase_add_test(rules, an_opened_commitment_plays_on);
    tcase_add_test(rules, no_money_moves_if_both_time_out_unopened);
    tcase_add_test(rules, play_again_needs_money_and_both_votes);
    TCase *formula = tcase_create("formula");
    tcase_add_test(formula, the_formula_meets_its_vectors);
    tcase_add_test(formula, every_face_has_as_many_bytes);
    tcase_add_test(formula, spent_bytes_are_hashed_again);
    Suite *suite = suite_create("classic");
    suite_add_tcase(suite, rules);
    suite_add_tcase(suite, formula);
    return suite;
}
