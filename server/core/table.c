#include "server/core/table.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/duel/wire/events.h"
#include "server/core/notices.h"
#include "server/log.h"

#include <inttypes.h>
#include <stdlib.h>

_Static_assert(REFEREE_PRIVATE_SIZE + TABLE_BOT_PRIVATE_SIZE <= GAME_PRIVATE_SIZE,
               "an entry holds the secrets");

/* The warning comes this long before a turn runs out, or with a third of a short turn left. */
enum { WARNING_MS = 30000 };

enum { WATCHERS_NOTICE_MS = 500 };

/* About what the store adds to the text of an entry, and to a game for each of its seats. */
enum { ENTRY_OVERHEAD_BYTES = 48, SEAT_OVERHEAD_BYTES = 192 };

static void set_clock(struct table *table, int seat, enum table_clock clock)
{
    struct table_context *context = table->context;
    deadline_set(&table->seats[seat].clocks[clock], &context->clocks[clock],
                 context->settings->now());
}

/* Only a player who keeps the other one waiting is on the clock. */
static void update_turn_clocks(struct table *table, bool new_question)
{
    for (int seat = 0; seat < SEATS; seat++) {
        if (!table_is_full(table) || game_asks(&table->referee.game, seat) == ASK_NOTHING) {
            deadline_clear(&table->seats[seat].clocks[CLOCK_WARNING]);
            deadline_clear(&table->seats[seat].clocks[CLOCK_TURN]);
        } else if (new_question) {
            set_clock(table, seat, CLOCK_WARNING);
            set_clock(table, seat, CLOCK_TURN);
        }
    }
}

uint64_t table_time_left(const struct table *table, int seat)
{
    const struct deadline *clocks = table->seats[seat].clocks;
    uint64_t end =
        deadline_earlier(deadline_time(&clocks[CLOCK_TURN]), deadline_time(&clocks[CLOCK_AWAY]));
    uint64_t now = table->context->settings->now();
    return end == DEADLINE_NEVER ? end : end > now ? end - now : 0;
}

static void set_away(struct table *table, int seat, bool away)
{
    table->seats[seat].away = away;
    struct buffer notice = {0};
    notice_write_presence(&notice, seat, !away, table_time_left(table, seat));
    audience_send_notice(&table->audience, &notice, seat);
}

void table_charge_seat(struct table *table, int seat, struct quota *quota)
{
    if (!table->seats[seat].quota && !table_is_finished(table)) {
        table->seats[seat].quota = quota;
        quota_take(quota, HELD_SEATS);
    }
}

/* Stops their clocks, and their charge. */
static void release_seats(struct table *table)
{
    for (int seat = 0; seat < SEATS; seat++) {
        quota_give_back(table->seats[seat].quota, HELD_SEATS);
        table->seats[seat].quota = NULL;
        for (int clock = 0; clock < SEAT_CLOCKS; clock++) {
            deadline_clear(&table->seats[seat].clocks[clock]);
        }
    }
}

static bool is_bots_seat(const struct table *table, int seat)
{
    return table->bot.seated && seat == BOT_SEAT;
}

static void keep_those_who_stay(struct table *table)
{
    struct audience *audience = &table->audience;
    for (struct follower *follower = LIST_FIRST(&audience->all), *next; follower; follower = next) {
        next = LIST_NEXT(follower, link);
        if (!follower->stays || !table_is_full(table)) {
            audience_remove(audience, follower);
        }
    }
    for (int seat = 0; seat < SEATS && !LIST_EMPTY(&audience->all); seat++) {
        table->seats[seat].away = !audience->players[seat] && !is_bots_seat(table, seat);
        if (table->seats[seat].away) {
            set_away(table, seat, true);
        }
    }
}

