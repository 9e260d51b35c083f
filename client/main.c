#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/craps/report_command.h"
#include "client/duel/duel.h"
#include "client/lab/command.h"
#include "client/loop.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "os/standard_streams.h"

#include <errno.h>
#include <locale.h>
#include <sodium.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

static const struct command *const commands[] = {
    &play_command,     &host_command,   &local_command, &resume_command,
    &bot_command,      &tables_command, &watch_command, &history_command,
    &verify_command,   &chart_command,  &trip_command,  &craps_command,
    &strategy_command, &odds_command,   &rolls_command, &merge_command,
};

static const char *word_for(const struct command *command)
{
    return command->usage.name + strlen("dice ");
}

static enum exit_status show_overview(void)
{
    puts("Usage: dice [COMMAND] [OPTION]...\n"
         "Play craps and dice games with friends, and test craps systems.\n"
         "With no command, play.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-10s%s\n", word_for(commands[i]), commands[i]->usage.summary);
    }
    puts("\n\"dice COMMAND --help\" lists a command's options, and dice(6) is the manual.\n\n"
         "Examples:\n"
         "  dice --rules craps                      play craps now\n"
         "  dice host --rules craps                 the same, with a link for friends\n"
         "  dice --bot --rules bluff                play bluff against the computer\n"
         "  dice                                    in two terminals, the classic game\n"
         "  dice strategy iron-cross                test a betting system\n"
         "  dice trip --bankroll 500 --goal 700     ask what to play in a casino");
    return STATUS_DONE;
}

static enum exit_status run_command(const struct command *command, int count, char *const *words)
{
    struct arguments arguments;
    struct refusal why;
    struct buffer answer = {0};
    struct usage usage = command->usage;
    struct flag *flags = parameters_list_flags(command->parameters, usage.flags);
    usage.flags = flags;
    bool parsed = options_parse(&usage, count, words, &arguments, &why);
    bool answered = parsed && options_answer(&usage, &arguments, &answer);
    free(flags);
    fputs(buffer_string(&answer), stdout);
    buffer_free(&answer);
    return !parsed    ? complain(STATUS_USAGE, "%s", why.message)
           : answered ? STATUS_DONE
                      : command->run(&arguments);
}

static enum exit_status run_named(const char *name, int count, char *const *words)
{
    struct spelling guess = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcasecmp(word_for(commands[i]), name) == 0) {
            return run_command(commands[i], count, words);
        }
        spelling_offer(&guess, word_for(commands[i]));
    }
    return guess.best
               ? complain(STATUS_USAGE, "there is no command \"%s\": did you mean \"dice %s\"?",
                          name, guess.best)
               : complain(STATUS_USAGE, "there is no command \"%s\": see dice --help", name);
}

static enum exit_status run(int count, char *const *words)
{
    const char *first = count > 0 ? words[0] : "-";
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        return count > 1 ? run_named(words[1], 1, (char *[]){(char[]){"--help"}}) : show_overview();
    }
    if (first[0] != '-' && !url_is_meant(first)) {
        return run_named(first, count - 1, words + 1);
    }
    if (count > 2 && strcmp(first, "--server") == 0 && words[2][0] != '-') {
        return complain(STATUS_USAGE, "the command goes first: dice %s --server %s", words[2],
                        words[1]);
    }
    return run_command(&play_command, count, words);
}

/* stdio keeps no record of why a write failed, so one more is tried. */
static enum exit_status complain_of_output(void)
{
    int cause = write(STDOUT_FILENO, "\n", 1) < 0 ? errno : 0;
    if (cause == EPIPE) { /* a reader that has had enough, such as head, needs no telling */
        return STATUS_FAILED;
    }
    return complain(STATUS_FAILED, "cannot write the output: %s",
                    cause ? strerror(cause) : "part of it was refused");
}

int main(int count, char **words)
{
    standard_streams_open();
    /* No more than that, since numbers are read and written one way everywhere. */
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    if (sodium_init() < 0) {
        return (int)complain(STATUS_FAILED, "the system has no secure source of randomness");
    }
    enum exit_status status = run(count - 1, words + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
        status = complain_of_output();
    }
    loop_close();
    if (loop_stop_signal() && loop_stop_signal() != SIGINT) {
        raise(loop_stop_signal());
    }
    return (int)status;
}
