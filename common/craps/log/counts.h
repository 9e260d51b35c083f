/* A tally: a log that says how often each total, face or pair came, and not in which order. */
#pragma once

#include "common/craps/log/dice_list.h"

enum log_counts_outcome {
    COUNTS_NONE,    /* it is no tally */
    COUNTS_PERHAPS, /* it may be one of faces, or six numbered rolls */
    COUNTS_READ,
    COUNTS_REFUSED,
};

/* If the text is a tally, appends each roll or face as often as it came, and says in `kind` which
 * of them it held. */
enum log_counts_outcome log_counts_read(const char *text, struct buffer *faces,
                                        enum dice_kind *kind, struct refusal *why);
