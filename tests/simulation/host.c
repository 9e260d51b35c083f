#include "tests/simulation/host.h"

#include "server/log.h"
#include "tests/simulation/chance.h"

static uint64_t clock_ms;

static uint64_t now(void)
{
    return clock_ms;
}

bool host_start(struct host *host, struct refusal *why)
{
    const struct settings settings = {.turn_ms = HOST_TURN_MS,
                                      .reconnect_ms = HOST_RECONNECT_MS,
                                      .dice.entropy = chance_fill,
                                      .now = now};
    log_silence();
    host->store = store_open(host->path, 0, why);
    if (host->store && !house_open(&host->house, &settings, host->store, NULL, why)) {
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
    house_close(&host->house);
    store_close(host->store);
    *host = (struct host){.path = host->path};
}

bool host_step(struct host *host)
{
    if (!host->batch) {
        host->batch = house_has_work(&host->house) ? house_seal(&host->house) : NULL;
        host->stored = false;
    } else if (!host->stored) {
        return host->stored = store_commit(host->store, host->batch, &(struct refusal){0});
    } else {
        house_committed(&host->house, host->batch);
        host->batch = NULL;
    }
    return true;
}

bool host_is_busy(const struct host *host)
{
    return host->batch || house_has_work(&host->house);
}

void host_pass_time(struct host *host, uint64_t milliseconds)
{
    clock_ms += milliseconds;
    house_run_clocks(&host->house);
}
