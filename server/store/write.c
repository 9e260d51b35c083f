/* Commits batches. */
#include "server/store/checksum.h"
#include "server/store/rebuild.h"
#include "server/store/statements.h"
#include "server/store/store.h"
#include "server/store/table_rows.h"

#include <time.h>

enum {
    /* A page of history runs to the next mark. */
    EVENTS_PER_MARK = 256,
    /* From here on, one statement for all the heads is cheaper than one for each. */
    MANY_ENTRIES = 6,
};

static bool put_game(struct store *store, const struct record_change *change)
{
    const struct game_record *game = &change->record;
    const int64_t checksum = checksum_of_record(game);
    bool written = change->is_new
                       ? STATEMENT_RUN(store, SQL_ADD_GAME, "isiissis", game->number, game->terms,
                                       game->snapshot, checksum, game->key, game->table,
                                       (int64_t)game->is_public, rules_names[game->rules])
                       : STATEMENT_RUN(store, SQL_CHANGE_GAME, "isii", game->number, game->terms,
                                       game->snapshot, checksum);
    if (written && sqlite3_changes(store->database.sqlite) == 0) {
        return true; /* it has expired */
    }
    written =
        written && (change->is_new || STATEMENT_RUN(store, SQL_DROP_SEATS, "i", game->number));
    for (int64_t seat = 0; written && seat < MAX_SEATS; seat++) {
        const struct seat_row *row = &game->seats[seat];
        written = !row->taken || STATEMENT_RUN(store, SQL_ADD_SEAT, "iiss", game->number, seat + 1,
                                               row->token_hash.hex, row->guest_hash.hex);
    }
    return written;
}

static bool end_game(struct store *store, const struct game_entry *entry)
{
    int64_t now = time(NULL);
    bool abandoned = entry->status == STORED_ABANDONED;
    store->ended_count++;
    if (abandoned && store->expiry_due > now + 1) {
        store->expiry_due = now + 1; /* so that those of one second share a sync */
    }
    return STATEMENT_RUN(store, SQL_DROP_HEAD, "i", entry->game) &&
           STATEMENT_RUN(store, SQL_END_GAME, "ii", entry->game,
                         abandoned ? ENDED_AND_FORGOTTEN : now);
}

static bool add_entry(struct store *store, const struct game_entry *entry)
{
    const struct entry_contents contents = {
        entry->game, entry->last_seq, entry->status != STORED_LIVE, buffer_string(&entry->events),
        buffer_string(&entry->secrets)};
    bool marked =
        contents.ends_game || entry->after / EVENTS_PER_MARK != entry->last_seq / EVENTS_PER_MARK;
    store->last_entry = entry->id;
    store->last_batch_entries++;
    return STATEMENT_RUN(store, SQL_ADD_ENTRY, "iiiissii", entry->id, entry->previous, entry->after,
                         entry->last_seq, contents.events, contents.secrets, entry->game,
                         checksum_of_entry(&contents)) &&
           (!marked ||
            STATEMENT_RUN(store, SQL_PUT_MARK, "iii", entry->game, entry->last_seq, entry->id));
}

static bool write_batch(struct store *store, const struct batch *batch)
{
    bool written = STATEMENT_RUN(store, SQL_BEGIN, "");
    store->last_batch_entries = 0;
    const struct record_change *change;
    STAILQ_FOREACH (change, &batch->records, link) {
        written = written && put_game(store, change);
    }
    const struct table_record *table;
    STAILQ_FOREACH (table, &batch->tables, link) {
        written = written && table_rows_write(store, table);
    }
    const struct game_entry *entry;
    STAILQ_FOREACH (entry, &batch->entries, link) {
        written = written && add_entry(store, entry);
    }
    bool at_once = store->last_batch_entries >= MANY_ENTRIES;
    if (written && at_once) {
        written = STATEMENT_RUN(store, SQL_PUT_HEADS, "i", STAILQ_FIRST(&batch->entries)->id);
    }
    STAILQ_FOREACH (entry, &batch->entries, link) {
        if (written && entry->status != STORED_LIVE) {
            written = end_game(store, entry);
        } else if (written && !at_once) {
            written = STATEMENT_RUN(store, SQL_PUT_HEAD, "ii", entry->game, entry->id);
        }
    }
    if (!written || !STATEMENT_RUN(store, SQL_COMMIT, "")) {
        return false;
    }
    if (store_is_on_disk(store)) {
        files_write_receipt(&store->database.files, store->last_entry);
    }
    return true;
}

/* Copies no further than the answer: the event loop may be changing the owner meanwhile. */
static void copy_answer(struct lookup *lookup, const struct lookup *answered)
{
    memcpy(lookup, answered, offsetof(struct lookup, done));
    lookup->events = (struct buffer){0};
    buffer_append(&lookup->events, buffer_string(&answered->events), answered->events.length);
}

static void answer_lookups(struct store *store, struct batch *batch)
{
    const struct lookup *last = NULL;
    struct lookup *lookup;
    STAILQ_FOREACH (lookup, &batch->lookups, link) {
        /* Watchers who arrive together read the same pages together. */
        if (last && lookup->record.number != 0 && lookup->record.number == last->record.number &&
            lookup->after == last->after) {
            copy_answer(lookup, last);
        } else {
            store_look_up(store, lookup);
        }
        last = lookup->may_skip || lookup->table.name[0] ? NULL : lookup;
    }
}

bool store_commit(struct store *store, struct batch *batch, struct refusal *why)
{
    if (batch_has_writes(batch) && !write_batch(store, batch)) {
        return database_fault(&store->database, why);
    }
    answer_lookups(store, batch);
    return true;
}