static void end_game(struct table *table, struct game_entry *entry, const struct event *game_over)
{
    static const char *const endings[] = {[REASON_LEFT] = "left",
                                          [REASON_TIMEOUT] = "ran out of time",
                                          [REASON_BROKE] = "has no money left"};
    log_event("game %" PRId64 " ended after %" PRId64 " round(s): player %d %s",
              table->record.number, table->referee.game.round, game_over->seat + 1,
              endings[game_over->reason]);
    entry->status = table_is_full(table) ? STORED_ENDED : STORED_ABANDONED;
    release_seats(table);
    keep_those_who_stay(table);
    table->context->ended(table);
}

static struct game_entry *open_entry(struct table *table)
{
    return journal_entry(table->context->journal, &table->cursor, table->record.number,
                         table->referee.game.seq);
}

/* Writes the move's event and all that follow from it, and leaves the last in `event`. Returns
 * whether a new question was put. */
static bool play(struct table *table, struct event *event, struct buffer *events)
{
    struct referee *referee = &table->referee;
    bool new_question = event->type == EVENT_SEATED;
    if (referee_take(referee, event)) {
        event_write(event, events);
    }
    while (!table_is_finished(table) &&
           referee_next(referee, &table->context->settings->chance, event)) {
        event_write(event, events);
        new_question |= event->type == EVENT_PROMPT;
    }
    return new_question;
}

/* A player pays for all that a move sets off, and for the bot. */
static void charge_move(struct table *table, const struct event *move,
                        const struct game_entry *entry, size_t event_bytes)
{
    struct quota *quota = table->seats[table->bot.seated ? other_seat(BOT_SEAT) : move->seat].quota;
    if (quota) {
        size_t overhead = move->type == EVENT_SEATED ? SEAT_OVERHEAD_BYTES : ENTRY_OVERHEAD_BYTES;
        quota_spend(quota, SPENT_BYTES_A_DAY,
                    (double)(event_bytes + strlen(entry->private_text) + overhead));
    }
}

/* Each event is encoded once, for the store and all followers. */
void table_move(struct table *table, const struct event *move)
{
    struct referee *referee = &table->referee;
    struct game_entry *entry = open_entry(table);
    size_t start = entry->events.length;
    struct event event = *move;
    bool new_question = false;
    do {
        new_question |= play(table, &event, &entry->events);
    } while (table_bot_move(&table->bot, &referee->game, table->context->settings->chance.entropy,
                            &event));
    entry->last_seq = referee->game.seq;
    referee_write_private(referee, entry->private_text);
    table_bot_write_private(&table->bot, entry->private_text);
    charge_move(table, move, entry, entry->events.length - start);
    if (entry->events.length > start) {
        audience_send_events(&table->audience, entry->events.bytes + start,
                             entry->events.length - start, entry->last_seq);
    }
    if (table_is_finished(table)) {
        end_game(table, entry, &event);
    } else {
        update_turn_clocks(table, new_question);
    }
}

void table_seat(struct table *table, const char *name, const struct fair_value *token)
{
    struct event move = {.type = EVENT_SEATED,
                         .seat = table->referee.game.seats[0].taken,
                         .rules = table->record.rules,
                         .ante = table->record.ante};
    text_copy(move.name, NAME_SIZE, name);
    text_copy(table->seats[move.seat].name, NAME_SIZE, name);
    table->record.token_hashes[move.seat] = fair_hash(token->hex);
    struct game_entry *entry = open_entry(table);
    entry->record = memory_resize(entry->record, 1, sizeof *entry->record);
    *entry->record = table->record;
    game_allows(&table->referee.game, &move, &(struct refusal){0});
    table_move(table, &move);
}

void table_leave(struct table *table, int seat, enum reason reason)
{
    struct event move = {.type = EVENT_LEFT, .seat = seat, .reason = reason};
    if (game_allows(&table->referee.game, &move, &(struct refusal){0})) {
        deadline_clear(&table->seats[seat].clocks[CLOCK_AWAY]);
        table_move(table, &move);
    }
}

static int seat_of(const struct table_seat *place)
{
    return (int)(place - place->table->seats);
}

static void on_turn_over(struct deadline *deadline)
{
    struct table_seat *place = CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_TURN]);
    table_leave(place->table, seat_of(place), REASON_TIMEOUT);
}

