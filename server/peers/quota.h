/* What each remote address has in use, and has lately used. This machine's own addresses are not
 * counted: their quota is NULL, which every function here takes, and which always has room. */
#pragma once

#include "common/base/budget.h"
#include "common/base/refusal.h"

#include <netinet/in.h>
#include <stdint.h>
#include <sys/queue.h>

/* Of those that hold nothing but debts. Past it, the one that left longest ago is forgiven. */
enum { QUOTAS_MAX_ABSENT = 50000 };

/* What is taken and given back. A quota lasts for as long as it has any of these. */
enum holding { HELD_CONNECTIONS, HELD_SEATS, HELD_SIMULATIONS, HELD_LONG_LINES, HOLDING_COUNT };

/* What is used up, and paid off by time. */
enum spending { SPENT_BYTES_A_DAY, SPENT_CPU_MS_AN_HOUR, SPENDING_COUNT };

/* A leaky bucket: a whole allowance may be spent at once, and comes back evenly over a period. */
struct debt {
    double paid_at;
    uint64_t barred_until;
};

/* 0 for no limit. */
struct quota_limits {
    uint64_t held[HOLDING_COUNT];
    uint64_t spent[SPENDING_COUNT];
};

struct quota {
    struct in6_addr address; /* IPv6 by its first 64 bits, since one subscriber commands the rest */
    struct quotas *quotas;
    uint32_t held[HOLDING_COUNT];
    struct debt debts[SPENDING_COUNT];
    TAILQ_ENTRY(quota) absence;

    /* The jobs', which use them on their own threads */
    struct allowance needed_memory;
    struct allowance spare_memory;
    uint64_t last_turn;
};

struct quotas {
    struct quota_limits limits;
    uint64_t (*now)(void);
    void *by_address;           /* a tsearch tree */
    TAILQ_HEAD(, quota) absent; /* the longest first */
    size_t most_absent;
    size_t absent_count;
};

void quotas_init(struct quotas *quotas, struct quota_limits limits, uint64_t (*now)(void));

/* Forgives all debts. What is still held may be given back later, which then frees the rest. */
void quotas_close(struct quotas *quotas);

/* Takes a connection for the address. False, and NULL, if it has its fill. */
bool quotas_admit(struct quotas *quotas, const struct in6_addr *address, struct quota **quota);

/* These refuse as `busy`, and name the limit. */
bool quota_may_take(const struct quota *quota, enum holding what, struct refusal *why);
bool quota_may_spend(const struct quota *quota, enum spending what, struct refusal *why);

/* These go past a limit too, so that what has begun can be finished. */
void quota_take(struct quota *quota, enum holding what);
void quota_spend(struct quota *quota, enum spending what, double amount);

/* May free the quota. */
void quota_give_back(struct quota *quota, enum holding what);

/* Whether it has more than half of the connections that it may. */
bool quota_is_crowded(const struct quota *quota);
