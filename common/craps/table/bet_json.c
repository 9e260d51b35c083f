#include "common/craps/table/bet_json.h"

#include "common/base/json_writer.h"

const char *const fate_names[FATE_COUNT] = {
    [FATE_WON] = "won", [FATE_LOST] = "lost",           [FATE_PUSHED] = "pushed",
    [FATE_OFF] = "off", [FATE_TRAVELLED] = "travelled", [FATE_HANDED_BACK] = "handed_back",
};

void bet_json_begin(struct buffer *out, const struct bet_layout *layout, int slot,
                    struct stake stake)
{
    json_begin_object(out, NULL);
    json_write_string(out, "bet", layout->names[slot]);
    json_write_integer(out, "cents", stake.amount);
    if (stake.commission > 0) {
        json_write_integer(out, "commission", stake.commission);
    }
}

void bet_json_write_bets(struct buffer *out, const struct bet_layout *layout,
                         const struct felt *felt, const struct calls *calls)
{
    json_begin_array(out, "bets");
    for (struct slots up = felt->up; slots_any(up);) {
        int slot = slots_take(&up);
        bet_json_begin(out, layout, slot, felt->stakes[slot]);
        if (calls && slots_has(slots_or(calls->working, calls->off), slot)) {
            json_write_boolean(out, "working", !slots_has(calls->off, slot));
        }
        json_end_object(out);
    }
    json_end_array(out);
}

void bet_json_write_results(struct buffer *out, const struct bet_layout *layout,
                            const struct settlement *settlement)
{
    json_begin_array(out, "results");
    for (int i = 0; i < settlement->count; i++) {
        const struct bet_result *result = &settlement->results[i];
        bet_json_begin(out, layout, result->slot, result->stake);
        json_write_string(out, "result", fate_names[result->fate]);
        json_write_integer(out, "gain", result->gain);
        json_end_object(out);
    }
    json_end_array(out);
}
