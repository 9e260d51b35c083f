#include "server/core/lobby.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/core/notices.h"
#include "server/core/table_names.h"

#include <search.h>
#include <strings.h>

/* The trees' keys are the names, or the games' keys, inside the tables. */
static int compare_names(const void *a, const void *b)
{
    return strcasecmp(a, b);
}

static struct table *table_named_by(void *name)
{
    return CONTAINER_OF(name, struct table, record.table);
}

static void stop_waiting(struct lobby *lobby, struct table *table)
{
    if (table->is_waiting) {
        TAILQ_REMOVE(&lobby->waiting[table->record.rules], table, waiting);
        table->is_waiting = false;
    }
}

static struct lobby *lobby_of(const struct table *table)
{
    return CONTAINER_OF(table->context, struct lobby, context);
}

static void end_table(struct table *table)
{
    struct lobby *lobby = lobby_of(table);
    tdelete(table->record.table, &lobby->by_name, compare_names);
    if (table->record.is_public) {
        TAILQ_REMOVE(&lobby->listed, table, listed);
    }
    stop_waiting(lobby, table);
    lobby->table_count--;
    if (LIST_EMPTY(&table->audience.all)) {
        table_free(table);
    } else {
        tsearch(table->record.key, &lobby->finished, compare_names);
    }
}

void lobby_free_finished(struct table *table)
{
    tdelete(table->record.key, &lobby_of(table)->finished, compare_names);
    table_free(table);
}

void lobby_init(struct lobby *lobby, const struct settings *settings, struct journal *journal)
{
    *lobby = (struct lobby){0};
    table_context_init(&lobby->context, settings, journal, end_table);
    TAILQ_INIT(&lobby->listed);
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        TAILQ_INIT(&lobby->waiting[rules]);
    }
}

void lobby_free(struct lobby *lobby)
{
    while (lobby->by_name) {
        end_table(table_named_by(*(void **)lobby->by_name));
    }
}

struct table *lobby_find(const struct lobby *lobby, const char *name)
{
    void **found = tfind(name, &lobby->by_name, compare_names);
    return found ? table_named_by(*found) : NULL;
}

struct table *lobby_find_game(const struct lobby *lobby, const struct game_record *record)
{
    struct table *table = lobby_find(lobby, record->table);
    if (table && table->record.number == record->number) {
        return table;
    }
    void **found = tfind(record->key, &lobby->finished, compare_names);
    return found ? CONTAINER_OF(*found, struct table, record.key) : NULL;
}

struct table *lobby_add(struct lobby *lobby, const struct game_record *record)
{
    struct table *table = table_new(&lobby->context, record);
    void **node = tsearch(table->record.table, &lobby->by_name, compare_names);
    if (!node || *node != table->record.table) {
        table_free(table);
        return NULL;
    }
    if (record->is_public) {
        TAILQ_INSERT_TAIL(&lobby->listed, table, listed);
    }
    lobby->table_count++;
    return table;
}

struct table *lobby_open_like(struct lobby *lobby, const struct game_record *like,
                              struct refusal *why)
{
    if (lobby->table_count >= LOBBY_MAX_TABLES) {
        refusal_set(why, REFUSAL_BUSY, "The server has no room for another table");
        return NULL;
    }
    fair_entropy *entropy = lobby->context.settings->chance.entropy;
    struct game_record record = {.number = ++lobby->context.journal->last_game,
                                 .is_public = like->is_public,
                                 .rules = like->rules,
                                 .ante = like->ante};
    text_copy(record.key, sizeof record.key, fair_draw(entropy).hex);
    text_copy(record.table, sizeof record.table, like->table);
    struct table *table = record.table[0] ? lobby_add(lobby, &record) : NULL;
    while (!table) {
        table_names_make_up(&record, entropy);
        table = lobby_add(lobby, &record);
    }
    return table;
}

static struct table *open_for(struct lobby *lobby, const struct request *join, struct refusal *why)
{
    struct game_record like = {.is_public = !join->table && !join->bot,
                               .rules = join->rules.first,
                               .ante = game_ante(join->rules.first, join->ante)};
    text_copy(like.table, sizeof like.table, join->table ? join->table : "");
    struct table *table = lobby_open_like(lobby, &like, why);
    if (table && like.is_public) {
        TAILQ_INSERT_TAIL(&lobby->waiting[like.rules], table, waiting);
        table->is_waiting = true;
    }
    return table;
}

static struct table *longest_waiting(const struct lobby *lobby, struct rules_list known)
{
    struct table *oldest = NULL;
    for (enum rules_id rules = 0; rules < RULES_COUNT; rules++) {
        struct table *table = TAILQ_FIRST(&lobby->waiting[rules]);
        if (table && rules_list_has(known, rules) &&
            (!oldest || table->record.number < oldest->record.number)) {
            oldest = table;
        }
    }
    return oldest;
}

bool lobby_check_rules(const struct game_record *record, struct rules_list known,
                       struct refusal *why)
{
    return rules_list_has(known, record->rules) ||
           REFUSE(why, REFUSAL_WRONG_RULES, "Table %s has the %s rules", record->table,
                  rules_names[record->rules]);
}

struct table *lobby_claim_seat(struct lobby *lobby, const struct request *join, struct refusal *why)
{
    struct table *table = join->table ? lobby_find(lobby, join->table)
                          : join->bot ? NULL
                                      : longest_waiting(lobby, join->rules);
    if (!table) {
        return open_for(lobby, join, why);
    }
    if (join->bot) {
        refusal_set(why, REFUSAL_TABLE_FULL, "That table is in use, and a bot needs a new one");
        return NULL;
    }
    struct event second_player = {.type = EVENT_SEATED, .seat = 1};
    if (!lobby_check_rules(&table->record, join->rules, why) ||
        !game_allows(&table->referee.game, &second_player, why)) {
        return NULL;
    }
    stop_waiting(lobby, table);
    return table;
}

static void write_table(const struct table *table, struct buffer *out)
{
    json_begin_object(out, NULL);
    json_write_string(out, "table", table->record.table);
    json_write_integer(out, "players", table_is_full(table) ? 2 : 1);
    json_write_integer(out, "round", table->referee.game.round);
    notice_write_rules(out, &table->record);
    json_begin_array(out, "names");
    for (int seat = 0; seat < SEATS; seat++) {
        json_write_string(out, NULL, table->seats[seat].name[0] ? table->seats[seat].name : NULL);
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
    TAILQ_FOREACH (table, &lobby->listed, listed) {
        if (table->record.number > after && rules_list_has(request->rules, table->record.rules)) {
            if (count++ == LOBBY_TABLES_PER_PAGE) {
                break;
            }
            write_table(table, out);
            after = table->record.number;
        }
    }
    json_end_array(out);
    json_write_boolean(out, "more", table != NULL);
    json_write_integer(out, "after", after);
}
