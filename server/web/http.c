#include "server/web/http.h"

#include "common/base/memory.h"
#include "os/address.h"
#include "os/ip.h"
#include "server/peers/registry.h"

#include <stdlib.h>
#include <time.h>

struct http_client {
    struct http_handler *handler;
    struct transport *transport;
    struct buffer input;
    bool paused;
    bool input_ended;
};

static const char *status_phrase(int status)
{
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {{101, "Switching Protocols"}, {200, "OK"},
                   {304, "Not Modified"},        {308, "Permanent Redirect"},
                   {400, "Bad Request"},         {403, "Forbidden"},
                   {404, "Not Found"},           {405, "Method Not Allowed"},
                   {426, "Upgrade Required"},    {431, "Request Header Fields Too Large"},
                   {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (phrases[i].status == status) {
            return phrases[i].phrase;
        }
    }
    return "";
}

void http_say(struct http_response *response, int status, const char *sentence)
{
    response->status = status;
    buffer_printf(&response->body, "%s.\n", sentence);
}

/* Uses the response up. */
static void write_response(struct buffer *out, struct http_response *response, bool with_body,
                           bool is_last)
{
    char date[sizeof "Thu, 01 Jan 1970 00:00:00 GMT"];
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    buffer_printf(out, "HTTP/1.1 %d %s\r\nDate: %s\r\n%s", response->status,
                  status_phrase(response->status), date, buffer_string(&response->fields));
    bool has_content = response->status != 101 && response->status != 304;
    if (has_content) {
        buffer_printf(
            out, "Content-Type: %s\r\nContent-Length: %zu\r\nX-Content-Type-Options: nosniff\r\n",
            response->type ? response->type : "text/plain; charset=utf-8", response->body.length);
    }
    if (is_last) {
        buffer_append_string(out, "Connection: close\r\n");
    } else if (response->status != 101) {
        buffer_printf(out, "Connection: keep-alive\r\nKeep-Alive: timeout=%d\r\n",
                      PEER_NEXT_REQUEST_MS / 1000);
    }
    buffer_append_string(out, "\r\n");
    if (has_content && with_body) {
        buffer_append(out, buffer_string(&response->body), response->body.length);
    }
    buffer_free(&response->fields);
    buffer_free(&response->body);
}

void http_write_last_words(struct buffer *out, int status, const char *sentence)
{
    struct http_response response = {0};
    http_say(&response, status, sentence);
    write_response(out, &response, true, true);
}

/* The proxy added the last address. Any before it are the client's own word. */
static bool admit_proxied_client(struct peer *peer, const struct http_head *request)
{
    const char *list = http_head_field(request, "X-Forwarded-For");
    const char *last = list && strchr(list, ',') ? strrchr(list, ',') + 1 : list;
    struct address address;
    struct in6_addr ip;
    bool is_named = last && address_parse(last, &address, &(struct refusal){0}) &&
                    strstr(last, address.host) && ip_parse(address.host, &ip);
    return peer_forward(peer, is_named ? ip : *peer->proxy);
}

/* HTTP obliges a server to take a whole URL too. To be freed. */
static char *path_of(const char *target)
{
    const char *host = *target == '/' ? NULL : strstr(target, "://");
    char *path = memory_copy_string(host ? host + 3 + strcspn(host + 3, "/?#") : target);
    path[strcspn(path, "?#")] = '\0';
    return path;
}

static void answer(struct http_client *client, enum http_head_state state,
                   const struct http_head *request, struct http_response *response)
{
    const char *length = http_head_field(request, "Content-Length");
    if (state == HTTP_HEAD_TOO_LARGE) {
        http_say(response, 431, response->drop_reason = "A request's head is at most 32 KiB");
    } else if (state == HTTP_HEAD_MALFORMED) {
        http_say(response, 400, response->drop_reason = "This port speaks HTTP, and that was not");
    } else if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0) {
        http_say(response, 405, response->drop_reason = "Only GET and HEAD are served");
        buffer_append_string(&response->fields, "Allow: GET, HEAD\r\n");
    } else if (!request->is_http_1_0 && !http_head_field(request, "Host")) {
        http_say(response, 400, response->drop_reason = "A request must name its Host");
    } else if ((length && strcmp(length, "0") != 0) ||
               http_head_field(request, "Transfer-Encoding")) {
        http_say(response, 400, response->drop_reason = "A request may have no body");
    } else {
        char *path = path_of(buffer_string(&request->target));
        client->handler->answer(client->handler, request, path, response);
        free(path);
    }
}

