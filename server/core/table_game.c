#include "server/core/table_game.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/games.h"
#include "server/server_log.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

/* The warning comes this long before a turn runs out, or with a third of a short turn left. */
enum { WARNING_MS = 30000 };

/* About what the store adds to the text of an entry, and to a game for each of its seats. */
enum { ENTRY_OVERHEAD_BYTES = 48, SEAT_OVERHEAD_BYTES = 208 };

/* Seats */

static int compare_hashes(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void index_seat(struct table_seat *seat)
{
    const char *hash = seat->record.guest_hash.hex;
    if (*hash && strncmp(seat->game->sign->name, MADE_UP_PREFIX, strlen(MADE_UP_PREFIX)) == 0) {
        void **node = tsearch(hash, &seat->game->context->by_guest, compare_hashes);
        seat->is_indexed = node && *node == hash;
    }
}

static void unindex_seat(struct table_seat *seat)
{
    if (seat->is_indexed) {
        tdelete(seat->record.guest_hash.hex, &seat->game->context->by_guest, compare_hashes);
        seat->is_indexed = false;
    }
}

struct table_game *table_game_of_guest(const struct game_context *context,
                                       const struct fair_value *guest_hash)
{
    void **node = tfind(guest_hash->hex, &context->by_guest, compare_hashes);
    return node ? CONTAINER_OF(*node, struct table_seat, record.guest_hash.hex)->game : NULL;
}

/* Stops its clocks, and its charge. */
static void release_seat(struct table_seat *seat)
{
    unindex_seat(seat);
    quota_give_back(seat->quota, HELD_SEATS);
    seat->quota = NULL;
    for (int clock = 0; clock < SEAT_CLOCKS; clock++) {
        deadline_clear(&seat->clocks[clock]);
    }
}

void table_game_charge(struct table_game *game, int seat, struct quota *quota)
{
    struct table_seat *place = &game->seats[seat];
    if (quota && !place->quota) {
        place->quota = quota;
        quota_take(quota, HELD_SEATS);
        quota_spend(quota, SPENT_BYTES_A_DAY, (double)place->unpaid);
        place->unpaid = 0;
    }
}

/* A player pays for all that a move sets off. The first person pays for bots and clocks. */
static void pay(struct table_game *game, int seat, size_t bytes)
{
    if (seat == NOBODY || game->view.seats[seat].is_bot) {
        for (seat = 0; seat < game->type->seats - 1 &&
                       (!game->view.seats[seat].taken || game->view.seats[seat].is_bot);) {
            seat++;
        }
    }
    struct table_seat *payer = &game->seats[seat];
    if (payer->quota) {
        quota_spend(payer->quota, SPENT_BYTES_A_DAY, (double)bytes);
    } else if (!game->clocks_run || !payer->presence_is_known) {
        payer->unpaid += bytes;
    }
}

int table_game_players(const struct table_game *game)
{
    int players = 0;
    for (int seat = 0; seat < game->type->seats; seat++) {
        players += game->view.seats[seat].taken;
    }
    return players;
}

static bool has_enough_players(const struct table_game *game)
{
    return game->clocks_run || table_game_players(game) >= game->type->fewest_players;
}

bool table_game_misses(const struct table_game *game, int seat)
{
    const struct table_seat *place = &game->seats[seat];
    return place->presence_is_known && place->presence == PRESENCE_AWAY &&
           !game->view.seats[seat].gone;
}

/* Clocks */

static struct deadline_queue *queues_of_rules(struct game_context *context, enum rules_id rules)
{
    return &context->queues[CLOCK_AWAY + rules * (1 + GAME_CLOCKS)];
}

static void set_clock(struct table_game *game, int seat, enum seat_clock clock)
{
    struct game_context *context = game->context;
    struct deadline_queue *queue = clock == CLOCK_AWAY
                                       ? queues_of_rules(context, game->sign->terms.rules)
                                       : &context->queues[clock];
    deadline_set(&game->seats[seat].clocks[clock], queue, context->settings->now());
}

struct notice table_game_presence(const struct table_game *game, int seat, bool connected)
{
    const struct deadline *clocks = game->seats[seat].clocks;
    uint64_t left = deadline_left(
        deadline_earlier(deadline_time(&clocks[CLOCK_TURN]), deadline_time(&clocks[CLOCK_AWAY])),
        game->context->settings->now());
    return (struct notice){NOTICE_PRESENCE, seat, connected,
                           .ms_left = connected || left == DEADLINE_NEVER ? -1 : (int64_t)left};
}

static bool is_everyone_there(const struct table_game *game)
{
    for (int seat = 0;
         game->sign->lasting && game->type->fewest_players > 1 && seat < game->type->seats;
         seat++) {
        const struct seat_view *view = &game->view.seats[seat];
        if (view->taken && !view->is_bot && game->seats[seat].presence == PRESENCE_AWAY) {
            return false;
        }
    }
    return has_enough_players(game);
}

static void update_turn_clocks(struct table_game *game, bool new_question)
{
    if (!game->clocks_run) {
        game->clocks_run = new_question = is_everyone_there(game);
        game->context->running_games += game->clocks_run;
    }
    for (int seat = 0; seat < game->type->seats; seat++) {
        if (!game->view.seats[seat].asked) {
            deadline_clear(&game->seats[seat].clocks[CLOCK_WARNING]);
            deadline_clear(&game->seats[seat].clocks[CLOCK_TURN]);
        } else if (new_question) {
            set_clock(game, seat, CLOCK_WARNING);
            set_clock(game, seat, CLOCK_TURN);
        }
    }
}

static void set_own_clock(struct table_game *game, int clock)
{
    struct game_context *context = game->context;
    struct deadline *deadline = &game->clocks[clock].deadline;
    if (game->view.clocks[clock] == 0) {
        deadline_clear(deadline);
    } else {
        deadline_set(deadline, queues_of_rules(context, game->sign->terms.rules) + 1 + clock,
                     context->settings->now());
    }
}

/* Calls on the game, and what comes of them */

static void store_record(struct table_game *game)
{
    const struct table_sign *sign = game->sign;
    bool is_new = !game->view.over && game->cursor.head == 0;
    struct game_record *record = journal_record(game->context->journal, &game->cursor, is_new);
    record->number = game->number;
    memcpy(record->key, game->key, sizeof record->key);
    memcpy(record->table, sign->name, sizeof record->table);
    record->is_public = sign->is_public;
    record->rules = sign->terms.rules;
    text_copy(record->terms, sizeof record->terms, sign->terms.text);
    record->snapshot = game->view.snapshot;
    for (int seat = 0; seat < game->type->seats; seat++) {
        record->seats[seat] = game->seats[seat].record;
    }
}

static void close_state(struct table_game *game)
{
    for (int seat = 0; seat < game->type->seats; seat++) {
        release_seat(&game->seats[seat]);
        game->view.seats[seat].name = NULL;
    }
    for (int clock = 0; clock < GAME_CLOCKS; clock++) {
        deadline_clear(&game->clocks[clock].deadline);
    }
    if (game->state) {
        game->type->close(game->state);
        game->state = NULL;
        game->context->live_games--;
        game->context->running_games -= game->clocks_run;
    }
}

static void end(struct table_game *game, struct game_entry *entry)
{
    const char *ending = game->view.ending;
    server_log("game %" PRId64 " ended after %" PRId64 " round(s)%s%s", game->number,
               game->view.round, ending ? ": " : "", ending ? ending : "");
    game->is_abandoned |= !has_enough_players(game);
    entry->status = game->is_abandoned ? STORED_ABANDONED : STORED_ENDED;
    game->view.over = game->is_reshaped = true;
    close_state(game);
}

/* Acts on the differences from the view before. */
static void follow_view(struct table_game *game, const struct game_view *before)
{
    const struct game_view *view = &game->view;
    bool record_changed = view->snapshot != before->snapshot;
    game->is_reshaped |= view->vacancy != before->vacancy || !view->round != !before->round;
    for (int seat = 0; seat < game->type->seats; seat++) {
        struct table_seat *place = &game->seats[seat];
        if (view->seats[seat].gone && !before->seats[seat].gone) {
            deadline_clear(&place->clocks[CLOCK_AWAY]);
            unindex_seat(place);
        }
        if (view->seats[seat].taken != place->record.taken) {
            release_seat(place);
            *place = (struct table_seat){.game = game, .record.taken = view->seats[seat].taken};
            record_changed = game->is_reshaped = true;
        }
    }
    for (int clock = 0; clock < GAME_CLOCKS; clock++) {
        if (view->clocks[clock] != before->clocks[clock]) {
            set_own_clock(game, clock);
        }
    }
    if (record_changed) {
        store_record(game);
    }
    update_turn_clocks(game, view->question != before->question);
}

static void look(struct table_game *game)
{
    const struct game_view before = game->view;
    game->view = (struct game_view){0};
    game->type->describe(game->state, &game->view);
    follow_view(game, &before);
}

/* Each event is encoded once, for the store and all followers. */
static void publish(struct table_game *game, int payer)
{
    const struct buffer *events = &game->context->events;
    struct game_entry *entry =
        journal_entry(game->context->journal, &game->cursor, game->number, game->view.seq);
    look(game);
    entry->last_seq = game->view.seq;
    entry->secrets.length = 0;
    buffer_append_string(&entry->secrets, "");
    game->type->write_secrets(game->state, &entry->secrets);
    pay(game, payer, events->length + entry->secrets.length + ENTRY_OVERHEAD_BYTES);
    if (events->length > 0) {
        buffer_append(&entry->events, events->bytes, events->length);
        audience_send_events(game->audience, game->number, events, entry->last_seq);
    }
    if (game->view.over || game->is_abandoned) {
        end(game, entry);
    }
}

static void publish_any_events(struct table_game *game)
{
    if (game->context->events.length > 0) {
        publish(game, NOBODY);
    } else {
        look(game);
    }
}

struct paid_call {
    struct game_call call;
    const struct quota *quota;
};

static bool may_store(const struct game_call *call, struct refusal *why)
{
    return quota_may_spend(((const struct paid_call *)call)->quota, SPENT_BYTES_A_DAY, why);
}

static struct paid_call begin_call(struct table_game *game, int seat)
{
    struct game_context *context = game->context;
    context->events.length = 0;
    return (struct paid_call){{&context->settings->chance, &context->events, may_store},
                              seat == NOBODY ? NULL : game->seats[seat].quota};
}

void table_game_seat(struct table_game *game, const char *name, const char *bot,
                     const struct fair_value *guest_hash)
{
    int seat = game->view.vacancy;
    struct table_seat *place = &game->seats[seat];
    *place =
        (struct table_seat){.game = game, .record = {.taken = true, .guest_hash = *guest_hash}};
    index_seat(place);
    store_record(game);
    const struct paid_call lent = begin_call(game, seat);
    game->type->seat(game->state, name, bot, &lent.call);
    publish(game, seat);
    pay(game, seat, SEAT_OVERHEAD_BYTES);
    server_log("game %" PRId64 ": player %d sat down", game->number, seat + 1);
}

bool table_game_try_move(struct table_game *game, int seat, const cJSON *request,
                         struct refusal *why)
{
    const struct paid_call lent = begin_call(game, seat);
    return game->type->move(game->state, seat, request, &lent.call, why);
}

void table_game_finish_move(struct table_game *game, int seat)
{
    publish(game, seat);
}

void table_game_leave(struct table_game *game, int seat, bool timed_out)
{
    const struct seat_view *view = &game->view.seats[seat];
    if (view->taken && (!view->gone || seat == game->view.vacancy)) {
        game->seats[seat].timed_out = timed_out;
        const struct paid_call lent = begin_call(game, seat);
        game->type->leave(game->state, seat, timed_out, &lent.call);
        publish(game, seat);
    }
}

void table_game_abandon(struct table_game *game)
{
    game->is_abandoned = true;
    const struct paid_call lent = begin_call(game, NOBODY);
    if (game->view.seats[0].taken && !game->view.seats[0].gone) {
        game->type->leave(game->state, 0, false, &lent.call);
    }
    publish(game, NOBODY);
}

void table_game_set_presence(struct table_game *game, int seat, enum presence presence)
{
    struct table_seat *place = &game->seats[seat];
    if (place->presence_is_known && place->presence == presence) {
        return;
    }
    /* Until the clocks run, it is the table that decides how long a guest may be away. */
    bool is_kept_by_table =
        game->sign->lasting && fair_present(&place->record.guest_hash) && !game->clocks_run;
    if (presence == PRESENCE_AWAY && !is_kept_by_table && !has_enough_players(game)) {
        table_game_leave(game, seat, false);
        return;
    }
    bool was_missed = table_game_misses(game, seat);
    place->presence = presence;
    place->presence_is_known = true;
    bool is_missed = table_game_misses(game, seat);
    if (is_missed && !is_kept_by_table) {
        set_clock(game, seat, CLOCK_AWAY);
    } else {
        deadline_clear(&place->clocks[CLOCK_AWAY]);
    }
    if (is_missed != was_missed) {
        audience_send_notice(game->audience, table_game_presence(game, seat, !is_missed), seat);
    }
    const struct paid_call lent = begin_call(game, seat);
    game->type->set_presence(game->state, seat, presence, &lent.call);
    publish_any_events(game);
}

void table_game_reopen(struct table_game *game, bool clocks_run)
{
    game->clocks_run = clocks_run;
    game->context->running_games += clocks_run;
    update_turn_clocks(game, game->clocks_run);
    for (int clock = 0; clock < GAME_CLOCKS; clock++) {
        set_own_clock(game, clock);
    }
    if (game->type->restarted) {
        const struct paid_call lent = begin_call(game, NOBODY);
        game->type->restarted(game->state, &lent.call);
        publish_any_events(game);
    }
}

/* A token starts with its game's key, so one lookup finds a game by either. */
struct fair_value table_game_issue_token(struct table_game *game, int seat,
                                         const struct fair_value *guest)
{
    char source[2 * FAIR_DIGITS];
    snprintf(source, sizeof source, "token:%s:%s", guest->hex, game->key);
    struct fair_value token = fair_present(guest)
                                  ? fair_hash(source)
                                  : fair_draw(game->context->settings->chance.entropy);
    memcpy(token.hex, game->key, GAME_KEY_DIGITS);
    struct fair_value hash = fair_hash(token.hex);
    if (strcmp(hash.hex, game->seats[seat].record.token_hash.hex) != 0) {
        game->seats[seat].record.token_hash = hash;
        store_record(game);
    }
    return token;
}

/* What the clocks do */

static int seat_of(const struct table_seat *place)
{
    return (int)(place - place->game->seats);
}

static void report(struct table_game *game)
{
    if (game->is_reshaped) {
        game->context->reshaped(game);
    }
}

static void time_out(struct table_seat *place)
{
    table_game_leave(place->game, seat_of(place), true);
    report(place->game);
}

static void on_turn_over(struct deadline *deadline)
{
    time_out(CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_TURN]));
}

