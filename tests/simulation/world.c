#include "tests/simulation/world.h"

#include "tests/simulation/chance.h"
#include "tests/simulation/disk.h"
#include "tests/simulation/habits.h"
#include "tests/simulation/host.h"
#include "tests/simulation/require.h"

enum { MOST_ACTORS = 24, GAMES = 50, MOST_STEPS = 30000 };

/* The smallest crowds play long games, whose records run to several pages. */
enum { CALM_BELOW_ACTORS = 5 };

struct world {
    struct host host;
    struct ledger ledger;
    struct actor actors[MOST_ACTORS];
    int64_t actor_count;
    struct world_totals *totals;
};

static void unplug_all(struct world *world)
{
    for (int i = 0; i < world->actor_count; i++) {
        cable_unplug(&world->actors[i].cable);
    }
}

static void after_death(struct world *world)
{
    disk_repair();
    world->totals->restarts++;
    if (chance_one_in(2)) {
        world->totals->power_cuts++;
        world->totals->lost_sectors += disk_cut_power();
    }
}

static void start(struct world *world)
{
    struct refusal why;
    while (chance_one_in(4)) { /* it may die while starting, too */
        disk_fail_after(chance_below(20));
        if (host_start(&world->host, &why)) {
            host_stop(&world->host);
        }
        after_death(world);
    }
    REQUIRE(host_start(&world->host, &why), "the server does not start: %s", why.message);
    struct told_game *game;
    LIST_FOREACH (game, &world->ledger.games, link) {
        if (!game->closed) {
            ledger_check_store(game, world->host.store);
        }
    }
}

/* Dies between two steps of a batch, or inside a commit, or inside or after a clean stop. */
static void restart(struct world *world)
{
    if (chance_one_in(2)) {
        chance_one_in(3) ? disk_fail_at_sync() : disk_fail_after(chance_below(16));
        while (host_is_busy(&world->host) && host_step(&world->host)) {
        }
    } else {
        disk_fail_after(chance_one_in(4) ? chance_below(60) : 0);
    }
    unplug_all(world);
    host_stop(&world->host);
    after_death(world);
    start(world);
}

static void step_host(struct world *world)
{
    REQUIRE(host_step(&world->host), "a commit failed on a sound disk");
}

static bool is_open(const struct actor *actor)
{
    return actor->cable.plugged && !actor->cable.closed_by_server;
}

static void check_seat_is_not_shared(const struct world *world, const struct actor *actor)
{
    for (const struct actor *other = world->actors; other < actor; other++) {
        REQUIRE(!is_open(other) || !actor_is_seated(other) || !actor_is_seated(actor) ||
                    other->game != actor->game || other->seat != actor->seat,
                "two connections hold one seat");
    }
}

/* Lets everything arrive. Whatever is then still owed would have been waited for for ever. */
static void come_to_rest(struct world *world)
{
    for (bool moved = true; moved;) {
        moved = host_is_busy(&world->host);
        while (host_is_busy(&world->host)) {
            step_host(world);
        }
        for (int i = 0; i < world->actor_count; i++) {
            moved |= cable_drain(&world->actors[i].cable);
            moved |= cable_carry(&world->actors[i].cable, SIZE_MAX);
        }
    }
    for (const struct actor *actor = world->actors; actor < world->actors + world->actor_count;
         actor++) {
        if (is_open(actor)) {
            check_seat_is_not_shared(world, actor);
            actor_check_served(actor, &world->host.core);
        }
    }
}

static void play(struct world *world)
{
    bool is_calm = world->actor_count < CALM_BELOW_ACTORS;
    const struct habits habits = habits_draw(is_calm);
    int64_t host_odds = 2 + chance_below(world->actor_count);
    int64_t restart_odds = 200 << chance_below(7);
    int64_t wait_odds = is_calm ? 0 : 400 << chance_below(7);
    for (int step = 0; step < MOST_STEPS && world->ledger.full_games < GAMES; step++) {
        if (chance_one_in(restart_odds)) {
            do {
                restart(world);
            } while (chance_one_in(3)); /* troubles come together */
        } else if (chance_one_in(wait_odds)) {
            host_pass_time(&world->host, (uint64_t)chance_below(HOST_TURN_MS * 3 / 2));
        } else if (chance_one_in(500)) {
            come_to_rest(world);
        } else if (chance_one_in(host_odds)) {
            step_host(world);
        } else {
            habits_act(&habits, &world->actors[chance_below(world->actor_count)], &world->host,
                       &world->ledger);
        }
    }
}

static void count_game(const struct told_game *game, struct world_totals *totals)
{
    const struct duel_game *state = &game->audit.game;
    totals->games++;
    totals->events += state->seq;
    totals->rolls += game->audit.rolls_verified;
    totals->timeouts += state->seats[state->first_gone].why_gone == REASON_TIMEOUT;
    totals->folds += game->had_fold;
    totals->bluff_games += state->rules == RULES_BLUFF;
    totals->longest_game = state->seq > totals->longest_game ? state->seq : totals->longest_game;
}

/* With everyone gone, every game must end by itself, and its whole record must be on the disk. */
static void wind_up(struct world *world)
{
    come_to_rest(world);
    unplug_all(world);
    host_pass_time(&world->host, HOST_RECONNECT_MS);
    come_to_rest(world);
    restart(world);
    REQUIRE(world->host.core.lobby.table_count == 0, "a table outlived its players");
    struct told_game *game;
    LIST_FOREACH (game, &world->ledger.games, link) {
        if (ledger_check_store(game, world->host.store)) {
            REQUIRE(game->closed, "a game never ended");
            count_game(game, world->totals);
        }
    }
}

void world_run(uint64_t seed, struct world_totals *totals)
{
    static struct world world;
    chance_seed(seed);
    const char *path = disk_format();
    world = (struct world){
        .host.path = path, .actor_count = 3 + chance_below(MOST_ACTORS - 2), .totals = totals};
    start(&world);
    play(&world);
    wind_up(&world);
    host_stop(&world.host);
    ledger_free(&world.ledger);
}
