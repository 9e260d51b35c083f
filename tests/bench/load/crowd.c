#include "tests/bench/load/crowd.h"

#include "client/net/web_stream.h"
#include "common/base/fair.h"
#include "common/base/memory.h"
#include "common/base/wire/lines.h"
#include "common/base/wire/requests.h"
#include "common/duel/wire/events.h"

#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { GATHER_SECONDS = 60, BANKROLL = 100000000, WAGER = 500 };

struct load_client {
    uv_tcp_t tcp;
    uv_timer_t thought;
    struct web_stream *web; /* or NULL */
    struct lines lines;
    struct duel_event next;
    uint64_t sent_at;
};

static struct {
    struct subject subject;
    struct crowd_habits habits;
    struct tls_context *tls;
    uv_loop_t loop;
    uv_timer_t time_limit;
    struct load_client *players;
    size_t ready;
    bool playing;
    struct fair_value share; /* one for all: the server's work is the same */
    struct fair_value commit;
    struct crowd_goal goal;
    size_t endings;
    struct buffer latencies; /* of uint64_t nanoseconds, one per move */
} crowd;

static void send_and_free(struct load_client *player, struct buffer *bytes)
{
    const uv_buf_t all = {.base = bytes->bytes, .len = bytes->length};
    if (all.len > 0 && uv_try_write((uv_stream_t *)&player->tcp, &all, 1) != (int)all.len) {
        bench_fail("a request could not be sent");
    }
    buffer_free(bytes);
}

static void send_line(struct load_client *player, struct buffer line)
{
    struct buffer frame = {0};
    if (player->web) {
        web_stream_write(player->web, line.bytes, line.length, &frame);
        buffer_free(&line);
    }
    player->sent_at = uv_hrtime();
    send_and_free(player, player->web ? &frame : &line);
}

static void send_move(struct load_client *player, const struct duel_event *move)
{
    struct buffer line = {0};
    move_write(move, (struct request_id){0}, NULL, &line);
    send_line(player, line);
}

static void join(struct load_client *player)
{
    char table[32];
    snprintf(table, sizeof table, "t%td", (player - crowd.players) / 2);
    struct buffer line = {0};
    request_write(&(struct request){.type = REQUEST_JOIN, .table = table}, &line);
    send_line(player, line);
}

static void on_thought(uv_timer_t *timer)
{
    struct load_client *player = CONTAINER_OF(timer, struct load_client, thought);
    send_move(player, &player->next);
}

static void answer(struct load_client *player)
{
    unsigned mean = player->next.type == EVENT_SHARE_SENT ? 0 : crowd.habits.think_ms;
    if (mean > 0) {
        uv_timer_start(&player->thought, on_thought, randombytes_uniform(2 * mean), 0);
    } else {
        send_move(player, &player->next);
    }
}

static long number_after(const char *line, const char *key)
{
    const char *at = strstr(line, key);
    return at ? strtol(at + strlen(key), NULL, 10) : 0;
}

/* Lines are searched rather than parsed, so that the crowd is not what limits the pace. */
static void on_prompt(struct load_client *player, const char *line)
{
    long round = number_after(line, "\"round\":");
    bool first_seat = (player - crowd.players) % 2 == 0;
    player->next = (struct duel_event){
        .type = strstr(line, "\"wager\"")  ? EVENT_WAGERED
                : strstr(line, "\"vote\"") ? EVENT_VOTED
                                           : EVENT_SHARE_SENT,
        .round = round,
        .roll = number_after(line, "\"roll\":"),
        .cents = WAGER,
        .commit = crowd.commit,
        .secret = crowd.share,
        .go_on = round < crowd.habits.rounds,
    };
    if (!crowd.playing) {
        crowd.ready++;
    } else if (player->next.type != EVENT_VOTED || player->next.go_on || first_seat) {
        answer(player); /* only one votes no, since a second vote would come too late */
    }
}

static size_t moves_made(void)
{
    return crowd.latencies.length / sizeof(uint64_t);
}

static bool is_type(const char *line, const char *quoted_type)
{
    return strncmp(line + strlen("{\"type\":"), quoted_type, strlen(quoted_type)) == 0;
}

