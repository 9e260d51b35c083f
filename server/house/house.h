/* The whole server less its sockets, clock and disk. Its driver feeds it through session_service
 * and the clock calls below, and takes one batch at a time to the store:
 *
 *     house_seal -> store_commit -> house_committed -> house_seal ...
 */
#pragma once

#include "server/house/lobby.h"
#include "server/store/store.h"

enum silence { SILENCE_IDLE, SILENCE_HEARTBEAT, SILENCE_COUNT };

struct house_counters {
    uint64_t moves;
    uint64_t refusals[REFUSAL_CODE_COUNT];
};

struct house {
    struct settings settings;
    struct journal journal;
    struct post post;
    struct lobby lobby;
    struct jobs *jobs;
    struct deadline_queue silences[SILENCE_COUNT];
    int long_lines; /* sessions in the middle of one */
    struct house_counters counters;
};

/* Brings back the store's live games. On failure there is nothing to close. */
bool house_open(struct house *house, const struct settings *settings, struct store *store,
                struct jobs *jobs, struct refusal *why);

/* Once every session has closed. What was not sealed is lost, as in a crash. */
void house_close(struct house *house);

/* Whether there is anything to store or send. */
bool house_has_work(const struct house *house);

/* The batch may be empty, and still has to come back. */
struct batch *house_seal(struct house *house);

/* Takes back a batch that is on disk: sends what waited for it, and frees it. */
void house_committed(struct house *house, struct batch *batch);

uint64_t house_next_deadline(const struct house *house);
void house_run_clocks(struct house *house);
