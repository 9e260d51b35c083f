#include "server/ports.h"

#include "server/core/session.h"
#include "server/server_log.h"

#include <sys/resource.h>

/* Kept free for the database, the log, the loop and the metrics. */
enum { RESERVED_DESCRIPTORS = 48 };

/* Taken too if the system allows, for a rush that is being turned away. */
enum { SPARE_DESCRIPTORS = 128 };

/* Out of descriptors, libuv would drop new connections without a word. */
static size_t fit_connections(uint64_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return (size_t)wanted;
    }
    rlim_t needed = wanted + RESERVED_DESCRIPTORS + SPARE_DESCRIPTORS;
    if (limit.rlim_cur < needed) {
        limit.rlim_cur = needed < limit.rlim_max ? needed : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
        getrlimit(RLIMIT_NOFILE, &limit);
    }
    uint64_t room =
        limit.rlim_cur > RESERVED_DESCRIPTORS ? limit.rlim_cur - RESERVED_DESCRIPTORS : 1;
    return (size_t)(room < wanted ? room : wanted);
}

static bool listen_on(struct listener *listener, struct address *address, struct entrance entrance)
{
    struct refusal why;
    listener->entrance = entrance;
    if (!listener_open(listener, uv_default_loop(), address, &why)) {
        server_log_fatal("cannot listen on %s: %s", address_format(address).text, why.message);
        return false;
    }
    return true;
}

static bool open_web(struct ports *ports, struct web_config *web, struct core *core)
{
    struct refusal why;
    if (web->certificate &&
        !(ports->web.tls = tls_context_for_server(web->certificate, web->key, &why))) {
        server_log_fatal("%s", why.message);
        return false;
    }
    const char *fault = ports->web.tls ? tls_context_date_fault(ports->web.tls) : NULL;
    if (fault) {
        server_log("%s %s, so clients will refuse it", web->certificate, fault);
    }
    bool listens = listen_on(&ports->web, &web->address,
                             (struct entrance){&ports->peers, &http_service, &ports->site.handler,
                                               web->proxies, web->proxy_count});
    site_init(&ports->site, (struct framed_service){&session_service, core}, web);
    return listens;
}

static void announce(const struct config *config)
{
    printf("listening on %s\n", address_format(&config->listen).text);
    if (config->serves_web) {
        printf("web on %s://%s\n", config->web.certificate ? "https" : "http",
               address_format(&config->web.address).text);
    }
    if (config->serves_metrics) {
        printf("metrics on %s\n", address_format(&config->metrics).text);
    }
    fflush(stdout);
}

bool ports_open(struct ports *ports, struct config *config, struct core *core,
                const struct committer *committer)
{
    struct registry_limits limits = {fit_connections(config->max_connections),
                                     REGISTRY_MAX_QUEUED_BYTES, config->per_address};
    ports->config = config;
    registry_init(&ports->peers, limits, core->settings.now);
    limits.peers = METRICS_MAX_CONNECTIONS;
    registry_init(&ports->scrapers, limits, core->settings.now);
    ports->peers.chores.nanoseconds = ports->scrapers.chores.nanoseconds = uv_hrtime;
    ports->metrics_page = (struct metrics_page){{metrics_answer}, &ports->peers, core, committer};
    const struct entrance line = {
        .registry = &ports->peers, .service = &session_service, .context = core};
    const struct entrance metrics = {.registry = &ports->scrapers,
                                     .service = &http_service,
                                     .context = &ports->metrics_page.handler};
    if (!listen_on(&ports->line, &config->listen, line) ||
        (config->serves_web && !open_web(ports, &config->web, core)) ||
        (config->serves_metrics && !listen_on(&ports->metrics, &config->metrics, metrics))) {
        return false;
    }
    announce(config);
    return true;
}

void ports_close(struct ports *ports)
{
    listener_close(&ports->line);
    listener_close(&ports->web);
    listener_close(&ports->metrics);
    registry_close(&ports->peers);
    registry_close(&ports->scrapers);
    tls_context_free(ports->web.tls);
}

void ports_reload_certificate(struct ports *ports)
{
    const struct web_config *web = &ports->config->web;
    struct refusal why;
    struct tls_context *fresh = tls_context_for_server(web->certificate, web->key, &why);
    const char *fault = fresh ? tls_context_date_fault(fresh) : NULL;
    if (!fresh) {
        server_log("kept the old certificate: %s", why.message);
    } else if (fault) {
        server_log("kept the old certificate: %s %s", web->certificate, fault);
        tls_context_free(fresh);
    } else {
        tls_context_free(ports->web.tls);
        ports->web.tls = fresh;
        server_log("read the certificate again");
    }
}

uint64_t ports_next_deadline(const struct ports *ports)
{
    return deadline_earlier(registry_next_deadline(&ports->peers),
                            registry_next_deadline(&ports->scrapers));
}

void ports_run_clocks(struct ports *ports)
{
    registry_run_clocks(&ports->peers);
    registry_run_clocks(&ports->scrapers);
}

void ports_run_chores(struct ports *ports)
{
    chores_run(&ports->peers.chores);
    chores_run(&ports->scrapers.chores);
}
