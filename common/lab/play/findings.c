#include "common/lab/play/findings.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"

#include <stdio.h>

static const struct {
    const char *reason;
    const char *message;
} wordings[NOTE_COUNT] = {
    [NOTE_NO_CASH] = {"no_cash", "refused: not enough cash"},
    [NOTE_TABLE_MAXIMUM] = {"table_maximum", "cut down to the table maximum"},
    [NOTE_ODDS_LIMIT] = {"odds_limit", "cut down to the odds limit"},
    [NOTE_BET_LIMIT] = {"bet_limit", "cut down to the limit of $10,000,000 on any bet"},
    [NOTE_TABLE_MINIMUM] = {"table_minimum", "refused: under the table minimum"},
    [NOTE_NO_AMOUNT] = {"no_amount", "refused: the amount came to zero or less"},
    [NOTE_WRONG_MOMENT] = {"wrong_moment", "refused: the table does not allow it at that moment"},
    [NOTE_CONTRACT] = {"contract", "refused: a pass, come or put bet on a number cannot come down"},
    [NOTE_PUT_BACK] = {"put_back", "taken down, but a bet line put it straight back: add \"until "
                                   "the next shooter\", or give that line a condition"},
    [NOTE_VALUE_LIMIT] = {"value_limit", "stopped at the limit of a trillion on any value"},
    [NOTE_LIST_LIMIT] = {"list_limit", "ended the evening: a list holds at most 250 items"},
    [NOTE_CANNOT_MOVE] = {"cannot_move", "refused: only a place, buy, lay, big or hard bet can "
                                         "move, and only to a number that takes it"},
    [NOTE_NOT_OFFERED] = {"not_offered", "this table does not offer the bet (2, 3, 11 and 12 are "
                                         "points only in crapless craps, which has no don't bets)"},
    [NOTE_NEVER_REACHED] = {"never_reached", "its condition never held"},
    [NOTE_ALREADY_UP] = {"already_up", "the bet was always up already, or being held down"},
    [NOTE_NO_FLAT_BET] = {"no_flat_bet", "there was never a flat bet on a number without odds"},
    [NOTE_NEVER_ALLOWED] = {"wrong_moment", "the table never allowed it at that moment"},
    [NOTE_UNDID] = {"undid", "it only ever took down a bet just made, which so never played"},
    [NOTE_NEVER_UP] = {"never_up",
                       "no such bet was up (every winning bet but a place bet comes "
                       "down by itself; in a rule about it, \"press it\" puts it back)"},
};

struct note_text {
    char text[200];
};

static struct note_text wording_of(const struct program *program, enum note note)
{
    struct odds_text odds = casino_odds_text(&program->layout.casino);
    struct note_text said;
    snprintf(said.text, sizeof said.text, note == NOTE_ODDS_LIMIT ? "%s of %s (see --odds)" : "%s",
             wordings[note].message, strcmp(odds.text, "no") == 0 ? "0x" : odds.text);
    return said;
}

struct finding *findings_new(const struct program *program)
{
    return memory_zeroed((size_t)program->statement_count, sizeof(struct finding));
}

struct activity *activities_new(const struct program *program)
{
    return memory_zeroed((size_t)program->statement_count, sizeof(struct activity));
}

static void add_activity(struct activity *into, const struct activity *from)
{
    into->was_open |= from->was_open;
    into->notes |= from->notes;
    into->quit_at_once |= from->quit_at_once;
    into->undid |= from->undid;
    into->reached_late |= from->reached_late;
    into->reached |= from->reached;
}

void activities_move(const struct program *program, struct activity *into, struct activity *from)
{
    for (int i = 0; i < program->statement_count; i++) {
        add_activity(&into[i], &from[i]);
        from[i] = (struct activity){0};
    }
}

void findings_add_evening(const struct program *program, struct finding *findings,
                          struct activity *activities)
{
    for (int i = 0; i < program->statement_count; i++) {
        add_activity(&findings[i].seen, &activities[i]);
        for (unsigned notes = activities[i].notes; notes != 0; notes &= notes - 1) {
            findings[i].evenings[__builtin_ctz(notes)]++;
        }
        activities[i].notes = 0;
    }
}

void findings_merge(const struct program *program, struct finding *into, const struct finding *from)
{
    for (int i = 0; i < program->statement_count; i++) {
        add_activity(&into[i].seen, &from[i].seen);
        for (int note = 0; note < NOTE_SEEN_COUNT; note++) {
            into[i].evenings[note] += from[i].evenings[note];
        }
    }
}

static void begin_warning(struct buffer *out, const struct program_statement *statement,
                          const char *reason, const char *message)
{
    json_begin_object(out, NULL);
    json_write_integer(out, "line", statement->line);
    json_write_integer(out, "column", statement->column);
    json_write_string(out, "reason", reason);
    json_write_string(out, "message", message);
}

/* Why a statement did nothing although nothing was refused; NOTE_ACTED if there is no such case. */
static enum note why_idle(const struct program *program, const struct finding *findings,
                          const struct program_statement *statement)
{
    const struct activity *seen = &findings[statement->index].seen;
    bool calls = statement->action == ACTION_CALL_WORKING || statement->action == ACTION_CALL_OFF;
    if (statement->lacks_some) {
        return NOTE_NOT_OFFERED;
    }
    if (statement->action == ACTION_RULE || seen->notes != 0) {
        return NOTE_ACTED;
    }
    if (!seen->reached) {
        return seen->reached_late ? NOTE_ACTED : NOTE_NEVER_REACHED;
    }
    if (statement->action == ACTION_QUIT || calls) {
        return NOTE_ACTED;
    }
    if (!slots_any(statement->bets)) {
        return NOTE_NOT_OFFERED;
    }
    if (statement->action != ACTION_BET) {
        return seen->undid ? NOTE_UNDID : NOTE_NEVER_UP;
    }
    if (slots_meet(statement->bets, program->layout.open_at[MOMENT_BEHIND_FLAT])) {
        return NOTE_NO_FLAT_BET;
    }
    return seen->was_open ? NOTE_ALREADY_UP : NOTE_NEVER_ALLOWED;
}

