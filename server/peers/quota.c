#include "server/peers/quota.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "os/ip.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS, DAY_MS = 24 * HOUR_MS };

static int compare_quotas(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct in6_addr));
}

static bool holds_nothing(const struct quota *quota)
{
    return memcmp(quota->held, (uint32_t[HOLDING_COUNT]){0}, sizeof quota->held) == 0;
}

static bool owes_nothing(const struct quota *quota)
{
    double now = (double)quota->quotas->now();
    return quota->debts[SPENT_BYTES_A_DAY].paid_at <= now &&
           quota->debts[SPENT_CPU_MS_AN_HOUR].paid_at <= now;
}

static void end_absence(struct quota *quota)
{
    TAILQ_REMOVE(&quota->quotas->absent, quota, absence);
    quota->quotas->absent_count--;
}

static void forget(struct quota *quota)
{
    tdelete(quota, &quota->quotas->by_address, compare_quotas);
    free(quota);
}

static void thin_out_absent(struct quotas *quotas)
{
    for (struct quota *first = TAILQ_FIRST(&quotas->absent), *next;
         first && (quotas->absent_count > quotas->most_absent || owes_nothing(first));
         first = next) {
        next = TAILQ_NEXT(first, absence);
        end_absence(first);
        forget(first);
    }
}

void quotas_init(struct quotas *quotas, struct quota_limits limits, uint64_t (*now)(void))
{
    *quotas = (struct quotas){.limits = limits, .now = now, .most_absent = QUOTAS_MAX_ABSENT};
    TAILQ_INIT(&quotas->absent);
}

void quotas_close(struct quotas *quotas)
{
    quotas->most_absent = 0;
    thin_out_absent(quotas);
}

bool quotas_admit(struct quotas *quotas, const struct in6_addr *address, struct quota **quota)
{
    *quota = NULL;
    if (ip_is_loopback(address)) {
        return true;
    }
    struct quota *fresh = memory_zeroed(1, sizeof *fresh);
    memcpy(&fresh->address, address, IN6_IS_ADDR_V4MAPPED(address) ? 16 : 8);
    fresh->quotas = quotas;
    struct quota **node = tsearch(fresh, &quotas->by_address, compare_quotas);
    struct quota *found = node ? *node : NULL;
    bool is_new = found == fresh;
    if (!is_new) {
        free(fresh);
    }
    if (!found || !quota_may_take(found, HELD_CONNECTIONS, &(struct refusal){0})) {
        return false;
    }
    if (!is_new && holds_nothing(found)) {
        end_absence(found);
    }
    quota_take(found, HELD_CONNECTIONS);
    *quota = found;
    return true;
}

bool quota_may_take(const struct quota *quota, enum holding what, struct refusal *why)
{
    static const char *const things[HOLDING_COUNT] = {[HELD_CONNECTIONS] = "connections open",
                                                      [HELD_SEATS] =
                                                          "seats at tables, held ones included,",
                                                      [HELD_SIMULATIONS] = "simulations running",
                                                      [HELD_LONG_LINES] = "long requests arriving"};
    uint64_t limit = quota ? quota->quotas->limits.held[what] : 0;
    return limit == 0 || quota->held[what] < limit ||
           REFUSE(why, REFUSAL_BUSY,
                  "Your address has as many %s as this server allows (%s): try again when one has "
                  "ended",
                  things[what], count_format(limit).text);
}

bool quota_may_spend(const struct quota *quota, enum spending what, struct refusal *why)
{
    static const char *const excesses[SPENDING_COUNT] = {
        [SPENT_BYTES_A_DAY] = "stored as many moves as this server allows in a day",
        [SPENT_CPU_MS_AN_HOUR] = "used as much simulation time as this server allows in an hour"};
    if (!quota) {
        return true;
    }
    uint64_t now = quota->quotas->now();
    uint64_t until = quota->debts[what].barred_until;
    return until <= now ||
           REFUSE(why, REFUSAL_BUSY, "Your address has %s: try again in %" PRIu64 " min",
                  excesses[what], (until - now + MINUTE_MS - 1) / MINUTE_MS);
}

void quota_take(struct quota *quota, enum holding what)
{
    if (quota) {
        quota->held[what]++;
    }
}

/* Spends this share of the allowance. Reaching the limit bars the debtor until a twentieth is back,
 * since work that was let in for the first crumb would only be stopped again. */
static void debt_add(struct debt *debt, double share, double period, uint64_t now)
{
    double start = debt->paid_at > (double)now ? debt->paid_at : (double)now;
    debt->paid_at = start + share * period;
    if (debt->paid_at >= (double)now + period) {
        debt->barred_until = (uint64_t)(debt->paid_at - period + period / 20);
    }
}

void quota_spend(struct quota *quota, enum spending what, double amount)
{
    static const double periods[SPENDING_COUNT] = {
        [SPENT_BYTES_A_DAY] = DAY_MS, [SPENT_CPU_MS_AN_HOUR] = HOUR_MS};
    uint64_t limit = quota ? quota->quotas->limits.spent[what] : 0;
    if (limit > 0) {
        debt_add(&quota->debts[what], amount / (double)limit, periods[what], quota->quotas->now());
    }
}

void quota_give_back(struct quota *quota, enum holding what)
{
    if (!quota || --quota->held[what] > 0 || !holds_nothing(quota)) {
        return;
    }
    struct quotas *quotas = quota->quotas;
    if (owes_nothing(quota)) {
        forget(quota);
    } else {
        TAILQ_INSERT_TAIL(&quotas->absent, quota, absence);
        quotas->absent_count++;
    }
    thin_out_absent(quotas);
}

bool quota_is_crowded(const struct quota *quota)
{
    uint64_t limit = quota ? quota->quotas->limits.held[HELD_CONNECTIONS] : 0;
    return limit > 0 && quota->held[HELD_CONNECTIONS] > limit / 2;
}
