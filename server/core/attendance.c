#include "server/core/attendance.h"

#include "common/base/json_writer.h"
#include "server/peers/registry.h"

#include <stdlib.h>

void attendance_note_watchers(struct table *table)
{
    if (deadline_time(&table->watchers_changed) == DEADLINE_NEVER) {
        deadline_set(&table->watchers_changed, &table->context->queues[QUEUE_WATCHERS],
                     table_now(table));
    }
}

void attendance_attach(struct table *table, struct follower *follower, struct person *person,
                       const struct request *request)
{
    follower->table = table;
    follower->person = person;
    follower->guest = request->guest;
    follower->rules = request->rules;
    follower->stays = request->stay || follower_is_guest(follower);
    follower->shares = request->shares;
    const char *name = person ? person->name : request->name;
    follower->name = *name ? memory_copy_string(name) : NULL;
    audience_add(&table->audience, follower);
    if (person) {
        person->follower = follower;
    }
    if (!person || person->seat == NOBODY) {
        attendance_note_watchers(table);
    }
}

/* It may still have the end of its game to read. */
static void remove_follower(struct table *table, struct follower *follower)
{
    struct person *person = follower->person;
    if (person) {
        person->follower = NULL;
        /* Whoever offers a rematch by token must have read the whole game. */
        person->wish = table->sign.lasting && person_is_guest(person) ? person->wish : WISH_NOTHING;
    }
    if (follower->seat == NOBODY) {
        attendance_note_watchers(table);
    }
    audience_remove(&table->audience, follower);
    follower->table = NULL;
    follower->person = NULL;
}

void attendance_detach(struct follower *follower)
{
    if (follower->table) {
        remove_follower(follower->table, follower);
    }
    free(follower->name);
    *follower = (struct follower){.outbox = follower->outbox, .seat = NOBODY};
}

void attendance_take_seat(struct table *table, struct follower *follower, int seat)
{
    audience_set_seat(&table->audience, follower, seat);
    follower->outbox->is_players = seat != NOBODY;
    if (seat != NOBODY && table_is_playing(table)) {
        table_game_charge(table->game, seat, follower->outbox->transport->peer->quota);
    }
}

static int rightful_seat(const struct follower *follower)
{
    const struct person *person = follower->person;
    return person && person->seat == person->game_seat ? person->seat : NOBODY;
}

static bool can_read_game(const struct table *table, const struct follower *follower)
{
    return table->game && rules_list_has(follower->rules, table->sign.terms.rules);
}

static void follow_nothing(struct table *table, struct follower *follower)
{
    follower->game = follower->seq = 0;
    follower->behind = false;
    attendance_take_seat(table, follower, NOBODY);
}

void attendance_write_losses(bool lost_moves, int64_t seen, int64_t last_seq, struct buffer *out)
{
    if (seen > last_seq || lost_moves) {
        json_write_integer(out, "last_seq", last_seq);
    }
    if (lost_moves) {
        json_write_boolean(out, "lost_moves", true);
    }
}

void attendance_show_game(struct table *table, struct follower *follower, int64_t seen,
                          struct buffer *out)
{
    struct table_game *game = table->game;
    follow_nothing(table, follower);
    if (game) {
        int64_t after = skip_to_snapshot(seen, game->view.snapshot);
        follower->game = game->number;
        follower->seq = after < game->view.seq ? after : game->view.seq;
        attendance_take_seat(table, follower, rightful_seat(follower));
    }
    if (!out) {
        return;
    }
    struct placing placing = {table->sign.name, game ? game->key : NULL,
                              .seat = game ? follower->seat : NOBODY};
    struct fair_value token;
    if (placing.seat != NOBODY) {
        token = table_game_issue_token(game, follower->seat, &follower->guest);
        placing.token = token.hex;
    }
    fields_write(placing_fields, &placing, out);
    terms_write(table->sign.terms.rules, table->sign.terms.text, out);
    if (follower->seq > 0) {
        json_write_integer(out, "after", follower->seq);
    }
    if (game && follower_is_guest(follower)) {
        attendance_write_losses(game->lost_moves, seen, game->view.seq, out);
    }
}

void attendance_start_events(const struct table *table, struct follower *follower)
{
    const struct table_game *game = table->game;
    if (!game || follower->game != game->number) {
        return;
    }
    const struct game_entry *unsaved = journal_unsaved(game->context->journal, &game->cursor);
    if (unsaved && unsaved->after == follower->seq) {
        buffer_append_string(outbox_writer(follower->outbox), buffer_string(&unsaved->events));
        follower->seq = unsaved->last_seq;
    }
    follower->behind = follower->seq < game->view.seq;
}

/* After a game, the seats that its players would need for another, and that nobody is in. */
static unsigned missed_seats(const struct table *table)
{
    unsigned missed = 0;
    for (int seat = 0;
         table->game && table->game->view.over && seat < table->game->type->fewest_players;
         seat++) {
        const struct person *person = company_in_seat(&table->company, seat);
        missed |= (unsigned)!(person && person_is_present(person)) << seat;
    }
    return missed;
}

