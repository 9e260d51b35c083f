#include "common/craps/game/referee.h"

#include <inttypes.h>

/* The events since the last snapshot that call for another, between two rolls or while bets are
 * open. The second is for a table where much happens and no dice roll. */
enum { SNAPSHOT_EVENTS = 400, SNAPSHOT_EVENTS_WHILE_BETTING = 1000 };

bool craps_referee_take_share(struct craps_referee *referee, int seat,
                              const struct craps_move *move, struct refusal *why)
{
    const struct craps_game *game = &referee->game;
    bool commits = move->type == CRAPS_MOVE_COMMIT;
    bool is_asked = commits ? game->state.phase == CRAPS_COMMITTING && seats_have(game->asked, seat)
                            : fair_present(&game->commits[seat]);
    struct fair_value *kept = commits ? &referee->commits[seat] : &referee->shares[seat];
    if (!is_asked || move->roll != game->state.roll ||
        (commits && fair_present(kept) && strcmp(kept->hex, move->share.hex) != 0)) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "You are not asked for that for roll %" PRId64 ".",
                      move->roll);
    }
    if (!commits && !fair_opens(&move->share, &game->commits[seat])) {
        return REFUSE(why, REFUSAL_BAD_SHARE, "The share does not match your commitment.");
    }
    *kept = move->share;
    return true;
}

static unsigned present_people(const struct craps_referee *referee)
{
    return referee->present & craps_game_people(&referee->game);
}

static bool open_bets(struct craps_referee *referee, const struct chance *chance,
                      struct craps_event *event)
{
    if (!fair_present(&referee->game.state.commit)) {
        referee->secret = fair_draw(chance->entropy);
    }
    craps_game_prompt(&referee->game, event);
    event->secret = fair_hash(referee->secret.hex);
    return true;
}

static bool close_bets(struct craps_referee *referee, struct craps_event *event)
{
    const struct craps_game *game = &referee->game;
    unsigned ready = 0;
    unsigned awaited = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        ready |= (unsigned)seat->ready << i;
        awaited |= (unsigned)(!seat->ready && seat->lateness < CRAPS_MAX_LATENESS) << i;
    }
    ready &= present_people(referee);
    awaited &= craps_game_is_closing(game) ? 0 : present_people(referee);
    bool closes = craps_game_is_closing(game) || (ready && (!awaited || referee->time_is_up));
    referee->clock_starts += ready && !referee->clock_runs;
    referee->clock_runs = ready && !closes;
    if (closes) {
        *event = (struct craps_event){CRAPS_PROMPT, CRAPS_ASK_COMMIT, .roll = game->state.roll,
                                      .seats = referee->sharing & craps_game_sharers(game),
                                      .late = awaited};
        memset(referee->commits, 0, sizeof referee->commits);
        memset(referee->shares, 0, sizeof referee->shares);
    }
    return closes;
}

static bool list_commitments(const struct craps_referee *referee, struct craps_event *event)
{
    const struct craps_game *game = &referee->game;
    for (int i = 0; i < MAX_SEATS && !referee->time_is_up; i++) {
        if (seats_have(game->asked & referee->present, i) && !fair_present(&referee->commits[i])) {
            return false;
        }
    }
    *event = (struct craps_event){CRAPS_PROMPT, CRAPS_ASK_REVEAL, .roll = game->state.roll};
    for (int i = 0; i < MAX_SEATS; i++) {
        if (seats_have(game->asked, i)) {
            event->shares[i] = referee->commits[i];
        }
    }
    return true;
}

static bool throw_dice(const struct craps_referee *referee, const struct chance *chance,
                       struct craps_event *event)
{
    const struct craps_game *game = &referee->game;
    unsigned missing = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        missing |= (unsigned)(fair_present(&game->commits[i]) && !fair_present(&referee->shares[i]))
                   << i;
    }
    if (missing != 0) { /* from one who has left, it will never come */
        unsigned named = referee->time_is_up ? missing : missing & ~game->asked;
        *event = (struct craps_event){CRAPS_NO_ROLL, .roll = game->state.roll, .seats = named};
        return named != 0;
    }
    *event = (struct craps_event){CRAPS_ROLLED, .scripted = chance->script_length > 0,
                                  .secret = referee->secret};
    memcpy(event->shares, referee->shares, sizeof event->shares);
    for (size_t i = 0; i < 2 && event->scripted; i++) {
        event->dice[i] =
            chance->script[(2 * (size_t)game->state.rolls_made + i) % chance->script_length];
    }
    craps_game_roll(game, event);
    return true;
}

static bool find_next(struct craps_referee *referee, const struct chance *chance,
                      struct craps_event *event)
{
    const struct craps_game *game = &referee->game;
    enum craps_phase phase = game->state.phase;
    int64_t unsaved = game->state.seq - game->snapshot;
    if (phase <= CRAPS_BETTING &&
        unsaved >= (phase == CRAPS_BETTING ? SNAPSHOT_EVENTS_WHILE_BETTING : SNAPSHOT_EVENTS)) {
        *event = (struct craps_event){.type = CRAPS_SNAPSHOT};
        return true;
    }
    if (referee->is_void && (phase == CRAPS_COMMITTING || phase == CRAPS_REVEALING)) {
        *event = (struct craps_event){CRAPS_NO_ROLL, .roll = game->state.roll};
        return true;
    }
    switch (phase) {
    case CRAPS_BETWEEN_ROLLS:
        return open_bets(referee, chance, event);
    case CRAPS_BETTING:
        return close_bets(referee, event);
    case CRAPS_COMMITTING:
        return list_commitments(referee, event);
    case CRAPS_REVEALING:
        return throw_dice(referee, chance, event);
    default:
        return false;
    }
}

bool craps_referee_next(struct craps_referee *referee, const struct chance *chance,
                        struct craps_event *event)
{
    bool has_next = find_next(referee, chance, event);
    referee->time_is_up = referee->is_void = false;
    return has_next;
}

int64_t craps_referee_clock(const struct craps_referee *referee, enum craps_clock clock)
{
    const struct craps_state *state = &referee->game.state;
    switch (clock) {
    case CRAPS_CLOCK_BETS:
        return state->phase == CRAPS_BETTING && referee->clock_runs ? referee->clock_starts : 0;
    case CRAPS_CLOCK_COMMITS:
        return state->phase == CRAPS_COMMITTING ? state->roll : 0;
    default:
        return state->phase == CRAPS_REVEALING ? state->roll : 0;
    }
}

int craps_referee_vacancy(const struct craps_referee *referee)
{
    const struct craps_game *game = &referee->game;
    int vacancy = craps_game_free_seat(game);
    if (vacancy != NOBODY || !craps_game_admits_newcomers(game)) {
        return vacancy;
    }
    unsigned people = craps_game_people(game);
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        bool is_last = people == 1U << i; /* whose going would end the game */
        if (seat->is_rival ||
            (vacancy == NOBODY && !is_last && seats_have(people & ~referee->present, i) &&
             !slots_any(seat->stakes.felt.up))) {
            vacancy = i;
        }
    }
    return vacancy;
}

int craps_referee_starter(const struct craps_referee *referee)
{
    return craps_game_eldest(&referee->game, present_people(referee));
}
