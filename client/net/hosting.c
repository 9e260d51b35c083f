#include "client/net/hosting.h"

#include "client/net/launcher.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "os/ip.h"
#include "os/state_folder.h"
#include "os/tls.h"

#include <errno.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { OWN_ADDRESSES_MAX = 16, WORST_RANK = 7 };

/* Where other machines can reach this one. */
struct own_addresses {
    struct in6_addr list[OWN_ADDRESSES_MAX]; /* the likeliest to be the local network's first */
    size_t count;
};

static bool is_link_local(const struct in6_addr *ip)
{
    return IN6_IS_ADDR_LINKLOCAL(ip) ||
           (IN6_IS_ADDR_V4MAPPED(ip) && ip->s6_addr[12] == 169 && ip->s6_addr[13] == 254);
}

/* Whether the internet at large can be routed to it. */
static bool own_address_is_public(const struct in6_addr *ip)
{
    if (!IN6_IS_ADDR_V4MAPPED(ip)) {
        return ip->s6_addr[0] >> 5 == 1; /* 2000::/3 */
    }
    int first = ip->s6_addr[12];
    int second = ip->s6_addr[13];
    bool is_private = first == 10 || (first == 172 && second >> 4 == 1) ||
                      (first == 192 && second == 168) || (first == 100 && second >> 6 == 1);
    return !is_private && !is_link_local(ip) && !ip_is_loopback(ip);
}

