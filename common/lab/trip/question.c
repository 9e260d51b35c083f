#include "common/lab/trip/question.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/craps/house.h"

enum {
    DEFAULT_BANKROLL = 100000,
    DEFAULT_HOURS = 400,
    MOST_HOURS = 10000,
    DEFAULT_MINIMUM = 1000,
    DEFAULT_MAXIMUM = 500000,
    DEFAULT_CHIP = 100,
};

#define AT(member) .offset = offsetof(struct trip_question, member)

/* clang-format off */
const struct parameter trip_parameters[] = {
    {"type", .kind = PARAMETER_OWN},
    {"id", .kind = PARAMETER_OWN},
    {"bankroll", {"--bankroll", "AMOUNT", "the money that you bring (default: 1,000)"},
     PARAMETER_MONEY, AT(terms.bankroll), .most = MONEY_MAX},
    {"goal", {"--goal", "AMOUNT", "what you would like to leave with, bankroll included"},
     PARAMETER_MONEY, AT(terms.goal), .least = 1, .most = MONEY_MAX},
    {"hours", {"--hours", "N", "how long you have (default: 4)"},
     PARAMETER_DECIMAL, AT(hours), .least = 1, .most = MOST_HOURS},
    {"pace", {"--pace", "N", "the rolls in an hour (default: 100)"},
     PARAMETER_COUNT, AT(pace), .least = 1, .most = MAX_PACE},
    {"fan", .kind = PARAMETER_SWITCH, AT(fan)},
    HOUSE_PARAMETER(offsetof(struct trip_question, casino)),
    {0},
};
/* clang-format on */

bool trip_question_read(const cJSON *message, struct trip_question *question, struct refusal *why)
{
    struct casino *casino = &question->casino;
    *question = (struct trip_question){casino_default(),
                                       {DEFAULT_BANKROLL, .unit = HAPPENED_ROLL},
                                       .hours = DEFAULT_HOURS,
                                       .pace = DEFAULT_PACE};
    casino->minimum = DEFAULT_MINIMUM;
    casino->maximum = DEFAULT_MAXIMUM;
    casino->chip = DEFAULT_CHIP;
    if (!parameters_read(trip_parameters, message, question, why)) {
        return false;
    }
    question->terms.length = rolls_in_hours(question->hours, question->pace);
    if (casino->minimum > casino->maximum) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"minimum\" is more than the %s that \"maximum\" is taken to be",
                      money_format(casino->maximum).text);
    }
    return terms_make_sense(&question->terms, casino, why);
}

void trip_question_write(struct buffer *out, const struct trip_question *question,
                         const cJSON *message)
{
    json_begin_object(out, "terms");
    json_write_integer(out, "bankroll", question->terms.bankroll);
    if (question->terms.goal > 0) {
        json_write_integer(out, "goal", question->terms.goal);
    }
    json_write_real(out, "hours", (double)question->hours / 100);
    json_write_integer(out, "pace", question->pace);
    json_begin_object(out, "house");
    for (const struct parameter *row = house_parameters; row->field; row++) {
        const cJSON *given = json_field(json_field(message, "house"), row->field);
        if (given && row->kind != PARAMETER_MONEY) {
            json_write_item(out, row->field, given);
        }
    }
    json_write_integer(out, "minimum", question->casino.minimum);
    json_write_integer(out, "maximum", question->casino.maximum);
    json_write_integer(out, "chip", question->casino.chip);
    json_end_object(out);
    json_end_object(out);
}
