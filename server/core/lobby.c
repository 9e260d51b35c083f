#include "server/core/lobby.h"

#include "common/base/json_writer.h"
#include "server/core/attendance.h"
#include "server/core/seating.h"

#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    WATCHERS_NOTICE_MS = 500,
    /* Past these, someone who would play anyone opens a table instead of searching on. */
    MOST_TABLES_TRIED = 1000,
    HOME_DIGITS = 4,
    PUBLIC_DIGITS = 6,
    PRIVATE_DIGITS = 20, /* its name is all that keeps watchers from a private table */
};

/* Finding tables. The trees' keys are inside them. */

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(a, b);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static struct lobby *lobby_of(const struct table *table)
{
    return CONTAINER_OF(table->context, struct lobby, context);
}

struct table *lobby_find(const struct lobby *lobby, const char *name)
{
    void **found = tfind(name, &lobby->by_name, compare_names);
    return found ? CONTAINER_OF(*found, struct table, sign.name) : NULL;
}

struct table *lobby_find_game(const struct lobby *lobby, const struct game_record *record)
{
    struct table *table = lobby_find(lobby, record->table);
    if (table && table->game && table->game->number == record->number) {
        return table;
    }
    void **found = tfind(&record->number, &lobby->finished, compare_numbers);
    return found ? CONTAINER_OF(*found, struct table, listing.finished_game) : NULL;
}

/* A guest is seated only at the stakes that it asked for. Another client is held to that only if it
 * says so, or if it named some and the table is a guest's. */
struct table *lobby_match(const struct lobby *lobby, const struct request *join)
{
    struct terms wanted[RULES_COUNT] = {0};
    for (enum rules_id rules = 0; rules < RULES_COUNT; rules++) {
        if (rules_list_has(join->rules, rules)) {
            terms_read(rules, *join->message, &wanted[rules], &(struct refusal){0});
        }
    }
    struct table *match = NULL;
    struct table *table = TAILQ_FIRST(&lobby->waiting);
    for (int tried = 0; table && !match && tried < MOST_TABLES_TRIED; tried++) {
        const struct terms *terms = &table->sign.terms;
        bool is_choosy =
            join->exact || fair_present(&join->guest) || (table->sign.lasting && join->ante);
        bool fits = join->exact && terms->rules != join->rules.first ? false
                    : is_choosy ? terms_equal(terms, &wanted[terms->rules])
                                : wanted[terms->rules].text != NULL;
        match = fits ? table : NULL;
        table = TAILQ_NEXT(table, listing.waiting);
    }
    for (enum rules_id rules = 0; rules < RULES_COUNT; rules++) {
        free(wanted[rules].text);
    }
    return match;
}

/* Made-up names. Behind a router, a name decides which server its players come back to, so each of
 * these leads to this one. packaging/haproxy.cfg has the other half. */

/* Only its first HOME_DIGITS count. */
static struct fair_value home_of(const char *table)
{
    char name[TABLE_NAME_MAX + 1] = "";
    for (size_t i = 0; table[i]; i++) {
        name[i] = (char)tolower((unsigned char)table[i]);
    }
    const char *rest = strncmp(name, MADE_UP_PREFIX, strlen(MADE_UP_PREFIX)) == 0
                           ? name + strlen(MADE_UP_PREFIX)
                           : "";
    size_t digits = strspn(rest, "0123456789abcdef");
    struct fair_value home = fair_hash(digits == PUBLIC_DIGITS && !rest[digits] ? "" : name);
    if (digits == HOME_DIGITS && rest[digits] == '-') {
        memcpy(home.hex, rest, HOME_DIGITS);
    }
    return home;
}

void lobby_make_up_name(const struct lobby *lobby, struct table_sign *sign)
{
    const struct fair_value home = home_of(sign->name);
    do {
        struct fair_value random = fair_draw(lobby->context.games.settings->chance.entropy);
        if (sign->is_public) {
            snprintf(sign->name, sizeof sign->name, MADE_UP_PREFIX "%.*s", PUBLIC_DIGITS,
                     random.hex);
        } else {
            snprintf(sign->name, sizeof sign->name, MADE_UP_PREFIX "%.*s-%.*s", HOME_DIGITS,
                     home.hex, PRIVATE_DIGITS, random.hex);
        }
    } while (lobby_find(lobby, sign->name));
}

