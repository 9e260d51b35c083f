#include "server/core/company.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/wire/fields.h"

#include <stdlib.h>

bool person_is_away_for(const struct person *person, int64_t milliseconds, uint64_t now)
{
    return !person->follower && person->left_at &&
           (int64_t)now - person->away_since >= milliseconds;
}

struct person *company_guest(const struct company *company, const struct fair_value *guest_hash)
{
    for (int i = 0; i < company->count && fair_present(guest_hash); i++) {
        if (strcmp(company->people[i]->guest_hash.hex, guest_hash->hex) == 0) {
            return company->people[i];
        }
    }
    return NULL;
}

struct person *company_in_seat(const struct company *company, int seat)
{
    for (int i = 0; i < company->count; i++) {
        if (company->people[i]->seat == seat) {
            return company->people[i];
        }
    }
    return NULL;
}

struct person *company_in_game_seat(const struct company *company, int seat)
{
    for (int i = 0; i < company->count; i++) {
        if (company->people[i]->game_seat == seat) {
            return company->people[i];
        }
    }
    return NULL;
}

/* The one without a seat who has been away longest. If all are present, a player must still get in:
 * then it is the latest watcher to arrive, and one with a score only if there is no other. */
static struct person *who_gives_way(const struct company *company, enum claim claim)
{
    struct person *away = NULL;
    struct person *watcher = NULL;
    for (int i = 0; i < company->count; i++) {
        struct person *person = company->people[i];
        if (person->seat != NOBODY || person->is_playing) {
            continue;
        }
        if (!person->follower) {
            away = !away || person->left_at < away->left_at ? person : away;
        } else if (!person->queued_at && (!watcher || (!person->wins && !person->cents))) {
            watcher = person;
        }
    }
    return claim == CLAIM_NAMELESS_WATCHER ? NULL : away || claim == CLAIM_WATCHER ? away : watcher;
}

struct person *company_admit(struct company *company, struct table *table, enum claim claim)
{
    if (company->count == COMPANY_SIZE) {
        struct person *leaver = who_gives_way(company, claim);
        if (!leaver) {
            return NULL;
        }
        company_dismiss(company, leaver);
    }
    struct person *person = memory_resize(NULL, 1, sizeof *person);
    *person = (struct person){
        .table = table, .seat = NOBODY, .game_seat = NOBODY, .arrived_at = ++company->ticks};
    company->people[company->count++] = person;
    return person;
}

void company_dismiss(struct company *company, struct person *person)
{
    int kept = 0;
    for (int i = 0; i < company->count; i++) {
        if (company->people[i] != person) {
            company->people[kept++] = company->people[i];
        }
    }
    company->count = kept;
    if (person->follower) {
        person->follower->person = NULL;
    }
    deadline_clear(&person->absence);
    free(person);
}

void company_free(struct company *company)
{
    for (int i = 0; i < company->count; i++) {
        deadline_clear(&company->people[i]->absence);
        free(company->people[i]);
    }
    company->count = 0;
}

static int64_t place_in_line(const struct company *company, const struct person *person)
{
    int64_t place = 0;
    for (int i = 0; i < company->count; i++) {
        int64_t queued_at = company->people[i]->queued_at;
        place += queued_at && queued_at <= person->queued_at;
    }
    return place;
}

