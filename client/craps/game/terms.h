/* A craps table's terms, from flags and in words. */
#pragma once

#include "client/terms.h"
#include "common/base/parameters.h"
#include "common/craps/game/terms.h"

/* The flags with which a command opens a craps table. */
extern const struct parameter craps_table_parameters[];

/* "$5 to $5,000 a bet, with 3-4-5x odds" */
void craps_terms_tell_limits(const struct casino *casino, struct buffer *out);

/* "all start with $500, and the richest after 3 shooters wins" */
void craps_terms_tell_match(const struct craps_terms *terms, struct buffer *out);

/* As struct client_game has them. */
bool craps_terms_take_flags(const struct arguments *arguments, struct table_terms *terms,
                            bool *binds, struct refusal *why);
bool craps_terms_take_typed(const char *text, struct table_terms *terms, struct refusal *why);
void craps_terms_describe(const struct table_terms *terms, struct buffer *out);
