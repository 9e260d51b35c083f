/* Craps tables under the real core and store, with crashes, power cuts, sleepers, and players who
 * come and go in mid-hand. Each player's witness holds the server to all that it acknowledged. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/disk.h"
#include "tests/simulation/gambler.h"
#include "tests/simulation/require.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <stdio.h>

enum { SEEDS = 12, STEPS = 6000, MOST_GAMBLERS = 10, MOST_GAMES = 200, AWAY_MS = 30 * 60 * 1000 };

static struct host host;
static struct gambler gamblers[MOST_GAMBLERS];
static char games[MOST_GAMES][GAME_KEY_DIGITS + 1];
static int game_count;

static struct {
    int64_t games, matches, rolls, no_rolls, payouts, crashes;
} totals;

static void note_game(const char *game)
{
    for (int i = 0; i < game_count; i++) {
        if (strcmp(games[i], game) == 0) {
            return;
        }
    }
    REQUIRE(game_count < MOST_GAMES, "too many games");
    text_copy(games[game_count++], sizeof *games, game);
}

static void start_host(void)
{
    struct refusal why;
    REQUIRE(host_start(&host, &why), "the server does not start: %s", why.message);
}

static void disconnect_all(void)
{
    for (int i = 0; i < MOST_GAMBLERS; i++) {
        gambler_lose_connection(&gamblers[i]);
    }
}

static void crash_host(void)
{
    disk_fail_after(chance_below(8));
    while (host_is_busy(&host) && host_step(&host)) {
    }
    disk_fail_after(0);
    disconnect_all();
    host_stop(&host);
    disk_repair();
    disk_cut_power();
    start_host();
    totals.crashes++;
}

static void make_trouble(struct gambler *victim)
{
    switch (chance_below(8)) {
    case 0:
        crash_host();
        break;
    case 1:
    case 2:
        gambler_kill(victim);
        break;
    case 3:
    case 4:
        gambler_leave(victim);
        break;
    case 5:
        victim->sleeps_until = host.peers.now() + (uint64_t)chance_below(60000);
        break;
    default:
        gambler_lose_connection(victim);
        break;
    }
}

static void come_to_rest(void)
{
    while (host_is_busy(&host)) {
        REQUIRE(host_step(&host), "a commit failed on a sound disk");
    }
}

static struct {
    struct cable cable;
    struct buffer reply;
} reader;

static void hear_page(struct cable *cable, struct line line)
{
    (void)cable;
    reader.reply.length = 0;
    buffer_append(&reader.reply, line.text, line.length);
}

/* The money in each seat, kept from the events' own figures and not by the rules. */
static void check_books(const struct craps_event *event, int64_t gains[MAX_SEATS],
                        int64_t last_paid[MAX_SEATS])
{
    if (event->type == CRAPS_SEATED) {
        gains[event->seat] = 0;
    } else if (event->type == CRAPS_PAID) {
        REQUIRE(event->roll > last_paid[event->seat], "a seat was paid twice");
        last_paid[event->seat] = event->roll;
        totals.payouts++;
        for (int i = 0; i < event->settlement.count; i++) {
            gains[event->seat] += event->settlement.results[i].gain;
        }
    } else if (event->type == CRAPS_VACATED) {
        REQUIRE(event->gain == gains[event->seat],
                "a player's result is not the sum of their bets'");
    }
}