/* Keeping the lists */

static void set_pending(struct table *table, struct table_list *list)
{
    if (table->listing.pending) {
        TAILQ_REMOVE(table->listing.pending, table, listing.link);
    }
    if (list) {
        TAILQ_INSERT_TAIL(list, table, listing.link);
    }
    table->listing.pending = list;
}

static void set_named(struct lobby *lobby, struct table *table, bool is_named)
{
    if (is_named && !table->listing.is_named) {
        tsearch(table->sign.name, &lobby->by_name, compare_names);
        lobby->table_count++;
    } else if (!is_named && table->listing.is_named) {
        tdelete(table->sign.name, &lobby->by_name, compare_names);
        lobby->table_count--;
    }
    table->listing.is_named = is_named;
}

static void set_finished(struct lobby *lobby, struct table *table, int64_t game)
{
    int64_t *key = &table->listing.finished_game;
    if (*key && *key != game) {
        tdelete(key, &lobby->finished, compare_numbers);
    }
    *key = game;
    if (game) {
        tsearch(key, &lobby->finished, compare_numbers);
    }
}

static void set_listed(struct lobby *lobby, struct table *table, int64_t game)
{
    if (table->listing.listed_game != game) {
        if (table->listing.listed_game) {
            TAILQ_REMOVE(&lobby->listed, table, listing.listed);
        }
        if (game) {
            TAILQ_INSERT_TAIL(&lobby->listed, table, listing.listed);
        }
        table->listing.listed_game = game;
    }
}

static void set_waiting(struct lobby *lobby, struct table *table, bool is_waiting)
{
    if (is_waiting && !table->listing.is_waiting) {
        TAILQ_INSERT_TAIL(&lobby->waiting, table, listing.waiting);
    } else if (!is_waiting && table->listing.is_waiting) {
        TAILQ_REMOVE(&lobby->waiting, table, listing.waiting);
    }
    table->listing.is_waiting = is_waiting;
}

static void set_chat_kept(struct lobby *lobby, struct table *table, bool is_kept)
{
    struct deadline *lapse = &table->listing.chat_lapse;
    bool was_kept = deadline_time(lapse) != DEADLINE_NEVER;
    if (is_kept && !was_kept) {
        deadline_set(lapse, &lobby->context.queues[QUEUE_CHAT], table_now(table));
        lobby->chats_kept++;
    } else if (was_kept && !is_kept) {
        deadline_clear(lapse);
        lobby->chats_kept--;
    }
}

static void remove_table(struct lobby *lobby, struct table *table)
{
    set_pending(table, NULL);
    set_named(lobby, table, false);
    set_finished(lobby, table, 0);
    set_listed(lobby, table, 0);
    set_waiting(lobby, table, false);
    set_chat_kept(lobby, table, false);
    table_free(table);
}

static bool has_player_present(const struct table *table)
{
    for (int i = 0; i < table->company.count; i++) {
        if (table->company.people[i]->seat != NOBODY && table->company.people[i]->follower) {
            return true;
        }
    }
    return false;
}

static void update_listing(struct lobby *lobby, struct table *table)
{
    const bool is_playing = table_is_playing(table);
    const bool is_idle = !is_playing && LIST_EMPTY(&table->audience.all);
    if (is_idle && !table->sign.lasting) {
        remove_table(lobby, table);
        return;
    }
    const bool is_listed = is_playing && table->sign.is_public;
    set_named(lobby, table, is_playing || table->sign.lasting);
    set_finished(lobby, table, table->listing.is_named ? 0 : table->game->number);
    set_listed(lobby, table, is_listed ? table->game->number : 0);
    set_waiting(lobby, table,
                is_listed && table->game->view.vacancy != NOBODY && has_player_present(table));
    set_chat_kept(lobby, table, is_idle && table->chat.count > 0);
    if (is_idle && !table->listing.is_idle) {
        table->listing.idle_since = (int64_t)table_now(table);
    }
    table->listing.is_idle = is_idle;
    table->version++;
    if (table->sign.lasting || table->audience.guests > 0) {
        set_pending(table, &lobby->changed);
    }
}

