#include "client/game/slash_commands.h"

#include "client/terminal/console.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <strings.h>

struct call {
    const struct narrator *narrator;
    struct player *player;
    const char *text; /* after the command's name */
    struct buffer out;
};

static void say(struct call *call)
{
    struct refusal why;
    if (!request_check_chat(call->text, &why)) {
        console_note("%s.", why.message);
    } else if (call->player->state != PLAYER_LIVE) {
        console_note("That was not sent, since there is no connection.");
    } else {
        link_send(&call->player->link, (struct request){.type = REQUEST_CHAT, .text = call->text});
    }
}

static void show_balances(struct call *call)
{
    narrator_tell_balances(call->narrator, &call->out);
}

static void show_rounds(struct call *call)
{
    narrator_tell_rounds(call->narrator, &call->out);
}

static void show_help(struct call *call);

static const struct slash_command {
    const char *name;
    const char *help;
    void (*run)(struct call *call); /* NULL to quit */
} commands[] = {
    {"/say", "send a message to the table: /say good luck", say},
    {"/balance", "show both balances", show_balances},
    {"/history", "show the last rounds", show_rounds},
    {"/help", "show this", show_help},
    {"/quit", "leave, as Ctrl-D does; what you have wagered stays at stake", NULL},
};

static void show_help(struct call *call)
{
    buffer_append_string(&call->out, "Each round you wager and roll a die, twice. The higher total "
                                     "wins what the other player wagered.\n"
                                     "Wager an amount such as 5 or 2.50, or all.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        buffer_printf(&call->out, "%-10s%s\n", commands[i].name, commands[i].help);
    }
}

enum slash_outcome slash_command_run(char *line, const struct narrator *narrator,
                                     struct player *player)
{
    const char *name = strsep(&line, " \t");
    struct call call = {
        .narrator = narrator, .player = player, .text = line ? text_trim(line) : ""};
    struct spelling guess = {.typed = name};
    for (const struct slash_command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (strcasecmp(command->name, name) != 0) {
            spelling_offer(&guess, command->name);
        } else if (!command->run) {
            return SLASH_QUIT;
        } else {
            command->run(&call);
            console_print(buffer_string(&call.out));
            buffer_free(&call.out);
            return SLASH_DONE;
        }
    }
    console_note("There is no command %.40s. Try %s", name, guess.best ? guess.best : "/help");
    return SLASH_DONE;
}