static void on_away_too_long(struct deadline *deadline)
{
    struct table_seat *place = CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_AWAY]);
    if (place->game->view.seats[seat_of(place)].spared) {
        set_clock(place->game, seat_of(place), CLOCK_AWAY);
    } else {
        time_out(place);
    }
}

static void on_warning(struct deadline *deadline)
{
    struct table_seat *place = CONTAINER_OF(deadline, struct table_seat, clocks[CLOCK_WARNING]);
    struct notice notice = table_game_presence(place->game, seat_of(place), false);
    notice.type = NOTICE_WARNING;
    audience_send_notice(place->game->audience, notice, NOBODY);
}

static void on_own_clock(struct deadline *deadline)
{
    struct game_clock *clock = CONTAINER_OF(deadline, struct game_clock, deadline);
    struct table_game *game = clock->game;
    const struct paid_call lent = begin_call(game, NOBODY);
    game->type->clock_ran_out(game->state, (int)(clock - game->clocks), &lent.call);
    publish_any_events(game);
    report(game);
}

/* Making and freeing */

void game_context_init(struct game_context *context, const struct settings *settings,
                       struct journal *journal, void (*reshaped)(struct table_game *game))
{
    *context =
        (struct game_context){.settings = settings, .journal = journal, .reshaped = reshaped};
    uint64_t turn = settings->turn_ms;
    uint64_t notice = turn / 3 < WARNING_MS ? turn / 3 : WARNING_MS;
    deadline_queue_init(&context->queues[CLOCK_WARNING], turn - notice, on_warning);
    deadline_queue_init(&context->queues[CLOCK_TURN], turn, on_turn_over);
    for (enum rules_id rules = 0; rules < RULES_COUNT; rules++) {
        const struct game_type *type = game_types[rules];
        struct deadline_queue *queues = queues_of_rules(context, rules);
        deadline_queue_init(queues, type->away_ms ? type->away_ms : settings->reconnect_ms,
                            on_away_too_long);
        for (int clock = 0; clock < GAME_CLOCKS; clock++) {
            deadline_queue_init(&queues[1 + clock], type->clock_ms[clock], on_own_clock);
        }
    }
}

