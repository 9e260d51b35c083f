/* Strategies as files: the user's own, and the ready ones that are installed with the program. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/options.h"
#include "common/lab/language/compiler.h"

enum { SOURCE_NAME_SIZE = 80 };

struct source {
    char name[SOURCE_NAME_SIZE]; /* for headings */
    const char *place;           /* as the user typed it, for messages about its lines */
    struct buffer text;
    bool is_ready;
    struct explanation *explanation; /* if it was compiled here, and its advice shown */
};

/* Reads a file or, if there is none, the ready strategy of that name. Free the text afterwards. */
bool library_load(const char *name_or_file, struct source *source, struct refusal *why);

/* Appends a line of the source, from 1, with tabs as spaces and made safe for a terminal. */
void library_line(const struct source *source, int line, struct buffer *out);

/* Appends the name of each ready strategy, as a line. */
void library_names(struct buffer *lines);

/* Prints each ready strategy with its description, as text or as JSON lines. */
enum exit_status library_list(bool as_json);
