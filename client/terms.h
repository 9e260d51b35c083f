/* What is played at a table: its rules, and whatever else its game lets people agree on. Only that
 * game looks into the text. */
#pragma once

#include "common/base/game_type.h"

struct table_terms {
    enum rules_id rules;
    /* As game_type.read_terms writes it, so equal terms have equal text. In a wish it is "" for any
     * terms, and the usual ones at a new table. */
    char text[TERMS_SIZE];
};

/* From a message of the server's, whose `rules` are classic if absent. */
bool table_terms_read(const cJSON *message, struct table_terms *terms);

/* From a request's fields, for these rules. */
bool table_terms_take(enum rules_id rules, const cJSON *fields, struct table_terms *terms,
                      struct refusal *why);

/* The text as an object, for the caller to delete. */
cJSON *table_terms_fields(const struct table_terms *terms);

bool table_terms_meet(const struct table_terms *terms, const struct table_terms *wish);

struct terms_words {
    char name[64];    /* "craps", or "bluff with an ante of $1.00" */
    char whole[1024]; /* the name, and all else that someone who agrees should know */
};

struct terms_words table_terms_describe(const struct table_terms *terms);
