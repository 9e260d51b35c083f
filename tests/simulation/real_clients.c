/* The real client's logic against the real server's, through lost connections and the deaths of
 * either. The server is honest, so nobody may accuse it, and every game must come to its end. */
#include "common/base/memory.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/disk.h"
#include "tests/simulation/real_client.h"
#include "tests/simulation/require.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <stdio.h>

enum { SEEDS = 60, MOST_STEPS = 200000, GAMES_EACH = 3, WATCHER = SEATS };

static struct host host;
static struct real_client clients[SEATS + 1];

static void start_host(void)
{
    struct refusal why;
    REQUIRE(host_start(&host, &why), "the server does not start: %s", why.message);
}

static void crash_host(void)
{
    disk_fail_after(chance_below(8));
    while (host_is_busy(&host) && host_step(&host)) {
    }
    disk_fail_after(0);
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        real_client_lose_connection(&clients[i], &host);
    }
    host_stop(&host);
    disk_repair();
    disk_cut_power();
    start_host();
}

static void step(size_t client_count)
{
    if (chance_one_in(3)) {
        REQUIRE(host_step(&host), "a commit failed on a sound disk");
    } else if (chance_one_in(20)) {
        host_pass_time(&host, (uint64_t)chance_below(20));
    } else {
        real_client_step(&clients[chance_below((int64_t)client_count)], &host);
    }
}

static bool has_trouble(int64_t odds)
{
    if (!chance_one_in(odds)) {
        return false;
    }
    struct real_client *victim = &clients[chance_below(COUNT_OF(clients))];
    if (chance_one_in(5)) {
        crash_host();
    } else if (chance_one_in(2)) {
        real_client_kill(victim);
    } else {
        real_client_lose_connection(victim, &host);
    }
    return true;
}

/* Until a client has been told of its seat, it has nothing to come back with. */
static void seat_clients(enum rules_id rules)
{
    const struct seat_details wish = {.table = "t", .rules = rules_list_all(rules)};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        real_client_arrive(&clients[i], &wish, i == WATCHER);
    }
    while (!clients[0].saved.details.table_filled || !clients[1].saved.details.table_filled) {
        step(SEATS);
    }
}

static int64_t play(uint64_t seed, enum rules_id rules)
{
    chance_seed(seed);
    host.path = disk_format();
    start_host();
    seat_clients(rules);
    int64_t odds = 100 << chance_below(4);
    int64_t troubles = 0;
    for (int steps = 0; !player_is_done(&clients[0].player) || !player_is_done(&clients[1].player);
         steps++) {
        REQUIRE(steps < MOST_STEPS, "seed %" PRIu64 ": the game is stuck", seed);
        troubles += has_trouble(odds);
        step(COUNT_OF(clients));
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const struct player *player = &clients[i].player;
        /* A watcher asks by the table's name, and so may come back to find the game gone. */
        bool is_well = i == WATCHER
                           ? !player_has_failed(player) || !strstr(player->why.message, "trusted")
                           : player->state == PLAYER_FINISHED;
        REQUIRE(is_well, "seed %" PRIu64 ": %s", seed, player->why.message);
        real_client_close(&clients[i]);
    }
    const struct duel_witness *first = &side_of(&clients[0].player)->witness;
    const struct duel_game *game = &first->audit.game;
    REQUIRE(strcmp(first->digest.hex, side_of(&clients[1].player)->witness.digest.hex) == 0 &&
                game->rules == rules,
            "seed %" PRIu64 ": the players saw different games", seed);
    REQUIRE(game->seats[0].why_gone != REASON_TIMEOUT && game->seats[1].why_gone != REASON_TIMEOUT,
            "seed %" PRIu64 ": a player never got back", seed);
    host_stop(&host);
    return troubles;
}

START_TEST(every_game_ends_well)
{
    int64_t troubles = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        troubles += play(seed, (enum rules_id)_i);
    }
    printf("%d %s games of real clients, through %" PRId64 " cuts and crashes\n", SEEDS,
           rules_names[_i], troubles);
    ck_assert_int_gt(troubles, 3 * SEEDS);
}
END_TEST

/* Three friends sit, wait, stand and change the terms. Here even a lost `joined` costs nothing. */
static int64_t spend_evening(uint64_t seed)
{
    chance_seed(seed);
    host.path = disk_format();
    start_host();
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        real_client_arrive(&clients[i],
                           &(struct seat_details){.table = "t", .guest = fair_draw(chance_fill)},
                           false);
    }
    int64_t odds = 100 << chance_below(4);
    int64_t troubles = 0;
    for (int steps = 0, fewest = 0; fewest < GAMES_EACH; steps++) {
        REQUIRE(steps < MOST_STEPS, "seed %" PRIu64 ": the table is stuck", seed);
        troubles += has_trouble(odds);
        step(COUNT_OF(clients));
        fewest = GAMES_EACH;
        for (size_t i = 0; i < COUNT_OF(clients); i++) {
            REQUIRE(!player_is_done(&clients[i].player), "seed %" PRIu64 ": %s", seed,
                    clients[i].player.why.message);
            fewest = clients[i].games_ended < fewest ? (int)clients[i].games_ended : fewest;
        }
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        real_client_close(&clients[i]);
    }
    host_stop(&host);
    return troubles;
}

START_TEST(nobody_is_locked_out_of_a_lasting_table_or_accuses_it)
{
    int64_t troubles = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        troubles += spend_evening(seed);
    }
    printf("%d evenings of three real clients, through %" PRId64 " cuts and crashes\n", SEEDS,
           troubles);
    ck_assert_int_gt(troubles, 3 * SEEDS);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clients");
    TCase *tests = tcase_create("clients");
    tcase_add_unchecked_fixture(tests, disk_install, disk_uninstall);
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, every_game_ends_well, RULES_CLASSIC, RULES_BLUFF + 1);
    tcase_add_test(tests, nobody_is_locked_out_of_a_lasting_table_or_accuses_it);
    suite_add_tcase(suite, tests);
    return suite;
}
