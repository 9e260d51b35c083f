/* A log that is nothing but its numbers, in order, however they are cut into lines. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/log/dice_list.h"
#include "common/craps/log/rows.h"

/* What the words of a log could be. */
struct log_survey {
    size_t rows, words;
    size_t faces_or_pairs, totals, only_totals; /* words that could be each */
    size_t one_roll_rows, odd_rows, two_word_rows, three_word_rows;
    size_t first_odd_line;
    size_t widest, narrowest; /* rows, in words */
    bool has_pairs;
    bool has_full_stops; /* or other punctuation that a number ends with */
};

struct log_survey log_sequence_survey(struct log_cursor cursor);

/* Appends faces such as "3" and pairs such as "34". Unless `whole_rolls`, they may be odd. */
bool log_sequence_read_faces(struct log_cursor cursor, bool whole_rolls, struct buffer *faces,
                             struct refusal *why);

/* Appends two faces to stand in for each total. */
bool log_sequence_read_totals(struct log_cursor cursor, struct buffer *faces, struct refusal *why);
