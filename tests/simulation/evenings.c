/* Friends at one lasting table, through lost replies, absences, crashes and power cuts. The score
 * must always be what the stored games add up to, and nobody may ever be locked out.
 * DICE_EVENINGS=N plays N evenings. */
#include "common/base/memory.h"
#include "common/duel/wire/events.h"
#include "server/store/rebuild.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/disk.h"
#include "tests/simulation/regular.h"
#include "tests/simulation/require.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_EVENINGS = 20, MOST_GUESTS = 6, WILD_STEPS = 12000, MOST_CALM_STEPS = 100000 };

static struct host host;
static struct regular regulars[MOST_GUESTS + 1];
static int guest_count; /* one more regular is no guest */
static uint64_t seed;
static struct {
    int64_t games;
    int64_t bluff_games;
    int64_t crashes;
    int64_t checks;
} totals;

#define HOLDS(condition, what) REQUIRE(condition, "evening %" PRIu64 ": %s", seed, what)

static void start_host(void)
{
    struct refusal why;
    HOLDS(host_start(&host, &why), why.message);
}

static void hang_up_all(void)
{
    for (int i = 0; i <= guest_count; i++) {
        regular_hang_up(&regulars[i]);
    }
}

static void crash_host(void)
{
    disk_fail_after(chance_below(12));
    while (host_is_busy(&host) && host_step(&host)) {
    }
    disk_fail_after(0);
    for (int i = 0; i <= guest_count; i++) {
        regulars[i].cable.paused = true; /* it hears what was sent, and is heard no more */
        regulars[i].cable.unread = 0;
        regular_flush(&regulars[i]);
    }
    hang_up_all();
    host_stop(&host);
    disk_repair();
    disk_cut_power();
    start_host();
    totals.crashes++;
}

/* What the stored games add up to, worked out from their events alone. */
struct reckoning {
    int64_t wins[MOST_GUESTS];
    int64_t cents[MOST_GUESTS];
    int64_t games;
    int64_t bluff_games;
    char last_game[GAME_KEY_DIGITS + 1];
};

/* Leaves the last page in `page`. */
static void read_gains(int64_t number, struct lookup *page, int64_t gains[SEATS])
{
    for (int64_t seq = 0; seq == 0 || page->more; seq = page->last_seq) {
        *page = (struct lookup){.record.number = number, .after = seq};
        store_look_up(host.store, page);
        HOLDS(page->outcome != LOOKUP_FAILED, page->fault.message);
        struct lines lines = {.bytes = page->events};
        for (struct line line; lines_take(&lines, &line);) {
            struct duel_event event;
            if (strstr(line.text, "\"settled\"")) {
                cJSON *message = json_parse(line.text, line.length, &page->fault);
                HOLDS(duel_event_read(message, &event, &page->fault), "a stored event is damaged");
                cJSON_Delete(message);
                if (event.winner != NOBODY) {
                    gains[event.winner] += event.cents;
                    gains[other_seat(event.winner)] -= event.cents;
                }
            }
        }
        lines_free(&lines);
        if (page->outcome != LOOKUP_FOUND) {
            return;
        }
    }
}

static struct reckoning reckon(void)
{
    struct reckoning sums = {0};
    for (int64_t number = 1; number <= host.core.journal.last_game; number++) {
        struct lookup page;
        int64_t gains[SEATS] = {0};
        read_gains(number, &page, gains);
        if (page.outcome != LOOKUP_FOUND || !page.ended) {
            continue;
        }
        sums.games++;
        sums.bluff_games += page.record.rules == RULES_BLUFF;
        memcpy(sums.last_game, page.record.key, sizeof sums.last_game);
        for (int i = 0; i < guest_count; i++) {
            for (int seat = 0; seat < SEATS; seat++) {
                if (fair_opens(&regulars[i].guest, &page.record.seats[seat].guest_hash)) {
                    sums.wins[i] += gains[seat] > 0;
                    sums.cents[i] += gains[seat];
                }
            }
        }
    }
    return sums;
}

static void check_score(const cJSON *table, const struct reckoning *sums)
{
    for (int i = 0; i < guest_count; i++) {
        const cJSON *found = NULL;
        const cJSON *person;
        cJSON_ArrayForEach (person, json_field(table, "people")) {
            found = json_field_is(person, "name", regulars[i].name) ? person : found;
        }
        HOLDS(number_in(found, "wins") == sums->wins[i] &&
                  number_in(found, "cents") == sums->cents[i],
              "the score is not that of the stored games");
    }
    const cJSON *games = json_field(table, "games");
    int count = cJSON_GetArraySize(games);
    HOLDS(count == (sums->games < TABLE_GAMES_KEPT ? sums->games : TABLE_GAMES_KEPT) &&
              (count == 0 ||
               strcmp(cJSON_GetArrayItem(games, count - 1)->valuestring, sums->last_game) == 0),
          "the list of games is not the store's");
}