void company_write_notice(const struct company *company, enum wish agreement, int64_t kept_ms,
                          uint64_t now, struct buffer *out)
{
    json_begin_array(out, "people");
    for (int i = 0; i < company->count; i++) {
        const struct person *person = company->people[i];
        bool is_seated = person->seat != NOBODY;
        json_begin_object(out, NULL);
        json_write_string(out, "name", person->name[0] ? person->name : NULL);
        if (is_seated) {
            json_write_integer(out, "seat", person->seat + 1);
        } else {
            json_write_null(out, "seat");
        }
        json_write_boolean(out, "present", person_is_present(person));
        json_write_integer(out, "wins", person->wins);
        json_write_integer(out, "cents", person->cents);
        if (person->queued_at) {
            json_write_integer(out, "place", place_in_line(company, person));
        }
        if (is_seated &&
            (person->wish == agreement || (person_is_bot(person) && !person->is_playing))) {
            json_write_boolean(out, "ready", true);
        }
        if (person_is_bot(person)) {
            json_write_boolean(out, "bot", true);
        }
        if (is_seated && kept_ms && person->left_at && person_is_guest(person)) {
            int64_t left = person->away_since + kept_ms - (int64_t)now;
            json_write_integer(out, "ms_left", left > 0 ? left : 0);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

struct stored_person {
    struct person person;
    int64_t away_ms;
};

static const char *const wish_names[] = {[WISH_SAME_TERMS] = "same", [WISH_PROPOSAL] = "proposal"};

/* clang-format off */
#define AT(member) .offset = offsetof(struct stored_person, member), .optional = true
#define COUNT(name, member) {name, FIELD_INTEGER, AT(member), .max = INT64_MAX}

/* Part of the database's format. */
static const struct field stored_fields[] = {
    {"guest", FIELD_FAIR, AT(person.guest_hash)},
    {"name", FIELD_NAME, AT(person.name)},
    {"bot", FIELD_NAME, AT(person.bot)},
    {"seat", FIELD_SEAT, .offset = offsetof(struct person, seat), .max = MAX_SEATS},
    {"game_seat", FIELD_SEAT, .offset = offsetof(struct person, game_seat), .max = MAX_SEATS},
    {"playing", FIELD_BOOLEAN, AT(person.is_playing)},
    {"wish", FIELD_CHOICE, AT(person.wish), .choices = wish_names, .min = WISH_SAME_TERMS,
        .max = WISH_PROPOSAL},
    {"cents", FIELD_INTEGER, AT(person.cents), .min = INT64_MIN, .max = INT64_MAX},
    COUNT("wins", person.wins),
    COUNT("sat_at", person.sat_at),
    COUNT("queued_at", person.queued_at),
    COUNT("left_at", person.left_at),
    COUNT("away_ms", away_ms),
    {0},
};
/* clang-format on */

void company_write_stored(const struct company *company, const int64_t *idle_since,
                          struct buffer *out)
{
    json_write_integer(out, "ticks", company->ticks);
    json_begin_array(out, "people");
    for (int i = 0; i < company->count; i++) {
        struct stored_person stored = {.person = *company->people[i]};
        const struct person *person = company->people[i];
        if (person->left_at && deadline_time(&person->absence) == DEADLINE_NEVER) {
            stored.away_ms = KEPT_MS;
        } else if (person->left_at && idle_since && *idle_since > person->away_since) {
            stored.away_ms = *idle_since - person->away_since;
        }
        json_begin_object(out, NULL);
        fields_write(stored_fields, &stored, out);
        json_end_object(out);
    }
    json_end_array(out);
}

bool company_read_stored(struct company *company, struct table *table, const cJSON *stored,
                         int64_t idle_since, struct refusal *why)
{
    const cJSON *people;
    if (!json_read_integer(stored, "ticks", 0, INT64_MAX, &company->ticks, why) ||
        !json_read_array(stored, "people", &people, why)) {
        return false;
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, people) {
        struct stored_person read = {.person = {.table = table, .arrived_at = ++company->ticks}};
        if (company->count == COMPANY_SIZE) {
            return REFUSE(why, REFUSAL_DAMAGED, "it has too many people");
        }
        if (!fields_read(stored_fields, item, &read, why)) {
            return false;
        }
        read.person.away_since = idle_since - read.away_ms;
        if (!read.person.left_at && !person_is_bot(&read.person)) {
            read.person.left_at = ++company->ticks;
        }
        struct person *person = memory_resize(NULL, 1, sizeof *person);
        *person = read.person;
        company->people[company->count++] = person;
    }
    return true;
}
