#include "server/core/core.h"

#include "common/base/wire/requests.h"
#include "server/core/recovery.h"

bool core_open(struct core *core, const struct settings *settings, struct store *store,
               struct jobs *jobs, struct refusal *why)
{
    *core = (struct core){.settings = *settings, .jobs = jobs};
    journal_init(&core->journal);
    outboxes_init(&core->outboxes, conversation_on_delivered);
    lobby_init(&core->lobby, &core->settings, &core->journal);
    deadline_queue_init(&core->silences[SILENCE_IDLE], SESSION_IDLE_MS, conversation_on_silence);
    deadline_queue_init(&core->silences[SILENCE_HEARTBEAT], HEARTBEAT_TIMEOUT_MS,
                        conversation_on_silence);
    if (!recovery_run(&core->lobby, store, why)) {
        core_close(core);
        return false;
    }
    return true;
}

void core_close(struct core *core)
{
    lobby_free(&core->lobby);
    journal_free(&core->journal);
}

bool core_has_work(const struct core *core)
{
    return !journal_is_empty(&core->journal) || !outboxes_are_empty(&core->outboxes);
}

struct batch *core_seal(struct core *core)
{
    outboxes_seal(&core->outboxes);
    return journal_seal(&core->journal);
}

void core_committed(struct core *core, struct batch *batch)
{
    const struct lookup *lookup;
    STAILQ_FOREACH (lookup, &batch->lookups, link) {
        if (lookup->owner) {
            lookup->done(lookup->owner, lookup);
        }
    }
    outboxes_deliver(&core->outboxes);
    batch_free(batch);
}

static uint64_t earliest(const struct deadline_queue *queues, int count, uint64_t time)
{
    for (int i = 0; i < count; i++) {
        time = deadline_earlier(time, deadline_queue_next(&queues[i]));
    }
    return time;
}

uint64_t core_next_deadline(const struct core *core)
{
    return earliest(core->lobby.context.clocks, CLOCK_COUNT,
                    earliest(core->silences, SILENCE_COUNT, DEADLINE_NEVER));
}

void core_run_clocks(struct core *core)
{
    /* In the order of time across the queues, since it matters who timed out first. */
    for (uint64_t due; (due = core_next_deadline(core)) <= core->settings.now();) {
        for (int i = 0; i < CLOCK_COUNT; i++) {
            deadline_queue_run(&core->lobby.context.clocks[i], due);
        }
        for (int i = 0; i < SILENCE_COUNT; i++) {
            deadline_queue_run(&core->silences[i], due);
        }
    }
}
