/* Which server a command uses, and its first channel to it. These say why if they fail. */
#pragma once

#include "client/net/channel.h"
#include "common/base/wire/fields.h"

/* What to do if the server was that of a "dice host" which has ended. */
enum server_revival { REVIVE_NOTHING, REVIVE_TO_READ, REVIVE_TO_PLAY };

struct server_choice {
    struct endpoint endpoint;
    bool named; /* by the user, and so never started on demand */
    enum server_revival revival;
    char table[TABLE_NAME_MAX + 1]; /* that its link names or a seat is at, or "" */
};

/* From --server, else DICE_SERVER, else the default; and --ca. */
enum exit_status server_choose(const struct arguments *arguments, struct server_choice *server);

/* The same, from a link that was given as an operand. */
enum exit_status server_choose_url(const struct arguments *arguments, const char *url,
                                   struct server_choice *server);

/* Goes to where a game was played, unless the user has named another server. */
void server_recall(struct server_choice *server, const struct endpoint *saved, bool on_demand);

/* Waits for the greeting. If nothing listens and the server was not named, starts one. */
enum exit_status server_open(const struct server_choice *server, struct channel *channel);

/* Both in turn. */
enum exit_status server_choose_and_open(const struct arguments *arguments, struct channel *channel);
