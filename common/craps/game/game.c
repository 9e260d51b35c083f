#include "common/craps/game/game.h"

#include "common/base/money.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DOUBLINGS = 30 };

void craps_state_open(struct craps_state *state, const struct craps_terms *terms)
{
    *state = (struct craps_state){.terms = *terms, .roll = 1, .shooter = NOBODY};
}

void craps_game_load(struct craps_game *game, const struct craps_state *state)
{
    memset(game, 0, sizeof *game);
    game->state = *state;
    game->snapshot = state->seq;
    layout_build(&game->layout, &state->terms.casino);
}

unsigned craps_game_people(const struct craps_game *game)
{
    unsigned people = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        people |= (unsigned)(seat->taken && !seat->is_rival && !seat->gone) << i;
    }
    return people;
}

unsigned craps_game_sharers(const struct craps_game *game)
{
    unsigned sharers = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        sharers |= (unsigned)(!seat->missed_commit && seat->shares_from <= game->state.roll) << i;
    }
    return sharers & craps_game_people(game);
}

int craps_game_eldest(const struct craps_game *game, unsigned seats)
{
    const struct craps_seat *all = game->state.seats;
    int eldest = NOBODY;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (seats_have(seats, i) && (eldest == NOBODY || all[i].arrived < all[eldest].arrived)) {
            eldest = i;
        }
    }
    return eldest;
}

static bool is_match(const struct craps_game *game)
{
    return game->state.terms.shooters > 0;
}

static bool has_had_its_shooters(const struct craps_game *game)
{
    return is_match(game) && game->state.seven_outs >= game->state.terms.shooters;
}

/* The first event is the empty table's snapshot. */
bool craps_game_is_closing(const struct craps_game *game)
{
    return has_had_its_shooters(game) || (game->state.seq > 1 && craps_game_people(game) == 0);
}

bool craps_game_admits_newcomers(const struct craps_game *game)
{
    return !craps_game_is_closing(game) &&
           (!is_match(game) || game->state.phase == CRAPS_NOT_BEGUN);
}

int craps_game_free_seat(const struct craps_game *game)
{
    for (int i = 0; i < MAX_SEATS && craps_game_admits_newcomers(game); i++) {
        if (!game->state.seats[i].taken) {
            return i;
        }
    }
    return NOBODY;
}

static bool bets_are_closed(const struct craps_game *game)
{
    return game->state.phase >= CRAPS_COMMITTING;
}

bool craps_game_awaits_bets(const struct craps_game *game)
{
    return game->state.phase != CRAPS_NOT_BEGUN && !bets_are_closed(game) &&
           !craps_game_is_closing(game);
}

unsigned craps_game_leaders(const struct craps_game *game)
{
    unsigned leaders = 0;
    int64_t most = -1;
    for (int i = 0; i < MAX_SEATS && is_match(game) && game->state.rolls_made > 0; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        int64_t wealth = stakes_wealth(&seat->stakes);
        if (seat->taken && !seat->gone && wealth >= most) {
            leaders = (wealth == most ? leaders : 0) | 1U << i;
            most = wealth;
        }
    }
    return leaders;
}

/* The first person at or after a seat, round the table. */
static int person_from(const struct craps_game *game, int first)
{
    unsigned people = craps_game_people(game);
    for (int i = first; i < first + MAX_SEATS; i++) {
        if (seats_have(people, i % MAX_SEATS)) {
            return i % MAX_SEATS;
        }
    }
    return NOBODY;
}

void craps_game_prompt(const struct craps_game *game, struct craps_event *event)
{
    const struct craps_state *state = &game->state;
    *event = (struct craps_event){.type = CRAPS_PROMPT, .ask = CRAPS_ASK_BET, .roll = state->roll};
    event->seat = person_from(game, state->shooter == NOBODY ? 0 : state->shooter);
}

void craps_game_roll(const struct craps_game *game, struct craps_event *event)
{
    event->roll = game->state.roll;
    if (!event->scripted) {
        char text[sizeof "dice/craps/1:" + 20 + (1 + MAX_SEATS) * (1 + FAIR_DIGITS)];
        char *end = text + snprintf(text, sizeof text, "dice/craps/1:%" PRId64 ":%s", event->roll,
                                    event->secret.hex);
        for (int i = 0; i < MAX_SEATS; i++) {
            *end++ = ':';
            end = stpcpy(end, event->shares[i].hex);
        }
        struct fair_stream stream = fair_stream_from(text);
        event->dice[0] = get_roll(&stream);
        event->dice[1] = get_roll(&stream);
    }
    int roll = roll_of((int)event->dice[0], (int)event->dice[1]);
    event->point = game->layout.puck[game->state.markers.point][roll].adds.point;
}

