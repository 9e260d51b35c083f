/* What a move costs the server, beside the least that any libuv server could pay for one.
 * An argument picks one part: throughput, web, seating, scale, crowd, watchers or memory. */
#include "common/base/memory.h"
#include "tests/bench/load/crowd.h"
#include "tests/bench/load/watchers.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    USUAL_TABLES = 200,
    USUAL_ROUNDS = 20,
    USUAL_MOVES = 300000, /* enough for every table to finish a game of ten times the usual */
    MOST_SECONDS = 240,
    CROWD_TABLES = 9000,
    HUMAN_THINK_MS = 3000,
    CROWD_SECONDS = 20,
    IDLE_SECONDS = 3,
    FINISHED_GAMES = 100000,
    WATCHERS = 8000,
    WATCHED_ROUNDS = 200,
};

/* In the build tree, since /tmp may be no disk. */
#define ON_DISK "bench-load.db"
#define IN_MEMORY ":memory:"

static const struct crowd_habits usual = {.tables = USUAL_TABLES, .rounds = USUAL_ROUNDS};
static const struct crowd_goal usual_goal = {.moves = USUAL_MOVES, .seconds = MOST_SECONDS};

static double floor_rate;

static void remove_database(void)
{
    unlink(ON_DISK);
    unlink(ON_DISK "-wal");
    unlink(ON_DISK "-shm");
    unlink(ON_DISK "-lock");
}

static struct subject start(const char *database, enum subject_route route)
{
    remove_database();
    return database ? subject_start_server(database, route) : subject_start_floor();
}

static void stop(struct subject subject)
{
    crowd_disperse();
    subject_stop(subject);
    remove_database();
}

/* `moves_before` are played first and not measured, to fill the database. Returns moves a
 * CPU-second. */
static double measure(const char *name, const char *database, struct crowd_habits habits,
                      struct crowd_goal goal, size_t moves_before)
{
    habits.against_floor = !database;
    struct subject subject = start(database, habits.route);
    double empty_kib = subject_resident_kib(subject);
    crowd_gather(subject, habits);
    double seated_kib = subject_resident_kib(subject);
    if (moves_before &&
        crowd_play((struct crowd_goal){.moves = moves_before, .seconds = MOST_SECONDS}).moves <
            moves_before) {
        bench_fail("the database could not be filled in time");
    }
    struct crowd_result result = crowd_play(goal);
    double rate = (double)result.moves / result.cpu_seconds;
    double tables = (double)habits.tables;
    floor_rate = database ? floor_rate : rate;
    printf("%-34s %11.0f %8.2f %5.2f %6.2f %7.2f %7.2f", name, rate, rate / floor_rate,
           result.reads / (double)result.moves, result.writes / (double)result.moves, result.p50_ms,
           result.p99_ms);
    if (database) {
        printf(" %7.1f %7.1f", (seated_kib - empty_kib) / tables,
               (subject_resident_kib(subject) - empty_kib) / tables);
    }
    putchar('\n');
    stop(subject);
    return rate;
}

static void measure_throughput(void)
{
    struct crowd_habits sharing = usual;
    sharing.shares = true;
    measure("in memory", IN_MEMORY, usual, usual_goal, 0);
    measure("in memory, with shares", IN_MEMORY, sharing, usual_goal, 0);
    measure("on disk", ON_DISK, usual, usual_goal, 0);
    measure("on disk, with shares", ON_DISK, sharing, usual_goal, 0);
}

/* In memory, where the transport is the largest share of a move's cost. */
static void measure_web(void)
{
    struct crowd_habits habits = usual;
    double line = measure("in memory, line port", IN_MEMORY, habits, usual_goal, 0);
    habits.route = ROUTE_WEBSOCKET;
    double plain = measure("in memory, WebSocket", IN_MEMORY, habits, usual_goal, 0);
    habits.route = ROUTE_TLS;
    double encrypted = measure("in memory, WebSocket over TLS", IN_MEMORY, habits, usual_goal, 0);
    printf(
        "  Against the line port a move costs %.2f times (at most 1.5), and with TLS %.2f times.\n",
        line / plain, line / encrypted);
}

static bool has_descriptors_for(const char *part, rlim_t sockets)
{
    struct rlimit limit;
    bool enough = getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur >= sockets + 100;
    if (!enough) {
        printf("%s: not measured, for want of descriptors (ulimit -Hn)\n", part);
    }
    return enough;
}

/* What a table takes when everyone arrives at once, as after a restart. The larger crowd shows it
 * with less of the fixed costs, such as OpenSSL's tables. */
