#include "common/craps/game/terms.h"

#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/craps/house.h"

bool craps_terms_read(const cJSON *message, struct craps_terms *terms, struct refusal *why)
{
    *terms = (struct craps_terms){.bankroll = CRAPS_DEFAULT_BANKROLL};
    return house_read(message, &terms->casino, why) &&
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