/* Containers, virtual machines and VPNs have networks that no phone in the room is on. */
static bool is_virtual(const char *interface)
{
    static const char *const prefixes[] = {"docker", "br-",   "virbr",     "veth", "vbox", "vmnet",
                                           "lx",     "incus", "podman",    "cni",  "tun",  "tap",
                                           "utun",   "wg",    "tailscale", "zt"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(interface, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static int rank(const char *interface, const struct in6_addr *ip)
{
    return 4 * is_virtual(interface) + 2 * !IN6_IS_ADDR_V4MAPPED(ip) + own_address_is_public(ip);
}

/* Leaves out loopback and link-local addresses, which make no link for a friend. */
static struct own_addresses own_addresses_find(bool with_ipv6)
{
    struct own_addresses own = {0};
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) < 0) {
        return own;
    }
    for (int wanted = 0; wanted <= WORST_RANK; wanted++) {
        for (int i = 0; i < count && own.count < OWN_ADDRESSES_MAX; i++) {
            struct in6_addr ip = ip_of_socket((const struct sockaddr *)&interfaces[i].address);
            if (rank(interfaces[i].name, &ip) == wanted && !ip_is_loopback(&ip) &&
                !is_link_local(&ip) && (with_ipv6 || IN6_IS_ADDR_V4MAPPED(&ip))) {
                own.list[own.count++] = ip;
            }
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return own;
}

/* Zeroed until a server is open. */
static struct {
    struct url public_url;
    char exposure[96];
    char advice[sizeof(struct url_text) + 128];
} hosted;

/* PORT.db is the database. PORT.web, or PORT.tls if it was encrypted, is how the port was last
 * opened: its address on a line, then its other flags, each ended by a NUL. To be freed. */
static char *state_path(uint16_t port, const char *ending, struct refusal *why)
{
    char name[sizeof "hosted/65535.web"];
    snprintf(name, sizeof name, "hosted/%u.%s", port, ending);
    return state_folder_path(name, why);
}

static FILE *open_memo(const struct url *own, const char *mode)
{
    char *path = state_path(own->address.port, own->secure ? "tls" : "web", &(struct refusal){0});
    FILE *file = path ? fopen(path, mode) : NULL;
    free(path);
    return file;
}

static void add_flag(struct buffer *flags, const char *name, const char *value)
{
    buffer_printf(flags, "%s=%s", name, value);
    buffer_append(flags, "", 1);
}

static bool add_file_flag(struct buffer *flags, const char *name, const char *file,
                          struct refusal *why)
{
    struct buffer path = {0};
    bool found = !file || tls_locate_file(file, &path, why);
    if (file && found) {
        add_flag(flags, name, path.bytes);
    }
    buffer_free(&path);
    return found;
}

static bool write_flags(const struct web_config *web, struct buffer *flags, struct refusal *why)
{
    if (web->has_public_url) {
        add_flag(flags, "--public-url", url_format(&web->public_url).text);
    }
    for (size_t i = 0; i < web->proxy_count; i++) {
        add_flag(flags, "--trusted-proxy", ip_format(&web->proxies[i]).text);
    }
    return add_file_flag(flags, "--tls-cert", web->certificate, why) &&
           add_file_flag(flags, "--tls-key", web->key, why);
}

static void remember(const struct url *own, const struct address *address,
                     const struct buffer *flags)
{
    FILE *file = open_memo(own, "w");
    if (file) {
        fprintf(file, "%s\n", address_format(address).text);
        fwrite(buffer_string(flags), 1, flags->length, file);
        fclose(file);
    }
}

/* Its paths are valid until the next call. */
static bool recall(const struct url *own, struct web_config *web)
{
    static const struct flag flags[] = {WEB_FLAGS, {0}};
    static const struct usage usage = {.name = "dice host", .flags = flags};
    static char memo[32 * 1024];
    FILE *file = open_memo(own, "r");
    if (!file) {
        return false;
    }
    char *end = memo + fread(memo, 1, sizeof memo - 1, file);
    fclose(file);
    *end = '\0';
    memo[strcspn(memo, "\n")] = '\0';
    char *words[ARGUMENTS_MAX];
    int count = 0;
    for (char *at = strchr(memo, '\0') + 1; at < end && count < ARGUMENTS_MAX;
         at += strlen(at) + 1) {
        words[count++] = at;
    }
    struct arguments arguments;
    struct refusal why;
    return options_parse(&usage, count, words, &arguments, &why) &&
           web_flags_read(&arguments, memo, web, &why) && web->address.port == own->address.port;
}

/* Binds for a moment, to learn the address in numbers and the port that 0 stands for. */
static bool try_binding(struct address *address, struct refusal *why)
{
    struct addrinfo *found = address_resolve(address, why);
    if (!found) {
        return false;
    }
    int error = EADDRNOTAVAIL;
    for (const struct addrinfo *next = found; next && error && error != EADDRINUSE;
         next = next->ai_next) {
        struct sockaddr_storage storage = {0};
        struct sockaddr *bound = (struct sockaddr *)&storage;
        int probe = socket(next->ai_family, SOCK_STREAM, 0);
        bool is_bound = probe >= 0 &&
                        setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                        bind(probe, next->ai_addr, next->ai_addrlen) == 0 &&
                        getsockname(probe, bound, &(socklen_t){sizeof storage}) == 0;
        error = is_bound ? 0 : errno;
        if (is_bound) {
            *address = address_of_socket(bound);
        }
        if (probe >= 0) {
            close(probe);
        }
    }
    freeaddrinfo(found);
    return !error || REFUSE(why, REFUSAL_BUSY, "%s", strerror(error));
}

/* Adds its own flags to those given. */
static bool start_server(uint16_t port, struct buffer *flags, struct address *line_port,
                         struct refusal *why)
{
    char *database = state_path(port, "db", why);
    if (!database) {
        return false;
    }
    add_flag(flags, "--listen", "127.0.0.1:0");
    add_flag(flags, "--db", database);
    free(database);
    return launcher_start_companion(flags, line_port, why);
}

static bool is_every_address(const struct address *web)
{
    return strcmp(web->host, "0.0.0.0") == 0 || strcmp(web->host, "::") == 0;
}

static struct endpoint own_endpoint(const struct web_config *web)
{
    struct endpoint own = {.is_web = true,
                           .url = {web->certificate != NULL, .address = web->address}};
    if (is_every_address(&web->address)) {
        text_copy(own.url.address.host, sizeof own.url.address.host, DEFAULT_HOST);
    }
    return own;
}

static struct own_addresses find_reach(const struct address *web)
{
    if (is_every_address(web)) {
        return own_addresses_find(strchr(web->host, ':') != NULL);
    }
    struct own_addresses reach = {0};
    reach.count = ip_parse(web->host, reach.list) && !ip_is_loopback(reach.list);
    return reach;
}

static bool choose_public_url(const struct web_config *web, const struct own_addresses *reach,
                              struct url *url, struct refusal *why)
{
    *url = web->has_public_url ? web->public_url : own_endpoint(web).url;
    if (!web->has_public_url && reach->count > 0) {
        text_copy(url->address.host, sizeof url->address.host, ip_format(reach->list).text);
    }
    if (!web->certificate) {
        return true;
    }
    struct tls_context *tls = tls_context_for_server(web->certificate, web->key, why);
    const char *fault = tls ? tls_context_date_fault(tls) : NULL;
    bool usable =
        tls && (!fault || REFUSE(why, REFUSAL_BAD_REQUEST, "%s %s", web->certificate, fault)) &&
        (web->has_public_url || tls_context_fit_name(tls, &url->address) ||
         REFUSE(why, REFUSAL_BAD_REQUEST,
                "%s is not for %s, and has no one name for the link: give it with --public-url",
                web->certificate, url->address.host));
    tls_context_free(tls);
    return usable;
}

static bool any_is_public(const struct own_addresses *reach)
{
    bool is_public = false;
    for (size_t i = 0; i < reach->count; i++) {
        is_public |= own_address_is_public(&reach->list[i]);
    }
    return is_public;
}

static void say_what_is_open(const struct web_config *web, const struct own_addresses *reach)
{
    printf("Port %u is open to ", web->address.port);
    for (size_t i = 0; i < reach->count; i++) {
        printf("%s%s", i ? ", " : "anyone who can reach this machine at ",
               ip_format(&reach->list[i]).text);
    }
    puts(reach->count > 0 ? "."
         : is_every_address(&web->address)
             ? "any network that this machine joins, but it is on none now."
         : web->has_public_url ? "this machine, and to its tunnel or proxy."
                               : "this machine alone.");
    if (reach->count > 0) {
        printf("They can play and run simulations here%s until you quit.\n",
               web->certificate ? "" : ", unencrypted,");
    }
    if (any_is_public(reach)) {
        puts("That may be the whole internet, unless a firewall stands between.");
    }
    fflush(stdout);
}

static void word_reminders(const struct web_config *web, const struct own_addresses *reach)
{
    const char *visitors = web->has_public_url    ? "Anyone who reaches that address"
                           : any_is_public(reach) ? "Anyone on the internet"
                           : reach->count > 0     ? "Anyone on your network"
                                                  : "Only this machine";
    bool is_plain = !hosted.public_url.secure && (web->has_public_url || reach->count > 0);
    snprintf(hosted.exposure, sizeof hosted.exposure, "%s can play here%s until you quit.",
             visitors, is_plain ? ", unencrypted," : "");
    if (web->has_public_url) {
        snprintf(hosted.advice, sizeof hosted.advice, "Check that %s leads to port %u here.",
                 url_format(&web->public_url).text, web->address.port);
    } else {
        snprintf(hosted.advice, sizeof hosted.advice,
                 "Your friend must be on the same network, and this machine's firewall must let "
                 "port %u in.",
                 web->address.port);
    }
}

bool hosting_open(struct web_config *web, struct endpoint *own, struct refusal *why)
{
    if (!try_binding(&web->address, why)) {
        return REFUSE(why, why->code, "cannot open %s: %s; --web HOST:PORT picks another",
                      address_format(&web->address).text, why->message);
    }
    const struct own_addresses reach = find_reach(&web->address);
    *own = own_endpoint(web);
    struct url url;
    struct buffer given = {0};
    if (!choose_public_url(web, &reach, &url, why) || !write_flags(web, &given, why)) {
        buffer_free(&given);
        return false;
    }
    struct buffer flags = {0};
    add_flag(&flags, "--web", address_format(&web->address).text);
    /* A port for this machine alone is told of no URL, and so stays shut to other names. */
    if (reach.count > 0 || web->certificate) {
        add_flag(&flags, "--public-url", url_format(&url).text);
    }
    buffer_append(&flags, buffer_string(&given), given.length);
    bool started = start_server(web->address.port, &flags, &(struct address){0}, why);
    if (started) {
        hosted.public_url = url;
        remember(&own->url, &web->address, &given);
        word_reminders(web, &reach);
        say_what_is_open(web, &reach);
    }
    buffer_free(&flags);
    buffer_free(&given);
    return started || REFUSE(why, why->code, "cannot start a server: %s", why->message);
}

const struct url *hosting_public_url(void)
{
    return hosted.public_url.address.port ? &hosted.public_url : NULL;
}

const char *hosting_exposure(void)
{
    return hosted.exposure;
}

const char *hosting_advice(void)
{
    return hosted.advice;
}

static bool recall_own(const struct endpoint *endpoint, struct web_config *web)
{
    const char *host = endpoint->url.address.host;
    if (!endpoint->is_web || !recall(&endpoint->url, web)) {
        return false;
    }
    struct own_addresses reach = find_reach(&web->address);
    bool is_own = strcmp(host, DEFAULT_HOST) == 0 || strcmp(host, web->address.host) == 0;
    for (size_t i = 0; i < reach.count; i++) { /* as in the link, for a guest on this machine */
        is_own |= strcmp(host, ip_format(&reach.list[i]).text) == 0;
    }
    return is_own;
}

bool hosting_has_served(const struct endpoint *endpoint)
{
    return recall_own(endpoint, &(struct web_config){0});
}

const char *hosting_certificate(const struct endpoint *endpoint)
{
    struct web_config web;
    return recall_own(endpoint, &web) ? web.certificate : NULL;
}

bool hosting_reopen(const struct endpoint *endpoint, struct refusal *why)
{
    struct web_config web;
    return recall(&endpoint->url, &web)
               ? hosting_open(&web, &(struct endpoint){0}, why)
               : REFUSE(why, REFUSAL_NOT_FOUND, "how dice host opened that port is forgotten");
}

bool hosting_open_archive(struct endpoint *endpoint, struct refusal *why)
{
    uint16_t port = endpoint->url.address.port;
    *endpoint = (struct endpoint){0};
    struct buffer flags = {0};
    add_flag(&flags, "--turn-timeout", "0");
    add_flag(&flags, "--reconnect-timeout", "0");
    bool started = start_server(port, &flags, &endpoint->url.address, why);
    buffer_free(&flags);
    return started ||
           REFUSE(why, why->code, "cannot open the games of dice host: %s", why->message);
}