void game_context_free(struct game_context *context)
{
    buffer_free(&context->events);
}

static struct table_game *make(struct game_context *context, const struct table_sign *sign,
                               struct audience *audience, void *state)
{
    const struct game_type *type = game_types[sign->terms.rules];
    struct table_game *game =
        memory_zeroed(1, sizeof *game + (size_t)type->seats * sizeof *game->seats);
    game->context = context;
    game->sign = sign;
    game->audience = audience;
    game->type = type;
    game->state = state;
    game->view.over = !state;
    for (int seat = 0; seat < type->seats; seat++) {
        game->seats[seat].game = game;
    }
    for (int clock = 0; clock < GAME_CLOCKS; clock++) {
        game->clocks[clock].game = game;
    }
    if (state) {
        type->describe(state, &game->view);
        context->live_games++;
    }
    return game;
}

struct table_game *table_game_new(struct game_context *context, const struct table_sign *sign,
                                  struct audience *audience)
{
    struct table_game *game =
        make(context, sign, audience, games_open(sign->terms.rules, sign->terms.text));
    game->number = ++context->journal->last_game;
    text_copy(game->key, sizeof game->key, fair_draw(context->settings->chance.entropy).hex);
    return game;
}

struct table_game *table_game_restore(struct game_context *context, const struct table_sign *sign,
                                      struct audience *audience, const struct game_record *record,
                                      int64_t last_seq, void *state)
{
    struct table_game *game = make(context, sign, audience, state);
    game->number = record->number;
    memcpy(game->key, record->key, sizeof game->key);
    game->view.seq = last_seq;
    game->view.snapshot = record->snapshot;
    for (int seat = 0; seat < game->type->seats; seat++) {
        game->seats[seat].record = record->seats[seat];
        if (state && !game->view.seats[seat].gone) {
            index_seat(&game->seats[seat]);
        }
    }
    return game;
}

void table_game_free(struct table_game *game)
{
    if (game) {
        close_state(game);
        free(game);
    }
}
