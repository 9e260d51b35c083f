#include "server/config.h"

#include "common/craps/log/log.h"
#include "server/jobs/jobs.h"

#include <unistd.h>

enum { DEFAULT_MAX_CONNECTIONS = 20000, MOST_CONNECTIONS = 1000000, MOST_DAYS = 36500 };
#define MOST_BYTES UINT64_C(1000000000000)

static const struct flag flags[] = {
    {"--listen", "HOST:PORT", "where to listen (default: " DEFAULT_ADDRESS "); port 0 picks one"},
    {"--web", "HOST:PORT", "serve the page and its WebSocket there (usual port: 7712)"},
    WEB_FLAGS,
    {"--db", "PATH",
     "where games are stored (default: $XDG_STATE_HOME/dice/games.db); :memory: stores nothing"},
    {"--keep-days", "N", "forget finished games after N days (default: 0, never)"},
    {"--check", NULL, "do not serve: read every stored game, and name those that are damaged"},
    {"--threads", "N", "threads for simulations (default: one per core)"},
    {"--turn-timeout", "S", "seconds to answer a question (default: 300; 0 for no limit)"},
    {"--reconnect-timeout", "S", "seconds that a seat is held (default: 60; 0 for no limit)"},
    {"--max-connections", "N", "connections at once (default: 20,000, if the system allows)"},
    {"--address-connections", "N", "connections from one address (default: 256; 0 for no limit)"},
    {"--address-seats", "N", "seats at tables for one address (default: 256; 0 for no limit)"},
    {"--address-bytes", "N",
     "bytes that one address may store in a day (default: 500,000,000; 0 for no limit)"},
    {"--address-simulations", "N",
     "simulations at once for one address (default: 48; 0 for no limit)"},
    {"--address-cpu", "S",
     "seconds of simulation for one address in an hour (default: 1800; 0 for no limit)"},
    {"--exit-when-idle", "S", "stop after S seconds without a connection"},
    {"--exit-on-eof", NULL, "stop when standard input ends"},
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
                "  dice-server --web '[::]:443' --tls-cert fullchain.pem --tls-key privkey.pem\n"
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

/* The defaults leave room for a classroom of 40 behind one address. */
static bool read_quota_limits(const struct arguments *arguments, struct quota_limits *limits,
                              struct refusal *why)
{
    *limits = (struct quota_limits){
        .held = {[HELD_CONNECTIONS] = 256,
                 [HELD_SEATS] = 256,
                 [HELD_SIMULATIONS] = 48,
                 [HELD_LONG_LINES] = 24},
        .spent = {[SPENT_BYTES_A_DAY] = 500000000, [SPENT_CPU_MS_AN_HOUR] = 1800000}};
    uint64_t *held = limits->held;
    return options_count(arguments, "--address-connections", 0, MOST_CONNECTIONS,
                         &held[HELD_CONNECTIONS], why) &&
           options_count(arguments, "--address-seats", 0, MOST_CONNECTIONS, &held[HELD_SEATS],
                         why) &&
           options_count(arguments, "--address-simulations", 0, JOBS_MAX, &held[HELD_SIMULATIONS],
                         why) &&
           options_count(arguments, "--address-bytes", 0, MOST_BYTES,
                         &limits->spent[SPENT_BYTES_A_DAY], why) &&
           options_seconds(arguments, "--address-cpu", &limits->spent[SPENT_CPU_MS_AN_HOUR], why);
}

bool config_read(const struct arguments *arguments, struct config *config, struct refusal *why)
{
    const char *listen = options_value(arguments, "--listen");
    const char *metrics = options_value(arguments, "--metrics");
    const char *script = options_value(arguments, "--scripted-dice");
    *config = (struct config){.serves_metrics = metrics != NULL,
                              .serves_web = options_value(arguments, "--web") != NULL,
                              .exits_on_eof = options_value(arguments, "--exit-on-eof") != NULL,
                              .database = options_value(arguments, "--db"),
                              .only_checks = options_value(arguments, "--check") != NULL,
                              .threads = usable_cores(),
                              .max_connections = DEFAULT_MAX_CONNECTIONS,
                              .turn_ms = 300000,
                              .reconnect_ms = 60000};
    return address_parse(listen ? listen : DEFAULT_ADDRESS, &config->listen, why) &&
           web_flags_read(arguments, NULL, &config->web, why) &&
           (!metrics || address_parse(metrics, &config->metrics, why)) &&
           options_count(arguments, "--keep-days", 0, MOST_DAYS, &config->keep_days, why) &&
           options_count(arguments, "--threads", 1, JOBS_MAX_THREADS, &config->threads, why) &&
           options_count(arguments, "--max-connections", 1, MOST_CONNECTIONS,
                         &config->max_connections, why) &&
           read_quota_limits(arguments, &config->per_address, why) &&
           options_seconds(arguments, "--turn-timeout", &config->turn_ms, why) &&
           options_seconds(arguments, "--reconnect-timeout", &config->reconnect_ms, why) &&
           options_seconds(arguments, "--exit-when-idle", &config->idle_ms, why) &&
           (!script || log_parse_faces(script, &config->script, why) ||
            REFUSE(why, why->code, "--scripted-dice: %s", why->message));
}