void lobby_settle(struct table *table)
{
    /* Each step can make work for the other: a seat is freed, its game ends, another begins. */
    for (bool again = true; again;) {
        if (table->game) {
            table->game->is_reshaped = false;
        }
        seating_update(table);
        again = table->regroups;
        attendance_update(table);
        again |= table->game && table->game->is_reshaped;
    }
    attendance_announce_missing(table);
    update_listing(lobby_of(table), table);
}

bool lobby_has_room(const struct lobby *lobby, struct refusal *why)
{
    return lobby->table_count < LOBBY_MAX_TABLES ||
           REFUSE(why, REFUSAL_BUSY, "The server has no room for another table");
}

void lobby_add(struct lobby *lobby, struct table *table)
{
    set_named(lobby, table, true);
}

/* To the store and back */

struct table *lobby_load(struct lobby *lobby, const struct lookup *lookup, struct refusal *why)
{
    struct table *table = table_restore(&lobby->context, &lookup->table, &(bool){false}, why);
    if (!table) {
        return NULL;
    }
    const struct game_record *record = &lookup->record;
    if (record->number &&
        terms_equal(&table->sign.terms, &(struct terms){record->rules, (char *)record->terms})) {
        table->game = table_game_restore(&lobby->context.games, &table->sign, &table->audience,
                                         record, lookup->game_last_seq, NULL);
        table->game->lost_moves = lookup->lost_moves;
    }
    table->is_scored = true;
    for (int i = 0; i < table->company.count; i++) {
        struct person *person = table->company.people[i];
        person->is_playing = false;
        person->game_seat = table->game ? person->game_seat : NOBODY;
    }
    lobby_add(lobby, table);
    lobby_settle(table);
    return table;
}

static void store_table(struct lobby *lobby, struct table *table)
{
    struct table_listing *listing = &table->listing;
    const int64_t game = table->game ? table->game->number : 0;
    struct buffer contents = {0};
    table_write_stored(table, &contents);
    size_t length = contents.length;
    buffer_printf(&contents, "%lld %d", (long long)game, listing->is_idle);
    const struct fair_value hash = fair_hash(contents.bytes);
    contents.bytes[contents.length = length] = '\0';
    if (strcmp(hash.hex, listing->stored_hash.hex) == 0) {
        buffer_free(&contents);
        return;
    }
    listing->stored_hash = hash;
    struct table_record *record = journal_table(lobby->context.games.journal);
    memcpy(record->name, table->sign.name, sizeof record->name);
    memcpy(record->opener, table->opener, sizeof record->opener);
    record->game = game;
    record->is_idle = listing->is_idle;
    record->idle_seconds = ((int64_t)table_now(table) - listing->idle_since) / 1000;
    record->contents = contents;
}

static void forget_chat(struct table *table)
{
    chat_forget(&table->chat);
    lobby_settle(table);
}

void lobby_seal(struct lobby *lobby)
{
    while (lobby->chats_kept > LOBBY_MAX_CHATS_KEPT) {
        struct deadline *oldest = TAILQ_FIRST(&lobby->context.queues[QUEUE_CHAT].waiting);
        forget_chat(CONTAINER_OF(oldest, struct table, listing.chat_lapse));
    }
    for (struct table *table; (table = TAILQ_FIRST(&lobby->changed));) {
        if (table->sign.lasting) {
            store_table(lobby, table);
        }
        attendance_announce_table(table, false);
        if (table->audience.watchers > FEW_WATCHERS) {
            attendance_note_watchers(table);
        }
        /* Not at once, since a lookup that is under way may have read what came before. */
        set_pending(table,
                    table->listing.is_idle && table->chat.count == 0 ? &lobby->leaving : NULL);
    }
}

void lobby_committed(struct lobby *lobby)
{
    while (!TAILQ_EMPTY(&lobby->leaving)) {
        remove_table(lobby, TAILQ_FIRST(&lobby->leaving));
    }
}

