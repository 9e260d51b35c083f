#include "common/lab/answer/lineup.h"

#include "common/base/json_writer.h"
#include "common/lab/language/compiler.h"

#include <stdlib.h>

void lineup_open(struct lineup *lineup, struct simulation_size *size)
{
    *size = (struct simulation_size){0};
    for (int i = 0; i < lineup->count; i++) {
        size->bytes += program_bytes(lineup->cases[i].program);
    }
    lineup->engine->open(lineup, size);
}

bool lineup_take_memory(struct allowance *allowance, size_t bytes, struct refusal *why)
{
    return allowance_take(allowance, bytes) ||
           REFUSE(why, REFUSAL_BUSY,
                  "The server's memory for simulations is in use: try again later");
}

/* Round bins that suit all the cases. */
static struct histogram shared_histogram(const struct lineup *lineup)
{
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int i = 0; i < lineup->count; i++) {
        struct answer_gist gist = lineup->engine->gist(lineup, i);
        low = gist.low < low ? gist.low : low;
        high = gist.high > high ? gist.high : high;
    }
    return histogram_over(low, high);
}

void lineup_write(const struct lineup *lineup, int index, struct buffer *out)
{
    json_write_string(out, "name", lineup->cases[index].name);
    json_write_boolean(out, "never_bets", lineup->engine->gist(lineup, index).never_bets);
    lineup->engine->write(lineup, index, shared_histogram(lineup), out);
}

void lineup_free(struct lineup *lineup)
{
    if (lineup->work) {
        lineup->engine->close(lineup);
    }
    for (int i = 0; i < lineup->count; i++) {
        program_free(lineup->cases[i].program);
    }
    free(lineup->evenings);
    *lineup = (struct lineup){0};
}
