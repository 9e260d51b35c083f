/* Where other machines can reach this one. */
#pragma once

#include "os/ip.h"

#include <stddef.h>

enum { OWN_ADDRESSES_MAX = 16 };

struct own_addresses {
    struct in6_addr list[OWN_ADDRESSES_MAX]; /* the likeliest to be the local network's first */
    size_t count;
};

/* Leaves out loopback and link-local addresses, which make no link for a friend. */
struct own_addresses own_addresses_find(bool with_ipv6);

/* Whether the internet at large can be routed to it. */
bool own_address_is_public(const struct in6_addr *ip);