static bool is_due_for_seat(const struct craps_game *game, int index, struct craps_event *event)
{
    const struct craps_seat *seat = &game->state.seats[index];
    struct slots up = seat->stakes.felt.up;
    if (seat->brought == 0 && !seat->gone && (seat->is_rival || is_match(game))) {
        *event = (struct craps_event){CRAPS_BROUGHT, .cents = game->state.terms.bankroll};
    } else if (seat->gone && (seat->is_rival || !slots_any(up))) {
        *event = (struct craps_event){CRAPS_VACATED, .gain = craps_seat_gain(seat)};
    } else if (slots_any(slots_less(up, game->layout.played_out)) && !bets_are_closed(game) &&
               (seat->gone || craps_game_is_closing(game))) {
        *event =
            (struct craps_event){CRAPS_STAKED, .roll = game->state.roll, .stakes = seat->stakes};
        dealer_see_off(&game->layout, &event->stakes.felt, &event->stakes.purse);
        stakes_forget_calls(&event->stakes);
    } else {
        return false;
    }
    event->seat = index;
    return true;
}

bool craps_game_due(const struct craps_game *game, struct craps_event *event)
{
    const struct craps_state *state = &game->state;
    if (state->phase == CRAPS_OVER) {
        return false;
    }
    if (game->unpaid != 0) {
        int seat = __builtin_ctz(game->unpaid);
        *event = (struct craps_event){CRAPS_PAID, .seat = seat, .roll = state->roll - 1,
                                      .stakes = state->seats[seat].stakes,
                                      .settlement = game->settlements[seat]};
        return true;
    }
    bool has_bets = false;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (state->seats[i].taken && is_due_for_seat(game, i, event)) {
            return true;
        }
        has_bets |= state->seats[i].taken && slots_any(state->seats[i].stakes.felt.up);
    }
    if (!craps_game_is_closing(game) || bets_are_closed(game) ||
        (has_bets && state->last_rolls < CRAPS_MAX_LAST_ROLLS)) {
        return false;
    }
    *event = (struct craps_event){CRAPS_GAME_OVER, .seats = craps_game_leaders(game)};
    event->reason = has_had_its_shooters(game) ? CRAPS_REASON_FINISHED : CRAPS_REASON_LEFT;
    return true;
}

static bool is_open_for(const struct craps_game *game, int seat, int64_t roll, struct refusal *why)
{
    const struct craps_state *state = &game->state;
    if (state->phase == CRAPS_NOT_BEGUN) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "%s",
                      is_match(game) ? "The match has not started." : "Bring money first.");
    }
    bool may_bet = state->phase == CRAPS_BETTING || state->seats[seat].is_rival;
    return (roll == state->roll && may_bet && craps_game_awaits_bets(game)) ||
           REFUSE(why, REFUSAL_OUT_OF_TURN, "Bets are not open for roll %" PRId64 ".", roll);
}

static bool allows_bringing(const struct craps_game *game, const struct craps_event *event,
                            struct refusal *why)
{
    const struct craps_seat *seat = &game->state.seats[event->seat];
    if (!money_check(event->cents, MONEY_MAX, why)) {
        return false;
    }
    if (is_match(game) || seat->is_rival) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "In a match, all start with %s and bring no more.",
                      money_format_short(game->state.terms.bankroll).text);
    }
    return event->cents > seat->brought ||
           REFUSE(why, REFUSAL_OUT_OF_TURN, "You have brought %s already.",
                  money_format_short(seat->brought).text);
}

static bool allows_stakes(const struct craps_game *game, const struct craps_event *event,
                          struct refusal *why)
{
    struct stakes stakes = game->state.seats[event->seat].stakes;
    struct stake_changes changes;
    stakes_find_changes(&game->layout, &stakes, &event->stakes, &changes);
    return is_open_for(game, event->seat, event->roll, why) &&
           stakes_change(&game->layout, &stakes, &changes, why) &&
           (stakes_equal(&stakes, &event->stakes) ||
            REFUSE(why, REFUSAL_BAD_BET, "The bets and the cash do not add up."));
}

