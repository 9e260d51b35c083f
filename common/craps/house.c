#include "common/craps/house.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/table/bet.h"

#include <inttypes.h>

enum { MOST_ODDS = 1000, MOST_PAYS = 10000, LONGEST_LIST = 11 };

struct pay_list {
    int32_t items[LONGEST_LIST];
    int count;
};

/* `lengths` has a bit for each length that the list may have, and `shape` says what they mean. */
static bool read_list(const struct parameter *row, const cJSON *items, unsigned lengths,
                      const char *shape, struct pay_list *list, struct refusal *why)
{
    list->count = cJSON_IsArray(items) ? cJSON_GetArraySize(items) : 0;
    if (list->count > LONGEST_LIST || !(lengths >> list->count & 1)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" takes %s", row->field, shape);
    }
    for (int i = 0; i < list->count; i++) {
        int64_t item;
        if (!json_item_integer(cJSON_GetArrayItem(items, i), row->field, row->least, row->most,
                               &item, why)) {
            return false;
        }
        list->items[i] = (int32_t)item;
    }
    return true;
}

/* The list ends at 6 and 8. Three multiples leave crapless points as they are, or lower them. */
static bool read_odds(const struct parameter *row, const cJSON *items, void *value,
                      struct refusal *why)
{
    int32_t *limits = value;
    struct pay_list list;
    if (!read_list(row, items, 1 << 1 | 1 << 3 | 1 << 5,
                   "one multiple, or three for 4/10, 5/9 and 6/8, or five from 2/12", &list, why)) {
        return false;
    }
    for (int total = 2; total <= 6; total++) {
        int index = list.count == 1 ? 0 : list.count - (7 - total);
        int32_t limit = list.items[index > 0 ? index : 0];
        if (index >= 0 || limit < limits[total]) {
            limits[total] = limits[14 - total] = limit;
        }
    }
    return true;
}

static bool read_field(const struct parameter *row, const cJSON *items, void *value,
                       struct refusal *why)
{
    int32_t *pays = value;
    struct pay_list list;
    if (!read_list(row, items, 1 << 2 | 1 << 11,
                   "what 2 and 12 pay, or what each of the eleven totals pays", &list, why)) {
        return false;
    }
    for (int i = 0; i < list.count; i++) {
        pays[list.count == 2 ? 2 + 10 * i : 2 + i] = list.items[i];
    }
    return true;
}

/* Reads a list into the end of an array of `size`. */
static bool read_pays(const struct parameter *row, const cJSON *items, unsigned lengths,
                      const char *shape, int32_t *pays, int size, struct refusal *why)
{
    struct pay_list list;
    if (!read_list(row, items, lengths, shape, &list, why)) {
        return false;
    }
    memcpy(pays + size - list.count, list.items, (size_t)list.count * sizeof *pays);
    return true;
}

static bool read_fire(const struct parameter *row, const cJSON *items, void *pays,
                      struct refusal *why)
{
    return read_pays(row, items, 1 << 3 | 1 << 4 | 1 << 5 | 1 << 6,
                     "what 4, 5 and 6 points pay, after any pays for fewer", pays, FIRE_POINTS + 1,
                     why);
}

static bool read_hop(const struct parameter *row, const cJSON *items, void *pays,
                     struct refusal *why)
{
    return read_pays(row, items, 1 << 2, "what two different faces pay, and what a pair pays", pays,
                     2, why);
}

static bool read_bonus(const struct parameter *row, const cJSON *items, void *pays,
                       struct refusal *why)
{
    return read_pays(row, items, 1 << 3, "what small, tall and all pay", pays, 3, why);
}

static const char *const resting_bets[] = {
    "odds come", "odds dont-come", "place", "buy", "lay", "big", "hard", "place-to-lose", NULL};

static bool read_come_out(const struct parameter *row, const cJSON *items, void *value,
                          struct refusal *why)
{
    uint64_t *off = value;
    if (!cJSON_IsArray(items)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be a list", row->field);
    }
    for (const cJSON *item = items->child; item; item = item->next) {
        const char *text = cJSON_IsString(item) ? item->valuestring : "";
        enum bet_kind kind = BET_COME_ODDS;
        while (kind < BET_KIND_COUNT && strcmp(bet_definitions[kind].name, text) != 0) {
            kind++;
        }
        if (kind == BET_KIND_COUNT || !bet_is(kind, TRAIT_MAY_REST)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "\"%s\" takes any of \"odds come\", \"odds dont-come\", \"place\", "
                          "\"buy\", \"lay\", \"big\" and \"hard\", not \"%.40s\"",
                          row->field, text);
        }
        uint64_t bit = UINT64_C(1) << kind;
        *off = strcmp(row->field, "off") == 0 ? *off | bit : *off & ~bit;
    }
    return true;
}

