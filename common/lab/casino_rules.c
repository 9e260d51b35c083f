#include "common/lab/casino_rules.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/table/bet.h"

#include <string.h>

enum { MOST_ODDS = 1000, MOST_PAYS = 10000, LONGEST_LIST = 11 };

struct list {
    int32_t items[LONGEST_LIST];
    int count;
};

/* The list ends at 6 and 8. Three multiples leave crapless points as they are, or lower them. */
static void set_odds(struct casino *casino, const struct list *list)
{
    for (int total = 2; total <= 6; total++) {
        int index = list->count == 1 ? 0 : list->count - (7 - total);
        int32_t limit = list->items[index > 0 ? index : 0];
        if (index >= 0 || limit < casino->odds_limit[total]) {
            casino->odds_limit[total] = casino->odds_limit[14 - total] = limit;
        }
    }
}

static void set_field(struct casino *casino, const struct list *list)
{
    if (list->count == 2) {
        casino->field_pays[2] = list->items[0];
        casino->field_pays[12] = list->items[1];
    } else {
        memcpy(&casino->field_pays[2], list->items, sizeof list->items);
    }
}

static void set_fire(struct casino *casino, const struct list *list)
{
    memcpy(&casino->fire_pays[FIRE_POINTS + 1 - list->count], list->items,
           (size_t)list->count * sizeof *list->items);
}

static void set_hop(struct casino *casino, const struct list *list)
{
    memcpy(casino->hop_pays, list->items, sizeof casino->hop_pays);
}

static void set_bonus(struct casino *casino, const struct list *list)
{
    memcpy(casino->bonus_pays, list->items, sizeof casino->bonus_pays);
}

static const struct list_rule {
    const char *name;
    unsigned counts; /* a bit for each length that the list may have */
    int32_t least;
    int32_t most;
    void (*set)(struct casino *, const struct list *);
    const char *shape;
} list_rules[] = {
    {"odds", 1 << 1 | 1 << 3 | 1 << 5, 0, MOST_ODDS, set_odds,
     "one multiple, or three for 4/10, 5/9 and 6/8, or five from 2/12"},
    {"field", 1 << 2 | 1 << 11, 0, MOST_PAYS, set_field,
     "what 2 and 12 pay, or what each of the eleven totals pays"},
    {"fire", 1 << 3 | 1 << 4 | 1 << 5 | 1 << 6, 0, MOST_PAYS, set_fire,
     "what 4, 5 and 6 points pay, after any pays for fewer"},
    {"hop", 1 << 2, 1, MOST_PAYS, set_hop, "what two different faces pay, and what a pair pays"},
    {"small_tall_all", 1 << 3, 1, MOST_PAYS, set_bonus, "what small, tall and all pay"},
};

static bool read_list_rule(const cJSON *rules, const struct list_rule *rule, struct casino *casino,
                           struct refusal *why)
{
    const cJSON *items;
    if (!json_read_array(rules, rule->name, &items, why)) {
        return false;
    }
    struct list list = {.count = cJSON_GetArraySize(items)};
    if (list.count > LONGEST_LIST || !(rule->counts >> list.count & 1)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" takes %s", rule->name, rule->shape);
    }
    for (int i = 0; i < list.count; i++) {
        int64_t item;
        if (!json_item_integer(cJSON_GetArrayItem(items, i), rule->name, rule->least, rule->most,
                               &item, why)) {
            return false;
        }
        list.items[i] = (int32_t)item;
    }
    rule->set(casino, &list);
    return true;
}

static bool read_come_out(const cJSON *rules, const char *name, bool off, struct casino *casino,
                          struct refusal *why)
{
    const cJSON *items = NULL;
    if (json_field(rules, name) && !json_read_array(rules, name, &items, why)) {
        return false;
    }
    for (const cJSON *item = items ? items->child : NULL; item; item = item->next) {
        const char *text = cJSON_IsString(item) ? item->valuestring : "";
        enum bet_kind kind = BET_COME_ODDS;
        while (kind < BET_KIND_COUNT && strcmp(bet_definitions[kind].name, text) != 0) {
            kind++;
        }
        if (kind == BET_KIND_COUNT || !bet_is(kind, TRAIT_MAY_REST)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "\"%s\" takes any of \"odds come\", \"odds dont-come\", \"place\", "
                          "\"buy\", \"lay\", \"big\" and \"hard\", not \"%.40s\"",
                          name, text);
        }
        uint64_t bit = UINT64_C(1) << kind;
        casino->off_on_come_out =
            off ? casino->off_on_come_out | bit : casino->off_on_come_out & ~bit;
    }
    return true;
}

static bool read_cents(const cJSON *rules, const char *name, int64_t least, int64_t *cents,
                       struct refusal *why)
{
    if (!json_field(rules, name)) {
        return true;
    }
    if (!json_read_integer(rules, name, 0, JSON_MAX_INTEGER, cents, why)) {
        return false;
    }
    return (*cents >= least && *cents <= BET_LIMIT) ||
           REFUSE(why, *cents < least ? REFUSAL_BAD_REQUEST : REFUSAL_TOO_LARGE,
                  "\"%s\" must be from %s to %s", name, money_format(least).text,
                  money_format(BET_LIMIT).text);
}

static bool read_switch(const cJSON *rules, const char *name, bool *value, struct refusal *why)
{
    return !json_field(rules, name) || json_read_boolean(rules, name, value, why);
}

bool casino_rules_read(const cJSON *request, struct casino *casino, struct refusal *why)
{
    static const char *const names[] = {"minimum", "maximum", "chip",     "odds",
                                        "field",   "fire",    "hop",      "small_tall_all",
                                        "working", "off",     "crapless", "commission_on_wins",
                                        NULL};
    const cJSON *rules = json_field(request, "house");
    *casino = casino_default();
    if (!rules) {
        return true;
    }
    if (!cJSON_IsObject(rules)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"house\" must be an object");
    }
    for (size_t i = 0; i < COUNT_OF(list_rules); i++) {
        if (json_field(rules, list_rules[i].name) &&
            !read_list_rule(rules, &list_rules[i], casino, why)) {
            return false;
        }
    }
    return json_only_fields(rules, names, why) &&
           read_cents(rules, "minimum", 0, &casino->minimum, why) &&
           read_cents(rules, "maximum", casino->minimum > 0 ? casino->minimum : 1, &casino->maximum,
                      why) &&
           read_cents(rules, "chip", 1, &casino->chip, why) &&
           read_come_out(rules, "working", false, casino, why) &&
           read_come_out(rules, "off", true, casino, why) &&
           read_switch(rules, "crapless", &casino->crapless, why) &&
           read_switch(rules, "commission_on_wins", &casino->commission_on_wins, why);
}
