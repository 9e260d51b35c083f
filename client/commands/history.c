#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/duel/narrator.h"
#include "client/record/checker.h"
#include "client/record/stored_game.h"
#include "client/terminal/console.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/json_writer.h"
#include "common/base/money.h"

#include <stdlib.h>
#include <time.h>

enum { GAMES_LISTED = 20, OPPONENT_COLUMNS = 18 };

struct history_replay {
    bool scripted;
    struct record_checker checker;
    struct narrator narrator;
};

/* As it came, right or wrong, since it may be wanted as evidence. */
static bool copy_event(void *context, const cJSON *message, struct refusal *why)
{
    (void)why;
    struct history_replay *replay = context;
    struct buffer line = {0};
    json_write_item(&line, NULL, message);
    puts(line.bytes);
    buffer_free(&line);
    replay->scripted |= cJSON_IsTrue(json_field(message, "scripted"));
    return true;
}

static bool tell_event(void *context, const cJSON *message, struct refusal *why)
{
    struct history_replay *replay = context;
    struct event event;
    enum record_verdict verdict = record_checker_take(&replay->checker, message, &event, why);
    if (verdict == RECORD_CHECKED) {
        struct buffer text = {0};
        buffer_append_string(&text, replay->narrator.game.seq == 0 ? NARRATOR_WELCOME : "");
        narrator_tell(&replay->narrator, &event, &text);
        console_print(text.bytes);
        buffer_free(&text);
        replay->scripted |= event.scripted;
    }
    return verdict != RECORD_WRONG;
}

/* A client that left or was killed before the end has not listed the result. */
static void conclude(const struct history_replay *replay, struct recent_game *game)
{
    record_checker_remark(&replay->checker);
    if (replay->narrator.game.phase != GAME_OVER) {
        remark("this game is unfinished");
    } else if (game->seat != NOBODY && !game->finished) {
        narrator_sum_up(&replay->narrator, game);
        recent_games_add(game);
    }
}

static enum exit_status show_game(const struct arguments *arguments, bool as_json)
{
    struct recent_game game;
    struct link link;
    enum exit_status status = stored_game_open(arguments, &game, &link);
    if (status != STATUS_DONE) {
        return status;
    }
    struct history_replay replay = {.checker.audit.accepts_scripted_dice = true,
                                    .narrator.voices = {VOICE_ANSWERS, VOICE_ANSWERS}};
    if (style_of(stdout).terminal) {
        replay.narrator.names =
            (struct seat_names){.personal = true, .is_you = {game.seat == 0, game.seat == 1}};
    }
    round_keys_load(&replay.narrator.saved_keys, game.game);
    struct refusal why;
    if (!stored_game_read(&link, game.game, as_json ? copy_event : tell_event, &replay, &why)) {
        status = link_complain(&why);
    } else if (!as_json) {
        conclude(&replay, &game);
    }
    if (replay.scripted) {
        remark(SCRIPTED_DICE_WARNING);
    }
    narrator_clear(&replay.narrator);
    link_close(&link);
    return status;
}

/* For a program, the line starts with the whole id, and the opponent's name stands last. */
static void write_row(const struct recent_game *game, bool for_terminal, struct buffer *out)
{
    char date[32] = "";
    const struct tm *local = localtime(&(time_t){game->time});
    if (local) {
        strftime(date, sizeof date, "%F %R", local);
    }
    const char *rules = rules_names[game->rules];
    const char *result = game->seat == NOBODY ? "-"
                         : !game->finished    ? "unfinished"
                         : game->gain == 0    ? "even"
                         : game->gain > 0     ? "won"
                                              : "lost";
    const char *opponent = game->opponent[0] ? game->opponent : "-";
    char money[sizeof(struct money_text) + 1];
    snprintf(money, sizeof money, "%s%s", game->gain > 0 ? "+" : "",
             game->finished ? money_format(game->gain).text : "-");
    if (for_terminal) {
        int padding = OPPONENT_COLUMNS - typeset_width(opponent);
        buffer_printf(out, "%-8.*s  %s  %s%*s  %-7s  %-10s %10s\n", SHORT_ID_LENGTH, game->game,
                      date, opponent, padding > 0 ? padding : 0, "", rules, result, money);
    } else {
        buffer_printf(out, "%s  %s  %s  %s  %s  %s  %s  %s\n", game->game, date,
                      endpoint_format(&game->server).text, game->table, rules, result, money,
                      opponent);
    }
}

static enum exit_status list_games(bool as_json)
{
    struct style style = style_of(stdout);
    struct buffer text = {0};
    size_t count;
    struct recent_game *games = recent_games_read(&count);
    if (count == 0) {
        remark("you have played no games yet");
    } else if (style.terminal && !as_json) {
        buffer_printf(&text, "%s%-8s  %-16s  %-*s  %-7s  %-10s %10s%s\n",
                      style_ink(&style, INK_BOLD), "game", "date", OPPONENT_COLUMNS, "opponent",
                      "rules", "result", "money", style_ink(&style, INK_PLAIN));
    }
    for (size_t i = count > GAMES_LISTED ? count - GAMES_LISTED : 0; i < count; i++) {
        if (as_json) {
            recent_game_write(&games[i], &text);
        } else {
            write_row(&games[i], style.terminal, &text);
        }
    }
    if (as_json) {
        fputs(buffer_string(&text), stdout);
    } else {
        typeset_print(stdout, buffer_string(&text));
    }
    buffer_free(&text);
    free(games);
    return STATUS_DONE;
}

static enum exit_status run(const struct arguments *arguments)
{
    bool as_json = options_value(arguments, "--json") != NULL;
    return arguments->operand_count > 0 ? show_game(arguments, as_json) : list_games(as_json);
}

const struct command history_command = {
    .usage = {.name = "dice history",
              .operands = "[GAME]",
              .max_operands = 1,
              .summary = "Replay a stored game, or list your recent ones.",
              .flags =
                  (const struct flag[]){
                      {"--json", NULL, "write a line for each game, or for each event of GAME"},
                      STORED_GAME_FLAGS,
                      {0}},
              .examples = "  dice history\n"
                          "  dice history 5f0c\n"
                          "  dice history 5f0c --json > game.jsonl\n"},
    .run = run,
};
