#include "client/commands/commands.h"
#include "client/commands/held_seats.h"
#include "client/complain.h"
#include "client/duel/turns.h"

static enum exit_status run(const struct arguments *arguments)
{
    struct seat_filter filter = {.game = arguments->operands[0],
                                 .table = options_value(arguments, "--table"),
                                 .name = options_value(arguments, "--name")};
    struct refusal why;
    if (!options_count(arguments, "--seat", 1, SEATS, &filter.seat, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    struct client_game client = {0};
    enum exit_status status = server_choose(arguments, &client.server);
    if (status != STATUS_DONE) {
        return status;
    }
    client.server.revival = REVIVE_TO_PLAY;
    filter.server = client.server.named ? &client.server.endpoint : NULL;
    return held_seats_take(&client, filter) ? turns_play(&client) : STATUS_FAILED;
}

const struct command resume_command = {
    .usage = {.name = "dice resume",
              .operands = "[GAME]",
              .max_operands = 1,
              .summary = "Return to your seat after the client was killed.",
              .flags =
                  (const struct flag[]){
                      {"--seat", "N", "which seat is yours, 1 or 2, if both are waiting"},
                      {"--table", "NAME", "the table that you sat at"},
                      {"--name", "NAME", "the name that you played under"},
                      {"--server", "ADDRESS",
                       "where the server is now (default: $DICE_SERVER, else where it was)"},
                      CA_FLAG,
                      {0}},
              .examples = "  dice resume\n"
                          "  dice resume 5f0c --seat 2\n"},
    .run = run,
};
