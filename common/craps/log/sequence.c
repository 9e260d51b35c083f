#include "common/craps/log/sequence.h"

/* More are too many for a sequence, and a table checks its own rows. */
enum { MOST_WORDS = 2 * DICE_LIST_MAX_ROLLS };

/* 0 if it is neither a face nor a pair. */
static size_t faces_in(int number)
{
    return log_is_face(number) ? 1 : log_is_pair(number) ? 2 : 0;
}

static void survey_row(struct log_row *row, struct log_survey *survey)
{
    size_t words = 0;
    size_t faces = 0;
    for (struct log_span word; words <= MOST_WORDS && log_next_word(&row->text, &word); words++) {
        int number = log_word_number(word);
        faces += faces_in(number);
        survey->faces_or_pairs += faces_in(number) > 0;
        survey->totals += log_is_total(number);
        survey->only_totals += log_is_only_total(number);
        survey->has_pairs |= log_is_pair(number);
        survey->has_full_stops |= word.end[-1] < '0' || word.end[-1] > '9';
    }
    survey->words += words;
    survey->one_roll_rows += faces == 2;
    survey->two_word_rows += words == 2;
    survey->three_word_rows += words == 3;
    if (faces % 2 != 0 && survey->odd_rows++ == 0) {
        survey->first_odd_line = row->line;
    }
    survey->widest = words > survey->widest ? words : survey->widest;
    survey->narrowest =
        survey->rows++ == 0 || words < survey->narrowest ? words : survey->narrowest;
}

struct log_survey log_sequence_survey(struct log_cursor cursor)
{
    struct log_survey survey = {0};
    for (struct log_row row;
         survey.words <= MOST_WORDS && log_next_row(&cursor, LOG_BY_WORDS, &row);) {
        survey_row(&row, &survey);
    }
    return survey;
}

static bool refuse_word(struct log_span word, size_t line, const char *wanted, struct refusal *why)
{
    if (*word.start == '#') {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "line %zu: a spreadsheet's error stands in for a face", line);
    }
    bool numeric = (*word.start >= '0' && *word.start <= '9') || *word.start == '-';
    return REFUSE(why, REFUSAL_BAD_REQUEST, "line %zu: \"%s\" is not %s%s", line,
                  log_quote(word).text, wanted, numeric ? "" : " (a comment starts with #)");
}

static bool read_row_of_faces(struct log_row *row, struct buffer *faces, struct refusal *why)
{
    for (struct log_span word; !dice_list_overflows(faces) && log_next_word(&row->text, &word);) {
        int number = log_word_number(word);
        size_t count = faces_in(number);
        if (count == 0) {
            return refuse_word(word, row->line, "a face from 1 to 6, or a pair of them like 34",
                               why);
        }
        if (count == 2 && faces->length % 2 != 0) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "line %zu: the roll before the pair %d has only one die", row->line,
                          number);
        }
        const uint8_t digits[] = {(uint8_t)(number / 10), (uint8_t)(number % 10)};
        buffer_append(faces, digits + 2 - count, count);
    }
    return true;
}

bool log_sequence_read_faces(struct log_cursor cursor, bool whole_rolls, struct buffer *faces,
                             struct refusal *why)
{
    size_t unpaired_line = 0; /* the last that held an odd number of faces */
    for (struct log_row row;
         !dice_list_overflows(faces) && log_next_row(&cursor, LOG_BY_WORDS, &row);) {
        size_t before = faces->length;
        if (!read_row_of_faces(&row, faces, why)) {
            return false;
        }
        unpaired_line = (faces->length - before) % 2 != 0 ? row.line : unpaired_line;
    }
    return !whole_rolls || faces->length % 2 == 0 || dice_list_overflows(faces) ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "line %zu: a roll has only one die (the number of faces is odd)", unpaired_line);
}

bool log_sequence_read_totals(struct log_cursor cursor, struct buffer *faces, struct refusal *why)
{
    for (struct log_row row;
         !dice_list_overflows(faces) && log_next_row(&cursor, LOG_BY_WORDS, &row);) {
        for (struct log_span word;
             !dice_list_overflows(faces) && log_next_word(&row.text, &word);) {
            int total = log_word_number(word);
            if (!log_is_total(total)) {
                return refuse_word(word, row.line, "a total from 2 to 12", why);
            }
            struct dice_pair roll = dice_list_stand_in(total);
            buffer_append(faces, (uint8_t[]){roll.first, roll.second}, 2);
        }
    }
    return true;
}
