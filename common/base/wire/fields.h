/* Reads and writes a struct as a message, by one description of its fields. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/fair.h"
#include "common/base/json_reader.h"
#include "common/base/wire/vocabulary.h"

enum field_kind {
    FIELD_INTEGER,    /* int64_t, from min to max */
    FIELD_PAIR,       /* int64_t[2], likewise; if optional, min - 1 stands for absent */
    FIELD_HANDS,      /* int64_t[2][2], likewise */
    FIELD_SEAT,       /* int: from 1 to max on the wire, and null for NOBODY if min is 0 */
    FIELD_CHOICE,     /* an enum that indexes `choices` */
    FIELD_SET,        /* unsigned, with a bit for each of `choices` that is listed */
    FIELD_RULES,      /* struct rules_list */
    FIELD_BOOLEAN,    /* bool */
    FIELD_FAIR,       /* struct fair_value */
    FIELD_FAIR_LIST,  /* struct fair_value[max], null where absent */
    FIELD_NAME,       /* char[NAME_SIZE], defused */
    FIELD_STRING,     /* const char *, pointing into the parsed message */
    FIELD_TABLE_NAME, /* the same, and a valid name */
    FIELD_CHAT,       /* the same, and something to say */
};

struct field {
    const char *name; /* NULL ends a list */
    enum field_kind kind;
    unsigned offset;
    bool optional; /* left out when zero or empty, or NOBODY */
    int absent;    /* what stands for an optional integer that is left out, if zero does not */
    int64_t min;
    int64_t max;
    const char *const *choices;         /* indexed from min to max */
    bool (*applies)(const void *value); /* judged by the fields before it; NULL for always */
};

enum { MESSAGE_MAX_FIELDS = 14 };

struct message_shape {
    const char *type;
    struct field fields[MESSAGE_MAX_FIELDS + 1];
};

/* The index of the shape that has this type, or -1. */
int shape_find(const struct message_shape *shapes, int count, const char *type);

/* The same, by the type of a message. */
int shape_of(const struct message_shape *shapes, int count, const cJSON *message);

/* `value` starts zeroed. */
bool fields_read(const struct field *fields, const cJSON *message, void *value,
                 struct refusal *why);
void fields_write(const struct field *fields, const void *value, struct buffer *out);

/* The checks of FIELD_NAME, FIELD_TABLE_NAME and FIELD_CHAT, for text from elsewhere. */
bool field_take_name(const char *text, char *name, struct refusal *why);
bool field_check_table_name(const char *text, struct refusal *why);
bool field_check_chat(const char *text, struct refusal *why);
