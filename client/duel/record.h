/* The record of a game for two, checked for "dice verify" and told for "dice history". */
#pragma once

#include "client/record/checker.h"

/* For struct client_game. */
bool record_check_event(struct record_checker *checker, const cJSON *message, struct refusal *why);
void record_tell_verified(const struct record_checker *checker);
void record_close(struct record_checker *checker);
