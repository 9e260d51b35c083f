/* The ways into the server: the line port, the web port and the metrics, and who has come in. */
#pragma once

#include "server/config.h"
#include "server/metrics.h"
#include "server/net/listener.h"
#include "server/web/site.h"

/* Starts zeroed. */
struct ports {
    const struct config *config;
    struct registry peers;    /* of the line port and the web port together */
    struct registry scrapers; /* apart, so that a full server can still be watched */
    struct listener line;
    struct listener web;
    struct listener metrics;
    struct site site;
    struct metrics_page metrics_page;
};

/* Prints where it listens, or why it cannot. Call ports_close whatever the result. */
bool ports_open(struct ports *ports, struct config *config, struct core *core,
                const struct committer *committer);

/* The peers are gone once the loop has run. */
void ports_close(struct ports *ports);

/* For connections to come. If the files are bad, it logs why and keeps what it had. */
void ports_reload_certificate(struct ports *ports);

uint64_t ports_next_deadline(const struct ports *ports);
void ports_run_clocks(struct ports *ports);

/* Once in each turn of the loop. */
void ports_run_chores(struct ports *ports);
