#include "server/peers/drop_log.h"

#include "common/base/memory.h"
#include "os/ip.h"
#include "server/server_log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct drop_count {
    const char *reason;
    uint64_t drops;
    struct in6_addr last;
    struct drop_count *next;
};

void drop_log_add(struct drop_log *log, const struct in6_addr *address, const char *reason,
                  uint64_t now)
{
    if (!log->counts) {
        log->period_end = now + DROP_LOG_PERIOD_MS;
    }
    struct drop_count **place = &log->counts;
    while (*place && strcmp((*place)->reason, reason) != 0) {
        place = &(*place)->next;
    }
    struct drop_count *count = *place ? *place : (*place = memory_zeroed(1, sizeof *count));
    count->reason = reason;
    count->last = *address;
    if (++count->drops <= DROP_LOG_LINES_PER_REASON) {
        server_log("dropped %s: %s", ip_format(address).text, reason);
    }
}

uint64_t drop_log_deadline(const struct drop_log *log)
{
    return log->counts ? log->period_end : DEADLINE_NEVER;
}

void drop_log_flush(struct drop_log *log)
{
    for (struct drop_count *count; (count = log->counts); free(count)) {
        log->counts = count->next;
        if (count->drops > DROP_LOG_LINES_PER_REASON) {
            server_log("dropped %" PRIu64 " more, the last from %s: %s",
                       count->drops - DROP_LOG_LINES_PER_REASON, ip_format(&count->last).text,
                       count->reason);
        }
    }
}
