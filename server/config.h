/* The server's command line. */
#pragma once

#include "common/base/options.h"
#include "common/craps/log/dice_list.h"
#include "os/web_flags.h"
#include "server/peers/quota.h"

struct config {
    struct address listen;
    struct web_config web;
    struct address metrics;
    bool serves_web;
    bool serves_metrics;
    const char *database; /* NULL for the default */
    bool only_checks;
    uint64_t keep_days;
    uint64_t threads;
    uint64_t max_connections;
    struct quota_limits per_address;
    uint64_t turn_ms;
    uint64_t reconnect_ms;
    uint64_t idle_ms;
    bool exits_on_eof;
    struct dice_list script; /* to be freed */
};

extern const struct usage server_usage;

bool config_read(const struct arguments *arguments, struct config *config, struct refusal *why);
