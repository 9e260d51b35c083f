#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/craps/game/terms.h"
#include "client/net/hosting.h"
#include "common/base/text.h"
#include "common/base/wire/fields.h"

#include <sodium.h>

/* 59 bits, in characters that are hard to mistake for each other. */
static void draw_table_name(char *name)
{
    static const char characters[] = "23456789abcdefghjkmnpqrstuvwxyz";
    for (char *at = name; (at = strchr(at, '#')); at++) {
        *at = characters[randombytes_uniform(sizeof characters - 1)];
    }
}

static enum exit_status open_table(const struct arguments *arguments, struct server_choice *server)
{
    char drawn_table[] = "####-####-####";
    draw_table_name(drawn_table);
    const char *table = options_value(arguments, "--table");
    table = table ? table : drawn_table;
    struct web_config web;
    struct refusal why;
    if (!field_check_table_name(table, &why) || !web_flags_read(arguments, "0.0.0.0", &web, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    *server = (struct server_choice){.named = true};
    text_copy(server->table, sizeof server->table, table);
    if (!hosting_open(&web, &server->endpoint, &why)) {
        return complain(STATUS_FAILED, "%s", why.message);
    }
    return STATUS_DONE;
}

static enum exit_status run(const struct arguments *arguments)
{
    return play_friend(arguments, open_table);
}

const struct command host_command = {
    .usage = {.name = "dice host",
              .summary = "Open a table to the network, show its link, and sit down.",
              .flags =
                  (const struct flag[]){
                      {"--table", "NAME", "the table's name (default: one that cannot be guessed)"},
                      {"--name", "NAME", "what the other players see you as"},
                      RULES_FLAGS,
                      {"--web", "HOST:PORT",
                       "where to listen (default: 0.0.0.0:7712, every IPv4 network)"},
                      WEB_FLAGS,
                      {0}},
              .examples = "  dice host --rules craps\n"
                          "  dice host --table friday --name Ada --web 192.168.1.5:8000\n"
                          "  dice host --web 127.0.0.1 --public-url https://example.org/dice\n"},
    .run = run,
    .parameters = craps_table_parameters,
};
