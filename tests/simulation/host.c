#include "tests/simulation/host.h"

#include "server/server_log.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

static uint64_t clock_ms;

static uint64_t now(void)
{
    return clock_ms;
}

bool host_start(struct host *host, struct refusal *why)
{
    const struct settings settings = {.turn_ms = HOST_TURN_MS,
                                      .reconnect_ms = HOST_RECONNECT_MS,
                                      .chance.entropy = chance_fill,
                                      .now = now};
    server_log_silence();
    registry_init(
        &host->peers,
        (struct registry_limits){.peers = SIZE_MAX, .queued_bytes = HOST_MAX_QUEUED_BYTES}, now);
    host->store = store_open(host->path, 0, why);
    REQUIRE(!host->store || !store_has_lost_moves(host->store, why), "a false alarm: %s",
            why->message);
    if (host->store && !core_open(&host->core, &settings, host->store, NULL, why)) {
        store_close(host->store);
        host->store = NULL;
    }
    return host->store != NULL;
}

void host_stop(struct host *host)
{
    if (host->batch) {
        batch_free(host->batch);
    }
    registry_close(&host->peers);
    core_close(&host->core);
    store_close(host->store);
    *host = (struct host){.path = host->path};
}

bool host_step(struct host *host)
{
    if (!host->batch) {
        if (chance_one_in(50) && !store_expire(host->store, &(struct refusal){0})) {
            return false;
        }
        host->batch = core_has_work(&host->core) ? core_seal(&host->core) : NULL;
        host->stored = false;
    } else if (!host->stored) {
        return host->stored = store_commit(host->store, host->batch, &(struct refusal){0});
    } else {
        core_committed(&host->core, host->batch);
        host->batch = NULL;
    }
    return true;
}

bool host_is_busy(const struct host *host)
{
    return host->batch || core_has_work(&host->core);
}

void host_pass_time(struct host *host, uint64_t milliseconds)
{
    clock_ms += milliseconds;
    core_run_clocks(&host->core);
    registry_run_clocks(&host->peers);
}
