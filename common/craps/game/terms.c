#include "common/craps/game/terms.h"

#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/craps/house.h"

enum { USUAL_MINIMUM = 500, USUAL_MAXIMUM = 500000, USUAL_CHIP = 100, USUAL_BANKROLL = 50000 };

/* A table that people play at has limits and chips, where the laboratory's has none. A limit that
 * is not given makes room for one that is. */
static bool read_house(const cJSON *message, struct casino *casino, struct refusal *why)
{
    const cJSON *given = json_field(message, "house");
    if (!house_read(message, casino, why)) {
        return false;
    }
    if (!json_field(given, "maximum")) {
        casino->maximum = casino->minimum > USUAL_MAXIMUM ? casino->minimum : USUAL_MAXIMUM;
    }
    if (!json_field(given, "minimum")) {
        casino->minimum = casino->maximum < USUAL_MINIMUM ? casino->maximum : USUAL_MINIMUM;
    }
    if (!json_field(given, "chip")) {
        casino->chip = USUAL_CHIP;
    }
    return true;
}

bool craps_terms_read(const cJSON *message, struct craps_terms *terms, struct refusal *why)
{
    *terms = (struct craps_terms){.bankroll = USUAL_BANKROLL};
    return read_house(message, &terms->casino, why) &&
           (!json_field(message, "shooters") ||
            json_read_limited(message, "shooters", 1, CRAPS_MAX_SHOOTERS, &terms->shooters, why)) &&
           (!json_field(message, "bankroll") ||
            json_read_limited(message, "bankroll", 1, MONEY_MAX, &terms->bankroll, why));
}

void craps_terms_write(const struct craps_terms *terms, struct buffer *out)
{
    json_begin_object(out, "house");
    parameters_write(house_parameters, &terms->casino, out);
    json_end_object(out);
    if (terms->shooters > 0) {
        json_write_integer(out, "shooters", terms->shooters);
    }
    json_write_integer(out, "bankroll", terms->bankroll);
}