bool craps_game_allows(const struct craps_game *game, const struct craps_event *event,
                       struct refusal *why)
{
    const struct craps_seat *seat = &game->state.seats[event->seat];
    if (event->type == CRAPS_SEATED) {
        return (!seat->taken && craps_game_admits_newcomers(game)) ||
               REFUSE(why, REFUSAL_TABLE_FULL, "That seat is not free.");
    }
    if (!seat->taken || seat->gone || game->state.phase == CRAPS_OVER) {
        return REFUSE(why, REFUSAL_NOT_SEATED, "Nobody is playing in that seat.");
    }
    switch (event->type) {
    case CRAPS_BROUGHT:
        return allows_bringing(game, event, why);
    case CRAPS_STAKED:
        return allows_stakes(game, event, why);
    case CRAPS_READIED:
        return is_open_for(game, event->seat, event->roll, why) &&
               ((!seat->is_rival && !seat->ready) ||
                REFUSE(why, REFUSAL_OUT_OF_TURN, "That seat is not waited for."));
    case CRAPS_STARTED:
        return (is_match(game) && game->state.phase == CRAPS_NOT_BEGUN && !seat->is_rival) ||
               REFUSE(why, REFUSAL_OUT_OF_TURN, "There is no match to start.");
    case CRAPS_LEFT:
        return event->reason != CRAPS_REASON_DISMISSED || seat->is_rival ||
               REFUSE(why, REFUSAL_BAD_REQUEST, "Only a rival can be dismissed.");
    default:
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "No player can do that.");
    }
}

bool craps_game_has_already(const struct craps_game *game, const struct craps_event *event)
{
    const struct craps_seat *seat = &game->state.seats[event->seat];
    bool is_now = game->state.phase == CRAPS_BETTING && event->roll == game->state.roll;
    switch (event->type) {
    case CRAPS_BROUGHT:
        return event->cents == seat->brought;
    case CRAPS_READIED:
        return is_now && seat->ready;
    case CRAPS_STAKED:
        return is_now && !seat->ready && !seat->missed_commit && seat->lateness == 0 &&
               stakes_equal(&seat->stakes, &event->stakes);
    default:
        return false;
    }
}

bool craps_game_event_for(const struct craps_game *game, int seat, const struct craps_move *move,
                          struct craps_event *event, struct refusal *why)
{
    static const enum craps_event_type types[CRAPS_MOVE_TYPE_COUNT] = {
        [CRAPS_MOVE_BRING] = CRAPS_BROUGHT,
        [CRAPS_MOVE_BET] = CRAPS_STAKED,
        [CRAPS_MOVE_READY] = CRAPS_READIED,
        [CRAPS_MOVE_START] = CRAPS_STARTED,
    };
    *event = (struct craps_event){types[move->type], .seat = seat, .roll = move->roll,
                                  .cents = move->cents, .stakes = game->state.seats[seat].stakes};
    if (move->type == CRAPS_MOVE_BET &&
        (!is_open_for(game, seat, move->roll, why) ||
         !stakes_change(&game->layout, &event->stakes, &move->changes, why))) {
        return false;
    }
    return craps_game_has_already(game, event) || craps_game_allows(game, event, why);
}

static void apply_prompt(struct craps_game *game, const struct craps_event *event)
{
    struct craps_state *state = &game->state;
    switch (event->ask) {
    case CRAPS_ASK_BET:
        state->phase = CRAPS_BETTING;
        state->commit = event->secret;
        state->shooter = event->seat;
        break;
    case CRAPS_ASK_COMMIT:
        state->phase = CRAPS_COMMITTING;
        game->asked = event->seats;
        for (int i = 0; i < MAX_SEATS; i++) {
            state->seats[i].lateness += seats_have(event->late, i);
        }
        break;
    default:
        state->phase = CRAPS_REVEALING;
        for (int i = 0; i < MAX_SEATS; i++) {
            game->commits[i] = event->shares[i];
            state->seats[i].missed_commit |=
                seats_have(game->asked, i) && !fair_present(&event->shares[i]);
        }
        break;
    }
}

static void end_roll(struct craps_game *game)
{
    struct craps_state *state = &game->state;
    state->phase = CRAPS_BETWEEN_ROLLS;
    state->roll++;
    state->commit = (struct fair_value){0};
    game->asked = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        state->seats[i].ready = false;
        state->seats[i].moves = 0;
        game->commits[i] = (struct fair_value){0};
    }
}

