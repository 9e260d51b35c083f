#include "server/config.h"

#include "server/jobs/jobs.h"

#include <unistd.h>

enum { DEFAULT_MAX_CONNECTIONS = 20000, MOST_CONNECTIONS = 1000000, MOST_DAYS = 36500 };

static const struct flag flags[] = {
    {"--listen", "HOST:PORT", "where to listen (default: " DEFAULT_ADDRESS "); port 0 picks one"},
    {"--db", "PATH",
     "where games are stored (default: $XDG_STATE_HOME/dice/games.db); :memory: stores nothing"},
    {"--keep-days", "N", "forget finished games after N days (default: 0, never)"},
    {"--threads", "N", "threads for simulations (default: one per core)"},
    {"--turn-timeout", "S", "seconds to answer a question (default: 300; 0 for no limit)"},
    {"--reconnect-timeout", "S", "seconds that a seat is held (default: 60; 0 for no limit)"},
    {"--max-connections", "N", "connections at once (default: 20,000, if the system allows)"},
    {"--exit-when-idle", "S", "stop after S seconds without a connection"},
    {"--scripted-dice", "LIST", "roll these faces, round and round, for demos and tests"},
    {"--metrics", "HOST:PORT", "serve Prometheus metrics at /metrics"},
    {0},
};

const struct usage server_usage = {
    .name = "dice-server",
    .summary = "Keep the tables, roll the dice and run the simulations for dice(6).",
    .flags = flags,
    .examples = "  dice-server\n"
                "  dice-server --listen '[::]:7711' --keep-days 90\n"
                "  dice-server --db :memory: --scripted-dice 3,5,6,1\n",
};

static uint64_t usable_cores(void)
{
#if UV_VERSION_HEX >= 0x012C00
    return uv_available_parallelism();
#else
    return (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

bool config_read(const struct arguments *arguments, struct config *config, struct refusal *why)
{
    const char *listen = options_value(arguments, "--listen");
    const char *metrics = options_value(arguments, "--metrics");
    const char *script = options_value(arguments, "--scripted-dice");
    *config = (struct config){.serves_metrics = metrics != NULL,
                              .database = options_value(arguments, "--db"),
                              .threads = usable_cores(),
                              .max_connections = DEFAULT_MAX_CONNECTIONS,
                              .turn_ms = 300000,
                              .reconnect_ms = 60000};
    return address_parse(listen ? listen : DEFAULT_ADDRESS, &config->listen, why) &&
           (!metrics || address_parse(metrics, &config->metrics, why)) &&
           options_count(arguments, "--keep-days", 0, MOST_DAYS, &config->keep_days, why) &&
           options_count(arguments, "--threads", 1, JOBS_MAX_THREADS, &config->threads, why) &&
           options_count(arguments, "--max-connections", 1, MOST_CONNECTIONS,
                         &config->max_connections, why) &&
           options_seconds(arguments, "--turn-timeout", &config->turn_ms, why) &&
           options_seconds(arguments, "--reconnect-timeout", &config->reconnect_ms, why) &&
           options_seconds(arguments, "--exit-when-idle", &config->idle_ms, why) &&
           (!script || dice_list_parse_faces(script, &config->script, why) ||
            REFUSE(why, why->code, "--scripted-dice: %s", why->message));
}
