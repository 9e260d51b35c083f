#include "server/core/table.h"

#include "common/base/json_writer.h"
#include "server/games.h"

#include <stdlib.h>

bool terms_read(enum rules_id rules, const cJSON *request, struct terms *terms, struct refusal *why)
{
    struct buffer text = {0};
    bool valid = game_types[rules]->read_terms(rules, request, &text, why);
    *terms = (struct terms){rules, memory_copy_string(buffer_string(&text))};
    buffer_free(&text);
    return valid;
}

bool terms_equal(const struct terms *a, const struct terms *b)
{
    return a->text && b->text && a->rules == b->rules && strcmp(a->text, b->text) == 0;
}

static void write_text(const char *text, struct buffer *out)
{
    if (*text) {
        json_write_raw(out, NULL, text, strlen(text));
    }
}

void terms_write(enum rules_id rules, const char *text, struct buffer *out)
{
    if (rules != RULES_CLASSIC) {
        json_write_string(out, "rules", rules_names[rules]);
    }
    write_text(text, out);
}

struct table *table_new(struct table_context *context, const struct table_sign *sign)
{
    struct table *table = memory_zeroed(1, sizeof *table);
    table->context = context;
    table->sign = *sign;
    table->sign.terms.text = sign->terms.text ? memory_copy_string(sign->terms.text) : NULL;
    return table;
}

void table_free(struct table *table)
{
    table_game_free(table->game);
    company_free(&table->company);
    chat_forget(&table->chat);
    deadline_clear(&table->watchers_changed);
    deadline_clear(&table->readiness);
    buffer_free(&table->past_games);
    free(table->sign.terms.text);
    free(table->proposal.text);
    free(table);
}

struct person *table_next_in_line(const struct table *table)
{
    struct person *next = NULL;
    for (int i = 0; i < table->company.count; i++) {
        struct person *person = table->company.people[i];
        const struct follower *follower = person->follower;
        if (!person->queued_at || person_is_away_for(person, KEPT_IF_WANTED_MS, table_now(table)) ||
            (follower && !rules_list_has(follower->rules, table->sign.terms.rules))) {
            continue;
        }
        if (!next || (!follower == !next->follower ? person->queued_at < next->queued_at
                                                   : follower != NULL)) {
            next = person;
        }
    }
    return next;
}

int64_t table_keeps_seats_for(const struct table *table)
{
    if (!table->sign.lasting || (table_is_playing(table) && table->game->clocks_run)) {
        return 0;
    }
    return table_next_in_line(table) ? KEPT_IF_WANTED_MS : KEPT_MS;
}

void table_add_past_game(struct table *table, const char *key)
{
    if (table->past_games.length == TABLE_GAMES_KEPT * GAME_KEY_DIGITS) {
        buffer_consume(&table->past_games, GAME_KEY_DIGITS);
    }
    buffer_append(&table->past_games, key, GAME_KEY_DIGITS);
}

static void write_past_games(const struct table *table, struct buffer *out)
{
    json_begin_array(out, "games");
    for (size_t at = 0; at < table->past_games.length; at += GAME_KEY_DIGITS) {
        char key[GAME_KEY_DIGITS + 1] = "";
        memcpy(key, table->past_games.bytes + at, GAME_KEY_DIGITS);
        json_write_string(out, NULL, key);
    }
    json_end_array(out);
}

static void write_terms_in_full(const struct terms *terms, struct buffer *out)
{
    json_write_string(out, "rules", rules_names[terms->rules]);
    write_text(terms->text, out);
}

/* What the notice and the stored table have alike. */
static void write_terms_and_games(const struct table *table, struct buffer *out)
{
    write_terms_in_full(&table->sign.terms, out);
    write_past_games(table, out);
    for (int i = 0; table->proposal.text && i < table->company.count; i++) {
        if (table->company.people[i]->arrived_at == table->proposer) {
            json_begin_object(out, "proposal");
            json_write_integer(out, "by", i);
            write_terms_in_full(&table->proposal, out);
            json_end_object(out);
        }
    }
    if (table->last_round) {
        json_write_integer(out, "last_round", table->last_round);
    }
}

