/* This walks the text itself. cJSON's tree of a million rolls takes hundreds of megabytes, knows no
 * line numbers, and cannot be built on a worker thread. */
#include "common/craps/log/json.h"

#include "common/base/json_reader.h"
#include "common/craps/log/dice_list.h"
#include "common/craps/log/role.h"

struct json_walk {
    const char *at;
    size_t line;
    size_t line_written;
    size_t rows_written;
    struct log_span source; /* the name of the list that the rolls are in */
    bool is_record;         /* of a craps table, where `roll` is only a number, and may skip */
    bool has_header;
    struct buffer *rows;
    struct refusal *why;
};

static bool refuse_here(struct json_walk *walk, const char *fault)
{
    return REFUSE(walk->why, REFUSAL_BAD_REQUEST, "line %zu: %s", walk->line, fault);
}

static char peek(struct json_walk *walk)
{
    for (; *walk->at != '\0' && strchr(" \t\r\n", *walk->at); walk->at++) {
        walk->line += *walk->at == '\n';
    }
    return *walk->at;
}

static bool take(struct json_walk *walk, char wanted)
{
    bool found = peek(walk) == wanted;
    walk->at += found;
    return found;
}

static bool expect(struct json_walk *walk, char wanted)
{
    return take(walk, wanted) || refuse_here(walk, *walk->at != '\0' ? "this is not valid JSON"
                                                                     : "the JSON ends too soon");
}

/* A string's contents, a number, or a word such as null. */
static bool take_scalar(struct json_walk *walk, struct log_span *scalar)
{
    bool quoted = take(walk, '"');
    const char *start = walk->at;
    walk->at += quoted ? 0 : strcspn(start, " \t\r\n,:[]{}\"");
    while (quoted && (unsigned char)*walk->at >= ' ' && *walk->at != '"') {
        walk->at += walk->at[0] == '\\' && walk->at[1] != '\0' ? 2 : 1;
    }
    *scalar = (struct log_span){start, .end = walk->at};
    return (!quoted && walk->at != start) || expect(walk, '"');
}

/* Whether a list of scalars starts here. */
static bool sees_flat_list(struct json_walk *walk)
{
    return peek(walk) == '[' && walk->at[1 + strcspn(walk->at + 1, "[]{")] == ']';
}

/* Rolls from lists of two names, such as "faces" and "totals", would be counted twice. */
static bool begin_row(struct json_walk *walk, struct log_span source, size_t line)
{
    size_t length = (size_t)(source.end - source.start);
    if (walk->rows_written++ > 0 && (length != (size_t)(walk->source.end - walk->source.start) ||
                                     memcmp(source.start, walk->source.start, length) != 0)) {
        return REFUSE(walk->why, REFUSAL_BAD_REQUEST,
                      "line %zu: there are rolls under both \"%s\" and \"%s\": keep one", line,
                      log_quote(walk->source).text, log_quote(source).text);
    }
    if (walk->rows_written > DICE_LIST_MAX_ROLLS) {
        return dice_list_refuse_length(walk->why);
    }
    walk->source = source;
    buffer_append(walk->rows, &(char){LOG_ROW_END}, 1);
    for (; walk->line_written < line; walk->line_written++) {
        buffer_append(walk->rows, "\n", 1);
    }
    return true;
}

/* Nothing in it may end a cell or a row, or start a comment. */
static void write_cell(struct json_walk *walk, struct log_span cell)
{
    for (const char *at = cell.start; at < cell.end; at++) {
        buffer_append(walk->rows, *at == '#' ? "?" : strchr("\t\r\n\"", *at) ? " " : at, 1);
    }
}

/* `roles` has the value of each field that could be about the dice. */
static bool write_object(struct json_walk *walk, struct log_span source, size_t line,
                         const struct log_span roles[ROLE_NONE], struct log_span count)
{
    if (!walk->has_header) {
        walk->has_header = true;
        buffer_printf(walk->rows, "%cdie1\tdie2\ttotal\tdice\troll\tcount\tn", LOG_ROW_END);
    }
    if (!begin_row(walk, source, line)) {
        return false;
    }
    for (enum log_role role = 0; role < ROLE_NONE; role++) {
        write_cell(walk, roles[role]);
        buffer_append(walk->rows, "\t", 1);
    }
    write_cell(walk, count);
    buffer_append(walk->rows, "\tx", 2); /* so that a row of nothing is missed, not passed over */
    return true;
}

static bool walk_value(struct json_walk *walk, struct log_span name, int depth);

static bool may_hold_rolls(struct log_span name)
{
    enum log_role role = log_role_of(name);
    return name.start == name.end || (role >= ROLE_TOTAL && role != ROLE_NONE);
}

/* Whether a field's value, which starts here, is about one roll: a scalar, or a list of two. */
static bool sees_one_roll(struct json_walk *walk, struct log_span key)
{
    if (!sees_flat_list(walk)) {
        return peek(walk) != '[' && peek(walk) != '{';
    }
    const char *comma = walk->at + strcspn(walk->at, ",]");
    bool is_plural = log_role_of(key) != ROLE_DICE && key.end[-1] == 's';
    return !is_plural && *comma == ',' && comma[1 + strcspn(comma + 1, ",]")] == ']';
}

