/* What a roll costs the server at full craps tables, beside the least that any libuv server could
 * pay for as many requests; and what a table's age, and the costliest rivals, add. An argument
 * picks one part: load, age or rivals. */
#include "common/base/fair.h"
#include "common/base/memory.h"
#include "common/base/wire/lines.h"
#include "common/craps/game/event.h"
#include "tests/bench/load/subject.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum {
    TABLES = 200,
    PLAYERS = TABLES * MAX_SEATS,
    ROLLS = 10000, /* at all tables together */
    PACED_ROLLS = 2000,
    THINK_MS = 1000, /* the mean pause before a bet, when the tables are paced */
    OLD_ROLLS = 10000,
    REQUESTS_A_ROLL = 4 * MAX_SEATS, /* bet, ready, commit and reveal */
    MOST_SECONDS = 240,
};

/* In the build tree, since /tmp may be no disk. */
#define DATABASE "bench-craps.db"

struct bench_player {
    uv_tcp_t tcp;
    uv_timer_t thought;
    struct lines lines;
    long roll; /* that bets are open for */
    bool has_point;
};

static struct bench_room {
    uv_loop_t loop;
    uv_timer_t time_limit;
    struct subject subject;
    bool against_floor;
    bool is_playing;
    unsigned think_ms;
    size_t waiting; /* for play to start */
    size_t rolls;
    size_t goal;
    size_t replies;
    struct fair_value share; /* one for all: the server's work is the same */
    struct fair_value commit;
    struct bench_player players[PLAYERS];
    uint64_t last_ready[TABLES];
    struct buffer waits; /* of uint64_t nanoseconds, from the last `ready` to `rolled` */
} room;

static size_t table_of(const struct bench_player *player)
{
    return (size_t)(player - room.players) / MAX_SEATS;
}

__attribute__((format(printf, 2, 3))) static void say(struct bench_player *player,
                                                      const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const uv_buf_t all = {.base = line.bytes, .len = line.length};
    if (uv_try_write((uv_stream_t *)&player->tcp, &all, 1) != (int)all.len) {
        bench_fail("a request could not be sent");
    }
    buffer_free(&line);
}

/* A line bet, the 6 and 8, and the field, so that each roll pays every seat. */
static void bet(struct bench_player *player)
{
    say(player,
        "{\"type\":\"bet\",\"id\":1,\"roll\":%ld,\"bets\":[{\"bet\":\"%s\",\"cents\":%d},"
        "{\"bet\":\"place 6\",\"cents\":1200},{\"bet\":\"place 8\",\"cents\":1200},"
        "{\"bet\":\"field\",\"cents\":500}]}\n",
        player->roll, player->has_point ? "hard 8" : "pass", player->has_point ? 100 : 1000);
}

static void on_thought(uv_timer_t *timer)
{
    bet(CONTAINER_OF(timer, struct bench_player, thought));
}

static void think(struct bench_player *player)
{
    if (room.think_ms > 0) {
        uv_timer_start(&player->thought, on_thought, randombytes_uniform(2 * room.think_ms), 0);
    } else {
        bet(player);
    }
}

static bool is_type(const char *line, const char *quoted_type)
{
    return strncmp(line + strlen("{\"type\":"), quoted_type, strlen(quoted_type)) == 0;
}

static void on_prompt(struct bench_player *player, const char *line)
{
    bool is_first = player->roll == 0;
    player->roll = strtol(strstr(line, "\"roll\":") + strlen("\"roll\":"), NULL, 10);
    if (!room.is_playing) {
        room.waiting += is_first;
    } else if (strstr(line, "\"ask\":\"bet\"")) {
        think(player);
    } else if (strstr(line, "\"ask\":\"commit\"")) {
        say(player, "{\"type\":\"commit\",\"roll\":%ld,\"commit\":\"%s\"}\n", player->roll,
            room.commit.hex);
    } else {
        say(player, "{\"type\":\"reveal\",\"roll\":%ld,\"share\":\"%s\"}\n", player->roll,
            room.share.hex);
    }
}

