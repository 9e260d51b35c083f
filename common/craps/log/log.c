#include "common/craps/log/log.h"

#include "common/base/text.h"
#include "common/craps/log/columns.h"
#include "common/craps/log/counts.h"
#include "common/craps/log/header.h"
#include "common/craps/log/json.h"
#include "common/craps/log/role.h"
#include "common/craps/log/sequence.h"

#define COLUMNS_ADVICE "name them die1 and die2, or total, in a first row, or add --columns"

struct log_reader {
    struct log_options options;
    struct log_columns table;
    size_t titles;
    struct buffer faces;
    bool is_headed_one_die;
    enum dice_kind kind;
    bool is_tally;
    struct buffer reading;
    struct refusal *why;
};

static bool read_table(struct log_reader *reader)
{
    reader->kind = log_columns_kind(&reader->table);
    log_columns_describe(&reader->table, &reader->reading);
    return log_columns_read(&reader->table, &reader->faces, reader->why);
}

static bool read_totals(struct log_reader *reader)
{
    reader->kind = DICE_TOTALS;
    buffer_append_string(&reader->reading, "each number as a total");
    return log_sequence_read_totals(reader->table.body, &reader->faces, reader->why);
}

static bool read_one_die(struct log_reader *reader, const struct log_survey *survey)
{
    reader->kind = DICE_FACES;
    buffer_append_string(&reader->reading, "each number as a throw of one die");
    if (survey->totals == survey->words && !reader->is_headed_one_die) {
        buffer_append_string(&reader->reading, "; if they are totals, add --totals");
    }
    return log_sequence_read_faces(reader->table.body, false, &reader->faces, reader->why);
}

/* Faces that do not pair up are of one die, unless most lines hold a roll of two. */
static bool is_of_one_die(const struct log_reader *reader, const struct log_survey *survey)
{
    bool pairs_up = survey->words % 2 == 0 || 2 * survey->one_roll_rows > survey->rows;
    return reader->options.any_order && survey->faces_or_pairs == survey->words &&
           !survey->has_pairs && (reader->is_headed_one_die || !pairs_up);
}

static bool refuse_columns(struct log_reader *reader)
{
    struct log_row row;
    if (!log_next_row(&reader->table.body, LOG_BY_WORDS, &row)) {
        return REFUSE(reader->why, REFUSAL_BAD_REQUEST, "there are no dice in it");
    }
    return REFUSE(reader->why, REFUSAL_BAD_REQUEST,
                  "line %zu: it is not clear which columns hold the dice: " COLUMNS_ADVICE,
                  row.line);
}

/* Says how else faces could have been read. `table` is that other reading, if there is one. */
static void mention_doubt(struct log_reader *reader, const struct log_survey *survey,
                          const struct log_columns *table)
{
    bool one_to_a_line = survey->widest == 1 && survey->rows > 1;
    bool could_be_one_die = one_to_a_line && !survey->has_pairs && reader->options.any_order;
    bool could_be_totals =
        survey->totals == survey->words &&
        (one_to_a_line || (!survey->has_pairs && survey->two_word_rows < survey->rows));
    if (!table && !could_be_totals && !could_be_one_die &&
        (survey->odd_rows == 0 || one_to_a_line)) {
        return;
    }
    struct buffer *reading = &reader->reading;
    buffer_append_string(reading, "the numbers as faces, two to a roll");
    if (could_be_one_die) {
        buffer_append_string(reading,
                             "; if they are throws of one die, put a line \"die\" above them");
    }
    if (table && table->second != LOG_NO_COLUMN) {
        buffer_printf(reading, "; if each row is one roll, add --columns %d,%d", table->first + 1,
                      table->second + 1);
    } else if (table && log_columns_kind(table) == DICE_FACES) {
        buffer_printf(reading, "; if each row is one die, add --columns %d", table->first + 1);
    } else if (table) {
        buffer_printf(reading, "; if each row is one roll, add --columns %d",
                      1 + (table->pair != LOG_NO_COLUMN ? table->pair : table->total));
    } else if (could_be_totals) {
        buffer_append_string(reading, "; if they are totals, add --totals");
    } else if (!one_to_a_line) {
        buffer_printf(
            reading,
            ", though a roll runs past the end of line %zu; if each row is one roll, add --columns",
            survey->first_odd_line);
    }
}

