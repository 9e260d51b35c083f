#include "server/core/seating.h"

#include "common/base/text.h"
#include "server/games.h"

#include <stdlib.h>

static const struct game_type *type_of(const struct table *table)
{
    return game_types[table->sign.terms.rules];
}

/* A player who is no guest, and so is known only by a connection or a token. */
static bool is_stranger(const struct person *person)
{
    return !person_is_guest(person) && !person_is_bot(person);
}

static void dismiss(struct table *table, struct person *person)
{
    company_dismiss(&table->company, person);
    table->regroups = true;
}

/* Whoever cannot wait or watch as a guest is no longer at the table. */
static void unseat(struct table *table, struct person *person)
{
    person->seat = NOBODY;
    person->queued_at = 0;
    person->wish = WISH_NOTHING;
    table->regroups = true;
    if (!person_is_guest(person) && !person->is_playing) {
        dismiss(table, person);
    }
}

/* Scores */

static void score(struct table *table, struct person *person)
{
    const struct seat_view *result = &table->game->view.seats[person->game_seat];
    int64_t cents = person->cents + result->gain;
    person->cents = cents > JSON_MAX_INTEGER    ? JSON_MAX_INTEGER
                    : cents < -JSON_MAX_INTEGER ? -JSON_MAX_INTEGER
                                                : cents;
    person->wins += result->won;
    person->is_playing = false;
}

/* Those whose seats the game has freed, and everyone if it is over. */
static void score_leavers(struct table *table)
{
    for (int i = table->company.count; table->game && i-- > 0;) {
        struct person *person = table->company.people[i];
        const struct game_view *view = &table->game->view;
        if (!person->is_playing || (!view->over && view->seats[person->game_seat].taken)) {
            continue;
        }
        score(table, person);
        if (!view->seats[person->game_seat].taken) {
            person->game_seat = NOBODY;
            if (person->seat != NOBODY) {
                unseat(table, person);
            }
        }
    }
}

/* Taking and giving up seats */

static int free_seat(const struct table *table)
{
    if (table_is_playing(table)) {
        return table->game->view.vacancy;
    }
    for (int seat = 0; seat < type_of(table)->seats; seat++) {
        if (!company_in_seat(&table->company, seat)) {
            return seat;
        }
    }
    return NOBODY;
}

/* A game may offer the seat of a player who is away. Those in line would take it the moment that a
 * connection dropped, so while there is a line it is kept as any seat that is wanted. */
bool seating_has_vacancy(const struct table *table, const struct person *person)
{
    int seat = free_seat(table);
    if (seat == NOBODY || (person && person->is_playing)) {
        return false;
    }
    const struct person *holder = company_in_seat(&table->company, seat);
    return !holder || person_is_bot(holder) || !table_next_in_line(table) ||
           person_is_away_for(holder, KEPT_IF_WANTED_MS, table_now(table));
}

static void enter_game(struct table *table, struct person *person)
{
    struct table_game *game = table->game;
    int seat = game->view.vacancy;
    person->seat = person->game_seat = seat;
    person->is_playing = true;
    person->wish = WISH_NOTHING;
    table_game_seat(game, person->name, person_is_bot(person) ? person->bot : NULL,
                    &person->guest_hash);
    if (person_is_bot(person) && !game->view.over) {
        text_copy(person->name, NAME_SIZE, game->view.seats[seat].name);
    }
    table->regroups = true;
}

static void take_vacancy(struct table *table, struct person *person)
{
    int seat = free_seat(table);
    person->queued_at = 0;
    person->sat_at = ++table->company.ticks;
    deadline_clear(&table->readiness);
    if (table_is_playing(table)) {
        table_game_leave(table->game, seat, false);
        score_leavers(table);
    }
    if (table_is_playing(table)) {
        enter_game(table, person);
    } else {
        person->seat = seat;
        person->game_seat = person->game_seat == seat ? seat : NOBODY;
        table->regroups = true;
    }
}

static void drop_proposal(struct table *table, enum wish instead)
{
    free(table->proposal.text);
    table->proposal.text = NULL;
    for (int i = 0; i < table->company.count; i++) {
        struct person *person = table->company.people[i];
        person->wish = person->wish == WISH_PROPOSAL ? instead : person->wish;
    }
}

void seating_sit(struct table *table, struct person *person)
{
    take_vacancy(table, person);
    if (!person->is_playing) {
        person->game_seat = NOBODY;
        drop_proposal(table, WISH_NOTHING);
        seating_begin_game(table);
    }
}

void seating_add_bot(struct table *table, const char *bot)
{
    struct person *person = company_admit(&table->company, table, CLAIM_PLAYER);
    text_copy(person->bot, sizeof person->bot, bot);
    person->seat = 1;
}

void seating_queue(struct table *table, struct person *person)
{
    person->queued_at = person->queued_at ? person->queued_at : ++table->company.ticks;
    person->wish = WISH_SAME_TERMS;
}

