#include "client/link/link.h"

#include "client/complain.h"
#include "client/link/launcher.h"
#include "client/loop.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    GREETING_TIMEOUT_MS = 4000,
    /* How long another client's server may take to listen, once ours has given way to it. */
    RIVAL_SERVER_MS = 3000,
    RETRY_MS = 25,
};

enum exit_status link_choose_server(const struct arguments *arguments, struct server_choice *server)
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

static bool read_greeting(const cJSON *message, struct greeting *greeting, struct refusal *why)
{
    int64_t protocol;
    if (link_is_refusal(message, why)) {
        return REFUSE(why, REFUSAL_BUSY, "it turned us away: %s", why->message);
    }
    if (!json_field_is(message, "type", "welcome") ||
        !json_read_integer(message, "protocol", 0, INT64_MAX, &protocol, why)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "what answers there is not a dice server");
    }
    *greeting =
        (struct greeting){.scripted_dice = cJSON_IsTrue(json_field(message, "scripted_dice")),
                          .on_demand = cJSON_IsTrue(json_field(message, "on_demand")),
                          .turn_ms = -1};
    json_read_integer(message, "turn_ms", 0, INT64_MAX, &greeting->turn_ms, why);
    return protocol == PROTOCOL_VERSION ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "it speaks protocol %" PRId64 ", and this dice speaks %d", protocol,
                  PROTOCOL_VERSION);
}

/* NOT_FOUND means that no server is there, or that one was just going. */
static bool connect_and_greet(struct link *link, const struct address *address, struct refusal *why)
{
    link->garbled = false;
    link->socket = socket_connect(address, why);
    if (!link->socket) {
        return false;
    }
    uint64_t deadline = loop_now() + GREETING_TIMEOUT_MS;
    cJSON *message;
    while (!(message = link_take(link)) && !link_fault(link) && loop_now() < deadline &&
           !loop_stop_signal()) {
        loop_wait(deadline);
    }
    bool greeted =
        message || link->garbled
            ? read_greeting(message, &link->greeting, why)
            : REFUSE(why, link_fault(link) ? REFUSAL_NOT_FOUND : REFUSAL_BUSY,
                     "it sent no greeting, so it is not a dice server, or not a working one");
    cJSON_Delete(message);
    if (!greeted) {
        link_close(link);
    }
    return greeted;
}

static bool start_and_greet(struct link *link, const struct address *address, struct refusal *why)
{
    struct refusal last_words;
    link->started_server = launcher_start_server(&last_words);
    uint64_t deadline = loop_now() + RIVAL_SERVER_MS;
    while (!connect_and_greet(link, address, why)) {
        if (why->code != REFUSAL_NOT_FOUND || loop_now() >= deadline || loop_stop_signal()) {
            return !link->started_server &&
                   REFUSE(why, REFUSAL_BUSY, "none could be started: %s", last_words.message);
        }
        for (uint64_t retry = loop_now() + RETRY_MS; loop_now() < retry;) {
            loop_wait(retry);
        }
    }
    return true;
}

bool link_open(struct link *link, const struct address *address, bool may_start,
               struct refusal *why)
{
    *link = (struct link){0};
    return connect_and_greet(link, address, why) ||
           (may_start && why->code == REFUSAL_NOT_FOUND && start_and_greet(link, address, why)) ||
           REFUSE(why, why->code, "cannot reach a server at %s: %s", address_format(address).text,
                  why->message);
}

enum exit_status link_start(struct link *link, const struct server_choice *server)
{
    struct refusal why;
    if (!link_open(link, &server->address, !server->named, &why)) {
        return link_complain(&why);
    }
    if (link->started_server) {
        remark("started a dice-server on %s; it stops by itself when idle",
               address_format(&server->address).text);
    }
    return STATUS_DONE;
}

enum exit_status link_start_chosen(struct link *link, const struct arguments *arguments)
{
    struct server_choice server;
    enum exit_status status = link_choose_server(arguments, &server);
    return status == STATUS_DONE ? link_start(link, &server) : status;
}

void link_close(struct link *link)
{
    socket_close(link->socket);
    link->socket = NULL;
}

void link_send(struct link *link, struct request request)
{
    if (link->socket) {
        struct buffer line = {0};
        request.id = (struct request_id){true, request.type + 1};
        request_write(&request, &line);
        socket_send(link->socket, &line);
        buffer_free(&line);
    }
}

bool link_answers(const cJSON *message, enum request_type type)
{
    return cJSON_GetNumberValue(json_field(message, "id")) == type + 1;
}

cJSON *link_take(struct link *link)
{
    while (link->socket && !link->garbled && socket_take(link->socket, &link->line)) {
        if (!line_is_blank(link->line)) {
            struct refusal why;
            cJSON *message = json_parse(link->line.text, link->line.length, &why);
            link->garbled = !message;
            return message;
        }
    }
    return NULL;
}

const char *link_fault(const struct link *link)
{
    return !link->socket   ? "there is no connection"
           : link->garbled ? "the server sent a line that is not JSON"
                           : socket_fault(link->socket);
}

cJSON *link_await(struct link *link, struct refusal *why)
{
    cJSON *message = NULL;
    while (!loop_stop_signal() && !(message = link_take(link)) && !link_fault(link)) {
        loop_wait(LOOP_FOREVER);
    }
    if (!message) {
        refusal_set(why, REFUSAL_BUSY, "lost the server: %s",
                    loop_stop_signal() ? "interrupted" : link_fault(link));
    }
    return message;
}

cJSON *link_ask(struct link *link, struct request request, struct refusal *why)
{
    link_send(link, request);
    for (cJSON *message; (message = link_await(link, why)); cJSON_Delete(message)) {
        if (link_answers(message, request.type)) {
            if (!link_is_refusal(message, why)) {
                return message;
            }
            cJSON_Delete(message);
            break;
        }
    }
    return NULL;
}

bool link_is_refusal(const cJSON *message, struct refusal *why)
{
    if (!json_field_is(message, "type", "error")) {
        return false;
    }
    enum refusal_code code = REFUSAL_CODE_COUNT - 1;
    while (code > 0 && !json_field_is(message, "code", refusal_code_name(code))) {
        code--;
    }
    const char *text = cJSON_GetStringValue(json_field(message, "message"));
    refusal_set(why, code, "%s", text ? text : refusal_code_name(code));
    return true;
}

enum exit_status link_complain(const struct refusal *why)
{
    return loop_stop_signal() ? STATUS_INTERRUPTED : complain(STATUS_FAILED, "%s", why->message);
}