static bool read_faces(struct log_reader *reader, const struct log_survey *survey,
                       const struct log_columns *other)
{
    bool only_faces = survey->faces_or_pairs == survey->words;
    bool read = false;
    if (only_faces && survey->odd_rows > 0 && 2 * survey->one_roll_rows > survey->rows) {
        refusal_set(reader->why, REFUSAL_BAD_REQUEST,
                    "line %zu: a roll has only one die, where most lines hold one roll of two",
                    survey->first_odd_line);
    } else {
        read = log_sequence_read_faces(reader->table.body, true, &reader->faces, reader->why);
    }
    if (read) {
        mention_doubt(reader, survey, other);
    } else if (survey->totals == survey->words) {
        refusal_set(reader->why, reader->why->code, "%s; if these are totals, add --totals",
                    reader->why->message);
    }
    return read;
}

/* Whether a reading succeeds, which leaves no trace. */
static bool would_read(const struct log_reader *reader, bool as_table)
{
    struct buffer faces = {0};
    struct refusal why;
    bool read = as_table ? log_columns_read(&reader->table, &faces, &why)
                         : log_sequence_read_faces(reader->table.body, true, &faces, &why);
    buffer_free(&faces);
    return read;
}

/* Bare faces and pairs are read in order, as scripts rely on, even where they look like a table;
 * unless every row is two faces and their sum. */
static bool prefers_table(const struct log_reader *reader, const struct log_survey *survey)
{
    const struct log_columns *table = &reader->table;
    bool is_bare = reader->titles == 0 && !survey->has_full_stops;
    bool has_sums =
        survey->widest == 3 && table->total == 2 && table->second == 1 && would_read(reader, true);
    return has_sums || !is_bare || !would_read(reader, false);
}

/* Whether rows with no header have columns worth telling apart. Few rows can look so by chance. */
static bool find_columns(struct log_columns *table, const struct log_survey *survey)
{
    if (survey->narrowest < 2 || survey->widest >= LOG_MAX_COLUMNS || !log_columns_find(table)) {
        return false;
    }
    bool has_sums = log_columns_has_faces(table) && table->total != LOG_NO_COLUMN;
    if (survey->rows == 1 || survey->totals == survey->words) {
        return has_sums && 2 * survey->three_word_rows > survey->rows &&
               table->pair == LOG_NO_COLUMN;
    }
    bool only_two_faces = survey->widest == 2 && survey->faces_or_pairs == survey->words;
    return !only_two_faces || has_sums || (survey->rows > 3 && table->first == LOG_NO_COLUMN);
}

static bool read_without_header(struct log_reader *reader)
{
    const struct log_columns *table = &reader->table;
    struct log_survey survey = log_sequence_survey(table->body);
    bool in_twos = 2 * survey.two_word_rows > survey.rows;
    bool mostly_totals =
        10 * survey.totals >= 9 * survey.words && 10 * survey.only_totals > survey.words;
    bool in_columns = find_columns(&reader->table, &survey);
    if (reader->options.totals) {
        return in_columns && !log_columns_has_faces(table) ? read_table(reader)
                                                           : read_totals(reader);
    }
    if (in_columns && prefers_table(reader, &survey)) {
        return read_table(reader);
    }
    if (!in_twos && survey.only_totals > 0 && (mostly_totals || survey.totals == survey.words)) {
        return read_totals(reader);
    }
    if (is_of_one_die(reader, &survey)) {
        return read_one_die(reader, &survey);
    }
    if (reader->titles > 0 && survey.rows > 1 && survey.narrowest == survey.widest &&
        survey.widest > 2 && !survey.has_pairs) {
        return refuse_columns(reader);
    }
    return read_faces(reader, &survey, in_columns ? table : NULL);
}

