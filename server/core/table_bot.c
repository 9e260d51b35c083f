#include "server/core/table_bot.h"

#include "common/duel/bot/bot.h"

#include <stdio.h>
#include <string.h>

bool table_bot_move(struct table_bot *bot, const struct game *game, fair_entropy *entropy,
                    struct event *move)
{
    static struct solver_cache solutions; /* the same for every table */
    const struct bot player = bot_matching(bot->level);
    int64_t decision;
    if (!bot->seated || game_asks(game, BOT_SEAT) == ASK_NOTHING ||
        !bot_decide(&player, game, BOT_SEAT, &bot->secret, &solutions, entropy, &decision)) {
        return false;
    }
    *move = game_answer(game, BOT_SEAT, decision, &bot->secret, entropy);
    return game_allows(game, move, &(struct refusal){0});
}

void table_bot_write_private(const struct table_bot *bot, char *text)
{
    if (bot->seated) {
        snprintf(text + strlen(text), TABLE_BOT_PRIVATE_SIZE, ":%s:%s", bot->secret.hex,
                 bot_level_names[bot->level]);
    }
}

bool table_bot_read_private(struct table_bot *bot, const char *text)
{
    *bot = (struct table_bot){.seated = *text == ':'};
    if (!bot->seated) {
        return *text == '\0';
    }
    text = fair_read(text + 1, &bot->secret);
    return *text == ':' && bot_level_parse(text + 1, &bot->level, &(struct refusal){0});
}
