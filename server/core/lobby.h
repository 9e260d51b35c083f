/* The tables in memory: finding one, matching strangers, listing, and the way of a lasting table to
 * the store and back. */
#pragma once

#include "common/base/wire/requests.h"
#include "server/core/table.h"

enum {
    /* A table outlives its connections while its seats are held, so it needs a limit of its own. */
    LOBBY_MAX_TABLES = 50000,
    LOBBY_TABLES_PER_PAGE = 100,

    /* A table that nobody is at stays in memory only for its chat, and only so long. */
    LOBBY_CHAT_KEPT_MS = 60 * 60 * 1000,
    LOBBY_MAX_CHATS_KEPT = 1000,
};

struct lobby {
    struct table_context context;
    void *by_name;  /* a tsearch tree of the tables that are lasting or have a live game */
    void *finished; /* and one, by game, of the others */
    struct table_list listed;  /* the public ones with a live game, the oldest first */
    struct table_list waiting; /* those of them at which someone waits for a stranger, likewise */
    struct table_list changed; /* since the last batch was sealed */
    struct table_list leaving; /* once the batch that stores them is on disk */
    size_t table_count;        /* in by_name */
    size_t chats_kept;
};

void lobby_init(struct lobby *lobby, const struct settings *settings, struct journal *journal);

/* For a lobby whose tables nobody follows. */
void lobby_free(struct lobby *lobby);

/* NULL if there is none in memory. Case does not matter. */
struct table *lobby_find(const struct lobby *lobby, const char *name);

/* The table that shows a stored game, live or finished, or NULL if none does. */
struct table *lobby_find_game(const struct lobby *lobby, const struct game_record *record);

/* The public table for someone who would play anyone, or NULL. */
struct table *lobby_match(const struct lobby *lobby, const struct request *join);

/* Replaces the sign's name, which is the one that its players came by, or "", with one that no
 * table in memory has. */
void lobby_make_up_name(const struct lobby *lobby, struct table_sign *sign);

bool lobby_has_room(const struct lobby *lobby, struct refusal *why);

/* Takes in a table that is new or restored, or that has given its name up. The name must be free.
 */
void lobby_add(struct lobby *lobby, struct table *table);

/* Takes in a lasting table as a lookup found it. NULL if it is damaged. */
struct table *lobby_load(struct lobby *lobby, const struct lookup *lookup, struct refusal *why);

/* Follows every change to a table but a plain move: does all that is now due, and has it announced
 * and stored. It may free a table that nobody follows. */
void lobby_settle(struct table *table);

/* Before a batch is sealed: adds the tables that have changed, and tells their guests. */
void lobby_seal(struct lobby *lobby);

/* After its lookups have been answered: lets go of the tables that nobody is at. */
void lobby_committed(struct lobby *lobby);

/* Refuses a table to a client that has not said that it knows its rules. */
bool lobby_check_rules(const char *table, enum rules_id rules, struct rules_list known,
                       struct refusal *why);

/* Writes the fields of the reply to a `tables` request: a page of the public tables. */
void lobby_write_tables(const struct lobby *lobby, const struct request *request,
                        struct buffer *out);
