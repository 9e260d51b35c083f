#include "common/lab/seat/game_type.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/craps/game/audit.h"
#include "common/craps/game/referee.h"
#include "common/craps/game/wire.h"
#include "common/lab/seat/system.h"

#include <stdlib.h>

enum {
    AWAY_MS = 30 * 60 * 1000,
    FREE_MOVES = 10, /* for each roll, even from an address that has filled its part of the disk */
};

struct hosted_craps {
    struct craps_referee referee;
    struct system *rivals[MAX_SEATS];
};

static bool read_terms(enum rules_id rules, const cJSON *request, struct buffer *out,
                       struct refusal *why)
{
    (void)rules;
    struct craps_terms terms;
    if (!craps_terms_read(request, &terms, why)) {
        return false;
    }
    craps_terms_write(&terms, out);
    return true;
}

static bool check_bot(const char *bot, struct refusal *why)
{
    (void)bot;
    return REFUSE(why, REFUSAL_BAD_REQUEST, "Craps has no bot: join, and then seat a \"rival\"");
}

static bool check_move(const cJSON *request, struct refusal *why)
{
    struct craps_move move;
    return craps_move_read(NULL, request, &move, why);
}

static void *open_table(enum rules_id rules, const cJSON *object)
{
    (void)rules;
    struct craps_terms terms;
    if (!craps_terms_read(object, &terms, &(struct refusal){0})) {
        return NULL;
    }
    struct hosted_craps *table = memory_zeroed(1, sizeof *table);
    struct craps_state state;
    craps_state_open(&state, &terms);
    craps_game_load(&table->referee.game, &state);
    return table;
}

static void close_table(void *opened)
{
    struct hosted_craps *table = opened;
    for (int i = 0; i < MAX_SEATS; i++) {
        system_free(table->rivals[i]);
    }
    free(table);
}

static void describe(const void *opened, struct game_view *view)
{
    const struct craps_referee *referee = &((const struct hosted_craps *)opened)->referee;
    const struct craps_game *game = &referee->game;
    const struct craps_state *state = &game->state;
    view->seq = state->seq;
    view->round = state->phase == CRAPS_NOT_BEGUN ? 0 : state->roll;
    view->over = state->phase == CRAPS_OVER;
    view->ending = craps_game_people(game) != 0 ? "the match was played out" : "everyone left";
    view->snapshot = game->snapshot;
    view->vacancy = craps_referee_vacancy(referee);
    for (enum craps_clock clock = 0; clock < CRAPS_CLOCK_COUNT; clock++) {
        view->clocks[clock] = craps_referee_clock(referee, clock);
    }
    unsigned winners = view->over ? craps_game_leaders(game) : 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &state->seats[i];
        int64_t gain = craps_seat_gain(seat);
        view->seats[i] = (struct seat_view){
            .name = seat->name,
            .taken = seat->taken,
            .is_bot = seat->is_rival,
            .gone = seat->gone,
            .won = state->terms.shooters > 0 ? seats_have(winners, i) : gain > 0,
            .gain = gain,
        };
    }
}

static void apply(struct hosted_craps *table, const struct craps_event *event)
{
    struct craps_game *game = &table->referee.game;
    for (int i = 0; i < MAX_SEATS && event->type == CRAPS_ROLLED; i++) {
        if (table->rivals[i]) {
            system_see_roll(table->rivals[i], &game->state.seats[i].stakes,
                            roll_of((int)event->dice[0], (int)event->dice[1]));
        }
    }
    if (event->type == CRAPS_VACATED) {
        system_free(table->rivals[event->seat]);
        table->rivals[event->seat] = NULL;
    }
    craps_game_apply(game, event);
}

static void write_rivals(const struct hosted_craps *table, struct buffer *out)
{
    json_begin_array(out, "rivals");
    for (int i = 0; i < MAX_SEATS; i++) {
        if (table->rivals[i]) {
            json_begin_object(out, NULL);
            json_write_integer(out, "seat", i + 1);
            json_write_string(out, "text", system_text(table->rivals[i]));
            system_write_memory(table->rivals[i], out);
            json_end_object(out);
        }
    }
    json_end_array(out);
}

static void emit(struct hosted_craps *table, struct craps_event *event, struct buffer *out)
{
    const struct craps_game *game = &table->referee.game;
    event->seq = game->state.seq + 1;
    apply(table, event);
    craps_event_begin(&game->layout, event, out);
    if (event->type == CRAPS_SNAPSHOT) {
        craps_snapshot_write(game, out);
        write_rivals(table, out);
    } else if (event->is_rival) {
        json_write_string(out, "text", system_text(table->rivals[event->seat]));
    }
    json_end_message(out);
}

