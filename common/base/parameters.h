/* The parameters of a request, a row each. One table gives the command its flags and their help,
 * turns those flags into the request, and reads and checks that request on the server.
 *
 * A refusal names each field at fault in double quotes, with its limits as people would write them,
 * so that a client need only swap in its own name for the field. */
#pragma once

#include "common/base/options.h"

#include <cJSON.h>

enum parameter_kind {
    PARAMETER_OWN,     /* the command writes it, and the request's owner reads it */
    PARAMETER_SWITCH,  /* bool */
    PARAMETER_COUNT,   /* int64_t, from `least` to `most` */
    PARAMETER_MONEY,   /* the same, in cents */
    PARAMETER_DECIMAL, /* the same, in hundredths; a request has the number itself */
    PARAMETER_SEED,    /* uint64_t */
    PARAMETER_TEXT,    /* these three need a `read` */
    PARAMETER_COUNTS,  /* "2,3" or "3-4-5x" */
    PARAMETER_NAMES,   /* "place,buy"; the flag may be repeated */
    PARAMETER_GROUP,   /* an object, with a table of its own */
};

struct parameter {
    const char *field; /* NULL ends a table */
    struct flag flag;  /* its name is NULL if only programs send the field */
    enum parameter_kind kind;
    size_t offset; /* of its value, in the struct that the table fills */
    int64_t least;
    int64_t most;
    const char *excludes;     /* the fields that cannot go with it, with spaces between them */
    const char *const *names; /* as a request spells them, ending with NULL */
    const struct parameter *group;

    /* Reads a field that is given, in place of its kind's reader. */
    bool (*read)(const struct parameter *parameter, const cJSON *item, void *value,
                 struct refusal *why);

    /* For parameters_write, which needs one for a row that is not a switch, a count or money. */
    void (*write)(const struct parameter *parameter, const void *value, struct buffer *out);
};

/* Leaves the defaults that `values` has for fields that are absent. Refuses a field that the table
 * lacks. */
bool parameters_read(const struct parameter *table, const cJSON *object, void *values,
                     struct refusal *why);

/* Writes a field for each row, into an open object, such that reading them gives these values. A
 * number under its row's least stands for none, and is left out. */
void parameters_write(const struct parameter *table, const void *values, struct buffer *out);

/* The reader of a count, money or a decimal, for a `read` that does more. */
bool parameter_read_number(const struct parameter *parameter, const cJSON *item, int64_t *value,
                           struct refusal *why);

/* Adds a field to `object` for each flag that was given, and an object for each group. */
bool parameters_from_flags(const struct parameter *table, const struct arguments *arguments,
                           cJSON *object, struct refusal *why);

/* Rewrites a refusal for someone who typed flags. */
void parameters_name_flags(const struct parameter *table, struct refusal *why);

/* All the flags of a command that has this table, or NULL, and these others. Free the list. */
struct flag *parameters_list_flags(const struct parameter *table, const struct flag *others);
