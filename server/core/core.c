#include "server/core/core.h"

#include "common/base/text.h"
#include "server/games.h"
#include "server/server_log.h"
#include "server/store/rebuild.h"
#include "server/store/table_rows.h"

#include <inttypes.h>
#include <stdlib.h>

/* Recovery */

/* The lasting table that a live game is at, or NULL. */
static struct table *restore_lasting_table(struct lobby *lobby, struct store *store,
                                           const struct game_record *game, bool *clocks_ran)
{
    struct table_record record = {0};
    struct refusal why;
    struct table *table = NULL;
    memcpy(record.name, game->table, sizeof record.name);
    if (!store_read_table(store, &record, &why) ||
        (record.game == game->number &&
         !(table = table_restore(&lobby->context, &record, clocks_ran, &why)))) {
        server_log("the table of game %" PRId64 " in %s is set aside: %s", game->number,
                   store_name(store), why.message);
    }
    buffer_free(&record.contents);
    return table;
}

/* A table that knows no more of its people than its game does. */
static struct table *make_table_for(struct lobby *lobby, const struct game_record *game,
                                    const void *state)
{
    const struct game_type *type = game_types[game->rules];
    struct table_sign sign = {.is_public = game->is_public,
                              .lasting = type->fewest_players == 1,
                              .terms = {game->rules, (char *)game->terms}};
    memcpy(sign.name, game->table, sizeof sign.name);
    struct table *table = table_new(&lobby->context, &sign);
    struct game_view view = {0};
    type->describe(state, &view);
    for (int seat = 0; seat < type->seats; seat++) {
        const struct seat_view *place = &view.seats[seat];
        if (place->taken && (!place->is_bot || place->bot)) {
            struct person *person = company_admit(&table->company, table, CLAIM_PLAYER);
            person->guest_hash = game->seats[seat].guest_hash;
            person->seat = person->game_seat = seat;
            person->is_playing = true;
            text_copy(person->name, NAME_SIZE, place->name);
            text_copy(person->bot, NAME_SIZE, place->bot ? place->bot : "");
        }
    }
    return table;
}

static bool restore_table(struct lobby *lobby, struct store *store, int64_t number,
                          struct refusal *why)
{
    struct stored_game game = {.record.number = number};
    const struct game_record *record = &game.record;
    void *state;
    if (!store_rebuild(store, &game, REBUILD_FROM_SNAPSHOT, &state, why)) {
        return false;
    }
    if (game.ended || lobby_find(lobby, record->table)) {
        game_types[record->rules]->close(state);
        return REFUSE(why, REFUSAL_DAMAGED, "%s",
                      game.ended ? "it is listed as live, but has ended"
                                 : "another game is at its table");
    }
    bool clocks_ran = false;
    struct table *table = restore_lasting_table(lobby, store, record, &clocks_ran);
    table = table ? table : make_table_for(lobby, record, state);
    table->game = table_game_restore(&lobby->context.games, &table->sign, &table->audience, record,
                                     game.last_seq, state);
    table->game->cursor.head = game.last_entry;
    table->game->lost_moves = game.lost_moves || store_has_lost_moves(store, why);
    lobby_add(lobby, table);
    table_game_reopen(table->game, clocks_ran);
    lobby_settle(table);
    return true;
}

static bool adopt(struct store *store, size_t live_count, struct refusal *why)
{
    struct refusal how;
    bool lost = store_has_lost_moves(store, &how);
    char *copy;
    bool adopted = store_adopt(store, &copy, why);
    if (lost && adopted) {
        server_log("moves that were acknowledged have been LOST: %s; each of the %zu live game(s) "
                   "may lack its last moves, and newer games may be gone",
                   how.message, live_count);
    }
    if (copy) {
        server_log("the files as they were found are kept in %s and %s-wal", copy, copy);
    }
    free(copy);
    return adopted;
}

/* Each game is audited on the way, so damage is refused and never played on. */
static bool recover(struct lobby *lobby, struct store *store, struct refusal *why)
{
    struct store_survey survey;
    if (!store_survey(store, &survey, why)) {
        return false;
    }
    struct journal *journal = lobby->context.games.journal;
    journal->last_game = survey.last_game;
    journal->last_entry = journal->last_sealed_entry = survey.last_entry;
    for (size_t i = 0; i < survey.live_count; i++) {
        if (!restore_table(lobby, store, survey.live[i], why)) {
            store_set_aside(store, survey.live[i]);
            server_log("game %" PRId64 " in %s is set aside: %s", survey.live[i], store_name(store),
                       why->message);
        }
    }
    free(survey.live);
    return adopt(store, survey.live_count, why);
}

/* Running */

bool core_open(struct core *core, const struct settings *settings, struct store *store,
               struct jobs *jobs, struct refusal *why)
{
    *core = (struct core){.settings = *settings, .jobs = jobs};
    journal_init(&core->journal);
    outboxes_init(&core->outboxes, conversation_on_delivered);
    lobby_init(&core->lobby, &core->settings, &core->journal);
    deadline_queue_init(&core->silences[SILENCE_IDLE], SESSION_IDLE_MS, conversation_on_silence);
    deadline_queue_init(&core->silences[SILENCE_HEARTBEAT], HEARTBEAT_TIMEOUT_MS,
                        conversation_on_silence);
    if (!recover(&core->lobby, store, why)) {
        core_close(core);
        return false;
    }
    return true;
}

void core_close(struct core *core)
{
    lobby_free(&core->lobby);
    journal_free(&core->journal);
}

bool core_has_work(const struct core *core)
{
    return !journal_is_empty(&core->journal) || !outboxes_are_empty(&core->outboxes) ||
           !TAILQ_EMPTY(&core->lobby.changed);
}

struct batch *core_seal(struct core *core)
{
    lobby_seal(&core->lobby);
    outboxes_seal(&core->outboxes);
    return journal_seal(&core->journal);
}

void core_committed(struct core *core, struct batch *batch)
{
    const struct lookup *lookup;
    STAILQ_FOREACH (lookup, &batch->lookups, link) {
        if (lookup->owner) {
            lookup->done(lookup->owner, lookup);
        }
    }
    lobby_committed(&core->lobby);
    outboxes_deliver(&core->outboxes);
    batch_free(batch);
}

static void consider(const struct deadline_queue *queues, int count, const struct deadline **first)
{
    for (int i = 0; i < count; i++) {
        const struct deadline *next = TAILQ_FIRST(&queues[i].waiting);
        *first = next && (!*first || next->at < (*first)->at) ? next : *first;
    }
}

/* Across all the queues, since it matters who timed out first. NULL if none is set. */
static const struct deadline *first_deadline(const struct core *core)
{
    const struct deadline *first = NULL;
    consider(core->lobby.context.games.queues, GAME_QUEUES, &first);
    consider(core->lobby.context.queues, TABLE_QUEUES, &first);
    consider(core->silences, SILENCE_COUNT, &first);
    return first;
}

uint64_t core_next_deadline(const struct core *core)
{
    const struct deadline *first = first_deadline(core);
    return first ? first->at : DEADLINE_NEVER;
}

void core_run_clocks(struct core *core)
{
    for (const struct deadline *due;
         (due = first_deadline(core)) && due->at <= core->settings.now();) {
        deadline_queue_run(due->queue, due->at);
    }
}
