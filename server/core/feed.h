/* Events from the store: for `history`, and for a follower that is behind. */
#pragma once

#include "server/core/session.h"

/* Fetches the next page for a follower that is behind. */
void feed_catch_up(struct session *session);

/* Gives the follower a page of its game. */
void feed_send_page(struct session *session, const struct lookup *page);
