#include "server/net/admission.h"

#include "common/base/memory.h"
#include "os/address.h"

#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct origin {
    struct in6_addr address; /* IPv4 is mapped */
    int connections;
};

static int compare_origins(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct in6_addr));
}

static struct in6_addr counted_address(const struct sockaddr *peer)
{
    struct in6_addr address = {.s6_addr = {[10] = 0xFF, 0xFF}};
    if (peer->sa_family == AF_INET) {
        memcpy(&address.s6_addr[12], &((const struct sockaddr_in *)(const void *)peer)->sin_addr,
               4);
        return address;
    }
    address = ((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr;
    if (!IN6_IS_ADDR_V4MAPPED(&address)) {
        memset(&address.s6_addr[8], 0, 8);
    }
    return address;
}

bool admission_admit(struct admission *admission, const struct sockaddr *peer,
                     struct origin **origin)
{
    *origin = NULL;
    if (address_is_loopback(peer)) {
        return true;
    }
    struct origin *fresh = memory_zeroed(1, sizeof *fresh);
    fresh->address = counted_address(peer);
    struct origin **node = tsearch(fresh, &admission->origins, compare_origins);
    if (!node || *node != fresh) {
        free(fresh);
    }
    if (!node || (*node)->connections >= ADMISSION_PER_ADDRESS) {
        return false;
    }
    *origin = *node;
    (*origin)->connections++;
    return true;
}

void admission_release(struct admission *admission, struct origin *origin)
{
    if (origin && --origin->connections == 0) {
        tdelete(origin, &admission->origins, compare_origins);
        free(origin);
    }
}
