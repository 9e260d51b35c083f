#include "common/craps/game/terms.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/house.h"
#include "common/craps/table/bet.h"

bool craps_terms_read(const cJSON *message, struct craps_terms *terms, struct refusal *why)
{
    *terms = (struct craps_terms){.bankroll = CRAPS_DEFAULT_BANKROLL};
    return house_read(message, &terms->casino, why) &&
           (!json_field(message, "shooters") ||
            json_read_limited(message, "shooters", 1, CRAPS_MAX_SHOOTERS, &terms->shooters, why)) &&
           (!json_field(message, "bankroll") ||
            json_read_limited(message, "bankroll", 1, MONEY_MAX, &terms->bankroll, why));
}

static void write_list(struct buffer *out, const char *name, const int32_t *items, size_t count)
{
    json_begin_array(out, name);
    for (size_t i = 0; i < count; i++) {
        json_write_integer(out, NULL, items[i]);
    }
    json_end_array(out);
}

static void write_come_out(struct buffer *out, const struct casino *casino, bool off)
{
    json_begin_array(out, off ? "off" : "working");
    for (enum bet_kind kind = BET_COME_ODDS; kind < BET_KIND_COUNT; kind++) {
        if (bet_is(kind, TRAIT_MAY_REST) && (casino->off_on_come_out >> kind & 1) == off) {
            json_write_string(out, NULL, bet_definitions[kind].name);
        }
    }
    json_end_array(out);
}

void craps_terms_write(const struct craps_terms *terms, struct buffer *out)
{
    const struct casino *casino = &terms->casino;
    json_begin_object(out, "house");
    json_write_integer(out, "minimum", casino->minimum);
    if (casino->maximum > 0) {
        json_write_integer(out, "maximum", casino->maximum);
    }
    json_write_integer(out, "chip", casino->chip);
    write_list(out, "odds", &casino->odds_limit[2], 5);
    write_list(out, "field", &casino->field_pays[2], TOTAL_COUNT - 2);
    write_list(out, "fire", &casino->fire_pays[1], FIRE_POINTS);
    write_list(out, "hop", casino->hop_pays, COUNT_OF(casino->hop_pays));
    write_list(out, "small_tall_all", casino->bonus_pays, COUNT_OF(casino->bonus_pays));
    write_come_out(out, casino, false);
    write_come_out(out, casino, true);
    json_write_boolean(out, "commission_on_wins", casino->commission_on_wins);
    json_write_boolean(out, "crapless", casino->crapless);
    json_end_object(out);
    if (terms->shooters > 0) {
        json_write_integer(out, "shooters", terms->shooters);
    }
    json_write_integer(out, "bankroll", terms->bankroll);
}