/* Leaves in `response` who takes the connection over, if anyone does. */
static void serve(struct http_client *client, enum http_head_state state,
                  const struct http_head *request, struct http_response *response)
{
    struct transport *transport = client->transport;
    struct peer *peer = transport->peer;
    if (peer->proxy && !admit_proxied_client(peer, request)) {
        return;
    }
    answer(client, state, request, response);
    /* A browser keeps six connections, which must not shut out its neighbours at one address. */
    bool is_last = !response->next_service && (response->drop_reason || !request->keeps_alive ||
                                               quota_is_crowded(peer->quota));
    bool with_body = !request->method || strcmp(request->method, "HEAD") != 0;
    struct buffer out = {0};
    write_response(&out, response, with_body, is_last);
    transport->calls->send(transport, out.bytes, out.length);
    buffer_free(&out);
    buffer_consume(&client->input, request->length);
    peer_heard(peer);
    peer_await(peer, PEER_WAIT_NEXT_REQUEST);
    if (response->drop_reason) {
        peer_log_drop(peer, response->drop_reason);
    }
    if (is_last) {
        transport->calls->close(transport, false);
    }
}

static void set_paused(struct http_client *client, bool paused)
{
    if (client->paused != paused) {
        client->paused = paused;
        client->transport->calls->pause(client->transport, paused);
    }
}

static void on_closed(void *state)
{
    struct http_client *client = state;
    buffer_free(&client->input);
    free(client);
}

static void hand_over(struct http_client *client, const struct http_response *response)
{
    struct peer *peer = client->transport->peer;
    set_paused(client, false);
    peer_hand_over(peer, response->next_service, response->next_context);
    peer_received(peer, buffer_string(&client->input), client->input.length);
    if (client->input_ended) {
        peer_input_ended(peer);
    }
    on_closed(client);
}

/* Does whatever has become possible. */
static void advance(void *state)
{
    struct http_client *client = state;
    struct transport *transport = client->transport;
    enum http_head_state head_state = HTTP_HEAD_WHOLE;
    while (head_state == HTTP_HEAD_WHOLE && !transport->peer->closing &&
           transport->calls->queued(transport) == 0 &&
           (client->input.length == 0 || peer_may_work(transport->peer, CHORE_OF_NEWCOMER))) {
        struct http_head request;
        struct http_response response = {.status = 200};
        head_state = http_head_read(HTTP_HEAD_REQUEST, &client->input, &request);
        if (head_state != HTTP_HEAD_PARTIAL) {
            serve(client, head_state, &request, &response);
        }
        http_head_free(&request);
        if (response.next_service) {
            hand_over(client, &response);
            return;
        }
    }
    set_paused(client, head_state != HTTP_HEAD_PARTIAL);
    if (head_state == HTTP_HEAD_PARTIAL && client->input_ended) {
        transport->calls->close(transport, false);
    }
}

static void *on_open(void *context, struct transport *transport)
{
    struct http_client *client = memory_zeroed(1, sizeof *client);
    *client = (struct http_client){.handler = context, .transport = transport};
    return client;
}

static void on_received(void *state, const char *bytes, size_t length)
{
    struct http_client *client = state;
    buffer_append(&client->input, bytes, length);
    advance(client);
}

static void on_input_ended(void *state)
{
    struct http_client *client = state;
    client->input_ended = true;
    advance(client);
}

static void write_refusal(struct buffer *out, const char *reason)
{
    http_write_last_words(out, 503, reason);
}

const struct service http_service = {
    .open = on_open,
    .received = on_received,
    .input_ended = on_input_ended,
    .drained = advance,
    .closed = on_closed,
    .write_refusal = write_refusal,
};