static void apply_roll(struct craps_game *game, int roll)
{
    struct craps_state *state = &game->state;
    const struct puck_move *move = &game->layout.puck[state->markers.point][roll];
    state->markers = markers_after(state->markers, move);
    for (int i = 0; i < MAX_SEATS; i++) {
        struct stakes *stakes = &state->seats[i].stakes;
        if (state->seats[i].taken && slots_any(stakes->felt.up)) {
            dealer_roll(&game->layout, &stakes->felt, &stakes->purse, &stakes->calls, roll,
                        &game->settlements[i]);
            stakes_forget_calls(stakes);
            game->unpaid |= 1U << i;
        }
        stakes->felt.markers = state->markers;
    }
    state->rolls_made++;
    state->last_rolls += craps_game_is_closing(game);
    if (move->happened & HAPPENED_SEVEN_OUT) {
        state->seven_outs++;
        state->shooter = person_from(game, state->shooter + 1);
    }
    if (state->recent_count == CRAPS_RECENT_ROLLS) {
        memmove(state->recent, state->recent + 1, (size_t)--state->recent_count);
    }
    state->recent[state->recent_count++] = (uint8_t)roll;
    end_roll(game);
}

static void pass_penalty_on(struct craps_state *state, const struct craps_seat *seat)
{
    int64_t most = state->roll + CRAPS_PENALTY_ROLLS;
    int64_t from = seat->shares_from < most ? seat->shares_from : most;
    if (from > state->newcomers_share_from) {
        state->newcomers_share_from = from;
    }
}

static void apply_no_roll(struct craps_game *game, unsigned named)
{
    end_roll(game);
    for (int i = 0; i < MAX_SEATS; i++) {
        struct craps_seat *seat = &game->state.seats[i];
        if (seats_have(named, i)) {
            int64_t doublings = seat->kept_back < MOST_DOUBLINGS ? seat->kept_back : MOST_DOUBLINGS;
            seat->kept_back++;
            seat->shares_from = game->state.roll + ((int64_t)CRAPS_PENALTY_ROLLS << doublings);
            if (seat->gone) {
                pass_penalty_on(&game->state, seat);
            }
        }
    }
}

/* For the events that are about one seat. */
static void apply_to_seat(struct craps_game *game, const struct craps_event *event)
{
    struct craps_state *state = &game->state;
    struct craps_seat *seat = &state->seats[event->seat];
    switch (event->type) {
    case CRAPS_SEATED:
        *seat = (struct craps_seat){.taken = true,
                                    .is_rival = event->is_rival,
                                    .arrived = event->seq,
                                    .shares_from = state->newcomers_share_from,
                                    .stakes.felt.markers = state->markers};
        memcpy(seat->name, event->name, NAME_SIZE);
        break;
    case CRAPS_BROUGHT:
        seat->stakes.purse.cash += event->cents - seat->brought;
        seat->brought = event->cents;
        seat->moves++;
        if (state->phase == CRAPS_NOT_BEGUN && !is_match(game) && !seat->is_rival) {
            state->phase = CRAPS_BETWEEN_ROLLS;
            state->shooter = event->seat;
        }
        break;
    case CRAPS_STARTED:
        state->phase = CRAPS_BETWEEN_ROLLS;
        state->shooter = event->seat;
        break;
    case CRAPS_STAKED:
        seat->stakes.felt = event->stakes.felt;
        seat->stakes.felt.markers = state->markers;
        seat->stakes.calls = event->stakes.calls;
        seat->stakes.purse.cash = event->stakes.purse.cash;
        seat->moves++;
        seat->ready = seat->missed_commit = false;
        seat->lateness = 0;
        break;
    case CRAPS_READIED:
        seat->ready = true;
        seat->missed_commit = false;
        seat->lateness = 0;
        break;
    case CRAPS_PAID:
        game->unpaid &= ~(1U << event->seat);
        break;
    case CRAPS_LEFT:
        seat->gone = true;
        seat->ready = false;
        game->asked &= ~(1U << event->seat);
        pass_penalty_on(state, seat);
        break;
    default:
        seat->taken = false;
        break;
    }
}

void craps_game_apply(struct craps_game *game, const struct craps_event *event)
{
    struct craps_state *state = &game->state;
    state->seq = event->seq;
    switch (event->type) {
    case CRAPS_SNAPSHOT: /* whoever starts here is owed the open prompt */
        game->snapshot = event->seq;
        state->phase = state->phase == CRAPS_BETTING ? CRAPS_BETWEEN_ROLLS : state->phase;
        break;
    case CRAPS_PROMPT:
        apply_prompt(game, event);
        break;
    case CRAPS_ROLLED:
        apply_roll(game, roll_of((int)event->dice[0], (int)event->dice[1]));
        break;
    case CRAPS_NO_ROLL:
        apply_no_roll(game, event->seats);
        break;
    case CRAPS_GAME_OVER:
        state->phase = CRAPS_OVER;
        break;
    default:
        apply_to_seat(game, event);
        break;
    }
}
