#include "client/duel/slash_commands.h"

#include "client/terminal/console.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <strings.h>

struct slash_call {
    struct client_game *client;
    const char *text; /* after the command's name */
    struct buffer out;
};

void slash_command_say(struct client_game *client, const char *text)
{
    struct refusal why;
    if (!field_check_chat(text, &why)) {
        console_note("%s.", why.message);
    } else if (!client_seat_chat(client_game_speaker(client), text)) {
        console_note("That was not sent, since there is no connection.");
    }
}

static void say(struct slash_call *call)
{
    slash_command_say(call->client, call->text);
}

static void show_balances(struct slash_call *call)
{
    narrator_tell_balances(&call->client->narrator, &call->out);
}

static void show_rounds(struct slash_call *call)
{
    const struct narrator *narrator = &call->client->narrator;
    results_list_rounds(&narrator->results, &narrator->names, &call->out);
}

static void quit(struct slash_call *call)
{
    client_game_leave(call->client);
}

static void show_help(struct slash_call *call);

static const struct slash_command {
    const char *name;
    const char *help;
    void (*run)(struct slash_call *call);
} commands[] = {
    {"/say", "send a message to the table: /say good luck", say},
    {"/balance", "show both balances", show_balances},
    {"/history", "show the last rounds", show_rounds},
    {"/help", "show this", show_help},
    {"/quit", "leave, as Ctrl-D does; what you have wagered stays at stake", quit},
};

static void show_help(struct slash_call *call)
{
    const struct game *game = &call->client->narrator.game;
    if (game->rules == RULES_BLUFF) {
        bluff_tell_rules(game, &call->out);
        buffer_append_string(&call->out,
                             "Type C to check or call, B to bet, R to raise, F to fold.\n");
    } else {
        buffer_append_string(&call->out, "Each round you wager and roll a die, twice.\n"
                                         "The higher total wins what the other player wagered.\n"
                                         "Wager an amount such as 5 or 2.50, or all.\n");
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        buffer_printf(&call->out, "%-10s%s\n", commands[i].name, commands[i].help);
    }
}

const char *slash_command_name(size_t index)
{
    return index < COUNT_OF(commands) ? commands[index].name : NULL;
}

static const struct slash_command *find_command(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcasecmp(commands[i].name + 1, word) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

bool slash_command_exists(const char *word)
{
    return find_command(word) != NULL;
}

void slash_command_run(struct client_game *client, char *line)
{
    const char *name = strsep(&line, " \t");
    struct slash_call call = {.client = client, .text = line ? text_trim(line) : ""};
    const struct slash_command *command = find_command(name + (*name == '/'));
    if (command) {
        command->run(&call);
        console_print(buffer_string(&call.out));
        buffer_free(&call.out);
        return;
    }
    struct spelling guess = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        spelling_offer(&guess, commands[i].name);
    }
    console_note("There is no command %.40s. Try %s", name, guess.best ? guess.best : "/help");
}
