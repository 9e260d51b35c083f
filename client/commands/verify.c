#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/record/checker.h"
#include "client/record/stored_game.h"
#include "client/wording.h"
#include "common/base/buffer.h"
#include "common/base/refusal.h"
#include "common/base/text.h"

#include <errno.h>
#include <stdio.h>

/* Reads a record a line at a time, in any encoding that input_file_read takes. */
struct record_file {
    FILE *stream;
    const char *name;
    size_t number;      /* of the line last read */
    struct buffer line; /* in UTF-8, perhaps with line ends around it */
    char mark[3];       /* the byte order mark of UTF-16, or empty */
    bool after_return;
    bool failed;
};

enum {
    LINE_MAX_BYTES = 64 * 1024, /* an event takes a few hundred */
    BLANK_LINES_MAX = 10000,    /* in a row */
};

/* "-" is standard input. A refusal from any of these names the file. */
static bool record_file_open(struct record_file *file, const char *path, struct refusal *why)
{
    bool named = strcmp(path, "-") != 0;
    *file = (struct record_file){.stream = named ? fopen(path, "rb") : stdin,
                                 .name = named ? path : "standard input"};
    if (!file->stream) {
        return REFUSE(why, errno == ENOENT ? REFUSAL_NOT_FOUND : REFUSAL_BAD_REQUEST, "%s: %s",
                      path, strerror(errno));
    }
    int first = getc(file->stream);
    if (first == 0xFF || first == 0xFE) { /* with which no UTF-8 starts */
        file->mark[0] = (char)first;
        file->mark[1] = (char)getc(file->stream);
    } else {
        ungetc(first, file->stream);
    }
    return true;
}

/* Appends one byte, or two of UTF-16, and returns their value or EOF. */
static int read_unit(struct record_file *file)
{
    int unit = 0;
    for (int i = 0; i < (file->mark[0] ? 2 : 1); i++) {
        int byte = getc_unlocked(file->stream);
        if (byte == EOF) {
            return EOF;
        }
        buffer_append(&file->line, &(char){(char)byte}, 1);
        unit |= byte << 8 * (file->mark[0] == '\xFE' ? 1 - i : i);
    }
    return unit;
}

static bool read_line(struct record_file *file, struct refusal *why)
{
    file->line.length = 0;
    buffer_append_string(&file->line, file->mark);
    file->number++;
    for (bool ended = false; !ended;) {
        int unit = read_unit(file);
        ended = unit == EOF || unit == '\r' || (unit == '\n' && !file->after_return);
        file->after_return = unit == '\r';
        if (file->line.length > LINE_MAX_BYTES) {
            return REFUSE(why, REFUSAL_TOO_LARGE,
                          "line %zu is longer than the limit of 64 KiB, so it is no event",
                          file->number);
        }
    }
    if (ferror(file->stream)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s", strerror(errno));
    }
    return text_normalize(&file->line) || REFUSE(why, REFUSAL_BAD_REQUEST, "not a text file");
}

/* Reads the next line that is not blank. False at the end, and if it has `failed`. */
static bool record_file_read(struct record_file *file, struct refusal *why)
{
    for (int blank_lines = 0; !feof(file->stream) && !file->failed; blank_lines++) {
        if (blank_lines > BLANK_LINES_MAX) {
            refusal_set(why, REFUSAL_TOO_LARGE, "more than 10,000 blank lines in a row");
        } else if (read_line(file, why)) {
            if (strspn(buffer_string(&file->line), " \t\n") < file->line.length) {
                return true;
            }
            continue;
        }
        refusal_set(why, why->code, "%s: %s", file->name, why->message);
        file->failed = true;
    }
    return false;
}

static void record_file_close(struct record_file *file)
{
    if (file->stream != stdin) {
        fclose(file->stream);
    }
    buffer_free(&file->line);
}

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