static void check_record(const char *game)
{
    static struct craps_audit audit;
    int64_t gains[MAX_SEATS] = {0};
    int64_t last_paid[MAX_SEATS] = {0};
    struct craps_event event = {0};
    struct refusal why;
    memset(&audit, 0, sizeof audit);
    for (bool more = true; more;) {
        buffer_printf(
            &reader.cable.unsent,
            "{\"type\":\"history\",\"rules\":[\"craps\"],\"game\":\"%s\",\"after\":%" PRId64 "}\n",
            game, audit.game.state.seq);
        cable_drain(&reader.cable);
        cable_carry(&reader.cable, SIZE_MAX);
        come_to_rest();
        cJSON *page = json_parse(reader.reply.bytes, reader.reply.length, &why);
        REQUIRE(json_field(page, "events"), "no history: %.200s", reader.reply.bytes);
        for (const cJSON *item = json_field(page, "events")->child; item; item = item->next) {
            REQUIRE(craps_audit_event(&audit, item, &event, &why), "%s", why.message);
            check_books(&event, gains, last_paid);
        }
        more = cJSON_IsTrue(json_field(page, "more"));
        cJSON_Delete(page);
    }
    REQUIRE(audit.game.state.phase == CRAPS_OVER, "a game never ended");
    totals.games++;
    totals.matches += event.reason == CRAPS_REASON_FINISHED;
    totals.rolls += audit.rolls_verified;
    totals.no_rolls += audit.no_rolls;
}

/* With everyone gone, every game must end by itself, and its whole record must be on the disk. */
static void wind_up(void)
{
    disconnect_all();
    come_to_rest();
    host_pass_time(&host, AWAY_MS + 1);
    come_to_rest();
    crash_host();
    cable_plug(&reader.cable, &host, hear_page);
    for (int i = 0; i < game_count; i++) {
        check_record(games[i]);
    }
    cable_unplug(&reader.cable);
    buffer_free(&reader.reply);
    host_stop(&host);
}

static void play(uint64_t seed)
{
    static const char *const terms[] = {
        "",
        "\"house\":{\"minimum\":500,\"maximum\":1200,\"chip\":100},",
        "\"house\":{\"crapless\":true,\"commission_on_wins\":true,\"minimum\":0,\"chip\":1},",
        "\"shooters\":2,",
    };
    chance_seed(seed);
    host.path = disk_format();
    memset(gamblers, 0, sizeof gamblers);
    game_count = 0;
    start_host();
    int64_t count = 1 + (int64_t)(seed * 3 % MOST_GAMBLERS);
    int64_t trouble_odds = 40 << chance_below(4);
    for (int step = 0; step < STEPS; step++) {
        struct gambler *gambler = &gamblers[chance_below(count)];
        if (chance_one_in(trouble_odds)) {
            make_trouble(gambler);
        } else if (chance_one_in(25)) {
            host_pass_time(&host, (uint64_t)chance_below(chance_one_in(8) ? 25000 : 1500));
        } else if (chance_one_in(2)) {
            REQUIRE(host_step(&host), "a commit failed on a sound disk");
        } else {
            gambler_step(gambler, &host, terms[seed % COUNT_OF(terms)]);
        }
    }
    wind_up();
}

START_TEST(no_bet_is_lost_or_paid_twice)
{
    gambler_on_joined = note_game;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(seed);
    }
    printf("%" PRId64 " craps games (%" PRId64 " matches played out), %" PRId64
           " seatings, %" PRId64 " bets, %" PRId64 " rolls, %" PRId64 " no rolls, %" PRId64
           " payouts, %" PRId64 " crashes\n",
           totals.games, totals.matches, gambling_totals.seatings,
           gambling_totals.bets_acknowledged, totals.rolls, totals.no_rolls, totals.payouts,
           totals.crashes);
    ck_assert_int_gt(totals.matches, 0);
    ck_assert_int_gt(totals.rolls, 30 * SEEDS);
    ck_assert_int_gt(totals.no_rolls, SEEDS);
    ck_assert_int_gt(totals.crashes, 3 * SEEDS);
    ck_assert_int_gt(gambling_totals.bets_acknowledged, 50 * SEEDS);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("craps tables");
    TCase *tests = tcase_create("craps tables");
    tcase_add_unchecked_fixture(tests, disk_install, disk_uninstall);
    tcase_set_timeout(tests, 300);
    tcase_add_test(tests, no_bet_is_lost_or_paid_twice);
    suite_add_tcase(suite, tests);
    return suite;
}