/* Lines are searched rather than parsed, so that the players are not what limits the pace. */
static void on_line(struct bench_player *player, const char *line)
{
    if (room.against_floor) {
        room.rolls = ++room.replies / REQUESTS_A_ROLL;
        bet(player);
    } else if (is_type(line, "\"ok\",\"id\"")) {
        room.last_ready[table_of(player)] = uv_hrtime();
        say(player, "{\"type\":\"ready\",\"roll\":%ld}\n", player->roll);
    } else if (is_type(line, "\"prompt\"")) {
        on_prompt(player, line);
    } else if (is_type(line, "\"rolled\"")) {
        player->has_point = !strstr(line, "\"point\":null");
        if ((player - room.players) % MAX_SEATS == 0) {
            uint64_t wait = uv_hrtime() - room.last_ready[table_of(player)];
            buffer_append(&room.waits, &wait, sizeof wait);
            room.rolls++;
        }
    } else if (is_type(line, "\"welcome\"")) {
        say(player,
            "{\"type\":\"join\",\"table\":\"t%zu\",\"rules\":[\"craps\"],\"shares\":true}\n"
            "{\"type\":\"bring\",\"cents\":100000000}\n",
            table_of(player));
    } else if (is_type(line, "\"error\"") || is_type(line, "\"no_roll\"")) {
        bench_fail(line);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[64 * 1024];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct bench_player *player = CONTAINER_OF(stream, struct bench_player, tcp);
    if (length < 0) {
        bench_fail("the server closed a connection");
    }
    lines_feed(&player->lines, buffer->base, (size_t)length);
    for (struct line line; lines_take(&player->lines, &line);) {
        on_line(player, line.text);
    }
    if (room.is_playing ? room.rolls >= room.goal : room.waiting == PLAYERS) {
        uv_stop(&room.loop);
    }
}

static void on_time_limit(uv_timer_t *timer)
{
    (void)timer;
    bench_fail("the tables did not get there in time");
}

static void remove_database(void)
{
    unlink(DATABASE);
    unlink(DATABASE "-wal");
    unlink(DATABASE "-shm");
    unlink(DATABASE "-lock");
}

/* With no database, against the floor. */
static void gather(const char *database, unsigned think_ms)
{
    remove_database();
    memset(&room, 0, sizeof room);
    room.subject = database ? subject_start_server(database, ROUTE_LINE) : subject_start_floor();
    room.against_floor = !database;
    room.think_ms = think_ms;
    room.share = fair_draw(randombytes_buf);
    room.commit = fair_hash(room.share.hex);
    uv_loop_init(&room.loop);
    uv_timer_init(&room.loop, &room.time_limit);
    uv_timer_start(&room.time_limit, on_time_limit, MOST_SECONDS * UINT64_C(1000), 0);
    for (struct bench_player *player = room.players; player < room.players + PLAYERS; player++) {
        uv_tcp_init(&room.loop, &player->tcp);
        uv_timer_init(&room.loop, &player->thought);
        uv_tcp_open(&player->tcp, subject_connect(room.subject.port));
        uv_tcp_nodelay(&player->tcp, 1);
        uv_read_start((uv_stream_t *)&player->tcp, on_allocate, on_read);
    }
    if (database) {
        uv_run(&room.loop, UV_RUN_DEFAULT);
    }
}

static void play_until(size_t rolls)
{
    room.goal = rolls;
    uv_update_time(&room.loop);
    for (size_t i = 0; !room.is_playing && i < PLAYERS; i++) {
        think(&room.players[i]);
    }
    room.is_playing = true;
    uv_run(&room.loop, UV_RUN_DEFAULT);
}

/* Returns the size of the database, if there is one. */
static double disperse(void)
{
    subject_stop(room.subject);
    uv_close((uv_handle_t *)&room.time_limit, NULL);
    for (struct bench_player *player = room.players; player < room.players + PLAYERS; player++) {
        uv_close((uv_handle_t *)&player->tcp, NULL);
        uv_close((uv_handle_t *)&player->thought, NULL);
        lines_free(&player->lines);
    }
    uv_run(&room.loop, UV_RUN_DEFAULT);
    uv_loop_close(&room.loop);
    buffer_free(&room.waits);
    struct stat file;
    double bytes = stat(DATABASE, &file) == 0 ? (double)file.st_size : 0;
    remove_database();
    return bytes;
}

static int compare_waits(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void measure(const char *name, const char *database, unsigned think_ms)
{
    static double floor_rate;
    gather(database, think_ms);
    double cpu_before = subject_cpu_seconds(room.subject);
    play_until(think_ms > 0 ? PACED_ROLLS : ROLLS);
    double rolls = (double)room.rolls;
    double rate = rolls / (subject_cpu_seconds(room.subject) - cpu_before);
    floor_rate = database ? floor_rate : rate;
    printf("%-34s %11.0f %8.2f", name, rate, rate / floor_rate);
    if (database) {
        uint64_t *waits = (void *)room.waits.bytes;
        qsort(waits, room.rolls, sizeof *waits, compare_waits);
        uint64_t median = waits[room.rolls / 2];
        uint64_t p99 = waits[room.rolls * 99 / 100];
        printf(" %7.1f %7.1f", (double)median / 1e6, (double)p99 / 1e6);
    }
    double bytes = disperse();
    if (bytes > 0) {
        printf(" %12.0f", bytes / rolls);
    }
    putchar('\n');
}

static void measure_load(void)
{
    printf("Craps: %d tables of %d, with shares. A wait is from the last ready to rolled.\n"
           "%-34s %11s %8s %7s %7s %12s\n",
           TABLES, MAX_SEATS, "", "rolls/CPU-s", "of floor", "p50 ms", "p99 ms", "bytes a roll");
    measure("floor: 32 reads and writes a roll", NULL, 0);
    measure("in memory, flat out", ":memory:", 0);
    measure("on disk, flat out", DATABASE, 0);
    measure("on disk, a roll every 2 s a table", DATABASE, THINK_MS);
}

static const char join_request[] = "{\"type\":\"join\",\"table\":\"old\",\"rules\":[\"craps\"],"
                                   "\"bankroll\":100000000}\n{\"type\":\"bring\",\"cents\":100}\n";

static FILE *connect_and_send(struct subject subject, const char *requests)
{
    FILE *stream = fdopen(subject_connect(subject.port), "r");
    if (!stream || dprintf(fileno(stream), "%s", requests) < 0) {
        bench_fail("cannot reach the table");
    }
    return stream;
}

static void read_to_prompt(FILE *stream, int roll)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, "\"ask\":\"bet\",\"roll\":%d,", roll);
    for (char line[4096] = ""; !strstr(line, wanted);) {
        if (!fgets(line, sizeof line, stream) || is_type(line, "\"error\"")) {
            bench_fail(feof(stream) ? "the server closed a connection" : line);
        }
    }
}

