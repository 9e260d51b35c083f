#include "client/link/server_choice.h"

#include "client/complain.h"
#include "client/link/dial.h"
#include "client/link/launcher.h"
#include "client/loop.h"

#include <stdlib.h>

enum {
    /* How long another client's server may take to listen, once ours has given way to it. */
    RIVAL_SERVER_MS = 3000,
    RETRY_MS = 25,
};

enum exit_status server_choose(const struct arguments *arguments, struct server_choice *server)
{
    const char *flag = options_value(arguments, "--server");
    const char *variable = getenv("DICE_SERVER");
    const char *named = flag ? flag : variable && *variable ? variable : NULL;
    struct refusal why;
    server->named = named != NULL;
    return address_parse(named ? named : DEFAULT_ADDRESS, &server->address, &why)
               ? STATUS_DONE
               : complain(STATUS_USAGE, "%s: %s", flag ? "--server" : "DICE_SERVER", why.message);
}

static bool dial_and_wait(struct link *link, const struct address *address, struct refusal *why)
{
    struct dial dial = {0};
    enum dial_outcome outcome;
    *link = (struct link){0};
    while ((outcome = dial_continue(&dial, link, address, why)) == DIAL_PENDING) {
        loop_wait(dial.deadline);
        if (loop_stop_signal()) {
            dial_cancel(&dial);
            link_close(link);
            return REFUSE(why, REFUSAL_CANCELLED, "interrupted");
        }
    }
    return outcome == DIAL_GREETED;
}

static bool start_and_dial(struct link *link, const struct address *address, struct refusal *why)
{
    struct refusal last_words;
    if (launcher_start_server(&last_words)) {
        remark("started a dice-server on %s; it stops by itself when idle",
               address_format(address).text);
        return dial_and_wait(link, address, why);
    }
    for (uint64_t deadline = loop_now() + RIVAL_SERVER_MS; !dial_and_wait(link, address, why);) {
        if (why->code != REFUSAL_NOT_FOUND || loop_now() >= deadline) {
            return REFUSE(why, REFUSAL_BUSY, "no server is at %s, and none could be started: %s",
                          address_format(address).text, last_words.message);
        }
        uv_sleep(RETRY_MS);
    }
    return true;
}

enum exit_status server_open(const struct server_choice *server, struct link *link)
{
    struct refusal why;
    bool open = dial_and_wait(link, &server->address, &why);
    if (!open && !server->named && why.code == REFUSAL_NOT_FOUND) {
        open = start_and_dial(link, &server->address, &why);
    }
    return open ? STATUS_DONE : link_complain(&why);
}

enum exit_status server_choose_and_open(const struct arguments *arguments, struct link *link)
{
    struct server_choice server;
    enum exit_status status = server_choose(arguments, &server);
    return status == STATUS_DONE ? server_open(&server, link) : status;
}
