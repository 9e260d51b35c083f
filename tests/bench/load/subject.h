/* The process being measured: a dice-server, or the floor that it is measured against. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

struct subject {
    pid_t pid;
    uint16_t port; /* on loopback */
};

struct subject subject_start_server(const char *database);

/* A libuv loop that does one read and one write for each move, and nothing else. */
struct subject subject_start_floor(void);

/* User and system time, of all its threads. */
double subject_cpu_seconds(struct subject subject);

double subject_resident_kib(struct subject subject);

void subject_stop(struct subject subject);

/* Ends the benchmark: its figures would mean nothing. */
_Noreturn void bench_fail(const char *what);
