/* A craps table's record, for "dice verify" and "dice history". */
#pragma once

#include "client/record/checker.h"

/* For struct client_game. */
bool craps_record_knows_event(const cJSON *message);
bool craps_record_check_event(struct record_checker *checker, const cJSON *message,
                              struct refusal *why);
void craps_record_tell_verified(const struct record_checker *checker);
void craps_record_close(struct record_checker *checker);
