#include "client/net/own_addresses.h"

#include "common/base/memory.h"

#include <string.h>
#include <uv.h>

enum { WORST_RANK = 7 };

static bool is_link_local(const struct in6_addr *ip)
{
    return IN6_IS_ADDR_LINKLOCAL(ip) ||
           (IN6_IS_ADDR_V4MAPPED(ip) && ip->s6_addr[12] == 169 && ip->s6_addr[13] == 254);
}

bool own_address_is_public(const struct in6_addr *ip)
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

struct own_addresses own_addresses_find(bool with_ipv6)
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