static void check_seat(const struct regular *regular)
{
    if (!json_field(regular->table, "game")) {
        return;
    }
    struct lookup game = {.after = INT64_MAX};
    memcpy(game.record.key, regular->game, sizeof regular->game);
    store_look_up(host.store, &game);
    HOLDS(game.outcome == LOOKUP_FOUND && game.game_last_seq == regular->audit.game.seq,
          "events never came");
    int seat = (int)number_in(regular_self(regular), "seat") - 1;
    HOLDS(game.ended || seat == NOBODY ||
              (seat == regular->seat &&
               fair_opens(&regular->token, &game.record.seats[seat].token_hash)),
          "a player has no token that works");
}

/* Lets everything arrive, and then holds each guest's screen to the store. */
static struct reckoning come_to_rest(void)
{
    for (bool moved = true; moved;) {
        moved = host_is_busy(&host);
        while (host_is_busy(&host)) {
            HOLDS(host_step(&host), "a commit failed on a sound disk");
        }
        for (int i = 0; i <= guest_count; i++) {
            moved |= regular_flush(&regulars[i]);
        }
    }
    const struct reckoning sums = reckon();
    for (const struct regular *regular = regulars; regular < regulars + guest_count; regular++) {
        if (regular->has_arrived && !regular->cable.closed_by_server) {
            HOLDS(regular->table && regular->unanswered == 0, "a guest was left waiting");
            check_score(regular->table, &sums);
            check_seat(regular);
            totals.checks++;
        }
    }
    return sums;
}

static void step(int regular_count, bool is_calm)
{
    if (chance_one_in(3)) {
        HOLDS(host_step(&host), "a commit failed on a sound disk");
    } else {
        regular_step(&regulars[chance_below(regular_count)], &host, is_calm);
    }
}

static void play_wildly(void)
{
    int regular_count = guest_count + (int)chance_below(2);
    int64_t odds = 300 << chance_below(4);
    for (int steps = 0; steps < WILD_STEPS; steps++) {
        if (chance_one_in(odds)) {
            crash_host();
        } else if (chance_one_in(odds)) {
            host_pass_time(&host, (uint64_t)chance_below(chance_one_in(3) ? 2 * KEPT_MS
                                                                          : 2 * KEPT_IF_WANTED_MS));
        } else if (chance_one_in(4 * odds)) {
            hang_up_all();
        } else if (chance_one_in(500)) {
            come_to_rest();
        } else {
            step(regular_count, false);
        }
    }
}

/* Whatever has gone before, each of them soon gets a game again. */
static void play_until_all_have_played(void)
{
    regular_hang_up(&regulars[guest_count]);
    host_pass_time(&host, HOST_RECONNECT_MS);
    for (int i = 0; i < guest_count; i++) {
        regulars[i].games_played = 0;
    }
    for (int i = 0, steps = 0; i < guest_count; i += regulars[i].games_played >= 2) {
        HOLDS(steps++ < MOST_CALM_STEPS, "a guest never gets a game");
        step(guest_count, true);
    }
}

static void spend_evening(void)
{
    chance_seed(seed);
    host.path = disk_format();
    start_host();
    guest_count = 2 + (int)chance_below(MOST_GUESTS - 1);
    for (int i = 0; i <= guest_count; i++) {
        regulars[i] = (struct regular){.name = {(char)('A' + i)}, .seat = NOBODY};
        regulars[i].guest = i < guest_count ? fair_draw(chance_fill) : (struct fair_value){0};
    }
    while (!regulars[0].game[0]) { /* so that it is a guest who opens the table */
        step(1, true);
    }
    play_wildly();
    play_until_all_have_played();
    const struct reckoning sums = come_to_rest();
    totals.games += sums.games;
    totals.bluff_games += sums.bluff_games;

    hang_up_all();
    for (int i = 0; i < 3; i++) {
        host_pass_time(&host, LOBBY_CHAT_KEPT_MS);
        come_to_rest();
    }
    HOLDS(host.core.lobby.table_count == 0 && host.core.lobby.context.games.running_games == 0,
          "an idle table stays in memory");
    host_stop(&host);
}

START_TEST(the_score_is_that_of_the_stored_games_and_nobody_is_locked_out)
{
    const char *setting = getenv("DICE_EVENINGS");
    uint64_t evenings = setting ? strtoull(setting, NULL, 10) : DEFAULT_EVENINGS;
    for (seed = 1; seed <= evenings; seed++) {
        spend_evening();
    }
    printf("%" PRIu64 " evenings: %" PRId64 " games (%" PRId64 " of bluff), %" PRId64
           " crashes, %" PRId64 " screens checked\n",
           evenings, totals.games, totals.bluff_games, totals.crashes, totals.checks);
    /* A simulation that has gone tame proves nothing. */
    ck_assert(totals.games > 10 * (int64_t)evenings && totals.bluff_games > 0 &&
              totals.crashes > (int64_t)evenings && totals.checks > totals.crashes);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("evenings");
    TCase *tests = tcase_create("evenings");
    tcase_add_unchecked_fixture(tests, disk_install, disk_uninstall);
    tcase_set_timeout(tests, 600);
    tcase_add_test(tests, the_score_is_that_of_the_stored_games_and_nobody_is_locked_out);
    suite_add_tcase(suite, tests);
    return suite;
}
