/* What "dice NAME" runs. */
#pragma once

#include "common/base/options.h"

struct command {
    struct usage usage;
    enum exit_status (*run)(const struct arguments *arguments);
};

/* The row that every command has among its flags. */
#define SERVER_FLAG                                                                                \
    {                                                                                              \
        "--server", "HOST:PORT", "the server to use (default: $DICE_SERVER, else this machine's)"  \
    }
