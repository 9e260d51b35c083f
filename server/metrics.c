#include "server/metrics.h"

#include "common/base/memory.h"
#include "server/jobs/jobs.h"

#include <inttypes.h>

static void describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP dice_%s %s\n# TYPE dice_%s %s\n", name, help, name, type);
}

static void write_value(struct buffer *out, const char *name, const char *type, uint64_t value,
                        const char *help)
{
    describe(out, name, type, help);
    buffer_printf(out, "dice_%s %" PRIu64 "\n", name, value);
}

static void write_commits(const struct committer *committer, struct buffer *out)
{
    describe(out, "commit_seconds", "histogram", "Time taken to store and sync a batch of moves.");
    for (int i = 0; i < COMMIT_BUCKETS; i++) {
        buffer_printf(out, "dice_commit_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                      commit_bucket_bounds[i], committer->commits_within[i]);
    }
    buffer_printf(out,
                  "dice_commit_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
                  "dice_commit_seconds_sum %.6f\ndice_commit_seconds_count %" PRIu64 "\n",
                  committer->commits, committer->commit_seconds, committer->commits);
}

static void write_metrics(const struct metrics_page *page, struct buffer *out)
{
    const struct core *core = page->core;
    write_value(out, "connections", "gauge", page->peers->count, "Open connections.");
    write_value(out, "connections_refused_total", "counter", page->peers->turned_away,
                "Connections turned away at a limit.");
    write_value(out, "tables", "gauge", core->lobby.context.games.live_games, "Live tables.");
    write_value(out, "moves_total", "counter", core->counters.moves,
                "Accepted requests to bring, wager, reveal or vote.");
    write_value(out, "jobs", "gauge", (uint64_t)jobs_count(core->jobs), "Running simulations.");
    describe(out, "refusals_total", "counter", "Refused requests, by error code.");
    for (enum refusal_code code = 0; code < REFUSAL_CODE_COUNT; code++) {
        buffer_printf(out, "dice_refusals_total{code=\"%s\"} %" PRIu64 "\n",
                      refusal_code_name(code), core->counters.refusals[code]);
    }
    write_commits(page->committer, out);
}

void metrics_answer(struct http_handler *handler, const struct http_head *request, const char *path,
                    struct http_response *response)
{
    (void)request;
    if (strcmp(path, "/metrics") == 0) {
        response->type = "text/plain; version=0.0.4; charset=utf-8";
        write_metrics(CONTAINER_OF(handler, struct metrics_page, handler), &response->body);
    } else {
        http_say(response, 404, "Only /metrics is served here");
    }
}
