/* The commands that go to a table afresh: play, local, bot and watch. */
#include "client/commands/commands.h"
#include "client/commands/game_flags.h"
#include "client/commands/held_seats.h"
#include "client/complain.h"
#include "client/duel/turns.h"
#include "client/link/hosting.h"
#include "common/base/text.h"

#include <sodium.h>
#include <strings.h>

enum { BOT_BRINGS = 10000 };

static enum exit_status name_table(struct server_choice *server, const char *table)
{
    struct refusal why;
    if (!field_check_table_name(table, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (*server->table && strcasecmp(server->table, table) != 0) {
        return complain(STATUS_USAGE, "the link is to the table %s, not %s", server->table, table);
    }
    text_copy(server->table, sizeof server->table, table);
    return STATUS_DONE;
}

/* From a LINK, or from --server and --table. */
static enum exit_status find_table(const struct arguments *arguments, struct server_choice *server)
{
    const char *url = arguments->operands[0];
    const char *table = options_value(arguments, "--table");
    enum exit_status status =
        url ? server_choose_url(arguments, url, server) : server_choose(arguments, server);
    return status == STATUS_DONE && table ? name_table(server, table) : status;
}

static enum exit_status find_watched_table(const struct arguments *arguments,
                                           struct server_choice *server)
{
    const char *operand = arguments->operands[0];
    if (url_is_meant(operand)) {
        enum exit_status status = server_choose_url(arguments, operand, server);
        return status == STATUS_DONE && !*server->table
                   ? complain(STATUS_USAGE, "the link names no table")
                   : status;
    }
    enum exit_status status = server_choose(arguments, server);
    return status == STATUS_DONE ? name_table(server, operand) : status;
}

/* With no table named, it is a public one; or a private one for a client that holds both seats. */
static enum exit_status sit_down(struct client_game *client, const struct arguments *arguments,
                                 server_finder *find, enum opponent opponent)
{
    const char *name = options_value(arguments, "--name");
    struct seat_details details = {0};
    struct refusal why;
    if ((name && !field_take_name(name, details.name, &why)) ||
        !game_flags_read_rules(arguments, &details, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (opponent == OPPONENT_KEYBOARD && details.rules.first == RULES_BLUFF) {
        return complain(STATUS_USAGE, "bluff needs each player's dice hidden from the other, which "
                                      "one screen cannot do: use \"dice play\" in two terminals");
    }
    enum exit_status status = find(arguments, &client->server);
    const char *table = *client->server.table ? client->server.table : NULL;
    details.any_table = !table && opponent == OPPONENT_REMOTE;
    bool is_person = !client->seats[0].is_bot && !client->seats[0].player.watches;
    if (status == STATUS_DONE && is_person && opponent != OPPONENT_KEYBOARD) {
        const struct endpoint *server = client->server.named ? &client->server.endpoint : NULL;
        status = held_seats_offer(
            client, (struct seat_filter){
                        .table = hosting_public_url() ? options_value(arguments, "--table") : table,
                        .name = name,
                        .server = server,
                        .against_bot = opponent == OPPONENT_BOT});
    }
    if (status != STATUS_DONE) {
        return status;
    }
    if (client->seat_count > 0) {
        return turns_play(client);
    }
    if (table && opponent == OPPONENT_REMOTE && !details.rules.set) {
        details.rules = rules_list_all(RULES_CLASSIC);
    }
    client->seat_count = opponent == OPPONENT_REMOTE ? 1 : SEATS;
    if (table) {
        text_copy(details.table, sizeof details.table, table);
    } else if (opponent != OPPONENT_REMOTE) {
        snprintf(details.table, sizeof details.table, "local-%.12s",
                 fair_draw(randombytes_buf).hex);
        text_copy(client->server.table, sizeof client->server.table, details.table);
    }
    for (int i = 0; i < client->seat_count; i++) {
        struct client_seat *seat = &client->seats[i];
        struct player *player = &seat->player;
        player->details = details;
        player->details.seat = i;
        player->joins_again = opponent == OPPONENT_REMOTE;
        seat->setup = (struct seat_setup){.on_demand = !client->server.named,
                                          .opponent = opponent,
                                          .level = client->seats[1].bot.level};
        seat->saves = is_person;
        if (seat->is_bot && (i > 0 || !name)) {
            snprintf(player->details.name, NAME_SIZE,
                     options_value(arguments, "--level") ? "Bot (%s)" : "Bot",
                     bot_level_names[seat->bot.level]);
        }
    }
    return turns_play(client);
}

enum exit_status play_friend(const struct arguments *arguments, server_finder *find)
{
    return sit_down(&(struct client_game){0}, arguments, find, OPPONENT_REMOTE);
}

static enum exit_status run_play(const struct arguments *arguments)
{
    bool against_bot = options_value(arguments, "--bot") != NULL;
    struct client_game client = {
        .seats[1] = {.is_bot = against_bot, .bot = bot_matching(BOT_NORMAL)}};
    struct refusal why;
    if (!game_flags_read_level(arguments, &client.seats[1].bot.level, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (!against_bot && options_value(arguments, "--level")) {
        return complain(STATUS_USAGE, "--level is the computer's, so it needs --bot");
    }
    return sit_down(&client, arguments, find_table, against_bot ? OPPONENT_BOT : OPPONENT_REMOTE);
}

const struct command play_command = {
    .usage = {.name = "dice play",
              .operands = "[LINK]",
              .max_operands = 1,
              .summary = "Take a seat at a table. The first to sit is Player 1.",
              .flags =
                  (const struct flag[]){
                      {"--table", "NAME", "a private table, which a friend joins by the same name"},
                      {"--name", "NAME", "what the other player sees you as"},
                      {"--bot", NULL, "play against the computer"},
                      LEVEL_FLAG,
                      RULES_FLAGS,
                      SERVER_FLAG,
                      {0}},
              .examples = "  dice\n"
                          "  dice play --bot --rules bluff\n"
                          "  dice play http://192.0.2.7:7712/t/friday\n"
                          "  dice play --table friday --name Ada --server example.org:7711\n"},
    .run = run_play,
};

static enum exit_status run_local(const struct arguments *arguments)
{
    return sit_down(&(struct client_game){0}, arguments, find_table, OPPONENT_KEYBOARD);
}

const struct command local_command = {
    .usage = {.name = "dice local",
              .summary = "Play both seats at one keyboard.",
              .flags = (const struct flag[]){{"--rules", "RULES",
                                              "only classic, since bluff hides the dice"},
                                             SERVER_FLAG,
                                             {0}},
              .examples = "  dice local\n"
                          "  dice local < answers.txt\n"},
    .run = run_local,
};

static enum exit_status run_bot(const struct arguments *arguments)
{
    struct bot bot = {.brings = BOT_BRINGS};
    struct refusal why;
    if (!options_money(arguments, "--bring", &bot.brings, &why) ||
        !options_count(arguments, "--rounds", 1, JSON_MAX_INTEGER, &bot.rounds, &why) ||
        !game_flags_read_level(arguments, &bot.level, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    return sit_down(&(struct client_game){.seats[0] = {.is_bot = true, .bot = bot}}, arguments,
                    find_table, OPPONENT_REMOTE);
}

const struct command bot_command = {
    .usage = {.name = "dice bot",
              .operands = "[LINK]",
              .max_operands = 1,
              .summary = "Seat a computer player.",
              .flags =
                  (const struct flag[]){
                      {"--table", "NAME", "the private table to join (default: a public one)"},
                      {"--name", "NAME", "what the other player sees it as (default: Bot)"},
                      {"--bring", "AMOUNT", "what it brings to the table (default: $100)"},
                      {"--rounds", "N", "vote to stop after N rounds (default: never)"},
                      LEVEL_FLAG,
                      RULES_FLAGS,
                      SERVER_FLAG,
                      {0}},
              .examples = "  dice bot --table friday --bring 250 --rounds 10\n"},
    .run = run_bot,
};

static enum exit_status run_watch(const struct arguments *arguments)
{
    return sit_down(&(struct client_game){.seats[0].player.watches = true}, arguments,
                    find_watched_table, OPPONENT_REMOTE);
}

const struct command watch_command = {
    .usage = {.name = "dice watch",
              .operands = "TABLE-OR-LINK",
              .min_operands = 1,
              .max_operands = 1,
              .summary = "Follow the game at a table, from its start.",
              .flags = (const struct flag[]){{"--name", "NAME", "what the players see you as"},
                                             SERVER_FLAG,
                                             {0}},
              .examples = "  dice watch friday\n"},
    .run = run_watch,
};
