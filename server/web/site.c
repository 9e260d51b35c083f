#include "server/web/site.h"

#include "common/base/memory.h"
#include "common/base/web/qr.h"
#include "common/base/web/websocket.h"
#include "common/base/wire/fields.h"
#include "os/ip.h"
#include "server/web/page_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* A table's link is its key, so no other site is told it. */
#define PAGE_FIELDS                                                                                \
    "Content-Security-Policy: default-src 'self'; base-uri 'self'; form-action 'self'; "           \
    "object-src 'none'; frame-ancestors 'none'\r\n"                                                \
    "Referrer-Policy: same-origin\r\n"                                                             \
    "Cache-Control: no-cache\r\n"

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *base_path(const struct site *site)
{
    return site->public_url ? site->public_url->path : "";
}

static const char *type_of(const char *path)
{
    static const struct {
        const char *ending;
        const char *type;
    } types[] = {{".html", "text/html; charset=utf-8"},
                 {".js", "text/javascript"},
                 {".css", "text/css; charset=utf-8"},
                 {".txt", "text/plain; charset=utf-8"},
                 {".svg", "image/svg+xml"},
                 {".png", "image/png"},
                 {".json", "application/json"},
                 {".webmanifest", "application/manifest+json"}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i].ending) == 0) {
            return types[i].type;
        }
    }
    return NULL;
}

static const struct page_file *find_file(const char *path)
{
    const struct page_file *file = page_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->path ? file : NULL;
}

static bool accepts_gzip(const struct http_head *request)
{
    const char *list = http_head_field(request, "Accept-Encoding");
    const char *gzip = list ? strcasestr(list, "gzip") : NULL;
    const char *weight = gzip ? gzip + strcspn(gzip, ",=") : "";
    return gzip && (*weight != '=' || strtod(weight + 1, NULL) > 0);
}

static void serve_bytes(const struct page_file *file, const struct http_head *request,
                        struct http_response *response)
{
    const struct page_bytes *form = &file->plain;
    if (accepts_gzip(request)) {
        form = &file->gzipped;
        buffer_append_string(&response->fields, "Content-Encoding: gzip\r\n");
    }
    buffer_append_string(&response->fields, "Vary: Accept-Encoding\r\n");
    response->type = type_of(file->path);
    buffer_append(&response->body, form->bytes, form->length);
}

/* By a path that names no version, so a browser has to ask each time whether it has changed. */
static void serve_file(const struct page_file *file, const struct http_head *request,
                       struct http_response *response)
{
    const char *known_tags = http_head_field(request, "If-None-Match");
    buffer_printf(&response->fields, PAGE_FIELDS "ETag: W/\"%s\"\r\n", page_version);
    if (known_tags && strstr(known_tags, page_version)) {
        response->status = 304;
    } else {
        serve_bytes(file, request, response);
    }
}

/* `name` is what follows /v/. A page from before an upgrade gets nothing, rather than a file that
 * does not fit those that it has. */
static bool serve_versioned_file(const struct http_head *request, const char *name,
                                 struct http_response *response)
{
    const char *path = after_prefix(name, page_version);
    const struct page_file *file = path ? find_file(path) : NULL;
    if (!file || file == find_file("/index.html")) {
        return false;
    }
    buffer_append_string(&response->fields, "Cache-Control: max-age=31536000, immutable\r\n");
    serve_bytes(file, request, response);
    return true;
}

/* Puts `value` and a slash between the quotes that follow `mark`. */
static void fill_in(struct buffer *page, const char *mark, const char *value)
{
    const char *at = strstr(page->bytes, mark);
    if (at) {
        at += strlen(mark);
        struct buffer filled = {0};
        buffer_printf(&filled, "%.*s%s/%s", (int)(at - page->bytes), page->bytes, value,
                      at + strcspn(at, "\""));
        buffer_free(page);
        *page = filled;
    }
}

static void serve_index(const struct site *site, const struct http_head *request,
                        struct http_response *response)
{
    const struct page_file *file = find_file("/index.html");
    if (!site->public_url) {
        serve_file(file, request, response);
        return;
    }
    response->type = type_of(file->path);
    buffer_append_string(&response->fields, PAGE_FIELDS);
    buffer_append(&response->body, file->plain.bytes, file->plain.length);
    fill_in(&response->body, "<base href=\"", site->public_url->path);
    fill_in(&response->body, "<meta name=\"public-url\" content=\"",
            url_format(site->public_url).text);
}

/* This server, as the client named it. */
static bool read_own_url(const struct site *site, const struct http_head *request, struct url *url)
{
    const char *host = http_head_field(request, "Host");
    struct buffer text = {0};
    buffer_printf(&text, "%s://%s", site->secure ? "https" : "http", host ? host : "");
    bool named = url_parse(text.bytes, url, &(struct refusal){0}) && !url->path[0];
    buffer_free(&text);
    return named;
}

static void serve_qr_code(const struct site *site, const struct http_head *request,
                          const char *table, struct http_response *response)
{
    struct url own;
    if (!site->public_url && !read_own_url(site, request, &own)) {
        http_say(response, 400, "The request names no host");
        return;
    }
    struct buffer link = {0};
    buffer_printf(&link, "%s/t/%s", url_format(site->public_url ? site->public_url : &own).text,
                  table);
    response->type = type_of(".svg");
    buffer_append_string(&response->fields, PAGE_FIELDS);
    qr_write_svg(link.bytes, &response->body);
    buffer_free(&link);
}

