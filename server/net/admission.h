/* How many connections each remote address has. This machine's own are not counted. */
#pragma once

#include <stdbool.h>
#include <sys/socket.h>

enum { ADMISSION_PER_ADDRESS = 32 };

struct origin;

/* Starts zeroed. */
struct admission {
    void *origins; /* a tsearch tree */
};

/* False if the address has its fill. Otherwise `*origin` is for admission_release. An IPv6 address
 * counts by its first 64 bits, since one subscriber commands the rest. */
bool admission_admit(struct admission *admission, const struct sockaddr *peer,
                     struct origin **origin);

void admission_release(struct admission *admission, struct origin *origin);
