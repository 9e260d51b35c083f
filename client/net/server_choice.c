#include "client/net/server_choice.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/net/hosting.h"
#include "client/net/launcher.h"
#include "common/base/text.h"
#include "os/tls.h"

#include <stdlib.h>

enum {
    /* How long another client's server may take to listen, once ours has given way to it. */
    RIVAL_SERVER_MS = 3000,
    RETRY_MS = 25,
};

/* Cuts "/t/NAME" from a link's path. */
static bool take_table(struct server_choice *server, struct refusal *why)
{
    char *path = server->endpoint.url.path;
    char *slash = strrchr(path, '/');
    if (!slash || slash - path < 2 || strncmp(slash - 2, "/t", 2) != 0) {
        return true;
    }
    text_copy(server->table, sizeof server->table, slash + 1);
    slash[-2] = '\0';
    return field_check_table_name(slash + 1, why);
}

/* `source` says where the text came from, and is NULL for the default. */
static enum exit_status choose(const struct arguments *arguments, const char *source,
                               const char *text, struct server_choice *server)
{
    const char *typed_ca = options_value(arguments, "--ca");
    struct buffer ca = {0};
    struct refusal why;
    *server = (struct server_choice){.named = source != NULL};
    if (typed_ca && !tls_locate_file(typed_ca, &ca, &why)) {
        return complain(STATUS_USAGE, "--ca: %s", why.message);
    }
    bool chosen =
        endpoint_parse(text, ca.bytes, &server->endpoint, &why) && take_table(server, &why);
    buffer_free(&ca);
    return chosen ? STATUS_DONE
                  : complain(STATUS_USAGE, "%s: %s", source ? source : "--ca", why.message);
}

enum exit_status server_choose(const struct arguments *arguments, struct server_choice *server)
{
    const char *flag = options_value(arguments, "--server");
    const char *variable = getenv("DICE_SERVER");
    return flag                    ? choose(arguments, "--server", flag, server)
           : variable && *variable ? choose(arguments, "DICE_SERVER", variable, server)
                                   : choose(arguments, NULL, DEFAULT_ADDRESS, server);
}

enum exit_status server_choose_url(const struct arguments *arguments, const char *url,
                                   struct server_choice *server)
{
    if (!strchr(url, '/')) {
        return complain(STATUS_USAGE, "unexpected argument \"%s\": give a link, or --table NAME",
                        url);
    }
    if (options_value(arguments, "--server")) {
        return complain(STATUS_USAGE, "a link names its server, so leave out --server");
    }
    return choose(arguments, "the link", url, server);
}

void server_recall(struct server_choice *server, const struct endpoint *saved, bool on_demand)
{
    if (server->named && !endpoint_equals(&server->endpoint, saved)) {
        return;
    }
    struct endpoint endpoint = *saved;
    if (*server->endpoint.ca) {
        memcpy(endpoint.ca, server->endpoint.ca, sizeof endpoint.ca);
    }
    server->endpoint = endpoint;
    server->named |= !on_demand;
}

static bool dial_and_wait(struct channel *channel, const struct server_choice *server,
                          struct refusal *why)
{
    struct dial dial = {0};
    enum dial_outcome outcome;
    *channel = (struct channel){0};
    while ((outcome = dial_continue(&dial, channel, &server->endpoint, server->table, why)) ==
           DIAL_PENDING) {
        loop_wait(dial.deadline);
        if (loop_stop_signal()) {
            dial_cancel(&dial);
            channel_close(channel);
            return REFUSE(why, REFUSAL_CANCELLED, "interrupted");
        }
    }
    return outcome == DIAL_GREETED;
}

static bool start_and_dial(struct channel *channel, const struct server_choice *server,
                           struct refusal *why)
{
    struct refusal last_words;
    if (launcher_start_server(&last_words)) {
        remark("started a dice-server on %s; it stops by itself when idle",
               endpoint_format(&server->endpoint).text);
        return dial_and_wait(channel, server, why);
    }
    for (uint64_t deadline = loop_now() + RIVAL_SERVER_MS; !dial_and_wait(channel, server, why);) {
        if (why->code != REFUSAL_NOT_FOUND || loop_now() >= deadline) {
            return REFUSE(why, REFUSAL_BUSY, "no server is at %s, and none could be started: %s",
                          endpoint_format(&server->endpoint).text, last_words.message);
        }
        uv_sleep(RETRY_MS);
    }
    return true;
}

static bool revive_and_dial(struct channel *channel, struct server_choice server,
                            struct refusal *why)
{
    bool revived = server.revival == REVIVE_TO_PLAY ? hosting_reopen(&server.endpoint, why)
                                                    : hosting_open_archive(&server.endpoint, why);
    return revived && dial_and_wait(channel, &server, why);
}

enum exit_status server_open(const struct server_choice *server, struct channel *channel)
{
    if (*server->endpoint.ca && !server->endpoint.url.secure) {
        return complain(STATUS_USAGE, "--ca is for an https:// server, and %s is not encrypted",
                        endpoint_format(&server->endpoint).text);
    }
    struct refusal why;
    bool open = dial_and_wait(channel, server, &why);
    bool absent = !open && why.code == REFUSAL_NOT_FOUND;
    if (absent && !server->named) {
        open = start_and_dial(channel, server, &why);
    } else if (absent && server->revival && hosting_has_served(&server->endpoint)) {
        open = revive_and_dial(channel, *server, &why);
    }
    return open ? STATUS_DONE : channel_complain(&why);
}

enum exit_status server_choose_and_open(const struct arguments *arguments, struct channel *channel)
{
    struct server_choice server;
    enum exit_status status = server_choose(arguments, &server);
    return status == STATUS_DONE ? server_open(&server, channel) : status;
}