void attendance_greet(const struct table *table, struct follower *follower)
{
    const struct table_game *game = table->game;
    struct buffer *out = outbox_writer(follower->outbox);
    for (int seat = 0; game && seat < game->type->seats; seat++) {
        const struct person *person = company_in_seat(&table->company, seat);
        if (seat == follower->seat) {
            continue;
        }
        if (game->view.over ? table->missed >> seat & 1 : table_game_misses(game, seat)) {
            notice_write(table_game_presence(game, seat, false), out);
        } else if (game->view.over && person && person->wish == WISH_SAME_TERMS) {
            notice_write((struct notice){NOTICE_REMATCH, .seat = seat}, out);
        }
    }
    if (follower->stays && follower->seat != NOBODY && table->audience.watchers > 0) {
        audience_write_watchers(&table->audience, out);
    }
}

static void move_to_game(struct table *table, struct follower *follower)
{
    struct buffer *out = outbox_writer(follower->outbox);
    json_begin_message(out, "rematched");
    attendance_show_game(table, follower, 0, out);
    json_end_message(out);
    attendance_start_events(table, follower);
}

static void regroup_guest(struct table *table, struct follower *follower)
{
    int seat = rightful_seat(follower);
    if (!can_read_game(table, follower)) {
        follow_nothing(table, follower);
    } else if (follower->game != table->game->number ||
               (table_is_playing(table) && seat != NOBODY && seat != follower->seat)) {
        move_to_game(table, follower);
    } else if (seat == NOBODY && table->sign.lasting) {
        attendance_take_seat(table, follower, NOBODY);
    }
}

/* One that is no guest keeps its seat or goes. If it is still reading the last game, it is left to
 * finish that. */
static void regroup_stranger(struct table *table, struct follower *follower)
{
    bool is_current = table->game && follower->game == table->game->number;
    if (is_current && table_is_playing(table)) {
        if (!follower->person || follower->person->game_seat != follower->seat) {
            attendance_take_seat(table, follower, NOBODY);
        }
        return;
    }
    bool keeps_seat = follower->seat == rightful_seat(follower);
    if (!follower->stays || !keeps_seat || !can_read_game(table, follower) ||
        (!is_current && follower->behind)) {
        if (follower->stays && is_current && follower->seat != NOBODY) {
            /* As if the others had gone, which is how it knows that there is no rematch. */
            notice_write((struct notice){NOTICE_PRESENCE, !follower->seat, .ms_left = -1},
                         outbox_writer(follower->outbox));
        }
        remove_follower(table, follower);
    } else if (!is_current) {
        move_to_game(table, follower);
    }
}

static void regroup(struct table *table)
{
    size_t watchers = table->audience.watchers;
    table->regroups = false;
    for (struct follower *follower = LIST_FIRST(&table->audience.all), *next; follower;
         follower = next) {
        next = LIST_NEXT(follower, link);
        bool has_a_place = follower_is_guest(follower) && (table->game || table->sign.lasting);
        (has_a_place ? regroup_guest : regroup_stranger)(table, follower);
    }
    if (watchers != table->audience.watchers) {
        attendance_note_watchers(table);
    }
}

void attendance_update(struct table *table)
{
    if (table->regroups) {
        regroup(table);
    }
    for (int i = 0; i < table->company.count && table_is_playing(table); i++) {
        const struct person *person = table->company.people[i];
        const struct follower *follower = person->follower;
        if (person->is_playing && !person_is_bot(person) &&
            table->game->view.seats[person->game_seat].taken) {
            bool is_there = follower && follower->seat == person->game_seat;
            table_game_set_presence(table->game, person->game_seat,
                                    !is_there          ? PRESENCE_AWAY
                                    : follower->shares ? PRESENCE_SHARING
                                                       : PRESENCE_HERE);
        }
    }
}

void attendance_announce_missing(struct table *table)
{
    unsigned missed = missed_seats(table);
    for (int seat = 0; table->game && seat < MAX_SEATS; seat++) {
        if ((missed ^ table->missed) >> seat & 1) {
            struct notice notice = {NOTICE_PRESENCE, seat, !(missed >> seat & 1), .ms_left = -1};
            audience_send_notice(&table->audience, notice, seat);
        }
    }
    table->missed = missed;
}

/* `notice` is written when it is first needed. */
static void tell_table(const struct table *table, struct follower *follower, struct buffer *notice)
{
    if (!follower || !follower_is_guest(follower) || follower->table_version == table->version) {
        return;
    }
    follower->is_owed_table = outbox_is_full(follower->outbox);
    if (follower->is_owed_table) {
        return;
    }
    if (notice->length == 0) {
        table_write_notice(table, notice);
    }
    struct buffer *out = outbox_writer(follower->outbox);
    buffer_append(out, notice->bytes, notice->length);
    for (int i = 0; i < table->company.count; i++) {
        if (table->company.people[i] == follower->person) {
            json_write_integer(out, "you", i);
        }
    }
    json_end_message(out);
    follower->table_version = table->version;
}

void attendance_tell_table(const struct table *table, struct follower *follower)
{
    struct buffer notice = {0};
    follower->is_owed_table = false;
    tell_table(table, follower, &notice);
    buffer_free(&notice);
}

void attendance_announce_table(const struct table *table, bool to_crowd)
{
    struct buffer notice = {0};
    if (to_crowd || table->audience.watchers <= FEW_WATCHERS) {
        struct follower *follower;
        LIST_FOREACH (follower, &table->audience.all, link) {
            tell_table(table, follower, &notice);
        }
    } else {
        for (int i = 0; i < table->company.count; i++) {
            tell_table(table, table->company.people[i]->follower, &notice);
        }
    }
    buffer_free(&notice);
}