static bool read_maximum(const struct parameter *row, const cJSON *item, void *value,
                         struct refusal *why)
{
    struct casino *casino = CONTAINER_OF(value, struct casino, maximum);
    struct parameter above_minimum = *row;
    above_minimum.least = casino->minimum > row->least ? casino->minimum : row->least;
    return parameter_read_number(&above_minimum, item, &casino->maximum, why);
}

static void write_list(const struct parameter *row, const int32_t *items, int count,
                       struct buffer *out)
{
    json_begin_array(out, row->field);
    for (int i = 0; i < count; i++) {
        json_write_integer(out, NULL, items[i]);
    }
    json_end_array(out);
}

static void write_odds(const struct parameter *row, const void *value, struct buffer *out)
{
    write_list(row, (const int32_t *)value + 2, 5, out);
}

static void write_field(const struct parameter *row, const void *value, struct buffer *out)
{
    write_list(row, (const int32_t *)value + 2, TOTAL_COUNT - 2, out);
}

static void write_fire(const struct parameter *row, const void *value, struct buffer *out)
{
    write_list(row, (const int32_t *)value + 1, FIRE_POINTS, out);
}

static void write_hop(const struct parameter *row, const void *value, struct buffer *out)
{
    write_list(row, value, 2, out);
}

static void write_bonus(const struct parameter *row, const void *value, struct buffer *out)
{
    write_list(row, value, 3, out);
}

static void write_come_out(const struct parameter *row, const void *value, struct buffer *out)
{
    bool off = strcmp(row->field, "off") == 0;
    json_begin_array(out, row->field);
    for (enum bet_kind kind = BET_COME_ODDS; kind < BET_KIND_COUNT; kind++) {
        if (bet_is(kind, TRAIT_MAY_REST) && (*(const uint64_t *)value >> kind & 1) == off) {
            json_write_string(out, NULL, bet_definitions[kind].name);
        }
    }
    json_end_array(out);
}

#define AT(member) .offset = offsetof(struct casino, member)

/* A table's stored terms are written in this order. */
/* clang-format off */
const struct parameter house_parameters[] = {
    {"minimum", {"--table-min", "AMOUNT", "the least for any bet but odds, hardways, propositions "
                                          "and side bets (default: $5 at a table, $10 for a "
                                          "trip, else none)"},
     PARAMETER_MONEY, AT(minimum), .most = BET_LIMIT},
    {"maximum", {"--table-max", "AMOUNT", "the most for any bet but odds (default: $5,000 at a "
                                          "table or for a trip, else none)"},
     PARAMETER_MONEY, AT(maximum), .least = 1, .most = BET_LIMIT, .read = read_maximum},
    {"chip", {"--chip", "AMOUNT", "round winnings down to this chip (default: $1 at a table or for "
                                  "a trip, else $0.01)"},
     PARAMETER_MONEY, AT(chip), .least = 1, .most = BET_LIMIT},
    {"odds", {"--odds", "LIMIT", "the odds allowed, such as 2x, 100x or none (default: 3-4-5x)"},
     PARAMETER_COUNTS, AT(odds_limit), .most = MOST_ODDS,
     .read = read_odds, write_odds},
    {"field", {"--field", "PAYS", "what the field pays on 2 and on 12 (default: 2,2)"},
     PARAMETER_COUNTS, AT(field_pays), .most = MOST_PAYS,
     .read = read_field, write_field},
    {"fire", {"--fire", "PAYS", "what fire pays for 4, 5 and 6 points (default: 24,249,999)"},
     PARAMETER_COUNTS, AT(fire_pays), .most = MOST_PAYS,
     .read = read_fire, write_fire},
    {"hop", {"--hop", "PAYS", "what a hop pays, and a hop on a pair (default: 15,30)"},
     PARAMETER_COUNTS, AT(hop_pays), .least = 1, .most = MOST_PAYS,
     .read = read_hop, write_hop},
    {"small_tall_all", {"--small-tall-all", "PAYS", "what those bets pay (default: 30,30,150)"},
     PARAMETER_COUNTS, AT(bonus_pays), .least = 1, .most = MOST_PAYS,
     .read = read_bonus, write_bonus},
    {"working", {"--working", "BETS",
                 "what works on a come-out roll as well: any of place, buy, odds-come"},
     PARAMETER_NAMES, AT(off_on_come_out), .names = resting_bets,
     .read = read_come_out, write_come_out},
    {"off", {"--off", "BETS",
             "what is off on a come-out roll as well: any of lay, big, hard, odds-dont-come"},
     PARAMETER_NAMES, AT(off_on_come_out), .names = resting_bets,
     .read = read_come_out, write_come_out},
    {"commission_on_wins", {"--commission-on-wins", NULL,
                            "buy and lay bets pay commission only when they win"},
     PARAMETER_SWITCH, AT(commission_on_wins)},
    {"crapless", {"--crapless", NULL, "play crapless craps"}, PARAMETER_SWITCH, AT(crapless)},
    {0},
};
/* clang-format on */

