/* The craps kernels beside the yardstick, then the whole report through the real programs.
 * Passes take turns and the best of each is kept, so that a busy moment spoils no ratio. */
#include "common/craps/report/engine.h"
#include "common/craps/report/kernel.h"
#include "tests/bench/yardstick.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PASSES = 7,
    MAX_KERNELS = 8,
    YARDSTICK_ROUNDS = 3000000,
    KERNEL_ROUNDS = 96000000,
    CEILING_DRAWS = 5000000,
};

/* A round takes 557/165 rolls, and 108 of a lane's 128 bit patterns are a roll. */
#define ROUNDS_PER_DRAW (CRAPS_LANES * (108.0 / 128) / CRAPS_STEP_DRAWS / (557.0 / 165))

#define SERVED_ROUNDS "2e9"

/* In rounds a second. */
struct speeds {
    double yardstick;
    struct {
        double plain, breakdown, ceiling;
    } kernels[MAX_KERNELS];
    double one_thread, two_threads;
};

static void keep_best(double *best, double speed)
{
    *best = fmax(*best, speed);
}

static double kernel_speed(const struct craps_kernel *kernel, bool breakdown)
{
    double start = yardstick_seconds();
    struct craps_sums sums = kernel->play((struct craps_run){1, 0, KERNEL_ROUNDS, breakdown});
    return (double)sums.rounds / (yardstick_seconds() - start);
}

static double ceiling_speed(const struct craps_kernel *kernel)
{
    double start = yardstick_seconds();
    kernel->draw(1, CEILING_DRAWS);
    return ROUNDS_PER_DRAW * CEILING_DRAWS * CRAPS_KERNEL_CHUNKS / (yardstick_seconds() - start);
}

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "craps benchmark: could not %s\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Starts a program with its standard output on a descriptor, and its standard error discarded. */
static pid_t start_program(const char *const *words, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child = 0;
    require(posix_spawn(&child, words[0], &actions, NULL, (char *const *)words, environ) == 0,
            "start ./dice or ./dice-server: run it in the build tree");
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

static double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* By the wall clock, from starting the client to its exit. */
static double served_speed(const char *threads)
{
    int ends[2];
    require(pipe(ends) == 0, "make a pipe");
    pid_t server = start_program((const char *[]){"./dice-server", "--listen", "127.0.0.1:0",
                                                  "--db", ":memory:", "--threads", threads, NULL},
                                 ends[1]);
    close(ends[1]);
    FILE *greeting = fdopen(ends[0], "r");
    char address[64];
    require(fscanf(greeting, "listening on %63s", address) == 1, "start the server");

    double start = wall_seconds();
    pid_t client = start_program(
        (const char *[]){"./dice", "craps", "--server", address, "--rounds", SERVED_ROUNDS, NULL},
        STDERR_FILENO); /* so discarded too */
    int status = -1;
    waitpid(client, &status, 0);
    double seconds = wall_seconds() - start;

    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    fclose(greeting);
    require(status == 0, "get a report from the server");
    return strtod(SERVED_ROUNDS, NULL) / seconds;
}

static void measure_pass(struct speeds *best)
{
    keep_best(&best->yardstick, yardstick_measure(YARDSTICK_ROUNDS).rounds_per_second);
    for (size_t index = 0; craps_kernel_at(index); index++) {
        const struct craps_kernel *kernel = craps_kernel_at(index);
        keep_best(&best->kernels[index].plain, kernel_speed(kernel, false));
        keep_best(&best->kernels[index].breakdown, kernel_speed(kernel, true));
        keep_best(&best->kernels[index].ceiling, ceiling_speed(kernel));
    }
    keep_best(&best->one_thread, served_speed("1"));
    keep_best(&best->two_threads, served_speed("2"));
}

static void print_row(const char *name, const char *what, double speed, double yardstick)
{
    printf("  %-9s %-28s %9.0f %10.1f\n", name, what, speed / 1e6, speed / yardstick);
}

int main(void)
{
    struct speeds best = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        measure_pass(&best);
    }
    printf("Craps, best of %d passes         million rounds/s  yardsticks\n", PASSES);
    print_row("yardstick", "the plain loop", best.yardstick, best.yardstick);
    for (size_t index = 0; craps_kernel_at(index); index++) {
        print_row(craps_kernel_at(index)->name, "kernel", best.kernels[index].plain,
                  best.yardstick);
        print_row("", "kernel with --stats", best.kernels[index].breakdown, best.yardstick);
        print_row("", "ceiling: its generator alone", best.kernels[index].ceiling, best.yardstick);
    }
    print_row("server", "1 thread, wall clock", best.one_thread, best.yardstick);
    print_row("", "2 threads, wall clock", best.two_threads, best.yardstick);
    printf("  Two threads are %.2f times as fast as one.\n", best.two_threads / best.one_thread);
    return EXIT_SUCCESS;
}
