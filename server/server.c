#include "server/server.h"

#include "common/base/memory.h"
#include "server/jobs/bulk_parser.h"
#include "server/jobs/jobs.h"
#include "server/ports.h"
#include "server/server_log.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <unistd.h>

struct server {
    struct config *config;
    struct core core;
    struct committer committer;
    struct bulk_parser bulk_parser;
    struct ports ports;
    uv_prepare_t before_waiting;
    uv_timer_t alarm;
    uint64_t alarm_at;
    uv_signal_t signals[3];
    uv_poll_t input; /* for --exit-on-eof */
    bool stopping;
};

/* The server's one clock counts only the time for which the server ran, so that a slow start, a
 * SIGSTOP or a suspended machine costs nobody their turn or their seat. The system does not tell of
 * a pause, but it shows as a step that is longer than the loop meant to sleep. */
enum {
    LONGEST_SLEEP_MS = 100, /* while anyone is on the clock */
    PAUSE_MS = 150          /* of lateness, past which a step is not counted at all */
};

static struct {
    uint64_t paused; /* in all */
    uint64_t read_at;
    uint64_t sleep; /* the most that may come before the next reading */
} running;

static uint64_t running_time(void)
{
    uint64_t step = uv_now(uv_default_loop()) - running.read_at;
    if (running.read_at > 0 && step > PAUSE_MS && step - PAUSE_MS > running.sleep) {
        running.paused += step;
    }
    running.read_at += step;
    running.sleep = 0;
    return running.read_at - running.paused;
}

static uint64_t idle_deadline(const struct server *server)
{
    return server->config->idle_ms > 0 && TAILQ_EMPTY(&server->ports.peers.all)
               ? server->ports.peers.idle_since + server->config->idle_ms
               : DEADLINE_NEVER;
}

/* Players find their seats held at the next start. The batch on its way is finished; whatever came
 * after it was never acknowledged. */
static void stop(struct server *server)
{
    if (server->stopping) {
        return;
    }
    server->stopping = true;
    ports_close(&server->ports);
    if (server->input.loop) {
        uv_close((uv_handle_t *)&server->input, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
    uv_close((uv_handle_t *)&server->before_waiting, NULL);
    uv_close((uv_handle_t *)&server->alarm, NULL);
    uv_stop(uv_default_loop());
}

static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->data;
    if (number == SIGHUP) {
        ports_reload_certificate(&server->ports);
    } else {
        server_log("stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
        stop(server);
    }
}

static void on_input(uv_poll_t *input, int status, int events)
{
    (void)events;
    char ignored[256];
    ssize_t length = status < 0 ? 0 : read(STDIN_FILENO, ignored, sizeof ignored);
    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR)) {
        server_log("stopping, since standard input has ended");
        stop(CONTAINER_OF(input, struct server, input));
    }
}

static bool watch_input(struct server *server)
{
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    if (uv_poll_init(uv_default_loop(), &server->input, STDIN_FILENO) < 0) {
        server_log_fatal("--exit-on-eof needs a pipe or a terminal for standard input");
        return false;
    }
    fcntl(STDIN_FILENO, F_SETFL,
          flags); /* libuv made it non-blocking, for a shell that shares it too */
    return uv_poll_start(&server->input, UV_READABLE, on_input) == 0;
}

static void on_alarm(uv_timer_t *alarm)
{
    struct server *server = CONTAINER_OF(alarm, struct server, alarm);
    server->alarm_at = DEADLINE_NEVER;
    core_run_clocks(&server->core);
    ports_run_clocks(&server->ports);
    if (idle_deadline(server) <= running_time()) {
        server_log("stopping, since nobody is connected");
        stop(server);
    }
}