/* Gives rivals their turns until one changes its bets. Only when no event is due. */
static bool find_rivals_bet(struct hosted_craps *table, struct craps_event *event)
{
    const struct craps_game *game = &table->referee.game;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (table->rivals[i] && craps_game_awaits_bets(game)) {
            const struct stakes *stakes = &game->state.seats[i].stakes;
            struct stakes wanted = *stakes;
            if (system_take_turn(table->rivals[i], &wanted) && !stakes_equal(stakes, &wanted)) {
                *event = (struct craps_event){CRAPS_STAKED, .seat = i, .roll = game->state.roll,
                                              .stakes = wanted};
                if (craps_game_allows(game, event, &(struct refusal){0})) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Plays on until someone must be waited for. */
static void play_on(struct hosted_craps *table, const struct game_call *call)
{
    struct craps_event event;
    while (craps_game_due(&table->referee.game, &event) || find_rivals_bet(table, &event) ||
           craps_referee_next(&table->referee, call->chance, &event)) {
        emit(table, &event, call->events);
    }
}

static void play(struct hosted_craps *table, struct craps_event *event,
                 const struct game_call *call)
{
    emit(table, event, call->events);
    play_on(table, call);
}

static void fill_seat(void *opened, const char *name, const char *bot, const struct game_call *call)
{
    (void)bot;
    struct hosted_craps *table = opened;
    struct craps_referee *referee = &table->referee;
    if (referee->game.state.seq == 0) {
        emit(table, &(struct craps_event){.type = CRAPS_SNAPSHOT}, call->events);
    }
    struct craps_event event = {CRAPS_SEATED, .seat = craps_game_free_seat(&referee->game)};
    if (event.seat != NOBODY) {
        text_copy(event.name, NAME_SIZE, name);
        referee->present &= ~(1U << event.seat);
        referee->sharing &= ~(1U << event.seat);
        play(table, &event, call);
    }
}

static bool seat_rival(struct hosted_craps *table, const struct craps_move *move,
                       struct craps_event *event, struct refusal *why)
{
    const struct craps_game *game = &table->referee.game;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (table->rivals[i] && strcmp(game->state.seats[i].name, move->name) == 0) {
            return REFUSE(why, REFUSAL_OUT_OF_TURN, "%s is at the table already.", move->name);
        }
    }
    *event =
        (struct craps_event){CRAPS_SEATED, .seat = craps_game_free_seat(game), .is_rival = true};
    if (event->seat == NOBODY) {
        return REFUSE(why, REFUSAL_TABLE_FULL, "%s",
                      craps_game_admits_newcomers(game)
                          ? "Every seat is taken."
                          : "Nobody joins a match once it has started.");
    }
    memcpy(event->name, move->name, NAME_SIZE);
    table->rivals[event->seat] = system_new(move->name, move->text, &game->state.terms.casino,
                                            game->state.terms.bankroll, why);
    return table->rivals[event->seat] != NULL;
}

static bool is_within_limits(const struct craps_seat *seat, const struct craps_move *move,
                             const struct game_call *call, struct refusal *why)
{
    if (move->type == CRAPS_MOVE_BET && seat->moves < FREE_MOVES) {
        return true;
    }
    bool counts = move->type == CRAPS_MOVE_BET || move->type == CRAPS_MOVE_BRING;
    if (counts && seat->moves >= CRAPS_MAX_MOVES) {
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "A player can change bets or bring money %d times for each roll.",
                      CRAPS_MAX_MOVES);
    }
    return move->type == CRAPS_MOVE_DISMISS || call->may_store(call, why);
}

static bool find_event(struct hosted_craps *table, int seat, const struct craps_move *move,
                       struct craps_event *event, struct refusal *why)
{
    const struct craps_game *game = &table->referee.game;
    if (move->type == CRAPS_MOVE_RIVAL) {
        return seat_rival(table, move, event, why);
    }
    if (move->type == CRAPS_MOVE_DISMISS) {
        *event =
            (struct craps_event){CRAPS_LEFT, .seat = move->seat, .reason = CRAPS_REASON_DISMISSED};
        const struct craps_seat *rival = &game->state.seats[move->seat];
        return (rival->taken && rival->is_rival) ||
               REFUSE(why, REFUSAL_NOT_FOUND, "There is no rival in seat %d.", move->seat + 1);
    }
    return craps_game_event_for(game, seat, move, event, why) &&
           (move->type != CRAPS_MOVE_START || seat == craps_referee_starter(&table->referee) ||
            REFUSE(why, REFUSAL_OUT_OF_TURN, "The match is started by whoever sat down first."));
}

static bool take_share(struct hosted_craps *table, int seat, const struct craps_move *move,
                       const struct game_call *call, struct refusal *why)
{
    struct craps_referee *referee = &table->referee;
    const struct fair_value *kept =
        move->type == CRAPS_MOVE_COMMIT ? referee->commits : referee->shares;
    bool is_again = strcmp(kept[seat].hex, move->share.hex) == 0;
    if ((is_again && !call->may_store(call, why)) ||
        !craps_referee_take_share(referee, seat, move, why)) {
        return false;
    }
    play_on(table, call);
    return true;
}

static bool take_move(void *opened, int seat, const cJSON *request, const struct game_call *call,
                      struct refusal *why)
{
    struct hosted_craps *table = opened;
    const struct craps_game *game = &table->referee.game;
    struct craps_move move;
    struct craps_event event;
    if (!craps_move_read(&game->layout, request, &move, why)) {
        return false;
    }
    if (!seats_have(craps_game_people(game), seat) || game->state.phase == CRAPS_OVER) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "The game is over for that seat.");
    }
    if (move.type == CRAPS_MOVE_COMMIT || move.type == CRAPS_MOVE_REVEAL) {
        return take_share(table, seat, &move, call, why);
    }
    if (!is_within_limits(&game->state.seats[seat], &move, call, why) ||
        !find_event(table, seat, &move, &event, why)) {
        return false;
    }
    if (craps_game_has_already(game, &event)) {
        return call->may_store(call, why); /* the server stores even this */
    }
    play(table, &event, call);
    return true;
}