bool house_read(const cJSON *message, struct casino *casino, struct refusal *why)
{
    const cJSON *rules = json_field(message, "house");
    *casino = casino_default();
    return !rules || (cJSON_IsObject(rules)
                          ? parameters_read(house_parameters, rules, casino, why)
                          : REFUSE(why, REFUSAL_BAD_REQUEST, "\"house\" must be an object"));
}

static cJSON *spell_out(const struct casino *casino)
{
    struct buffer text = {0};
    buffer_append_string(&text, "{");
    parameters_write(house_parameters, casino, &text);
    json_end_object(&text);
    cJSON *rules = json_parse(text.bytes, text.length, &(struct refusal){0});
    buffer_free(&text);
    return rules;
}

/* Whether some items of a list, a bit for each, are a form of it that means the same. */
static bool stand_for(const struct parameter *row, const cJSON *list, unsigned items,
                      struct casino base)
{
    cJSON *given = cJSON_CreateArray();
    for (int i = 0; i < cJSON_GetArraySize(list); i++) {
        if (items >> i & 1) {
            cJSON_AddItemToArray(given, cJSON_Duplicate(cJSON_GetArrayItem(list, i), false));
        }
    }
    bool is_read = row->read(row, given, (char *)&base + row->offset, &(struct refusal){0});
    cJSON *meant = spell_out(&base);
    bool is_same = is_read && cJSON_Compare(json_field(meant, row->field), list, true);
    cJSON_Delete(given);
    cJSON_Delete(meant);
    return is_same;
}

/* In its shortest form: the last item, the two ends, the last three, or all. */
static void write_counts(const struct parameter *row, const cJSON *list, const struct casino *base,
                         struct buffer *out)
{
    int count = cJSON_GetArraySize(list);
    unsigned last = 1U << (count - 1);
    const unsigned forms[] = {last, last | 1, last | last >> 1 | last >> 2, ~0U};
    size_t form = 0;
    while (form + 1 < COUNT_OF(forms) && !stand_for(row, list, forms[form], *base)) {
        form++;
    }
    for (int i = 0; i < count; i++) {
        if (forms[form] >> i & 1) {
            buffer_printf(out, "%s%d", out->length ? "," : "",
                          cJSON_GetArrayItem(list, i)->valueint);
        }
    }
}

static void write_new_names(const cJSON *list, const cJSON *before, struct buffer *out)
{
    for (const cJSON *name = list->child; name; name = name->next) {
        const cJSON *old = before->child;
        while (old && !cJSON_Compare(old, name, true)) {
            old = old->next;
        }
        if (!old) {
            buffer_printf(out, "%s%s", out->length ? "," : "", name->valuestring);
        }
    }
    for (size_t i = 0; i < out->length; i++) {
        out->bytes[i] = (char)(out->bytes[i] == ' ' ? '-' : out->bytes[i]);
    }
}

void house_write_flags(const struct casino *casino, const struct casino *base, struct buffer *out)
{
    cJSON *rules = spell_out(casino);
    cJSON *base_rules = spell_out(base);
    for (const struct parameter *row = house_parameters; row->field; row++) {
        const cJSON *rule = json_field(rules, row->field);
        const cJSON *before = json_field(base_rules, row->field);
        struct buffer value = {0};
        if (!rule || cJSON_Compare(rule, before, true)) {
            continue;
        }
        if (row->kind == PARAMETER_MONEY) {
            int64_t cents = (int64_t)rule->valuedouble;
            buffer_printf(&value, cents % 100 ? "%" PRId64 ".%02" PRId64 : "%" PRId64, cents / 100,
                          cents % 100);
        } else if (row->kind == PARAMETER_COUNTS) {
            write_counts(row, rule, base, &value);
        } else if (row->kind == PARAMETER_NAMES) {
            write_new_names(rule, before, &value);
        }
        if (value.length > 0) {
            buffer_printf(out, " %s %s", row->flag.name, value.bytes);
        } else if (row->kind == PARAMETER_SWITCH) {
            buffer_printf(out, " %s", row->flag.name);
        }
        buffer_free(&value);
    }
    cJSON_Delete(rules);
    cJSON_Delete(base_rules);
}
