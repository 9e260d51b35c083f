#include "server/house/house.h"

#include "common/wire/requests.h"
#include "server/house/recovery.h"
#include "server/house/session.h"

bool house_open(struct house *house, const struct settings *settings, struct store *store,
                struct jobs *jobs, struct refusal *why)
{
    *house = (struct house){.settings = *settings, .journal.open = batch_new(), .jobs = jobs};
    post_init(&house->post, session_on_delivered);
    lobby_init(&house->lobby, &house->settings, &house->journal);
    deadline_queue_init(&house->silences[SILENCE_IDLE], SESSION_IDLE_MS, session_on_silence);
    deadline_queue_init(&house->silences[SILENCE_HEARTBEAT], HEARTBEAT_TIMEOUT_MS,
                        session_on_silence);
    if (!recovery_run(&house->lobby, store, why)) {
        house_close(house);
        return false;
    }
    return true;
}

void house_close(struct house *house)
{
    lobby_free(&house->lobby);
    batch_free(house->journal.open);
}

bool house_has_work(const struct house *house)
{
    return !batch_is_empty(house->journal.open) || !TAILQ_EMPTY(&house->post.holding);
}

struct batch *house_seal(struct house *house)
{
    post_seal(&house->post);
    return journal_seal(&house->journal);
}

void house_committed(struct house *house, struct batch *batch)
{
    const struct lookup *lookup;
    STAILQ_FOREACH (lookup, &batch->lookups, link) {
        if (lookup->owner) {
            lookup->done(lookup->owner, lookup);
        }
    }
    post_deliver(&house->post);
    batch_free(batch);
}

static uint64_t earliest(const struct deadline_queue *queues, int count, uint64_t time)
{
    for (int i = 0; i < count; i++) {
        time = deadline_earlier(time, deadline_queue_next(&queues[i]));
    }
    return time;
}

uint64_t house_next_deadline(const struct house *house)
{
    return earliest(house->lobby.room.clocks, CLOCK_COUNT,
                    earliest(house->silences, SILENCE_COUNT, DEADLINE_NEVER));
}

void house_run_clocks(struct house *house)
{
    /* In the order of time across the queues, since it matters who timed out first. */
    for (uint64_t due; (due = house_next_deadline(house)) <= house->settings.now();) {
        for (int i = 0; i < CLOCK_COUNT; i++) {
            deadline_queue_run(&house->lobby.room.clocks[i], due);
        }
        for (int i = 0; i < SILENCE_COUNT; i++) {
            deadline_queue_run(&house->silences[i], due);
        }
    }
}