void table_write_notice(const struct table *table, struct buffer *out)
{
    json_begin_message(out, "table");
    json_write_string(out, "table", table->sign.name);
    json_write_string(out, "game", table->game ? table->game->key : NULL);
    json_write_boolean(out, "playing", table_is_playing(table));
    json_write_boolean(out, "lasting", table->sign.lasting);
    json_write_integer(out, "seats", game_types[table->sign.terms.rules]->seats);
    write_terms_and_games(table, out);
    company_write_notice(&table->company, table->proposal.text ? WISH_PROPOSAL : WISH_SAME_TERMS,
                         table_keeps_seats_for(table), table_now(table), out);
    size_t counted = table->audience.watchers;
    for (int i = 0; i < table->company.count; i++) {
        const struct follower *follower = table->company.people[i]->follower;
        counted -= follower && follower->seat == NOBODY;
    }
    json_write_integer(out, "watchers", (int64_t)counted);
    uint64_t left = deadline_left(deadline_time(&table->readiness), table_now(table));
    if (left != DEADLINE_NEVER) {
        json_write_integer(out, "ms_left", (int64_t)left);
    }
}

void table_write_stored(const struct table *table, struct buffer *out)
{
    json_begin_object(out, NULL);
    json_write_boolean(out, "public", table->sign.is_public);
    json_write_boolean(out, "clocks_run", table_is_playing(table) && table->game->clocks_run);
    write_terms_and_games(table, out);
    company_write_stored(&table->company,
                         table->listing.is_idle ? &table->listing.idle_since : NULL, out);
    json_end_object(out);
}

static bool read_stored_terms(const cJSON *object, struct terms *terms, struct refusal *why)
{
    const char *name;
    enum rules_id rules;
    return json_read_string(object, "rules", &name, why) &&
           (rules_find(name, &rules) || REFUSE(why, REFUSAL_DAMAGED, "its rules are unknown")) &&
           terms_read(rules, object, terms, why);
}

static bool read_proposal(struct table *table, const cJSON *proposal, struct refusal *why)
{
    int64_t by;
    if (!json_read_integer(proposal, "by", 0, table->company.count - 1, &by, why)) {
        return false;
    }
    table->proposer = table->company.people[by]->arrived_at;
    return read_stored_terms(proposal, &table->proposal, why);
}

static bool read_stored(struct table *table, const cJSON *stored, bool *clocks_ran,
                        struct refusal *why)
{
    const cJSON *key;
    cJSON_ArrayForEach (key, json_field(stored, "games")) {
        if (cJSON_IsString(key) && strlen(key->valuestring) == GAME_KEY_DIGITS) {
            table_add_past_game(table, key->valuestring);
        }
    }
    const cJSON *proposal = json_field(stored, "proposal");
    return json_read_boolean(stored, "public", &table->sign.is_public, why) &&
           json_read_boolean(stored, "clocks_run", clocks_ran, why) &&
           (!json_field(stored, "last_round") ||
            json_read_integer(stored, "last_round", 1, INT64_MAX, &table->last_round, why)) &&
           read_stored_terms(stored, &table->sign.terms, why) &&
           company_read_stored(&table->company, table, stored, table->listing.idle_since, why) &&
           (!proposal || read_proposal(table, proposal, why));
}

struct table *table_restore(struct table_context *context, const struct table_record *record,
                            bool *clocks_ran, struct refusal *why)
{
    struct table *table = table_new(context, &(struct table_sign){.lasting = true});
    memcpy(table->sign.name, record->name, sizeof record->name);
    memcpy(table->opener, record->opener, sizeof record->opener);
    table->listing.is_idle = record->is_idle;
    table->listing.idle_since = (int64_t)table_now(table) - record->idle_seconds * 1000;
    cJSON *stored = json_parse(record->contents.bytes, record->contents.length, why);
    bool sound = stored && read_stored(table, stored, clocks_ran, why);
    cJSON_Delete(stored);
    if (!sound) {
        table_free(table);
        return NULL;
    }
    return table;
}
