/* Logs of real rolls, as people keep them. A log is judged as a whole: what is clear is read, and
 * the reading stated; what is not is refused. docs/rolls.md has the layouts. */
#pragma once

#include "common/craps/log/dice_list.h"

enum { LOG_MAX_BYTES = 128 * 1024 * 1024 }; /* a million rolls as indented JSON */

/* What the user says about a log that could be read in two ways. Zeroed, it says nothing. */
struct log_options {
    bool totals;    /* its numbers are totals */
    int columns[2]; /* from 1: of the two faces; or only the first, of a pair or a total */
    bool any_order; /* only the counts matter, so a tally or a log of one die will do */
};

/* How a log was read. */
struct log_reading {
    char text[400]; /* as a sentence; empty for plain pairs of faces */
    enum dice_kind kind;
    bool is_tally; /* so the list is in no order */
};

/* Each fills a list with at least one face, or refuses and leaves nothing to free. A refusal for a
 * mistake starts with its line: "line 3: ...". */
bool log_parse(const char *text, struct log_options options, struct dice_list *list,
               struct log_reading *reading, struct refusal *why);

/* Only faces, in order, whose number may be odd. */
bool log_parse_faces(const char *text, struct dice_list *list, struct refusal *why);
