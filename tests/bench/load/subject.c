#include "tests/bench/load/subject.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

void bench_fail(const char *what)
{
    fprintf(stderr, "load: %s\n", what);
    exit(EXIT_FAILURE);
}

static void floor_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[16 * 1024];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void floor_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    (void)buffer;
    static char ok[] = "{\"type\":\"ok\"}\n";
    if (length > 0) {
        uv_try_write(stream, &(uv_buf_t){.base = ok, .len = strlen(ok)}, 1);
    } else if (length < 0) {
        uv_read_stop(stream);
    }
}

static void floor_accept(uv_stream_t *listener, int status)
{
    (void)status;
    uv_tcp_t *peer = memory_zeroed(1, sizeof *peer);
    uv_tcp_init(listener->loop, peer);
    uv_accept(listener, (uv_stream_t *)peer);
    uv_tcp_nodelay(peer, 1);
    uv_read_start((uv_stream_t *)peer, floor_allocate, floor_read);
}

static void run_floor(void)
{
    uv_loop_t loop;
    uv_tcp_t listener;
    struct sockaddr_in address;
    uv_loop_init(&loop);
    uv_tcp_init(&loop, &listener);
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_bind(&listener, (struct sockaddr *)&address, 0);
    uv_listen((uv_stream_t *)&listener, SOMAXCONN, floor_accept);
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address});
    dprintf(STDOUT_FILENO, "listening on 127.0.0.1:%u\n", ntohs(address.sin_port));
    uv_run(&loop, UV_RUN_DEFAULT);
}

/* With no database, the floor. */
static struct subject start(const char *database)
{
    int output[2];
    fflush(stdout);
    struct subject subject = {.pid = pipe(output) == 0 ? fork() : -1};
    if (subject.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output[1], STDOUT_FILENO);
        if (!database) {
            run_floor();
        } else if (freopen("/dev/null", "w", stderr)) {
            execl("./dice-server", "dice-server", "--listen=127.0.0.1:0", "--db", database, NULL);
        }
        _exit(EXIT_FAILURE);
    }
    char line[64] = "";
    if (subject.pid < 0 || close(output[1]) != 0 || read(output[0], line, sizeof line - 1) <= 0) {
        bench_fail("./dice-server did not start: run this from the build tree");
    }
    close(output[0]);
    subject.port = (uint16_t)strtoul(line + strcspn(line, ":") + 1, NULL, 10);
    return subject;
}

struct subject subject_start_server(const char *database)
{
    return start(database);
}

struct subject subject_start_floor(void)
{
    return start(NULL);
}

double subject_cpu_seconds(struct subject subject)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(subject.pid, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        bench_fail("cannot read the server's CPU time");
    }
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double subject_resident_kib(struct subject subject)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%ld/statm", (long)subject.pid);
    FILE *file = fopen(text, "r");
    if (!file || !fgets(text, sizeof text, file)) {
        bench_fail("cannot read the server's memory use");
    }
    fclose(file);
    return strtod(text + strcspn(text, " "), NULL) * (double)sysconf(_SC_PAGESIZE) / 1024;
}

void subject_stop(struct subject subject)
{
    kill(subject.pid, SIGTERM);
    waitpid(subject.pid, NULL, 0);
}