/* Once per turn of the loop, so that all that arrived in the turn shares a commit. */
static void before_waiting(uv_prepare_t *prepare)
{
    struct server *server = CONTAINER_OF(prepare, struct server, before_waiting);
    ports_run_chores(&server->ports);
    committer_run(&server->committer);
    if (server->committer.failed_batch) {
        stop(server);
        return;
    }
    uint64_t now = running_time();
    uint64_t next =
        deadline_earlier(core_next_deadline(&server->core), ports_next_deadline(&server->ports));
    running.sleep = next == DEADLINE_NEVER ? UINT64_MAX : LONGEST_SLEEP_MS;
    if (next != DEADLINE_NEVER) {
        next = deadline_earlier(next, now + LONGEST_SLEEP_MS);
    }
    next = deadline_earlier(next, committer_next_deadline(&server->committer, now));
    next = deadline_earlier(next, idle_deadline(server));
    /* An alarm that is too early does no harm, and most deadlines are put off long before it. */
    if (next < server->alarm_at) {
        server->alarm_at = next;
        uv_timer_start(&server->alarm, on_alarm, next > now ? next - now : 0, 0);
    }
}

static bool start_listening(struct server *server)
{
    struct config *config = server->config;
    if ((config->exits_on_eof && !watch_input(server)) ||
        !ports_open(&server->ports, config, &server->core, &server->committer)) {
        return false;
    }
    server_log("started with %zu live game(s) from %s, for up to %zu connections%s",
               server->core.lobby.table_count, config->database, server->ports.peers.limits.peers,
               config->script.count ? ", with SCRIPTED dice" : "");
    return true;
}

static bool serve(struct server *server)
{
    static const int numbers[COUNT_OF(server->signals)] = {SIGINT, SIGTERM, SIGHUP};
    uv_loop_t *loop = uv_default_loop();
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_signal_init(loop, &server->signals[i]);
        server->signals[i].data = server;
        if (numbers[i] != SIGHUP || server->config->web.certificate) {
            uv_signal_start(&server->signals[i], on_signal, numbers[i]);
        }
    }
    uv_timer_init(loop, &server->alarm);
    uv_prepare_init(loop, &server->before_waiting);
    uv_prepare_start(&server->before_waiting, before_waiting);
    bool started = start_listening(server);
    if (started) {
        uv_run(loop, UV_RUN_DEFAULT);
    }
    stop(server);
    while (server->committer.busy || !TAILQ_EMPTY(&server->ports.peers.all)) {
        uv_run(loop, UV_RUN_ONCE);
    }
    if (server->committer.failed_batch) {
        server_log_fatal("cannot write to %s: %s; stopping, with nothing unsaved acknowledged",
                         server->config->database, server->committer.fault.message);
        batch_free(server->committer.failed_batch);
        return false;
    }
    return started;
}

static bool open_and_serve(struct config *config, struct jobs *jobs)
{
    static struct server server; /* its handles outlive this call, until the loop has closed them */
    const struct settings settings = {
        .turn_ms = config->turn_ms,
        .reconnect_ms = config->reconnect_ms,
        .on_demand = config->idle_ms > 0,
        .chance = {randombytes_buf, config->script.faces, config->script.count},
        .now = running_time,
        .bulk_parser = &server.bulk_parser,
    };
    server = (struct server){.config = config, .alarm_at = DEADLINE_NEVER};
    TAILQ_INIT(&server.bulk_parser.waiting);
    struct refusal why;
    struct store *store = store_open(config->database, config->keep_days, &why);
    bool served = store && core_open(&server.core, &settings, store, jobs, &why);
    if (served) {
        server.committer =
            (struct committer){.loop = uv_default_loop(), .core = &server.core, .store = store};
        served = serve(&server);
        core_close(&server.core);
    } else {
        server_log_fatal("cannot use %s: %s", config->database, why.message);
    }
    if (store) {
        store_close(store);
    }
    return served;
}

enum exit_status server_run(struct config *config)
{
    uv_loop_t *loop = uv_default_loop();
    struct jobs *jobs = loop ? jobs_open(loop, (int)config->threads) : NULL;
    if (!jobs) {
        server_log_fatal("cannot start %" PRIu64 " thread(s)", config->threads);
        return STATUS_FAILED;
    }
    bool served = open_and_serve(config, jobs);
    jobs_close(jobs);
    while (uv_run(loop, UV_RUN_DEFAULT) != 0) {
    }
    return uv_loop_close(loop) == 0 && served ? STATUS_DONE : STATUS_FAILED;
}