/* What the clocks do */

static void on_game_reshaped(struct table_game *game)
{
    lobby_settle(table_of_game(game));
}

static void on_watchers_changed(struct deadline *deadline)
{
    struct table *table = CONTAINER_OF(deadline, struct table, watchers_changed);
    audience_announce_watchers(&table->audience);
    attendance_announce_table(table, true);
}

static void on_not_ready(struct deadline *deadline)
{
    struct table *table = CONTAINER_OF(deadline, struct table, readiness);
    seating_remove_unready(table);
    lobby_settle(table);
}

static void on_absence(struct deadline *deadline)
{
    lobby_settle(CONTAINER_OF(deadline, struct person, absence)->table);
}

static void on_chat_lapsed(struct deadline *deadline)
{
    struct table *table = CONTAINER_OF(deadline, struct table, listing.chat_lapse);
    lobby_of(table)->chats_kept--;
    forget_chat(table);
}

void lobby_init(struct lobby *lobby, const struct settings *settings, struct journal *journal)
{
    *lobby = (struct lobby){0};
    game_context_init(&lobby->context.games, settings, journal, on_game_reshaped);
    struct deadline_queue *queues = lobby->context.queues;
    deadline_queue_init(&queues[QUEUE_WATCHERS], WATCHERS_NOTICE_MS, on_watchers_changed);
    deadline_queue_init(&queues[QUEUE_READINESS], READINESS_MS, on_not_ready);
    deadline_queue_init(&queues[QUEUE_BRIEF_ABSENCE], KEPT_IF_WANTED_MS, on_absence);
    deadline_queue_init(&queues[QUEUE_LONG_ABSENCE], KEPT_MS, on_absence);
    deadline_queue_init(&queues[QUEUE_CHAT], LOBBY_CHAT_KEPT_MS, on_chat_lapsed);
    TAILQ_INIT(&lobby->listed);
    TAILQ_INIT(&lobby->waiting);
    TAILQ_INIT(&lobby->changed);
    TAILQ_INIT(&lobby->leaving);
}

void lobby_free(struct lobby *lobby)
{
    while (lobby->by_name) {
        remove_table(lobby, CONTAINER_OF(*(void **)lobby->by_name, struct table, sign.name));
    }
    game_context_free(&lobby->context.games);
}

/* Listing */

bool lobby_check_rules(const char *table, enum rules_id rules, struct rules_list known,
                       struct refusal *why)
{
    return rules_list_has(known, rules) ||
           REFUSE(why, REFUSAL_WRONG_RULES, "Table %s has the %s rules", table, rules_names[rules]);
}

static void write_table(const struct table *table, struct buffer *out)
{
    const struct table_game *game = table->game;
    json_begin_object(out, NULL);
    json_write_string(out, "table", table->sign.name);
    json_write_integer(out, "players", table_game_players(game));
    json_write_integer(out, "round", game->view.round);
    terms_write(table->sign.terms.rules, table->sign.terms.text, out);
    json_begin_array(out, "names");
    for (int seat = 0; seat < game->type->seats; seat++) {
        const struct seat_view *view = &game->view.seats[seat];
        json_write_string(out, NULL, view->taken && view->name[0] ? view->name : NULL);
    }
    json_end_array(out);
    json_end_object(out);
}

void lobby_write_tables(const struct lobby *lobby, const struct request *request,
                        struct buffer *out)
{
    int64_t after = request->after;
    int count = 0;
    const struct table *table;
    json_begin_array(out, "tables");
    TAILQ_FOREACH (table, &lobby->listed, listing.listed) {
        if (table->listing.listed_game > after &&
            rules_list_has(request->rules, table->sign.terms.rules)) {
            if (count++ == LOBBY_TABLES_PER_PAGE) {
                break;
            }
            write_table(table, out);
            after = table->listing.listed_game;
        }
    }
    json_end_array(out);
    json_write_boolean(out, "more", table != NULL);
    json_write_integer(out, "after", after);
    json_write_integer(out, "playing", (int64_t)lobby->context.games.running_games);
}
