/* The duel's terms, which are its ante if the rules have one. */
#pragma once

#include "client/terms.h"
#include "common/base/options.h"

/* 0 if there is none, or it is left to the server. */
int64_t ante_of(const struct table_terms *terms);

struct table_terms ante_as_terms(enum rules_id rules, int64_t ante);

/* As struct client_game has them. */
bool ante_take_flags(const struct arguments *arguments, struct table_terms *terms, bool *binds,
                     struct refusal *why);
bool ante_take_typed(const char *text, struct table_terms *terms, struct refusal *why);
void ante_describe(const struct table_terms *terms, struct buffer *out);
