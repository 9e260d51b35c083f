/* The live tables: finding one by name, matching strangers, and listing. */
#pragma once

#include "common/base/wire/requests.h"
#include "server/core/table.h"

enum {
    /* A table outlives its connections while its seats are held, so it needs a limit of its own. */
    LOBBY_MAX_TABLES = 50000,
    LOBBY_TABLES_PER_PAGE = 100,
};

struct lobby {
    struct table_context context;
    void *by_name;              /* a tsearch tree of every live table */
    void *finished;             /* and one, by key, of those at which someone has stayed */
    TAILQ_HEAD(, table) listed; /* the public ones, the oldest first */
    TAILQ_HEAD(, table) waiting[RULES_COUNT]; /* those with a free seat, likewise */
    size_t table_count;
};

void lobby_init(struct lobby *lobby, const struct settings *settings, struct journal *journal);

/* For a lobby whose tables nobody follows. */
void lobby_free(struct lobby *lobby);

/* NULL if there is none. Case does not matter. */
struct table *lobby_find(const struct lobby *lobby, const char *name);

/* The table of a stored game, live or finished, or NULL if it has none any more. */
struct table *lobby_find_game(const struct lobby *lobby, const struct game_record *record);

/* Adds an empty table. NULL if the name is taken. */
struct table *lobby_add(struct lobby *lobby, const struct game_record *record);

/* A table at which the caller must now seat the player who asks to join: the one named, or without
 * a name the public one that has waited longest, or else a new one, as it always is against a bot.
 */
struct table *lobby_claim_seat(struct lobby *lobby, const struct request *join,
                               struct refusal *why);

/* Opens a table with a record's rules and visibility, and with its name, if it has one that is
 * free. */
struct table *lobby_open_like(struct lobby *lobby, const struct game_record *like,
                              struct refusal *why);

/* For a finished table that nobody follows any more. */
void lobby_free_finished(struct table *table);

/* Refuses a game to a client that has not said that it knows its rules. */
bool lobby_check_rules(const struct game_record *record, struct rules_list known,
                       struct refusal *why);

/* Writes the fields of the reply to a `tables` request: a page of the public tables. */
void lobby_write_tables(const struct lobby *lobby, const struct request *request,
                        struct buffer *out);
