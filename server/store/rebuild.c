#include "server/store/rebuild.h"

#include "server/games.h"
#include "server/store/statements.h"
#include "server/store/store.h"
#include "server/store/table_rows.h"

#include <inttypes.h>

static bool replay_page(const struct game_type *type, void *state, const char *line, int64_t seq,
                        struct refusal *why)
{
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        cJSON *event = json_parse(line, (size_t)(end - line), why);
        bool sound = event && type->replay(state, event, why);
        cJSON_Delete(event);
        seq++;
        if (!sound) {
            return REFUSE(why, REFUSAL_DAMAGED, "its event %" PRId64 " is damaged: %s", seq,
                          why->message);
        }
    }
    return true;
}

static bool replay_events(struct store *store, struct stored_game *game, int64_t seq, void *state,
                          struct refusal *why)
{
    const struct game_type *type = game_types[game->record.rules];
    while (seq < game->last_seq) {
        const int64_t after = seq;
        struct buffer events = {0};
        bool sound = read_page(store, game, &seq, &events, why) &&
                     replay_page(type, state, buffer_string(&events), after, why);
        buffer_free(&events);
        if (!sound) {
            return false;
        }
    }
    struct game_view view = {0};
    type->describe(state, &view);
    if (view.over != game->ended) {
        return REFUSE(why, REFUSAL_DAMAGED, "its last entry does not fit its events");
    }
    return view.over || type->read_secrets(state, buffer_string(game->secrets), why) ||
           REFUSE(why, REFUSAL_DAMAGED, "%s", why->message);
}

static int64_t *audited_slot(struct store *store, int64_t number)
{
    return &store->audited[(uint64_t)number % AUDITED_SLOTS];
}

bool store_rebuild(struct store *store, struct stored_game *game, enum rebuild_start start,
                   void **state, struct refusal *why)
{
    const struct game_record *record = &game->record;
    struct buffer secrets = {0};
    void *rebuilt = NULL;
    game->secrets = &secrets;
    bool sound =
        read_game(store, game, why) &&
        (record->number != 0 || REFUSE(why, REFUSAL_NOT_FOUND, "its record is missing")) &&
        ((rebuilt = games_open(record->rules, record->terms)) ||
         REFUSE(why, REFUSAL_DAMAGED, "its terms are damaged")) &&
        replay_events(store, game,
                      start == REBUILD_FROM_SNAPSHOT ? skip_to_snapshot(0, record->snapshot) : 0,
                      rebuilt, why);
    game->secrets = NULL;
    buffer_free(&secrets);
    if (sound) {
        *audited_slot(store, record->number) = record->number;
    }
    if (sound && state) {
        *state = rebuilt;
    } else if (rebuilt) {
        game_types[record->rules]->close(rebuilt);
    }
    return sound;
}

static bool answer(struct store *store, struct lookup *lookup, struct stored_game *game)
{
    struct refusal *why = &lookup->fault;
    if (!read_game(store, game, why)) {
        return false;
    }
    const int64_t number = game->record.number;
    if (number == 0) {
        return true;
    }
    if (store_has_set_aside(store, number)) {
        return REFUSE(why, REFUSAL_DAMAGED, "it has been set aside as damaged");
    }
    int64_t after =
        lookup->may_skip ? skip_to_snapshot(lookup->after, game->record.snapshot) : lookup->after;
    lookup->last_seq = lookup->page_after = after < game->last_seq ? after : game->last_seq;
    /* Where there is no checksum, only the rules can vouch for the events. */
    return (lookup->last_seq == game->last_seq ||
            read_page(store, game, &lookup->last_seq, &lookup->events, why)) &&
           (!game->unchecked || *audited_slot(store, number) == number ||
            store_rebuild(store, &(struct stored_game){.record.number = number},
                          REBUILD_FROM_FIRST_EVENT, NULL, why));
}

static void look_up_game(struct store *store, struct lookup *lookup)
{
    struct stored_game game = {.record = lookup->record};
    if (!answer(store, lookup, &game)) {
        lookup->outcome = LOOKUP_FAILED;
        buffer_free(&lookup->events);
        refusal_set(&lookup->fault, lookup->fault.code, "game %" PRId64 " in %s: %s",
                    game.record.number, store->name, lookup->fault.message);
    } else if (game.record.number != 0) {
        lookup->outcome = LOOKUP_FOUND;
        lookup->record = game.record;
        lookup->game_last_seq = game.last_seq;
        lookup->more = lookup->last_seq < game.last_seq;
        lookup->ended = game.ended;
        lookup->lost_moves = game.lost_moves;
    }
}

/* A table does without a game that is gone or damaged. */
static void look_up_table(struct store *store, struct lookup *lookup)
{
    struct table_record *table = &lookup->table;
    if (!store_read_table(store, table, &lookup->fault)) {
        lookup->outcome = LOOKUP_FAILED;
        refusal_set(&lookup->fault, lookup->fault.code, "a table in %s: %s", store->name,
                    lookup->fault.message);
    } else if (table->contents.length > 0) {
        lookup->record.number = table->game;
        lookup->after = INT64_MAX;
        look_up_game(store, lookup);
        bool shows_game = lookup->outcome == LOOKUP_FOUND && lookup->ended &&
                          strcmp(lookup->record.table, table->name) == 0;
        lookup->record.number = shows_game ? table->game : 0;
        lookup->outcome = LOOKUP_FOUND;
    }
}

void store_look_up(struct store *store, struct lookup *lookup)
{
    (lookup->table.name[0] ? look_up_table : look_up_game)(store, lookup);
}
