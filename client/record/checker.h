/* Checks a game's record, one message after another, for "dice verify" and "dice history". */
#pragma once

#include "client/saved/recent_games.h"

/* Starts zeroed, but for `told`. */
struct record_checker {
    /* If the game is to be printed as it is checked: how it is listed, which the game's end brings
     * up to date. Scripted dice then pass. */
    struct recent_game *told;

    const struct client_game *game; /* which the first event names */
    void *record;                   /* the game's own */
    bool is_over;                   /* which the game sets */
    int64_t seq;
    int64_t passed_over;   /* events of unknown types */
    char unknown_type[41]; /* of the last of those */
    int64_t unknown_seq;
};

/* False if the event is wrong. One of an unknown type is passed over if it tells of no money, dice
 * or decision. The rest must then make a whole game without it. */
bool record_checker_take(struct record_checker *checker, const cJSON *message, struct refusal *why);

/* Says on standard error what was passed over, if anything. */
void record_checker_remark(const struct record_checker *checker);

void record_checker_close(struct record_checker *checker);