void seating_stand(struct table *table, struct person *person, bool timed_out)
{
    if (person->is_playing && table_is_playing(table)) {
        table_game_leave(table->game, person->game_seat, timed_out);
    }
    if (table->sign.lasting) {
        unseat(table, person);
    }
}

/* The next game */

void seating_wish(struct table *table, struct person *person, const struct terms *terms)
{
    bool is_same = terms_equal(terms, &table->sign.terms);
    if (is_same || !terms_equal(terms, &table->proposal)) {
        drop_proposal(table, WISH_NOTHING);
    }
    if (!is_same && !table->proposal.text) {
        table->proposal = (struct terms){terms->rules, memory_copy_string(terms->text)};
        table->proposer = person->arrived_at;
    }
    person->wish = !is_same ? WISH_PROPOSAL : person->is_playing ? WISH_NOTHING : WISH_SAME_TERMS;
}

bool seating_is_agreed(const struct table *table)
{
    const enum wish agreement = table->proposal.text ? WISH_PROPOSAL : WISH_SAME_TERMS;
    int players = 0;
    bool has_guest = false;
    bool has_anyone_present = false;
    for (int i = 0; i < table->company.count; i++) {
        const struct person *person = table->company.people[i];
        if (person->seat == NOBODY) {
            continue;
        }
        if (person->wish != agreement && !person_is_bot(person)) {
            return false;
        }
        players++;
        has_guest |= person_is_guest(person);
        has_anyone_present |= person->follower != NULL;
    }
    /* Only a guest may be left to wait alone, or be moved up into an empty seat. */
    bool is_enough =
        players >= type_of(table)->fewest_players && company_in_seat(&table->company, 0);
    return has_anyone_present && (is_enough || (has_guest && table->sign.lasting));
}

static void adopt_proposal(struct table *table)
{
    free(table->sign.terms.text);
    table->sign.terms = table->proposal;
    table->proposal.text = NULL;
    for (int i = 0; i < table->company.count; i++) {
        table->company.people[i]->wish = WISH_NOTHING;
    }
}

/* A client that is no guest follows only into a game that it asked for, and in the same seat. */
static bool may_play_on(const struct table *table, const struct person *person, bool has_played)
{
    const struct table_game *game = table->game;
    if (!table_is_playing(table) || game->view.vacancy == NOBODY ||
        game->view.seats[game->view.vacancy].taken) {
        return false;
    }
    if (person_is_bot(person)) {
        return game->view.vacancy > 0 && game->type->check_bot(person->bot, &(struct refusal){0});
    }
    return !is_stranger(person) || !has_played ||
           (person->wish == WISH_SAME_TERMS && person->seat == game->view.vacancy);
}

void seating_begin_game(struct table *table)
{
    struct company *company = &table->company;
    if (table_is_playing(table)) {
        /* Guests are told only of the game that takes its place. */
        struct follower *follower;
        LIST_FOREACH (follower, &table->audience.all, link) {
            follower->game = follower_is_guest(follower) ? 0 : follower->game;
        }
        table_game_abandon(table->game);
    }
    table_game_free(table->game);
    if (table->proposal.text) {
        adopt_proposal(table);
    }
    table->game = table_game_new(&table->context->games, &table->sign, &table->audience);
    table->is_scored = false;
    table->last_round = 0;
    table->missed = 0;
    struct person *seated[MAX_SEATS] = {0};
    bool has_played[MAX_SEATS] = {0};
    for (int i = 0; i < company->count; i++) {
        struct person *person = company->people[i];
        if (person->seat != NOBODY) {
            seated[person->seat] = person;
            has_played[person->seat] = person->game_seat != NOBODY;
        }
        person->game_seat = NOBODY;
        person->is_playing = false;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        struct person *person = seated[seat];
        if (person && may_play_on(table, person, has_played[seat])) {
            enter_game(table, person);
        } else if (person && person_is_guest(person)) {
            person->seat = NOBODY;
            seating_queue(table, person);
        } else if (person) {
            dismiss(table, person);
        }
    }
}

void seating_remove_unready(struct table *table)
{
    drop_proposal(table, WISH_SAME_TERMS);
    for (int i = table->company.count; i-- > 0;) {
        struct person *person = table->company.people[i];
        if (person->seat != NOBODY && person->wish == WISH_NOTHING) {
            unseat(table, person);
        }
    }
}

/* Between games */

/* The loser; or after a tie, the one who has sat longer, unless a seat is free anyway. */
static struct person *who_makes_way(const struct table *table)
{
    struct person *pair[] = {company_in_seat(&table->company, 0),
                             company_in_seat(&table->company, 1)};
    for (int seat = 0; seat < 2; seat++) {
        if (table->game->view.seats[seat].gain < 0) {
            return pair[seat];
        }
    }
    return pair[0] && pair[1] ? pair[pair[1]->sat_at < pair[0]->sat_at] : NULL;
}