/* `name` is what follows /t/. */
static bool serve_table(const struct site *site, const struct http_head *request, const char *name,
                        struct http_response *response)
{
    size_t length = strcspn(name, "/");
    const char *rest = name + length;
    char table[TABLE_NAME_MAX + 2];
    snprintf(table, sizeof table, "%.*s", (int)length, name);
    if (!field_check_table_name(table, &(struct refusal){0})) {
        return false;
    }
    if (!*rest) {
        serve_index(site, request, response);
    } else if (strcmp(rest, "/") == 0) {
        buffer_printf(&response->fields, "Location: ../%s\r\n", table);
        http_say(response, 308, "The table's link has no slash at its end");
    } else if (strcmp(rest, "/qr.svg") == 0) {
        serve_qr_code(site, request, table, response);
    } else {
        return false;
    }
    return true;
}

/* A browser lets any site open a WebSocket to any other, and only says which site it was. */
static bool is_welcome_origin(const struct site *site, const struct http_head *request)
{
    const char *text = http_head_field(request, "Origin");
    struct url origin;
    struct url own;
    return !text || (url_parse(text, &origin, &(struct refusal){0}) &&
                     ((site->public_url && url_same_origin(&origin, site->public_url)) ||
                      (read_own_url(site, request, &own) && url_same_origin(&origin, &own))));
}

static void serve_websocket(struct site *site, const struct http_head *request,
                            struct http_response *response)
{
    const char *upgrade = http_head_field(request, "Upgrade");
    const char *version = http_head_field(request, "Sec-WebSocket-Version");
    const char *key = http_head_field(request, "Sec-WebSocket-Key");
    if (!is_welcome_origin(site, request)) {
        response->drop_reason = "Its Origin is neither this server nor --public-url";
        http_say(response, 403, response->drop_reason);
    } else if (!request->upgrades || !upgrade || strcasecmp(upgrade, "websocket") != 0 ||
               !version || strcmp(version, WEBSOCKET_VERSION) != 0) {
        buffer_append_string(&response->fields,
                             "Upgrade: websocket\r\nSec-WebSocket-Version: " WEBSOCKET_VERSION
                             "\r\n");
        http_say(response, 426, "This path is for a WebSocket");
    } else if (!key || strlen(key) != WEBSOCKET_KEY_LENGTH || strcmp(request->method, "GET") != 0) {
        http_say(response, 400, "A WebSocket's handshake is a GET with a key of 16 bytes");
    } else {
        buffer_printf(&response->fields,
                      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n",
                      websocket_accept_key(key).text);
        response->status = 101;
        response->next_service = &framing_service;
        response->next_context = &site->game;
    }
}

static bool serve_path(struct site *site, const struct http_head *request, const char *path,
                       struct http_response *response)
{
    const char *table = after_prefix(path, "/t/");
    const char *versioned = after_prefix(path, "/v/");
    const struct page_file *file = find_file(path);
    if (!*path || strcmp(path, "/") == 0 || strcmp(path, "/index.html") == 0) {
        serve_index(site, request, response);
    } else if (strcmp(path, "/ws") == 0) {
        serve_websocket(site, request, response);
    } else if (file) {
        serve_file(file, request, response);
    } else if (versioned) {
        return serve_versioned_file(request, versioned, response);
    } else {
        return table && serve_table(site, request, table, response);
    }
    return true;
}

/* Any site can point its own name at 127.0.0.1, and its pages would then pass for this server's. */
static bool is_welcome_host(const struct site *site, const struct http_head *request)
{
    struct url own;
    return !site->is_private || !http_head_field(request, "Host") ||
           (read_own_url(site, request, &own) &&
            (strcmp(own.address.host, "localhost") == 0 ||
             ip_parse(own.address.host, &(struct in6_addr){0})));
}

/* A proxy may pass the public URL's path on, or cut it off. */
static void answer(struct http_handler *handler, const struct http_head *request, const char *path,
                   struct http_response *response)
{
    struct site *site = CONTAINER_OF(handler, struct site, handler);
    const char *below_base = after_prefix(path, base_path(site));
    if (!is_welcome_host(site, request)) {
        response->drop_reason =
            "This port is for its own machine, so Host must be an address or "
            "localhost. A name takes --public-url, --trusted-proxy or --tls-cert";
        http_say(response, 403, response->drop_reason);
    } else if (!(below_base && serve_path(site, request, below_base, response)) &&
               !serve_path(site, request, path, response)) {
        http_say(response, 404, "There is no such page. Check that the link is whole");
    }
}

void site_init(struct site *site, struct framed_service game, const struct web_config *web)
{
    struct in6_addr ip;
    *site = (struct site){.handler = {answer},
                          .game = game,
                          .public_url = web->has_public_url ? &web->public_url : NULL,
                          .secure = web->certificate != NULL};
    site->is_private = !site->public_url && !site->secure && web->proxy_count == 0 &&
                       ip_parse(web->address.host, &ip) && ip_is_loopback(&ip);
}
