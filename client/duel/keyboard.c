#include "client/duel/keyboard.h"

#include "client/duel/after_game.h"
#include "client/duel/game_loop.h"
#include "client/duel/slash_commands.h"
#include "client/duel/status_line.h"
#include "client/loop.h"
#include "client/terminal/console.h"
#include "common/base/text.h"

/* A question that comes this long after the last line was typed rings the bell. */
enum { BELL_AFTER_MS = 3000 };

enum typed { TYPED_NOTHING, TYPED_ANSWER, TYPED_OTHER };

/* Leaves an answer in `line`, and deals with anything else itself. */
static enum typed take_line(struct client_game *client, struct buffer *line)
{
    enum input input = client->leave_by ? INPUT_NONE : console_read(line);
    client->hung_up |= input == INPUT_HUNG_UP;
    if (input == INPUT_ENDED) {
        client_game_leave(client);
    }
    if (input != INPUT_LINE && input != INPUT_STALE) {
        return TYPED_NOTHING;
    }
    char *text = text_trim(line->bytes);
    client->typed_at = loop_now();
    if (text[0] == '/' || (console_is_personal() && slash_command_exists(text))) {
        slash_command_run(client, text);
    } else if (after_game_has_begun(client)) {
        if (!after_game_take_line(client, text)) {
            slash_command_say(client, text);
        }
    } else if (text[0] && client->seats[0].player.watches) {
        slash_command_say(client, text);
    } else if (input == INPUT_LINE && client->asking) {
        return TYPED_ANSWER;
    } else if (text[0] && client->asking) {
        console_note("That was begun before the question, so it does not count.");
    } else if (text[0]) {
        console_note("No question is open, so that does not count. To chat: /say");
    }
    buffer_free(line);
    return TYPED_OTHER;
}

static void take_lines_typed_ahead(struct client_game *client)
{
    struct buffer line = {0};
    while (take_line(client, &line) != TYPED_NOTHING) {
    }
    buffer_free(&line);
}

void keyboard_open(struct client_game *client)
{
    client->typed_at = loop_now();
    console_open_input(slash_command_name);
}

void keyboard_idle(struct client_game *client)
{
    struct buffer line = {0};
    status_line_show_waiting(client);
    if (take_line(client, &line) == TYPED_NOTHING) {
        game_loop_wait(client);
    }
}

static bool is_still_asked(const struct client_game *client, enum ask ask, int number)
{
    return !client_game_is_over(client) && !client->leave_by &&
           player_asked(&client->asking->player) == ask &&
           client->asking->player.details.seat == number;
}

bool keyboard_ask(struct client_game *client, struct client_seat *seat, const char *question,
                  struct buffer *answer)
{
    const struct player *player = &seat->player;
    enum ask ask = player_asked(player);
    int number = player->details.seat;
    struct buffer prompt = {0};
    buffer_append_string(&prompt, question);
    take_lines_typed_ahead(client);
    if (client_game_is_personal(client)) {
        buffer_append_string(&prompt, client->help_mentioned ? "" : " (or /help)");
        client->help_mentioned = true;
        if (loop_now() - client->typed_at >= BELL_AFTER_MS) {
            console_ring_bell();
        }
    }
    client->asking = seat;
    enum typed typed = TYPED_OTHER;
    while (typed != TYPED_ANSWER && ask != ASK_NOTHING && is_still_asked(client, ask, number)) {
        if (typed == TYPED_OTHER) {
            console_ask(prompt.bytes);
        }
        typed = take_line(client, answer);
        if (typed == TYPED_NOTHING) {
            game_loop_wait(client);
            game_loop_update(client);
        }
    }
    client->asking = NULL;
    console_await("");
    buffer_free(&prompt);
    return typed == TYPED_ANSWER;
}
