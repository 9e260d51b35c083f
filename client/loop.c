#include "client/loop.h"

#include "common/base/memory.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static struct {
    bool open;
    int stop_signal;
    uv_timer_t timer;
    uv_signal_t signals[COUNT_OF(stop_signals)];
} loop;

static void on_signal(uv_signal_t *handle, int number)
{
    (void)handle;
    loop.stop_signal = number;
}

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

uv_loop_t *loop_get(void)
{
    uv_loop_t *uv = uv_default_loop();
    if (!loop.open) {
        loop.open = true;
        uv_timer_init(uv, &loop.timer);
        for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
            uv_signal_init(uv, &loop.signals[i]);
            if (stop_signals[i] != SIGHUP || !is_ignored(SIGHUP)) { /* as it is under nohup */
                uv_signal_start(&loop.signals[i], on_signal, stop_signals[i]);
            }
        }
    }
    return uv;
}

uint64_t loop_wall_clock(void)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_usec / 1000;
}

uint64_t loop_now(void)
{
    uv_update_time(loop_get());
    return uv_now(loop_get());
}

/* Timers run before the loop blocks, and without this it would block all the same. */
static void on_timer(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void loop_wait(uint64_t deadline)
{
    uint64_t now = loop_now();
    if (deadline != LOOP_FOREVER) {
        uv_timer_start(&loop.timer, on_timer, deadline > now ? deadline - now : 0, 0);
    }
    uv_run(loop_get(), UV_RUN_ONCE);
    uv_timer_stop(&loop.timer);
}

int loop_stop_signal(void)
{
    return loop.stop_signal;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void loop_close(void)
{
    if (loop.open) {
        uv_walk(loop_get(), close_handle, NULL);
        while (uv_run(loop_get(), UV_RUN_DEFAULT) != 0) {
        }
        uv_loop_close(loop_get());
    }
}
