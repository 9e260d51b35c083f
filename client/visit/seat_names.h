/* What the screen calls each seat: "Player 2" in a transcript, and at a terminal "Bob" or "you". */
#pragma once

#include "client/style.h"
#include "common/base/buffer.h"
#include "common/base/wire/vocabulary.h"

struct seat_names {
    int seats;
    bool personal;
    bool is_you[MAX_SEATS]; /* only if it is personal */
    char given[MAX_SEATS][NAME_SIZE];
};

/* Use it within one expression, like money_format. */
struct seat_name {
    char text[NAME_SIZE + 2];
};

/* For the start of a sentence. A name that could pass for the game's own words is in quotes. */
struct seat_name seat_name(const struct seat_names *names, int seat);

/* For the middle of one. */
struct seat_name seat_name_within(const struct seat_names *names, int seat);

/* A name as it was given, in quotes likewise. */
struct seat_name seat_name_given(const char *given);

enum ink seat_ink(int seat);

/* Writes the name in the seat's ink, and then what goes with it: `of_you` or `of_other`. */
void seat_write(const struct seat_names *names, int seat, const char *of_you, const char *of_other,
                struct buffer *out);
