/* The server's command line. */
#pragma once

#include "common/base/options.h"
#include "common/craps/dice_list.h"
#include "os/address.h"

struct config {
    struct address listen;
    struct address metrics;
    bool serves_metrics;
    const char *database; /* NULL for the default */
    uint64_t keep_days;
    uint64_t threads;
    uint64_t max_connections;
    uint64_t turn_ms;
    uint64_t reconnect_ms;
    uint64_t idle_ms;
    struct dice_list script; /* to be freed */
};

extern const struct usage server_usage;

bool config_read(const struct arguments *arguments, struct config *config, struct refusal *why);