static void on_away_too_long(struct deadline *deadline)
{
    struct table_seat *place = CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_AWAY]);
    struct table *table = place->table;
    const struct game *game = &table->referee.game;
    int seat = seat_of(place);
    /* When one outage takes both, the seat that is being waited for must be the one to lose. */
    if (game_rules(game)->folds_out_of_turn && table->seats[other_seat(seat)].away &&
        game_asks(game, seat) == ASK_NOTHING && game_asks(game, other_seat(seat)) != ASK_NOTHING) {
        set_clock(table, seat, CLOCK_AWAY);
    } else {
        table_leave(table, seat, REASON_TIMEOUT);
    }
}

static void on_warning(struct deadline *deadline)
{
    struct table_seat *place = CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_WARNING]);
    struct buffer notice = {0};
    notice_write_warning(&notice, seat_of(place), table_time_left(place->table, seat_of(place)));
    audience_send_notice(&place->table->audience, &notice, NOBODY);
}

static void on_watchers_changed(struct deadline *deadline)
{
    audience_announce_watchers(&CONTAINER_OF(deadline, struct table, watchers_changed)->audience);
}

void table_note_watchers(struct table *table)
{
    struct table_context *context = table->context;
    if (deadline_time(&table->watchers_changed) == DEADLINE_NEVER) {
        deadline_set(&table->watchers_changed, &context->clocks[CLOCK_WATCHERS],
                     context->settings->now());
    }
}

void table_context_init(struct table_context *context, const struct settings *settings,
                        struct journal *journal, void (*ended)(struct table *table))
{
    *context = (struct table_context){.settings = settings, .journal = journal, .ended = ended};
    uint64_t turn = settings->turn_ms;
    uint64_t notice = turn / 3 < WARNING_MS ? turn / 3 : WARNING_MS;
    deadline_queue_init(&context->clocks[CLOCK_WARNING], turn - notice, on_warning);
    deadline_queue_init(&context->clocks[CLOCK_TURN], turn, on_turn_over);
    deadline_queue_init(&context->clocks[CLOCK_AWAY], settings->reconnect_ms, on_away_too_long);
    deadline_queue_init(&context->clocks[CLOCK_WATCHERS], WATCHERS_NOTICE_MS, on_watchers_changed);
}

struct table *table_new(struct table_context *context, const struct game_record *record)
{
    struct table *table = memory_zeroed(1, sizeof *table);
    table->context = context;
    table->record = *record;
    table->seats[0].table = table->seats[1].table = table;
    return table;
}

void table_free(struct table *table)
{
    release_seats(table);
    deadline_clear(&table->watchers_changed);
    free(table);
}

bool table_is_full(const struct table *table)
{
    return table->referee.game.seats[1].taken;
}

bool table_is_finished(const struct table *table)
{
    return table->referee.game.phase == GAME_OVER;
}

void table_hold_seat(struct table *table, int seat)
{
    if (table_is_finished(table)) {
        table->seats[seat].wants_rematch = false;
        set_away(table, seat, true);
    } else if (!table_is_full(table)) {
        table_leave(table, seat, REASON_LEFT);
    } else if (!table->referee.game.seats[seat].gone) {
        set_clock(table, seat, CLOCK_AWAY);
        set_away(table, seat, true);
    }
}

bool table_misses(const struct table *table, int seat)
{
    return table->seats[seat].away &&
           (table_is_finished(table) || !table->referee.game.seats[seat].gone);
}

void table_return_seat(struct table *table, int seat)
{
    table->seats[seat].wants_rematch = false; /* whoever offers must have read the whole game */
    if (table_misses(table, seat)) {
        deadline_clear(&table->seats[seat].clocks[CLOCK_AWAY]);
        set_away(table, seat, false);
    }
}

void table_reopen(struct table *table)
{
    bool full = table_is_full(table);
    update_turn_clocks(table, true);
    table_hold_seat(table, 0);
    if (full && !is_bots_seat(table, 1)) {
        table_hold_seat(table, 1);
    }
}
