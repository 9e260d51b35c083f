/* The commands that go to a table under any rules: play, watch and resume. */
#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/craps/game/terms.h"
#include "client/duel/duel.h"
#include "client/visit/held_seats.h"
#include "client/visit/keyboard.h"

enum exit_status play_friend(const struct arguments *arguments, server_finder *find)
{
    return sitting_play(arguments, (struct sitting_wish){.find = find});
}

static enum exit_status run_play(const struct arguments *arguments)
{
    if (options_value(arguments, "--bot")) {
        return duel_play_bot(arguments);
    }
    return options_value(arguments, "--level")
               ? complain(STATUS_USAGE, "--level is the computer's, so it needs --bot")
               : play_friend(arguments, sitting_find_table);
}

const struct command play_command = {
    .usage = {.name = "dice play",
              .operands = "[LINK]",
              .max_operands = 1,
              .summary = "Take a seat at a table of craps, bluff or the classic game.",
              .flags =
                  (const struct flag[]){
                      {"--table", "NAME", "a private table, which a friend joins by the same name"},
                      {"--name", "NAME", "what the other players see you as"},
                      {"--bot", NULL, "play classic or bluff against the computer"},
                      LEVEL_FLAG,
                      RULES_FLAGS,
                      SERVER_FLAG,
                      {0}},
              .examples = "  dice\n"
                          "  dice play --bot --rules bluff\n"
                          "  dice play --rules craps --rival iron-cross\n"
                          "  dice play http://192.0.2.7:7712/t/friday\n"
                          "  dice play --table friday --name Ada --server example.org:7711\n"},
    .run = run_play,
    .parameters = craps_table_parameters,
};

static enum exit_status run_watch(const struct arguments *arguments)
{
    return sitting_play(arguments,
                        (struct sitting_wish){.find = sitting_find_watched_table, .watches = true});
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

static enum exit_status run_resume(const struct arguments *arguments)
{
    struct seat_filter filter = {.game = arguments->operands[0],
                                 .table = options_value(arguments, "--table"),
                                 .name = options_value(arguments, "--name")};
    struct refusal why;
    if (!options_count(arguments, "--seat", 1, MAX_SEATS, &filter.seat, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    struct visit visit = {0};
    enum exit_status status = server_choose(arguments, &visit.server);
    if (status != STATUS_DONE) {
        return status;
    }
    visit.server.revival = REVIVE_TO_PLAY;
    filter.server = visit.server.named ? &visit.server.endpoint : NULL;
    filter.server_is_usual = !options_value(arguments, "--server");
    return held_seats_take(&visit, filter) ? keyboard_play(&visit) : STATUS_FAILED;
}

const struct command resume_command = {
    .usage = {.name = "dice resume",
              .operands = "[GAME]",
              .max_operands = 1,
              .summary = "Return to your seat after the client was killed.",
              .flags =
                  (const struct flag[]){
                      {"--seat", "N", "which seat is yours, if several are waiting"},
                      {"--table", "NAME", "the table that you sat at"},
                      {"--name", "NAME", "the name that you played under"},
                      {"--server", "ADDRESS",
                       "where the server is now (default: $DICE_SERVER, else where it was)"},
                      CA_FLAG,
                      {0}},
              .examples = "  dice resume\n"
                          "  dice resume 5f0c --seat 2\n"},
    .run = run_resume,
};
