/* From a command line to the seats of a visit: which table, under which rules, and as whom. */
#pragma once

#include "client/visit/visit.h"

/* clang-format off */
#define ANTE_FLAG {"--ante", "AMOUNT", "what both put in each round at a new bluff table (default: $1)"}
#define RULES_FLAGS \
    {"--rules", "RULES", "classic, bluff or craps (default: the table's, else classic)"}, ANTE_FLAG
/* clang-format on */

/* Finds a command its server, and the table if there is one. Says why if it fails. */
typedef enum exit_status server_finder(const struct arguments *arguments,
                                       struct server_choice *server);

/* From a LINK, or from --server and --table. */
server_finder sitting_find_table;

/* From an operand that is a link or a table's name. */
server_finder sitting_find_watched_table;

struct sitting_wish {
    server_finder *find; /* called once the flags are known to be good */
    enum opponent opponent;
    unsigned rules; /* that it can play, as a set; 0 for all that this client has */
    bool watches;
    bool is_bot;
};

/* Fills in a zeroed visit, with seats that were held if the user returns to those. With no table
 * named it is a public one, or a private one for a client that holds both seats. Says why if it
 * fails; otherwise keyboard_play must follow. */
enum exit_status sitting_prepare(struct visit *visit, const struct arguments *arguments,
                                 struct sitting_wish wish);

/* Both in turn. */
enum exit_status sitting_play(const struct arguments *arguments, struct sitting_wish wish);
