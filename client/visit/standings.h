/* The people at a table in words: who they are, how they stand, and what has changed. */
#pragma once

#include "client/visit/visit.h"

/* What a sentence calls this member. It may start the sentence if `starts`. */
struct seat_name standings_name(const struct roster *roster, const struct roster_member *member,
                                bool starts);

/* The terms, and a row for each member: the seated, then the line, then those who watch. */
void standings_write(const struct visit *visit, struct buffer *out);

/* The other of two who have the table and its score to themselves, or NULL. A sentence then says
 * what the rows would. */
const struct roster_member *standings_only_rival(const struct roster *roster);

/* For a player in a game: one line on who waits and who watches, if anyone does. */
void standings_write_brief(const struct roster *roster, struct buffer *out);

/* Says what is new in the visit's roster since it was `before`. */
void standings_tell_news(struct visit *visit, const struct roster *before);
