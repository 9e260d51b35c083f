#include "client/player/roster.h"

#define OPTIONAL_COUNT .optional = true, .max = JSON_MAX_INTEGER

#define AT(member) .offset = offsetof(struct roster_member, member)
static const struct field *const member_fields = (const struct field[]){
    {"name", FIELD_NAME, AT(name), .optional = true},
    {"seat", FIELD_SEAT, AT(seat), .max = MAX_SEATS},
    {"place", FIELD_INTEGER, AT(place), OPTIONAL_COUNT},
    {"wins", FIELD_INTEGER, AT(wins), OPTIONAL_COUNT},
    {"cents", FIELD_INTEGER, AT(cents), .min = -JSON_MAX_INTEGER, .max = JSON_MAX_INTEGER},
    {"ms_left", FIELD_INTEGER, AT(ms_left), OPTIONAL_COUNT},
    {"present", FIELD_BOOLEAN, AT(present)},
    {"ready", FIELD_BOOLEAN, AT(ready), .optional = true},
    {"bot", FIELD_BOOLEAN, AT(is_bot), .optional = true},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct roster, member)
static const struct field *const table_fields = (const struct field[]){
    {"seats", FIELD_INTEGER, AT(seats), .min = 1, .max = MAX_SEATS},
    {"lasting", FIELD_BOOLEAN, AT(lasting), .optional = true},
    {"playing", FIELD_BOOLEAN, AT(playing), .optional = true},
    {"watchers", FIELD_INTEGER, AT(watchers), OPTIONAL_COUNT},
    {"last_round", FIELD_INTEGER, AT(last_round), OPTIONAL_COUNT},
    {"ms_left", FIELD_INTEGER, AT(ms_left), OPTIONAL_COUNT},
    {0},
};

static int read_member_index(const cJSON *object, const char *name, const struct roster *roster)
{
    struct refusal why;
    int64_t index;
    return json_read_integer(object, name, 0, roster->count - 1, &index, &why) ? (int)index
                                                                               : NOBODY;
}

bool roster_read(const cJSON *notice, struct roster *roster)
{
    const cJSON *proposal = json_field(notice, "proposal");
    const cJSON *person;
    struct refusal why;
    *roster = (struct roster){.has_played = cJSON_GetArraySize(json_field(notice, "games")) > 0};
    cJSON_ArrayForEach (person, json_field(notice, "people")) {
        if (roster->count == ROSTER_MAX ||
            !fields_read(member_fields, person, &roster->members[roster->count++], &why)) {
            return false;
        }
    }
    roster->you = read_member_index(notice, "you", roster);
    roster->proposer = read_member_index(proposal, "by", roster);
    roster->has_proposal =
        roster->proposer != NOBODY && table_terms_read(proposal, &roster->proposal);
    return fields_read(table_fields, notice, roster, &why) &&
           table_terms_read(notice, &roster->terms);
}

const struct roster_member *roster_you(const struct roster *roster)
{
    static const struct roster_member counted = {.seat = NOBODY, .present = true};
    return roster->count == 0 || roster->you == NOBODY ? &counted : &roster->members[roster->you];
}

const struct roster_member *roster_in_seat(const struct roster *roster, int seat)
{
    for (int i = 0; i < roster->count; i++) {
        if (roster->members[i].seat == seat) {
            return &roster->members[i];
        }
    }
    return NULL;
}

int roster_count_seated(const struct roster *roster)
{
    int seated = 0;
    for (int i = 0; i < roster->count; i++) {
        seated += roster->members[i].seat != NOBODY;
    }
    return seated;
}