static void let_winner_stay_on(struct table *table)
{
    for (int seat = 0; seat < 2; seat++) {
        struct person *person = company_in_seat(&table->company, seat);
        if (person && person_is_bot(person)) {
            dismiss(table, person);
            return;
        }
        if (person && table->game->seats[seat].timed_out) {
            unseat(table, person);
        }
    }
    struct person *leaver = who_makes_way(table);
    if (leaver && person_is_guest(leaver)) {
        unseat(table, leaver);
        seating_queue(table, leaver);
    } else if (leaver) {
        unseat(table, leaver);
    }
}

static void close_game(struct table *table)
{
    struct table_game *game = table->game;
    table->is_scored = table->regroups = true;
    table->last_round = 0;
    if (game->is_abandoned) {
        table_game_free(game);
        table->game = NULL;
        for (int i = 0; i < table->company.count; i++) {
            table->company.people[i]->game_seat = NOBODY;
        }
        return;
    }
    if (table->sign.lasting || table->audience.guests > 0) {
        table_add_past_game(table, game->key);
    }
    if (game->type->seats == 2 && table_next_in_line(table)) {
        let_winner_stay_on(table);
    }
}

static void time_absence(struct table *table, struct person *person)
{
    uint64_t now = table_now(table);
    if (person_is_present(person)) {
        person->left_at = 0;
        deadline_clear(&person->absence);
        return;
    }
    if (!person->left_at) {
        person->left_at = ++table->company.ticks;
        person->away_since = (int64_t)now;
    }
    if (deadline_time(&person->absence) == DEADLINE_NEVER &&
        !person_is_away_for(person, KEPT_MS, now)) {
        bool is_brief = !person_is_away_for(person, KEPT_IF_WANTED_MS, now);
        deadline_set_at(
            &person->absence,
            &table->context->queues[is_brief ? QUEUE_BRIEF_ABSENCE : QUEUE_LONG_ABSENCE],
            (uint64_t)(person->away_since + (is_brief ? KEPT_IF_WANTED_MS : KEPT_MS)));
    }
}

static bool is_worth_remembering(const struct person *person)
{
    bool takes_part = person->seat != NOBODY || person->queued_at;
    return person->is_playing ||
           (is_stranger(person) ? person->follower && takes_part
                                : person_is_present(person) || takes_part || person->name[0] ||
                                      person->wins || person->cents);
}

static void release_absentees(struct table *table)
{
    struct company *company = &table->company;
    for (int i = 0; i < company->count; i++) {
        time_absence(table, company->people[i]);
    }
    const int64_t kept_ms = table_keeps_seats_for(table);
    for (int i = company->count; i-- > 0;) {
        struct person *person = company->people[i];
        int64_t limit = person->seat != NOBODY ? kept_ms : person->queued_at ? KEPT_MS : 0;
        if (limit && person_is_guest(person) &&
            person_is_away_for(person, limit, table_now(table))) {
            seating_stand(table, person, true);
        }
        if (!is_worth_remembering(person) ||
            (person_is_bot(person) && !person->is_playing && table_next_in_line(table))) {
            dismiss(table, person);
        }
    }
}

static bool has_unscored_end(const struct table *table)
{
    return table->game && table->game->view.over && !table->is_scored;
}

static void review_proposal(struct table *table)
{
    bool stands = false;
    for (int i = 0; i < table->company.count; i++) {
        const struct person *person = table->company.people[i];
        stands |= person->arrived_at == table->proposer && person->wish == WISH_PROPOSAL;
    }
    if (!stands || (table_is_playing(table) && table->game->view.round > 0)) {
        drop_proposal(table, WISH_NOTHING);
    }
}

static void mind_the_line(struct table *table)
{
    bool is_wanted = table_next_in_line(table) != NULL;
    if (!is_wanted || !table_is_playing(table) || type_of(table)->seats != 2) {
        table->last_round = 0;
    } else if (!table->last_round) {
        table->last_round = table->game->view.round + ROUNDS_WHILE_OTHERS_WAIT;
    }
    if (!is_wanted || table_is_playing(table)) {
        deadline_clear(&table->readiness);
    } else if (deadline_time(&table->readiness) == DEADLINE_NEVER) {
        deadline_set(&table->readiness, &table->context->queues[QUEUE_READINESS], table_now(table));
    }
}

void seating_update(struct table *table)
{
    score_leavers(table);
    if (has_unscored_end(table)) {
        close_game(table);
        return; /* so that the followers hear of the end before anything else begins */
    }
    if (!table->sign.lasting) {
        return;
    }
    release_absentees(table);
    if (has_unscored_end(table)) {
        return;
    }
    for (struct person *next;
         (next = table_next_in_line(table)) && seating_has_vacancy(table, next);) {
        take_vacancy(table, next);
    }
    review_proposal(table);
    if (seating_is_agreed(table)) {
        seating_begin_game(table);
    }
    mind_the_line(table);
}
