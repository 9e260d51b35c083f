#include "os/standard_streams.h"
#include "os/state_folder.h"
#include "server/server.h"
#include "server/server_log.h"
#include "server/store/check.h"

#include <signal.h>
#include <sodium.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

static enum exit_status check(const char *database)
{
    struct refusal why;
    int64_t faults;
    if (!check_database(database, stdout, &faults, &why)) {
        server_log_fatal("cannot check %s: %s", database, why.message);
        return STATUS_FAILED;
    }
    return faults == 0 ? STATUS_DONE : STATUS_FAILED;
}

static enum exit_status run(struct config *config)
{
    struct refusal why;
    char *default_database = config->database ? NULL : state_folder_path("games.db", &why);
    if (!config->database && !(config->database = default_database)) {
        server_log_fatal("%s", why.message);
        return STATUS_FAILED;
    }
    /* A peer that has gone and a file that may not grow are errors to handle, not ways to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* or it takes a lock for every allocation */
    enum exit_status status = config->only_checks ? check(config->database) : server_run(config);
    free(default_database);
    return status;
}

int main(int count, char **words)
{
    standard_streams_open();
    struct arguments arguments;
    struct config config;
    struct refusal why;
    struct buffer answer = {0};
    if (!options_parse(&server_usage, count - 1, words + 1, &arguments, &why) ||
        !config_read(&arguments, &config, &why)) {
        server_log_fatal("%s", why.message);
        return STATUS_USAGE;
    }
    enum exit_status status = STATUS_DONE;
    if (options_answer(&server_usage, &arguments, &answer)) {
        fputs(answer.bytes, stdout);
    } else if (sodium_init() < 0) {
        server_log_fatal("the system has no secure source of randomness");
        status = STATUS_FAILED;
    } else {
        status = run(&config);
    }
    buffer_free(&answer);
    dice_list_free(&config.script);
    return (int)status;
}
