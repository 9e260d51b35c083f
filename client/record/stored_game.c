#include "client/record/stored_game.h"

#include "client/complain.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bool stored_game_read(struct channel *channel, const char *game, stored_event_taker *take,
                      void *context, struct refusal *why)
{
    struct request request = {
        .type = REQUEST_HISTORY, .game = game, .rules = client_game_rules(RULES_CLASSIC)};
    int64_t after = 0;
    bool sound = true;
    for (bool more = true; sound && more && !ferror(stdout); request.after = after) {
        cJSON *page = channel_ask(channel, request, why);
        sound = page || REFUSE(why, why->code, "%s: %s", game, why->message);
        const cJSON *event;
        cJSON_ArrayForEach (event, json_field(page, "events")) {
            sound = sound && take(context, event, why) &&
                    json_read_integer(event, "seq", 1, INT64_MAX, &after, why);
        }
        more = cJSON_IsTrue(json_field(page, "more")) && after > request.after;
        cJSON_Delete(page);
    }
    return sound;
}

/* Returns how many fit. The server resolves no prefix, since an id opens a private game. */
static size_t find_recent(const char *typed, struct recent_game *found)
{
    size_t count;
    size_t fitting = 0;
    struct recent_game *games = recent_games_read(&count);
    for (size_t i = 0; i < count && *typed; i++) {
        if (strncasecmp(games[i].game, typed, strlen(typed)) == 0) {
            *found = games[i];
            fitting++;
        }
    }
    free(games);
    return fitting;
}

enum exit_status stored_game_open(const struct arguments *arguments, struct recent_game *game,
                                  struct channel *channel)
{
    const char *typed = arguments->operands[0];
    struct server_choice server;
    enum exit_status status = server_choose(arguments, &server);
    if (status != STATUS_DONE) {
        return status;
    }
    *game = (struct recent_game){.seat = NOBODY};
    text_copy(game->game, sizeof game->game, typed);
    size_t fitting = find_recent(typed, game);
    if (fitting > 1) {
        return complain(STATUS_USAGE, "the ids of %zu of your games start with %s: type more of it",
                        fitting, typed);
    }
    server.revival = REVIVE_TO_READ;
    if (fitting == 0) {
        return server_open(&server, channel);
    }
    text_copy(server.table, sizeof server.table, game->table);
    struct server_choice played = server;
    played.named &= options_value(arguments, "--server") != NULL ||
                    endpoint_equals(&server.endpoint, &game->server);
    server_recall(&played, &game->server,
                  strcmp(endpoint_format(&game->server).text, DEFAULT_ADDRESS) == 0);
    status = server_open(&played, channel);
    if (status == STATUS_FAILED && server.named &&
        !endpoint_equals(&server.endpoint, &played.endpoint)) {
        remark("trying %s instead, which DICE_SERVER names",
               endpoint_format(&server.endpoint).text);
        status = server_open(&server, channel);
    }
    return status;
}
