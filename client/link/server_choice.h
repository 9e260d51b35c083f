/* Which server a command uses, and its first link to it. These say why if they fail. */
#pragma once

#include "client/link/link.h"

struct server_choice {
    struct address address;
    bool named; /* by the user, and so never started */
};

/* From --server, else DICE_SERVER, else the default. */
enum exit_status server_choose(const struct arguments *arguments, struct server_choice *server);

/* Waits for the greeting. If nothing listens and the server was not named, starts one. */
enum exit_status server_open(const struct server_choice *server, struct link *link);

/* Both in turn. */
enum exit_status server_choose_and_open(const struct arguments *arguments, struct link *link);