/* An object in a list is a roll if it names any dice, unless it holds rolls itself. */
static bool walk_object(struct json_walk *walk, struct log_span name, bool listed, int depth)
{
    struct log_span roles[ROLE_NONE] = {0};
    struct log_span count = {0};
    bool names_dice = false;
    size_t line = walk->line;
    size_t rows_before = walk->rows_written;
    for (bool more = peek(walk) != '}'; more; more = take(walk, ',')) {
        struct log_span key;
        if (!take_scalar(walk, &key) || !expect(walk, ':')) {
            return false;
        }
        enum log_role role = log_role_of(key);
        role = walk->is_record && role == ROLE_ROLL ? ROLE_NONE : role;
        bool is_role = listed && role != ROLE_NONE && sees_one_roll(walk, key);
        const char *start = walk->at;
        /* Under a name that is no role's, a roll's own list is not taken for a row. */
        struct log_span colon = {key.end, .end = start};
        if (!walk_value(walk, is_role ? colon : key, depth)) {
            return false;
        }
        if (is_role && (!roles[role].start || *start == '[')) {
            roles[role] = (struct log_span){start, .end = walk->at};
            names_dice = true;
        } else if (role == ROLE_NONE && log_heading_is(key, LOG_COUNT_HEADINGS)) {
            count = (struct log_span){start, .end = walk->at};
        }
    }
    return expect(walk, '}') && (!names_dice || walk->rows_written > rows_before ||
                                 write_object(walk, name, line, roles, count));
}

static bool walk_list(struct json_walk *walk, struct log_span name, int depth)
{
    bool is_row = sees_flat_list(walk) && may_hold_rolls(name);
    size_t rows_before = walk->rows_written;
    size_t idle_line = 0; /* of an item that gave no roll */
    size_t items = 0;
    const char *start = walk->at++;
    size_t line = walk->line;
    for (bool more = peek(walk) != ']'; more; more = take(walk, ',')) {
        if (is_row && ++items > 2 * DICE_LIST_MAX_ROLLS) {
            return dice_list_refuse_length(walk->why);
        }
        size_t rows = walk->rows_written;
        bool walked =
            take(walk, '{') ? walk_object(walk, name, true, depth) : walk_value(walk, name, depth);
        if (!walked) {
            return false;
        }
        idle_line = idle_line == 0 && rows == walk->rows_written ? walk->line : idle_line;
    }
    if (!expect(walk, ']')) {
        return false;
    }
    if (idle_line != 0 && walk->rows_written > rows_before) {
        walk->line = idle_line;
        return refuse_here(walk, "an item among the rolls has no dice");
    }
    if (is_row && !begin_row(walk, name, line)) {
        return false;
    }
    write_cell(walk, (struct log_span){start, .end = is_row ? walk->at : start});
    return true;
}

static bool walk_value(struct json_walk *walk, struct log_span name, int depth)
{
    struct log_span scalar;
    if (depth == JSON_MAX_DEPTH) {
        return refuse_here(walk, "the JSON is nested more than 16 deep");
    }
    if (take(walk, '{')) {
        return walk_object(walk, name, depth == 0, depth + 1);
    }
    return peek(walk) == '[' ? walk_list(walk, name, depth + 1) : take_scalar(walk, &scalar);
}

/* As peek, but it also passes over comments, and the fence around pasted text. */
static char peek_between_values(struct json_walk *walk)
{
    while (peek(walk) != '\0' &&
           (strncmp(walk->at, "# ", 2) == 0 || strncmp(walk->at, "//", 2) == 0 ||
            strncmp(walk->at, "```", 3) == 0)) {
        walk->at += strcspn(walk->at, "\r\n");
    }
    return *walk->at;
}

bool log_json_may_be(const char *text)
{
    char first = peek_between_values(&(struct json_walk){.at = text});
    return first == '[' || first == '{';
}

/* Whether an object starts here that has this "type", as log_heading_is takes it. */
static bool sees_event(struct json_walk walk, const char *type)
{
    struct log_span word;
    walk.why = &(struct refusal){0};
    for (int depth = take(&walk, '{'); depth > 0 && depth < JSON_MAX_DEPTH;) {
        if (take(&walk, '{') || take(&walk, '[')) {
            depth++;
        } else if (take(&walk, '}') || take(&walk, ']')) {
            depth--;
        } else if (take(&walk, ',') || take(&walk, ':')) {
            continue;
        } else if (!take_scalar(&walk, &word)) {
            return false;
        } else if (depth == 1 && log_heading_is(word, " type ") && take(&walk, ':')) {
            return take_scalar(&walk, &word) && log_heading_is(word, type);
        }
    }
    return false;
}

/* A craps table's record has an event to a line, and starts with a snapshot. */
bool log_json_rewrite(const char *text, struct buffer *rows, struct refusal *why)
{
    struct json_walk walk = {.at = text, .line = 1, .line_written = 1, .rows = rows, .why = why};
    walk.is_record = peek_between_values(&walk) == '{' && sees_event(walk, " snapshot ");
    while (peek_between_values(&walk) != '\0') {
        size_t rows_before = walk.rows_written;
        if (walk.is_record && !sees_event(walk, " rolled ")) {
            walk.at += strcspn(walk.at, "\n");
            continue;
        }
        if (!log_json_may_be(walk.at)) {
            return refuse_here(&walk, "this is not valid JSON");
        }
        if (!walk_value(&walk, (struct log_span){text, .end = text}, 0)) {
            return false;
        }
        if (walk.rows_written == rows_before) {
            return refuse_here(&walk, "found no rolls in this JSON: expected a list called "
                                      "\"rolls\", of pairs, of totals, or of objects with "
                                      "\"die1\" and \"die2\"");
        }
        take(&walk, ',');
    }
    return true;
}
