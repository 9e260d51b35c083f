/* An evening between a turn and the next roll, less its cash, as a string of words. Evenings with
 * equal strings and equal cash go on alike, and little else makes two strings differ. */
#pragma once

#include "common/lab/play/evening.h"

struct packed_state {
    size_t length;
    uint32_t words[sizeof(struct evening) / sizeof(uint32_t)];
};

/* Also clears, in the evening, what can make no difference any more. */
void state_pack(struct evening *evening, struct packed_state *packed);

static inline enum ending state_ending(const uint32_t *words)
{
    return (enum ending)(words[0] % ENDING_COUNT);
}

/* Into an evening that was begun with the same program. Nothing has been played or wagered. */
void state_unpack(struct evening *evening, const uint32_t *words, int64_t cash);