/* Whether any action on the line did something. */
static bool line_acted(const struct program *program, const struct finding *findings, int line)
{
    bool acted = false;
    for (int i = 0; i < program->statement_count; i++) {
        acted |= program->statements[i].line == line && findings[i].evenings[NOTE_ACTED] > 0;
    }
    return acted;
}

static void write_warning(struct buffer *out, const struct program *program,
                          const struct finding *findings, int index, enum note note,
                          const char *message, bool counted)
{
    const struct program_statement *statement = &program->statements[index];
    const struct finding *finding = &findings[index];
    begin_warning(out, statement, wordings[note].reason, message);
    json_write_boolean(out, "is_bet", statement->action == ACTION_BET);
    json_write_boolean(out, "never_acted", finding->evenings[NOTE_ACTED] == 0);
    if (finding->evenings[NOTE_ACTED] == 0 && line_acted(program, findings, statement->line)) {
        json_write_boolean(out, "is_part", true);
    }
    if (counted) {
        json_write_integer(out, "trials", (int64_t)finding->evenings[note]);
    }
    json_end_object(out);
}

/* That a statement skips one bet goes without saying if it never found any. */
static void write_advice(struct buffer *out, const struct program *program,
                         const struct finding *findings, const struct advice *advice)
{
    const struct program_statement place = {.line = advice->line, .column = advice->column};
    for (int i = 0; advice->note == NOTE_CAME_DOWN && i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        if (statement->line == place.line && statement->column == place.column &&
            why_idle(program, findings, statement) == NOTE_NEVER_UP) {
            return;
        }
    }
    begin_warning(out, &place, advice_reason(advice), advice->message);
    json_write_boolean(out, "is_bet", false);
    json_write_boolean(out, "never_acted", false);
    json_end_object(out);
}

/* The line that ends every evening before it begins, or 0. */
static int line_that_quit_at_once(const struct program *program, const struct finding *findings)
{
    for (int i = 0; i < program->statement_count; i++) {
        if (findings[i].seen.quit_at_once) {
            return program->statements[i].line;
        }
    }
    return 0;
}

static void write_unreached_part(struct buffer *out, const struct program_statement *statement)
{
    char message[96];
    snprintf(message, sizeof message,
             "only part of this line ran: the condition for the part at column %d never held",
             statement->column);
    begin_warning(out, statement, wordings[NOTE_NEVER_REACHED].reason, message);
    json_write_boolean(out, "is_bet", statement->action == ACTION_BET);
    json_write_boolean(out, "never_acted", false);
    json_end_object(out);
}

static bool is_foreseen(const struct program *program, const struct program_statement *statement,
                        enum note note)
{
    bool found = false;
    for (int i = 0; i < program->advice_count; i++) {
        found |= program->advice[i].line == statement->line && program->advice[i].note == note;
    }
    return found;
}

static void write_findings(struct buffer *out, const struct program *program,
                           const struct finding *findings, bool counted)
{
    int quitter = line_that_quit_at_once(program, findings);
    char blame[64];
    snprintf(blame, sizeof blame, "line %d quit before the first roll", quitter);
    json_begin_array(out, "warnings");
    for (int i = 0; i < program->advice_count; i++) {
        write_advice(out, program, findings, &program->advice[i]);
    }
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        enum note idle = why_idle(program, findings, statement);
        if (idle == NOTE_NEVER_REACHED && line_acted(program, findings, statement->line)) {
            write_unreached_part(out, statement);
        } else if (idle != NOTE_ACTED) {
            bool cut_off = quitter != 0 && idle == NOTE_NEVER_REACHED;
            write_warning(out, program, findings, i, idle, cut_off ? blame : wordings[idle].message,
                          false);
        }
        for (enum note note = NOTE_ACTED + 1; note < NOTE_SEEN_COUNT; note++) {
            /* Nearly any line is short of cash in some evening, however unlikely. */
            bool is_news = counted || note != NOTE_NO_CASH || findings[i].evenings[NOTE_ACTED] == 0;
            if (findings[i].evenings[note] > 0 && is_news &&
                !is_foreseen(program, statement, note)) {
                write_warning(out, program, findings, i, note, wording_of(program, note).text,
                              counted);
            }
        }
    }
    json_end_array(out);
}

void findings_write(struct buffer *out, const struct program *program,
                    const struct finding *findings)
{
    write_findings(out, program, findings, true);
}

void findings_write_uncounted(struct buffer *out, const struct program *program,
                              const struct finding *findings)
{
    write_findings(out, program, findings, false);
}

void activities_write(struct buffer *out, const struct program *program,
                      const struct activity *activities)
{
    json_begin_array(out, "warnings");
    for (int i = 0; i < program->statement_count; i++) {
        for (enum note note = NOTE_ACTED + 1; note < NOTE_SEEN_COUNT; note++) {
            if (activities[i].notes & NOTED(note)) {
                begin_warning(out, &program->statements[i], wordings[note].reason,
                              wording_of(program, note).text);
                json_end_object(out);
            }
        }
    }
    json_end_array(out);
}
