#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/record/checker.h"
#include "client/record/record_file.h"
#include "client/record/stored_game.h"
#include "client/wording.h"

static bool check_event(void *checker, const cJSON *message, struct refusal *why)
{
    return record_checker_take(checker, message, why);
}

/* What is no record at all says nothing about anyone's honesty. */
static bool check_line(struct record_checker *checker, const struct buffer *line,
                       struct refusal *why)
{
    cJSON *message = json_parse(line->bytes, line->length, why);
    if (message) {
        bool sound = check_event(checker, message, why);
        cJSON_Delete(message);
        return sound;
    }
    if (checker->seq > 0 || strncmp(line->bytes, "{\"", 2) == 0) {
        return REFUSE(why, why->code, "this cannot be read as an event: %s", why->message);
    }
    bool is_transcript =
        memmem(line->bytes, line->length, WELCOME_LINES, strcspn(WELCOME_LINES, "\n")) != NULL;
    return REFUSE(why, why->code, "this is %s. Save those with \"dice history GAME --json\"",
                  is_transcript ? "a game's text, and only its events can be verified"
                                : "not a game's events, in JSON and one to a line");
}

static enum exit_status check_file(struct record_checker *checker, struct record_file *file)
{
    struct refusal why;
    while (record_file_read(file, &why)) {
        if (!check_line(checker, &file->line, &why)) {
            return complain(STATUS_FAILED, "%s: line %zu: %s", file->name, file->number,
                            why.message);
        }
    }
    return file->failed ? complain(STATUS_FAILED, "%s", why.message) : STATUS_DONE;
}

static enum exit_status check_stored_game(struct record_checker *checker,
                                          const struct arguments *arguments)
{
    struct recent_game game;
    struct channel channel;
    struct refusal why;
    enum exit_status status = stored_game_open(arguments, &game, &channel);
    if (status == STATUS_DONE) {
        if (!stored_game_read(&channel, game.game, check_event, checker, &why)) {
            status = channel_complain(&why);
        }
        channel_close(&channel);
    }
    return status;
}

static enum exit_status conclude(const struct record_checker *checker, const char *name)
{
    if (checker->seq == checker->passed_over) {
        return complain(STATUS_FAILED, "%s: it is empty, with no events to verify", name);
    }
    checker->game->tell_verified(checker);
    record_checker_remark(checker);
    return STATUS_DONE;
}

static enum exit_status run(const struct arguments *arguments)
{
    const char *name = arguments->operands[0];
    struct record_checker checker = {0};
    struct record_file file;
    struct refusal why;
    enum exit_status status;
    if (record_file_open(&file, name, &why)) {
        name = file.name;
        status = check_file(&checker, &file);
        record_file_close(&file);
    } else if (why.code == REFUSAL_NOT_FOUND && *name &&
               !name[strspn(name, "0123456789abcdefABCDEF")]) {
        status = check_stored_game(&checker, arguments);
    } else {
        status = complain(STATUS_FAILED, "%s", why.message);
    }
    status = status == STATUS_DONE ? conclude(&checker, name) : status;
    record_checker_close(&checker);
    return status;
}

const struct command verify_command = {
    .usage = {.name = "dice verify",
              .operands = "FILE-OR-GAME",
              .min_operands = 1,
              .max_operands = 1,
              .summary = "Check the dice and payouts of a game, in a file or by its id.",
              .flags = (const struct flag[]){STORED_GAME_FLAGS, {0}},
              .examples = "  dice verify 5f0c\n"
                          "  dice verify game.jsonl\n"
                          "  dice history 5f0c --json | dice verify -\n"},
    .run = run,
};