static void leave(void *opened, int seat, bool timed_out, const struct game_call *call)
{
    struct hosted_craps *table = opened;
    struct craps_event event = {CRAPS_LEFT, .seat = seat,
                                .reason = table->referee.game.state.seats[seat].is_rival
                                              ? CRAPS_REASON_DISMISSED
                                          : timed_out ? CRAPS_REASON_TIMEOUT
                                                      : CRAPS_REASON_LEFT};
    if (craps_game_allows(&table->referee.game, &event, &(struct refusal){0})) {
        play(table, &event, call);
    }
}

static void set_presence(void *opened, int seat, enum presence presence,
                         const struct game_call *call)
{
    struct hosted_craps *table = opened;
    struct craps_referee *referee = &table->referee;
    unsigned bit = 1U << seat;
    referee->present = (referee->present & ~bit) | (presence != PRESENCE_AWAY ? bit : 0);
    referee->sharing = (referee->sharing & ~bit) | (presence == PRESENCE_SHARING ? bit : 0);
    play_on(table, call);
}

static void clock_ran_out(void *opened, int clock, const struct game_call *call)
{
    struct hosted_craps *table = opened;
    table->referee.time_is_up = craps_referee_clock(&table->referee, (enum craps_clock)clock) != 0;
    play_on(table, call);
}

static void restarted(void *opened, const struct game_call *call)
{
    struct hosted_craps *table = opened;
    table->referee.is_void = true;
    play_on(table, call);
}

static void write_secrets(const void *opened, struct buffer *out)
{
    buffer_append_string(out, ((const struct hosted_craps *)opened)->referee.secret.hex);
}

static bool read_secrets(void *opened, const char *text, struct refusal *why)
{
    struct craps_referee *referee = &((struct hosted_craps *)opened)->referee;
    return (!*fair_read(text, &referee->secret) &&
            fair_opens(&referee->secret, &referee->game.state.commit)) ||
           REFUSE(why, REFUSAL_DAMAGED, "its last entry does not fit its events");
}

/* From a `seated` event, or an item of a snapshot's `rivals`. One whose text this version cannot
 * read keeps its bets, and makes no more. */
static void restore_rival(struct hosted_craps *table, const cJSON *object)
{
    const struct craps_terms *terms = &table->referee.game.state.terms;
    struct refusal why;
    int64_t seat;
    const char *text;
    if (json_read_integer(object, "seat", 1, MAX_SEATS, &seat, &why) &&
        json_read_string(object, "text", &text, &why) && !table->rivals[seat - 1]) {
        table->rivals[seat - 1] = system_new("", text, &terms->casino, terms->bankroll, &why);
        if (table->rivals[seat - 1]) {
            system_read_memory(table->rivals[seat - 1], object);
        }
    }
}

/* Rivals take their turns again, to learn what they had. What they bet is in the events. */
static bool replay(void *opened, const cJSON *message, struct refusal *why)
{
    struct hosted_craps *table = opened;
    struct craps_game *game = &table->referee.game;
    bool is_first = game->snapshot == 0;
    struct craps_event event;
    if (!craps_audit_check(game, message, &event, why)) {
        return false;
    }
    apply(table, &event);
    const cJSON *rivals = is_first ? json_field(message, "rivals") : NULL;
    for (const cJSON *rival = rivals ? rivals->child : NULL; rival; rival = rival->next) {
        restore_rival(table, rival);
    }
    if (event.is_rival) {
        restore_rival(table, message);
    }
    while (!craps_game_due(game, &event) && find_rivals_bet(table, &event)) {
    }
    return true;
}

const struct game_type craps_game_type = {
    .seats = MAX_SEATS,
    .fewest_players = 1,
    .away_ms = AWAY_MS,
    .clock_ms = {[CRAPS_CLOCK_BETS] = CRAPS_BETS_MS,
                 [CRAPS_CLOCK_COMMITS] = CRAPS_COMMITS_MS,
                 [CRAPS_CLOCK_SHARES] = CRAPS_SHARES_MS},
    .read_terms = read_terms,
    .check_bot = check_bot,
    .check_move = check_move,
    .open = open_table,
    .close = close_table,
    .describe = describe,
    .seat = fill_seat,
    .move = take_move,
    .leave = leave,
    .set_presence = set_presence,
    .clock_ran_out = clock_ran_out,
    .restarted = restarted,
    .write_secrets = write_secrets,
    .replay = replay,
    .read_secrets = read_secrets,
};
