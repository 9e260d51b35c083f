#include "server/store/replay.h"

#include "common/duel/audit/audit.h"
#include "common/duel/wire/events.h"
#include "server/store/statements.h"
#include "server/store/store.h"

#include <inttypes.h>

static bool replay_page(struct replayed_game *game, struct audit *audit, const char *line,
                        struct refusal *why)
{
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        struct event event;
        cJSON *message = json_parse(line, (size_t)(end - line), why);
        bool sound = message && event_read(message, &event, why) && audit_event(audit, &event, why);
        cJSON_Delete(message);
        if (!sound) {
            return REFUSE(why, REFUSAL_DAMAGED, "its event %" PRId64 " is damaged: %s",
                          audit->game.seq + 1, why->message);
        }
        if (event.type == EVENT_SEATED) {
            memcpy(game->names[event.seat], event.name, NAME_SIZE);
        }
    }
    return true;
}

static int64_t *audited_slot(struct store *store, int64_t number)
{
    return &store->audited[(uint64_t)number % AUDITED_SLOTS];
}

bool store_replay(struct store *store, int64_t number, struct replayed_game *game,
                  struct refusal *why)
{
    *game = (struct replayed_game){.stored.record.number = number};
    struct stored_game *stored = &game->stored;
    if (!read_game(store, stored, why)) {
        return false;
    }
    if (stored->record.number == 0) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "its record is missing");
    }
    struct audit audit = {.accepts_scripted_dice = true};
    for (int64_t seq = 0; seq < stored->last_seq;) {
        struct buffer events = {0};
        bool sound = read_page(store, stored, &seq, &events, why) &&
                     replay_page(game, &audit, buffer_string(&events), why);
        buffer_free(&events);
        if (!sound) {
            return false;
        }
    }
    game->referee.game = audit.game;
    if (!stored->ended) {
        game->private_rest = referee_read_private(&game->referee, stored->private_text);
    }
    if (stored->ended != (audit.game.phase == GAME_OVER) ||
        (!stored->ended && !game->private_rest)) {
        return REFUSE(why, REFUSAL_DAMAGED, "its last entry does not fit its events");
    }
    *audited_slot(store, number) = number;
    return true;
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
    lookup->last_seq = lookup->after < game->last_seq ? lookup->after : game->last_seq;
    /* Where there is no checksum, only the rules can vouch for the events. */
    return (lookup->last_seq == game->last_seq ||
            read_page(store, game, &lookup->last_seq, &lookup->events, why)) &&
           (!game->unchecked || *audited_slot(store, number) == number ||
            store_replay(store, number, &(struct replayed_game){0}, why));
}

void store_look_up(struct store *store, struct lookup *lookup)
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
