#include "client/saved/recent_games.h"

#include "client/saved/line_file.h"
#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/base/text.h"

enum { TAIL_BYTES = 256 * 1024 };

#define LIST_NAME "recent-games.jsonl"

void recent_game_write(const struct recent_game *game, struct buffer *out)
{
    json_begin_message(out, "game");
    json_write_integer(out, "time", game->time);
    json_write_string(out, "game", game->game);
    json_write_string(out, "table", game->table);
    json_write_string(out, "server", endpoint_format(&game->server).text);
    if (*game->server.ca) {
        json_write_string(out, "ca", game->server.ca);
    }
    json_write_string(out, "rules", rules_names[game->rules]);
    if (game->seat != NOBODY) {
        json_write_integer(out, "seat", game->seat + 1);
        json_write_string(out, "opponent", game->opponent[0] ? game->opponent : NULL);
    }
    if (game->finished) {
        json_write_integer(out, "gain", game->gain);
    }
    json_end_message(out);
}

void recent_games_add(const struct recent_game *game)
{
    struct buffer line = {0};
    recent_game_write(game, &line);
    line_file_append(LIST_NAME, &line);
    buffer_free(&line);
}

static bool read_result(const cJSON *json, struct recent_game *game, struct refusal *why)
{
    const char *rules = cJSON_GetStringValue(json_field(json, "rules"));
    const char *opponent = cJSON_GetStringValue(json_field(json, "opponent"));
    int64_t number = 0;
    game->finished = json_field(json, "gain") != NULL;
    bool sound = (!rules || rules_find(rules, &game->rules)) &&
                 (!opponent || field_take_name(opponent, game->opponent, why)) &&
                 (!json_field(json, "seat") ||
                  json_read_integer(json, "seat", 1, MAX_SEATS, &number, why)) &&
                 (!game->finished ||
                  json_read_integer(json, "gain", -MONEY_MAX, MONEY_MAX, &game->gain, why));
    game->seat = (int)number - 1;
    return sound;
}

static bool read_game(const cJSON *json, struct recent_game *game)
{
    struct refusal why;
    const char *id;
    const char *table;
    const char *server;
    if (!json_read_integer(json, "time", 0, INT64_MAX, &game->time, &why) ||
        !json_read_string(json, "game", &id, &why) ||
        !json_read_string(json, "table", &table, &why) ||
        !json_read_string(json, "server", &server, &why)) {
        return false;
    }
    text_copy(game->game, sizeof game->game, id);
    text_copy(game->table, sizeof game->table, table);
    text_defuse(game->game);
    text_defuse(game->table);
    const char *ca = cJSON_GetStringValue(json_field(json, "ca"));
    return endpoint_parse(server, ca, &game->server, &why) && read_result(json, game, &why);
}

/* Where two clients of one user played each other, the first to write speaks for the game. */
static bool take_line(void *context, const cJSON *json)
{
    struct buffer *list = context;
    struct recent_game game = {0};
    if (!read_game(json, &game)) {
        return false;
    }
    struct recent_game *games = (void *)list->bytes;
    for (size_t i = list->length / sizeof game; i-- > 0;) {
        if (strcmp(games[i].game, game.game) == 0) {
            if (games[i].seat == NOBODY || (games[i].seat == game.seat && !games[i].finished)) {
                game.time = games[i].time;
                games[i] = game;
            }
            return true;
        }
    }
    buffer_append(list, &game, sizeof game);
    return true;
}

struct recent_game *recent_games_read(size_t *count)
{
    struct buffer list = {0};
    line_file_read(LIST_NAME, TAIL_BYTES, take_line, &list);
    *count = list.length / sizeof(struct recent_game);
    return (void *)list.bytes;
}
