/* Checks a game's record, one message after another, for "dice verify" and "dice history". */
#pragma once

#include "common/base/json_reader.h"
#include "common/duel/audit/audit.h"

/* Starts zeroed, but for whether the audit accepts scripted dice. */
struct record_checker {
    struct audit audit;
    int64_t passed_over;   /* events of unknown types */
    char unknown_type[41]; /* of the last of those */
    int64_t unknown_seq;
};

enum record_verdict { RECORD_CHECKED, RECORD_PASSED_OVER, RECORD_WRONG };

/* An event of an unknown type is passed over if it tells of no money, dice or decision. The rest
 * must then make a whole game without it. `event` is set if the verdict is RECORD_CHECKED. */
enum record_verdict record_checker_take(struct record_checker *checker, const cJSON *message,
                                        struct event *event, struct refusal *why);

/* Says on standard error what was passed over, if anything. */
void record_checker_remark(const struct record_checker *checker);
