#include "client/net/launcher.h"

#include "client/loop.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "os/state_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Longer than a seat is held, so that an abandoned game gets its ending first. */
#define IDLE_SECONDS "90"

enum {
    START_TIMEOUT_MS = 20000,
    LOG_MAX_BYTES = 1024 * 1024,
    HANDOVER_MS = 5000,
    HANDOVER_RETRY_MS = 100,
};

struct launch {
    const char *first_flag;
    const struct buffer *flags; /* or NULL */
    int input;                  /* for the server to read, or -1 */
    int output;                 /* the end of its standard output that we read, or -1 */
    struct address listening;
};

/* Our ends of its pipes. */
static struct {
    int input;
    int output;
} companion;

/* The one beside this program is of the same version; failing that, the one on PATH. */
static void find_server(struct buffer *path)
{
    char self[PATH_MAX];
    size_t size = sizeof self;
    if (uv_exepath(self, &size) == 0 && strrchr(self, '/')) {
        buffer_printf(path, "%.*s/dice-server", (int)(strrchr(self, '/') - self), self);
    }
    if (access(buffer_string(path), X_OK) != 0) {
        buffer_free(path);
        buffer_append_string(path, "dice-server");
    }
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

/* The server outlives us, and must not hold our caller's pipes and locks open. */
static void keep_descriptors_from_children(void)
{
    uv_disable_stdio_inheritance(); /* which stops at the first gap above 15 */
    DIR *open_ones = opendir("/dev/fd");
    if (open_ones) {
        for (const struct dirent *entry; (entry = readdir(open_ones));) {
            fcntl((int)strtol(entry->d_name, NULL, 10), F_SETFD, FD_CLOEXEC);
        }
        closedir(open_ones);
    }
}

static int spawn(const struct launch *launch, int output, int log)
{
    struct buffer path = {0};
    find_server(&path);
    size_t length = launch->flags ? launch->flags->length : 0;
    char **words = memory_zeroed(length + 3, sizeof *words);
    words[0] = path.bytes;
    words[1] = (char *)launch->first_flag;
    for (size_t at = 0, count = 2; at < length; at += strlen(words[count++]) + 1) {
        words[count] = launch->flags->bytes + at;
    }
    uv_stdio_container_t streams[] = {
        {.flags = launch->input < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = launch->input},
        {.flags = UV_INHERIT_FD, .data.fd = output},
        {.flags = UV_INHERIT_FD, .data.fd = log}};
    const uv_process_options_t options = {.file = path.bytes,
                                          .args = words,
                                          .cwd = *buffer_string(&path) == '/' ? "/" : NULL,
                                          .flags = UV_PROCESS_DETACHED,
                                          .stdio = streams,
                                          .stdio_count = 3};
    keep_descriptors_from_children();
    uv_process_t *process = memory_zeroed(1, sizeof *process);
    int error = uv_spawn(loop_get(), process, &options);
    uv_close((uv_handle_t *)process, free_handle);
    buffer_free(&path);
    free(words);
    return error;
}

/* As read does, but not for ever. */
static ssize_t await_output(int output, char *bytes, size_t room)
{
    struct pollfd readable = {.fd = output, .events = POLLIN};
    return poll(&readable, 1, START_TIMEOUT_MS) == 1 ? read(output, bytes, room) : -1;
}

static bool await_first_line(struct launch *launch)
{
    static const char opening[] = "listening on ";
    char lines[512] = "";
    ssize_t length = await_output(launch->output, lines, sizeof lines - 1);
    lines[strcspn(lines, "\n")] = '\0';
    return length > (ssize_t)strlen(opening) &&
           address_parse(lines + strlen(opening), &launch->listening, &(struct refusal){0});
}

static bool start_logging_to(struct launch *launch, int log, struct refusal *why)
{
    if (lseek(log, 0, SEEK_END) > LOG_MAX_BYTES && ftruncate(log, 0) != 0) {
        return REFUSE(why, REFUSAL_BUSY, "its log: %s", strerror(errno));
    }
    off_t log_start = lseek(log, 0, SEEK_END);
    uv_file output[2];
    int error = uv_pipe(output, 0, 0);
    if (error < 0) {
        return REFUSE(why, REFUSAL_BUSY, "%s", uv_strerror(error));
    }
    error = spawn(launch, output[1], log);
    close(output[1]);
    launch->output = output[0];
    bool listening = error == 0 && await_first_line(launch);
    char said[sizeof why->message] = "";
    return listening ||
           REFUSE(why, REFUSAL_BUSY, "%s",
                  error < 0                                          ? uv_strerror(error)
                  : pread(log, said, sizeof said - 1, log_start) > 0 ? text_trim(said)
                                                                     : "it said nothing");
}

static bool start(struct launch *launch, struct refusal *why)
{
    char *path = state_folder_path("server.log", why);
    if (!path) {
        return false;
    }
    int log = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool started = log >= 0 ? start_logging_to(launch, log, why)
                            : REFUSE(why, REFUSAL_BUSY, "%s: %s", path, strerror(errno));
    if (log >= 0) {
        close(log);
    }
    free(path);
    return started;
}

bool launcher_start_server(struct refusal *why)
{
    struct launch launch = {
        .first_flag = "--exit-when-idle=" IDLE_SECONDS, .input = -1, .output = -1};
    bool started = start(&launch, why);
    close(launch.output);
    return started;
}

/* Waits, so that its port and database are free for whatever the user runs next. */
static void stop_companion(void)
{
    char ignored[256];
    close(companion.input);
    while (await_output(companion.output, ignored, sizeof ignored) > 0) {
    }
}

bool launcher_start_companion(const struct buffer *flags, struct address *listening,
                              struct refusal *why)
{
    uv_file input[2];
    int error = uv_pipe(input, 0, 0);
    if (error < 0) {
        return REFUSE(why, REFUSAL_BUSY, "%s", uv_strerror(error));
    }
    struct launch launch = {
        .first_flag = "--exit-on-eof", .flags = flags, .input = input[0], .output = -1};
    bool started = start(&launch, why);
    /* The companion of a client that was just killed may still be closing the database. */
    for (uint64_t deadline = loop_now() + HANDOVER_MS;
         !started && strstr(why->message, "another dice-server") && loop_now() < deadline;) {
        close(launch.output);
        launch.output = -1;
        uv_sleep(HANDOVER_RETRY_MS);
        started = start(&launch, why);
    }
    close(input[0]);
    if (!started) {
        close(input[1]);
        close(launch.output);
        return false;
    }
    companion.input = input[1];
    companion.output = launch.output;
    atexit(stop_companion);
    *listening = launch.listening;
    return true;
}