static bool read_rows(struct log_reader *reader, const char *text)
{
    struct log_columns *table = &reader->table;
    struct log_cursor start = {text, 1};
    struct log_row first;
    if (!log_header_find(start, table)) {
        table->body = start;
        reader->titles = log_header_skip_titles(&table->body);
        if (reader->titles == 1 && log_next_row(&start, LOG_BY_WORDS, &first)) {
            reader->options.totals |= log_role_of(first.text) == ROLE_TOTAL;
            reader->is_headed_one_die = log_heading_is(first.text, LOG_ONE_DIE_HEADINGS);
        }
    }
    if (reader->options.columns[0] != 0) {
        log_columns_take(table, reader->options.columns, reader->options.totals);
        return read_table(reader);
    }
    if (!table->has_header) {
        return read_without_header(reader);
    }
    if (!log_columns_find(table)) {
        return refuse_columns(reader);
    }
    if (reader->options.totals && table->total != LOG_NO_COLUMN) {
        table->first = table->second = table->pair = LOG_NO_COLUMN;
    }
    return read_table(reader);
}

/* Columns that the user chose are rolls, whatever they look like. */
static bool read_tally_or_rows(struct log_reader *reader, const char *text)
{
    static const char *const counted[] = {
        [DICE_ROLLS] = "pair", [DICE_TOTALS] = "total", [DICE_FACES] = "face"};
    enum log_counts_outcome outcome =
        reader->options.columns[0] != 0
            ? COUNTS_NONE
            : log_counts_read(text, &reader->faces, &reader->kind, reader->why);
    if (outcome >= COUNTS_READ) {
        reader->is_tally = true;
        buffer_printf(&reader->reading, "a tally of how often each %s came", counted[reader->kind]);
        return outcome == COUNTS_READ;
    }
    bool read = read_rows(reader, text);
    if (outcome == COUNTS_PERHAPS && reader->options.any_order) {
        const char *advice = "if it is a tally, name its columns face and count in a first row";
        buffer_printf(&reader->reading, "%s; %s",
                      reader->reading.length > 0 ? "" : "each row as a roll", advice);
        return read ||
               REFUSE(reader->why, reader->why->code, "%s; %s", reader->why->message, advice);
    }
    return read;
}

/* Brackets also separate plain faces, so what only starts like JSON is read as it stands. */
static bool read_text(struct log_reader *reader, const char *text)
{
    struct buffer rows = {0};
    bool read = false;
    if (log_json_may_be(text) && log_json_rewrite(text, &rows, reader->why)) {
        read = read_tally_or_rows(reader, buffer_string(&rows));
    } else if (!log_json_may_be(text) ||
               (reader->why->code != REFUSAL_TOO_LARGE && text[strcspn(text, "{#")] != '{')) {
        read = read_tally_or_rows(reader, text);
    }
    buffer_free(&rows);
    return read;
}

static bool check_playable(const struct log_reader *reader)
{
    if (reader->options.any_order || (!reader->is_tally && reader->kind != DICE_FACES)) {
        return true;
    }
    return REFUSE(reader->why, REFUSAL_BAD_REQUEST, "%s (\"dice rolls\" can test it for fairness)",
                  reader->is_tally
                      ? "this is a tally, which says how often each number came, but "
                        "a game needs the rolls in their order"
                      : "these are throws of one die, and craps needs two for each roll");
}

bool log_parse(const char *text, struct log_options options, struct dice_list *list,
               struct log_reading *reading, struct refusal *why)
{
    struct log_reader reader = {.options = options, .why = why};
    bool read = dice_list_adopt(list, read_text(&reader, text) && check_playable(&reader),
                                &reader.faces, why);
    list->totals_only = read && reader.kind == DICE_TOTALS;
    *reading = (struct log_reading){.kind = reader.kind, .is_tally = reader.is_tally};
    struct buffer sentence = {0};
    if (reader.titles > 0) {
        buffer_printf(&sentence, "passed over %zu line%s of titles, and ", reader.titles,
                      reader.titles == 1 ? "" : "s");
    }
    if (reader.titles > 0 || reader.reading.length > 0) {
        buffer_printf(&sentence, "read %s",
                      reader.reading.length > 0 ? reader.reading.bytes
                                                : "the numbers as faces, two to a roll");
    }
    text_copy(reading->text, sizeof reading->text, buffer_string(&sentence));
    text_defuse(reading->text);
    buffer_free(&sentence);
    buffer_free(&reader.reading);
    return read;
}

bool log_parse_faces(const char *text, struct dice_list *list, struct refusal *why)
{
    struct buffer faces = {0};
    return dice_list_adopt(
        list, log_sequence_read_faces((struct log_cursor){text, 1}, false, &faces, why), &faces,
        why);
}
