#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/record/checker.h"
#include "client/record/stored_game.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"

#include <stdlib.h>
#include <time.h>

enum { GAMES_LISTED = 20 };

struct history_replay {
    bool scripted;
    struct record_checker checker;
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
    replay->scripted |= cJSON_IsTrue(json_field(message, "scripted"));
    return record_checker_take(&replay->checker, message, why);
}

/* A client that left or was killed before the end has not listed the result. */
static void conclude(const struct record_checker *checker, bool was_listed_as_finished)
{
    record_checker_remark(checker);
    if (!checker->is_over) {
        remark("this game is unfinished");
    } else if (checker->told->seat != NOBODY && !was_listed_as_finished) {
        recent_games_add(checker->told);
    }
}

static enum exit_status show_game(const struct arguments *arguments, bool as_json)
{
    struct recent_game game;
    struct channel channel;
    enum exit_status status = stored_game_open(arguments, &game, &channel);
    if (status != STATUS_DONE) {
        return status;
    }
    struct history_replay replay = {.checker.told = &game};
    bool was_listed_as_finished = game.finished;
    struct refusal why;
    if (!stored_game_read(&channel, game.game, as_json ? copy_event : tell_event, &replay, &why)) {
        status = channel_complain(&why);
    } else if (!as_json) {
        conclude(&replay.checker, was_listed_as_finished);
    }
    if (replay.scripted) {
        remark(SCRIPTED_DICE_WARNING);
    }
    record_checker_close(&replay.checker);
    channel_close(&channel);
    return status;
}

/* For a program, the line starts with the whole id, and the opponent's name stands last. */
static void add_row(const struct recent_game *game, struct sheet *for_terminal)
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
    struct cell money = cell_printf("%s%s", game->gain > 0 ? "+" : "",
                                    game->finished ? money_format(game->gain).text : "-");
    if (!for_terminal) {
        printf("%s  %s  %s  %s  %s  %s  %s  %s\n", game->game, date,
               endpoint_format(&game->server).text, game->table, rules, result, money.text,
               opponent);
        return;
    }
    SHEET_ADD(for_terminal, cell_printf("%.*s", SHORT_ID_LENGTH, game->game), cell_text(date),
              cell_text(opponent), cell_text(rules), cell_text(result), money);
}

static enum exit_status list_games(bool as_json)
{
    static const char *const headings[] = {"game", "date", "opponent", "rules", "result", "money"};
    struct sheet sheet = sheet_new(COUNT_OF(headings));
    struct buffer lines = {0};
    size_t count;
    struct recent_game *games = recent_games_read(&count);
    bool for_terminal = style_of(stdout).terminal && !as_json && count > 0;
    if (count == 0) {
        remark("you have played no games yet");
    }
    for (size_t i = 0; for_terminal && i < COUNT_OF(headings); i++) {
        sheet_add(&sheet, cell_inked(cell_text(headings[i]), INK_BOLD));
        sheet.columns[i].is_left = i + 1 < COUNT_OF(headings);
    }
    for (size_t i = count > GAMES_LISTED ? count - GAMES_LISTED : 0; i < count; i++) {
        if (as_json) {
            recent_game_write(&games[i], &lines);
        } else {
            add_row(&games[i], for_terminal ? &sheet : NULL);
        }
    }
    fputs(buffer_string(&lines), stdout);
    sheet_print(&sheet);
    buffer_free(&lines);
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