static void measure_seating(void)
{
    static const char *const names[] = {
        [ROUTE_LINE] = "line port", [ROUTE_WEBSOCKET] = "WebSocket", [ROUTE_TLS] = "with TLS"};
    if (!has_descriptors_for("seating", 20 * USUAL_TABLES)) {
        return;
    }
    printf("\n%-34s %11d %11d\n", "KiB a table, by number of tables", USUAL_TABLES,
           10 * USUAL_TABLES);
    for (size_t route = 0; route < COUNT_OF(names); route++) {
        printf("%-34s", names[route]);
        struct crowd_habits habits = usual;
        for (habits.route = (enum subject_route)route; habits.tables <= 10 * USUAL_TABLES;
             habits.tables *= 10) {
            struct subject subject = start(IN_MEMORY, habits.route);
            double empty_kib = subject_resident_kib(subject);
            crowd_gather(subject, habits);
            printf(" %11.1f", (subject_resident_kib(subject) - empty_kib) / (double)habits.tables);
            stop(subject);
        }
        putchar('\n');
    }
}

static void measure_scale(void)
{
    struct crowd_habits many = usual;
    struct crowd_habits lengthy = usual;
    many.tables *= 10;
    lengthy.rounds *= 10;
    measure("on disk, 10 times the rounds", ON_DISK, lengthy, usual_goal, 0);
    measure("on disk, 10 times the database", ON_DISK, usual, usual_goal, 10 * USUAL_MOVES);
    /* More sockets fit the caches less well, whoever serves them, so they get a floor of their own.
     */
    double usual_floor_rate = floor_rate;
    measure("floor, 10 times the tables", NULL, many, usual_goal, 0);
    measure("on disk, 10 times the tables", ON_DISK, many, usual_goal, 0);
    floor_rate = usual_floor_rate;
}

static void measure_crowd(void)
{
    if (!has_descriptors_for("9,000 tables", 2 * CROWD_TABLES)) {
        return;
    }
    const struct crowd_habits people = {
        .tables = CROWD_TABLES, .rounds = USUAL_ROUNDS, .shares = true, .think_ms = HUMAN_THINK_MS};
    measure("on disk, 9,000 tables, human pace", ON_DISK, people,
            (struct crowd_goal){.seconds = CROWD_SECONDS}, 0);
}

static void measure_watchers(void)
{
    if (!has_descriptors_for("8,000 watchers", WATCHERS)) {
        return;
    }
    const struct crowd_goal stretch = {.moves = 100, .seconds = MOST_SECONDS};
    struct subject subject = start(ON_DISK, ROUTE_LINE);
    crowd_gather(subject,
                 (struct crowd_habits){.tables = 10, .rounds = USUAL_ROUNDS, .think_ms = 5});
    double kib_before = subject_resident_kib(subject);
    pid_t watchers = watchers_send(subject, WATCHERS, WATCHED_ROUNDS);
    double worst_ms = 0;
    double cpu_seconds = 0;
    do {
        struct crowd_result result = crowd_play(stretch);
        worst_ms = fmax(worst_ms, result.worst_ms);
        cpu_seconds += result.cpu_seconds;
    } while (!watchers_are_done(watchers));
    printf("\n%d watchers arrive at a game of %d rounds, on disk: %.1f CPU-s, %.0f MiB more at the "
           "peak;\n"
           "  the slowest move at 10 other tables took %.0f ms (under 100)\n",
           WATCHERS, WATCHED_ROUNDS, cpu_seconds, (subject_peak_kib(subject) - kib_before) / 1024,
           worst_ms);
    stop(subject);
}

static void measure_memory_of(const char *name, const char *database)
{
    struct subject subject = start(database, ROUTE_LINE);
    crowd_gather(subject, (struct crowd_habits){.tables = USUAL_TABLES, .rounds = 1});
    double cpu_before = subject_cpu_seconds(subject);
    sleep(IDLE_SECONDS);
    printf("\n%s: %.2f ms of CPU in %d idle seconds; resident KiB after", name,
           (subject_cpu_seconds(subject) - cpu_before) * 1000, IDLE_SECONDS);
    size_t games = 0;
    for (int step = 0; step < 4; step++) {
        games +=
            crowd_play((struct crowd_goal){.games = FINISHED_GAMES / 4, .seconds = MOST_SECONDS})
                .games;
        printf("%s %zu games: %.0f", step ? "," : "\n ", games, subject_resident_kib(subject));
    }
    putchar('\n');
    stop(subject);
}

static void measure_memory(void)
{
    measure_memory_of("In memory", IN_MEMORY);
    measure_memory_of("On disk", ON_DISK);
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"throughput", measure_throughput}, {"web", measure_web},
                 {"seating", measure_seating},       {"scale", measure_scale},
                 {"crowd", measure_crowd},           {"watchers", measure_watchers},
                 {"memory", measure_memory}};
    struct rlimit limit;
    if (sodium_init() < 0 || getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        bench_fail("cannot start");
    }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    printf("The duel: %d tables, games of %d rounds, %d moves a line unless it says otherwise\n"
           "%-34s %11s %8s %12s %7s %7s %15s\n%61s %6s %23s %7s\n",
           USUAL_TABLES, USUAL_ROUNDS, USUAL_MOVES, "", "moves/CPU-s", "of floor", "calls a move",
           "p50 ms", "p99 ms", "KiB a table", "read", "write", "seated", "at end");
    measure("floor: one read, one write", NULL, usual, usual_goal, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (count < 2 || strcmp(words[1], parts[i].name) == 0) {
            parts[i].run();
        }
    }
    return 0;
}
