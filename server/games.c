#include "server/games.h"

#include "common/craps/report/simulation.h"
#include "common/duel/bot/review.h"
#include "common/duel/game_type.h"
#include "common/lab/language/explain_request.h"
#include "common/lab/seat/advice_requests.h"
#include "common/lab/seat/game_type.h"
#include "common/lab/simulation.h"

const struct game_type *const game_types[RULES_COUNT] = {
    [RULES_CLASSIC] = &duel_game_type,
    [RULES_BLUFF] = &duel_game_type,
    [RULES_CRAPS] = &craps_game_type,
};

const struct simulation *const simulations[REQUEST_TYPE_COUNT] = {
    [REQUEST_CRAPS] = &craps_simulation, [REQUEST_STRATEGY] = &strategy_simulation,
    [REQUEST_TRIP] = &trip_simulation,   [REQUEST_EXPLAIN] = &explain_simulation,
    [REQUEST_ODDS] = &odds_simulation,   [REQUEST_REVIEW] = &review_simulation,
    [REQUEST_COACH] = &coach_simulation, [REQUEST_CRAPS_REVIEW] = &craps_review_simulation,
};

void *games_open(enum rules_id rules, const char *terms)
{
    struct buffer text = {0};
    buffer_printf(&text, "{%s}", terms);
    cJSON *object = json_parse(text.bytes, text.length, &(struct refusal){0});
    void *game = object ? game_types[rules]->open(rules, object) : NULL;
    cJSON_Delete(object);
    buffer_free(&text);
    return game;
}
