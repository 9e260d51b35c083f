/* What "dice NAME" runs. */
#pragma once

#include "common/base/parameters.h"

struct command {
    struct usage usage;
    enum exit_status (*run)(const struct arguments *arguments);
    const struct parameter *parameters; /* of its request, whose flags it takes too; or NULL */
};

/* clang-format off */
#define CA_FLAG \
    {"--ca", "FILE", "the authority of an https:// server's certificate (default: the system's)"}

/* The rows of every command that uses a server. */
#define SERVER_FLAG \
    {"--server", "ADDRESS", "HOST:PORT or a URL (default: $DICE_SERVER, else this machine's server)"}, \
    CA_FLAG
/* The same, for a command that fetches a game by its id. */
#define STORED_GAME_FLAGS \
    {"--server", "ADDRESS", "where GAME is stored (default: where you played it, else $DICE_SERVER)"}, \
    CA_FLAG
/* clang-format on */