/* One player among rivals can ask for many rolls at once, which ages a table quickly. */
static void measure_age(void)
{
    enum { AT_ONCE = 50 };
    printf("\nOne table with six rivals, on disk\n%10s %12s %13s\n", "rolls", "joining ms",
           "resident KiB");
    remove_database();
    struct subject subject = subject_start_server(DATABASE, ROUTE_LINE);
    FILE *player = connect_and_send(subject, join_request);
    for (int i = 2; i < MAX_SEATS; i++) {
        dprintf(
            fileno(player),
            "{\"type\":\"rival\",\"name\":\"%d\",\"text\":\"pass 10; place inside 44; field 5\"}\n",
            i);
    }
    for (int roll = 1; roll <= OLD_ROLLS; roll++) {
        dprintf(fileno(player), "{\"type\":\"ready\",\"roll\":%d}\n", roll);
        if (roll % AT_ONCE == 0) {
            read_to_prompt(player, roll + 1);
        }
        if (roll % (OLD_ROLLS / 4) == 0) {
            uint64_t start = uv_hrtime();
            FILE *newcomer = connect_and_send(subject, join_request);
            read_to_prompt(newcomer, roll + 1);
            printf("%10d %12.1f %13.0f\n", roll, (double)(uv_hrtime() - start) / 1e6,
                   subject_resident_kib(subject));
            dprintf(fileno(newcomer), "{\"type\":\"leave\"}\n");
            for (char line[4096] = "";
                 !is_type(line, "\"vacated\"") && fgets(line, sizeof line, player);) {
            }
            fclose(newcomer);
        }
    }
    fclose(player);
    subject_stop(subject);
    remove_database();
}

/* As much of one line as a rival may have, after a start that keeps bets up and money moving. */
static void measure_rivals_of(const char *name, const char *line)
{
    enum { RIVAL_ROLLS = 200, MOST_LINES = 400 };
    struct buffer text = {0};
    buffer_append_string(&text,
                         "n starts at 0\\nadd 1 to n\\nplace across 64\\nbuy 4 20\\nhard 8 1\\n");
    for (int i = 0; i < MOST_LINES && text.length + strlen(line) < CRAPS_MAX_SYSTEM_BYTES; i++) {
        buffer_printf(&text, "%s\\n", line);
    }
    struct subject subject = subject_start_server(":memory:", ROUTE_LINE);
    FILE *player = connect_and_send(subject, join_request);
    double cpu[3] = {subject_cpu_seconds(subject)};
    for (int i = 1; i < MAX_SEATS; i++) {
        dprintf(fileno(player), "{\"type\":\"rival\",\"name\":\"%d\",\"text\":\"%s\"}\n", i,
                text.bytes);
    }
    for (int roll = 1; roll <= RIVAL_ROLLS + 1; roll++) {
        dprintf(fileno(player), "{\"type\":\"ready\",\"roll\":%d}\n", roll);
        read_to_prompt(player, roll + 1);
        cpu[1 + (roll > 1)] = subject_cpu_seconds(subject);
    }
    printf("%-34s %12.2f %12.2f\n", name, (cpu[1] - cpu[0]) * 1000 / (MAX_SEATS - 1),
           (cpu[2] - cpu[1]) * 1000 / RIVAL_ROLLS);
    fclose(player);
    subject_stop(subject);
    buffer_free(&text);
}

static void measure_rivals(void)
{
    printf("\n%-34s %12s %12s\n", "Seven rivals of 4 KiB, CPU ms", "to seat one", "a roll");
    measure_rivals_of("comments", "# nothing");
    measure_rivals_of("changes to every bet", "change everything to 30");
    measure_rivals_of("sums of the felt", "set n to wealth/wealth+profit/wealth+wealth/profit");
    measure_rivals_of("bets far off", "pass 9000000 after 600 rolls");
}

int main(int count, char **words)
{
    struct rlimit limit;
    if (sodium_init() < 0 || getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        bench_fail("cannot start");
    }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    if (count < 2 || strcmp(words[1], "load") == 0) {
        measure_load();
    }
    if (count < 2 || strcmp(words[1], "age") == 0) {
        measure_age();
    }
    if (count < 2 || strcmp(words[1], "rivals") == 0) {
        measure_rivals();
    }
    return 0;
}
