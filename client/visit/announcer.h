/* Puts a visit on the screen: the events through their game, and all that goes on around them. */
#pragma once

#include "client/visit/visit.h"

void announce_welcome(struct visit *visit, const struct greeting *greeting);

void announce_report(struct visit *visit, struct client_seat *seat,
                     const struct player_report *report);

/* On standard error: what went wrong, how to return, and how many rolls were verified. */
void announce_end(const struct visit *visit);