static void on_line(struct load_client *player, const char *line)
{
    if (is_type(line, "\"ok\"")) {
        uint64_t latency = uv_hrtime() - player->sent_at;
        buffer_append(&crowd.latencies, &latency, sizeof latency);
        if (crowd.habits.against_floor) {
            answer(player);
        }
    } else if (is_type(line, "\"prompt\"")) {
        on_prompt(player, line);
    } else if (is_type(line, "\"welcome\"")) {
        join(player);
    } else if (is_type(line, "\"joined\"")) {
        send_move(player, &(struct duel_event){.type = EVENT_BROUGHT, .cents = BANKROLL});
    } else if (is_type(line, "\"game_over\"")) {
        crowd.endings++;
        join(player);
    } else if (is_type(line, "\"error\"")) {
        bench_fail(line);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[16 * 1024];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void read_web(struct load_client *player, const char *bytes, size_t length)
{
    struct buffer lines = {0};
    struct buffer out = {0};
    struct refusal why;
    if (!web_stream_read(player->web, bytes, length, &lines, &out, &why)) {
        bench_fail(why.message);
    }
    send_and_free(player, &out);
    lines_feed(&player->lines, buffer_string(&lines), lines.length);
    buffer_free(&lines);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct load_client *player = CONTAINER_OF(stream, struct load_client, tcp);
    if (length < 0) {
        bench_fail("the server closed a connection");
    }
    if (player->web) {
        read_web(player, buffer->base, (size_t)length);
    } else {
        lines_feed(&player->lines, buffer->base, (size_t)length);
    }
    for (struct line line; lines_take(&player->lines, &line);) {
        on_line(player, line.text);
    }
    if (crowd.playing ? (crowd.goal.moves && moves_made() >= crowd.goal.moves) ||
                            (crowd.goal.games && crowd.endings / 2 >= crowd.goal.games)
                      : crowd.ready == 2 * crowd.habits.tables) {
        uv_stop(&crowd.loop);
    }
}

static void on_time_limit(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

static void run_for(unsigned seconds)
{
    uv_update_time(&crowd.loop);
    uv_timer_start(&crowd.time_limit, on_time_limit, seconds * UINT64_C(1000), 0);
    uv_run(&crowd.loop, UV_RUN_DEFAULT);
}

static void connect_player(struct load_client *player)
{
    uv_tcp_init(&crowd.loop, &player->tcp);
    uv_timer_init(&crowd.loop, &player->thought);
    uv_tcp_open(&player->tcp, subject_connect(crowd.subject.port));
    uv_tcp_nodelay(&player->tcp, 1);
    uv_read_start((uv_stream_t *)&player->tcp, on_allocate, on_read);
    if (crowd.habits.against_floor) {
        on_prompt(player, "\"wager\",\"round\":1,\"roll\":1");
    } else if (crowd.subject.route != ROUTE_LINE) {
        const struct url url = {crowd.tls != NULL, {"127.0.0.1", crowd.subject.port}, ""};
        struct buffer out = {0};
        player->web = web_stream_open(&url, "", crowd.tls, &out);
        send_and_free(player, &out);
    }
}

void crowd_gather(struct subject subject, struct crowd_habits habits)
{
    memset(&crowd, 0, sizeof crowd);
    crowd.subject = subject;
    crowd.habits = habits;
    if (habits.shares) {
        crowd.share = fair_draw(randombytes_buf);
        crowd.commit = fair_hash(crowd.share.hex);
    }
    struct refusal why;
    if (subject.route == ROUTE_TLS &&
        !(crowd.tls = tls_context_for_client(SUBJECT_CERTIFICATE, &why))) {
        bench_fail(why.message);
    }
    uv_loop_init(&crowd.loop);
    uv_timer_init(&crowd.loop, &crowd.time_limit);
    crowd.players = memory_zeroed(2 * habits.tables, sizeof *crowd.players);
    for (size_t i = 0; i < 2 * habits.tables; i++) {
        connect_player(&crowd.players[i]);
    }
    if (!habits.against_floor) {
        run_for(GATHER_SECONDS);
    }
    if (crowd.ready != 2 * habits.tables) {
        bench_fail("not every player got a seat");
    }
}

static int compare_latencies(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

struct crowd_result crowd_play(struct crowd_goal goal)
{
    buffer_free(&crowd.latencies);
    crowd.goal = goal;
    crowd.endings = 0;
    double cpu_before = subject_cpu_seconds(crowd.subject);
    double reads_before = subject_reads(crowd.subject);
    double writes_before = subject_writes(crowd.subject);
    uv_update_time(&crowd.loop);
    for (size_t i = 0; !crowd.playing && i < 2 * crowd.habits.tables; i++) {
        answer(&crowd.players[i]);
    }
    crowd.playing = true;
    run_for(goal.seconds);
    struct crowd_result result = {.moves = moves_made(),
                                  .games = crowd.endings / 2,
                                  .cpu_seconds = subject_cpu_seconds(crowd.subject) - cpu_before,
                                  .reads = subject_reads(crowd.subject) - reads_before,
                                  .writes = subject_writes(crowd.subject) - writes_before};
    if (result.moves == 0) {
        bench_fail("no move was answered");
    }
    uint64_t *latencies = (void *)crowd.latencies.bytes;
    qsort(latencies, result.moves, sizeof *latencies, compare_latencies);
    uint64_t median = latencies[result.moves / 2];
    uint64_t p99 = latencies[result.moves * 99 / 100];
    result.p50_ms = (double)median / 1e6;
    result.p99_ms = (double)p99 / 1e6;
    result.worst_ms = (double)latencies[result.moves - 1] / 1e6;
    return result;
}

void crowd_disperse(void)
{
    uv_close((uv_handle_t *)&crowd.time_limit, NULL);
    for (size_t i = 0; i < 2 * crowd.habits.tables; i++) {
        uv_close((uv_handle_t *)&crowd.players[i].tcp, NULL);
        uv_close((uv_handle_t *)&crowd.players[i].thought, NULL);
        lines_free(&crowd.players[i].lines);
        web_stream_free(crowd.players[i].web);
    }
    uv_run(&crowd.loop, UV_RUN_DEFAULT);
    uv_loop_close(&crowd.loop);
    tls_context_free(crowd.tls);
    free(crowd.players);
    buffer_free(&crowd.latencies);
}
