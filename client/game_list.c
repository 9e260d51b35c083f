#include "client/craps/game/craps.h"
#include "client/duel/duel.h"
#include "client/game.h"
#include "common/base/memory.h"

static const struct client_game *const games[] = {&duel_client_game, &craps_client_game};

const struct client_game *client_game_for(enum rules_id rules)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (games[i]->rules >> rules & 1) {
            return games[i];
        }
    }
    return NULL;
}

const struct client_game *client_game_named_in(const cJSON *message)
{
    const char *name = cJSON_GetStringValue(json_field(message, "rules"));
    enum rules_id rules = RULES_CLASSIC;
    return !name || rules_find(name, &rules) ? client_game_for(rules) : NULL;
}

struct rules_list client_game_rules(enum rules_id first)
{
    struct rules_list list = {.first = first};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        list.set |= games[i]->rules;
    }
    return list;
}
