#include "os/web_flags.h"

#include "common/base/memory.h"
#include "os/ip.h"

static bool read_proxies(const struct arguments *arguments, struct web_config *web,
                         struct refusal *why)
{
    for (int i = 0; i < arguments->flag_count; i++) {
        const struct given_flag *flag = &arguments->flags[i];
        if (strcmp(flag->name, "--trusted-proxy") == 0 &&
            !ip_parse(flag->value, &web->proxies[web->proxy_count++])) {
            return REFUSE(
                why, REFUSAL_BAD_REQUEST,
                "--trusted-proxy takes one numeric address, like 127.0.0.1 or ::1, not \"%s\"",
                flag->value);
        }
    }
    return true;
}

bool web_flags_read(const struct arguments *arguments, const char *usual_address,
                    struct web_config *web, struct refusal *why)
{
    static const struct flag dependents[] = {WEB_FLAGS};
    const char *address = options_value(arguments, "--web");
    const char *public_url = options_value(arguments, "--public-url");
    address = address ? address : usual_address;
    for (size_t i = 0; !address && i < COUNT_OF(dependents); i++) {
        if (options_value(arguments, dependents[i].name)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "%s is for the web port, so it needs --web",
                          dependents[i].name);
        }
    }
    *web = (struct web_config){.certificate = options_value(arguments, "--tls-cert"),
                               .key = options_value(arguments, "--tls-key"),
                               .has_public_url = public_url != NULL};
    if (!web->certificate != !web->key) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--tls-cert and --tls-key go together");
    }
    return (!address || address_parse_at(address, DEFAULT_WEB_PORT, &web->address, why)) &&
           (!public_url || url_parse(public_url, &web->public_url, why) ||
            REFUSE(why, why->code, "--public-url: %s", why->message)) &&
           read_proxies(arguments, web, why);
}
