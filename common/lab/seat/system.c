#include "common/lab/seat/system.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/game/event.h"
#include "common/lab/language/compiler.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

#include <stdlib.h>

struct system {
    char *text;
    struct program *program;
    bool has_begun;
    bool has_had_turn;
    struct evening evening;
};

struct system *system_new(const char *name, const char *text, const struct casino *casino,
                          int64_t bankroll, struct refusal *why)
{
    if (strlen(text) > CRAPS_MAX_SYSTEM_BYTES) {
        refusal_set(why, REFUSAL_TOO_LARGE, "A system at a table is at most %d KiB of text",
                    CRAPS_MAX_SYSTEM_BYTES / 1024);
        return NULL;
    }
    struct mistake mistake;
    struct program *program = program_compile(text, casino, &mistake);
    if (!program) {
        refusal_set(why, mistake.why.code, "%s:%d:%d: %s", name, mistake.line, mistake.column,
                    mistake.why.message);
        return NULL;
    }
    if (program->reads_goal) {
        refusal_set(
            why, REFUSAL_BAD_REQUEST,
            "%s uses the goal, and a table has none: add a line like \"goal starts at $700\"",
            name);
        program_free(program);
        return NULL;
    }
    struct system *system = memory_zeroed(1, sizeof *system);
    system->text = memory_copy_string(text);
    system->program = program;
    struct evening_terms terms = {.bankroll = bankroll, .length = INT64_MAX, .unit = HAPPENED_ROLL};
    evening_begin(&system->evening, program, terms, activities_new(program));
    return system;
}

void system_free(struct system *system)
{
    if (system) {
        free(system->evening.activities);
        program_free(system->program);
        free(system->text);
        free(system);
    }
}

const char *system_text(const struct system *system)
{
    return system->text;
}

const struct program *system_program(const struct system *system)
{
    return system->program;
}

bool system_has_stopped(const struct system *system)
{
    return system->evening.ending != ENDING_NONE;
}

void system_follow_person(struct system *system, const struct stakes *stakes)
{
    system->program->repertoire =
        (struct repertoire){.uses_second_word = true, .uses_side_bets = true};
    system->evening.up_after_roll = stakes->felt.up;
    system->has_begun = true;
}

void system_bring(struct system *system, int64_t cents)
{
    system->evening.terms.bankroll += cents;
}

/* Empty slots are left alone, since the engine keeps its fixed stakes there. */
static void show_stakes(struct evening *evening, const struct stakes *stakes)
{
    struct felt *felt = &evening->state.felt;
    felt->up = stakes->felt.up;
    felt->markers = stakes->felt.markers;
    for (struct slots up = felt->up; slots_any(up);) {
        int slot = slots_take(&up);
        felt->stakes[slot] = stakes->felt.stakes[slot];
    }
    evening->purse = (struct purse){.cash = stakes->purse.cash};
    evening->wealth_before_roll = stakes_wealth(stakes);
}

bool system_take_turn(struct system *system, struct stakes *stakes)
{
    struct evening *evening = &system->evening;
    if (system->has_had_turn || (!system->has_begun && stakes->felt.markers.shooter_began)) {
        return false;
    }
    system->has_begun = system->has_had_turn = true;
    show_stakes(evening, stakes);
    evening->calls = (struct calls){0};
    evening->state.patience = 1; /* the search for ruin is slow, and changes no bet */
    evening_prepare(evening);
    stakes->felt = evening->state.felt;
    stakes->purse.cash = evening->purse.cash;
    stakes->calls = evening->calls;
    stakes_forget_calls(stakes);
    return true;
}

void system_see_roll(struct system *system, const struct stakes *stakes, int roll)
{
    if (system->has_begun) {
        show_stakes(&system->evening, stakes);
        system->evening.calls = stakes->calls;
        evening_roll(&system->evening, roll);
        system->has_had_turn = false;
    }
}

/* Tells apart programs whose counters and lists have other meanings. */
static int64_t shape_of(const struct program *program)
{
    uint32_t shape = (uint32_t)(program->counter_count * 256 + program->step_count);
    for (int i = 0; i < program->tally_count; i++) {
        shape = shape * 31 + (uint32_t)program->tallies[i].counter;
    }
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        if (statement->action == ACTION_SET) {
            shape = (shape * 31 + (uint32_t)statement->counter) * 31 + (uint32_t)statement->line;
        }
    }
    return shape;
}

static void write_values(struct buffer *out, const char *name, const int64_t *values, size_t count)
{
    json_begin_array(out, name);
    for (size_t i = 0; i < count; i++) {
        json_write_integer(out, NULL, values[i]);
    }
    json_end_array(out);
}

void system_write_memory(const struct system *system, struct buffer *out)
{
    const struct program *program = system->program;
    const struct evening *evening = &system->evening;
    if (!system->has_begun) {
        return;
    }
    json_begin_object(out, "memory");
    json_write_integer(out, "shape", shape_of(program));
    json_write_boolean(out, "ended", evening->ending != ENDING_NONE);
    write_values(out, "counters", evening->state.counters, (size_t)program->counter_count);
    json_begin_array(out, "lists");
    for (int i = 0; i < program->list_count; i++) {
        write_values(out, NULL, evening->lists[i].items, evening->lists[i].length);
    }
    json_end_array(out);
    json_begin_array(out, "held");
    for (int hold = 0; hold < HOLD_NONE; hold++) {
        json_begin_array(out, NULL);
        struct slots held = slots_and(evening->state.held[hold], program->layout.offered);
        while (slots_any(held)) {
            json_write_string(out, NULL, program->layout.names[slots_take(&held)]);
        }
        json_end_array(out);
    }
    json_end_array(out);
    json_end_object(out);
}

/* Returns how many it read. */
static uint32_t read_values(const cJSON *list, int64_t *values, uint32_t most)
{
    uint32_t count = 0;
    for (const cJSON *item = list ? list->child : NULL;
         item && count < most &&
         json_item_integer(item, "", -VALUE_LIMIT, VALUE_LIMIT, &values[count],
                           &(struct refusal){0});
         item = item->next) {
        count++;
    }
    return count;
}

void system_read_memory(struct system *system, const cJSON *object)
{
    const struct program *program = system->program;
    struct evening *evening = &system->evening;
    const cJSON *memory = json_field(object, "memory");
    system->has_begun = system->has_had_turn = memory != NULL;
    evening->ending = cJSON_IsTrue(json_field(memory, "ended")) ? ENDING_QUIT : ENDING_NONE;
    if (cJSON_GetNumberValue(json_field(memory, "shape")) != (double)shape_of(program)) {
        return;
    }
    read_values(json_field(memory, "counters"), evening->state.counters, PROGRAM_MAX_COUNTERS);
    for (int i = 0; i < program->list_count; i++) {
        evening->lists[i].length = read_values(cJSON_GetArrayItem(json_field(memory, "lists"), i),
                                               evening->lists[i].items, PROGRAM_MAX_ITEMS);
    }
    for (int hold = 0; hold < HOLD_NONE; hold++) {
        const cJSON *names = cJSON_GetArrayItem(json_field(memory, "held"), hold);
        for (const cJSON *name = names ? names->child : NULL; name; name = name->next) {
            int slot =
                cJSON_IsString(name) ? layout_find(&program->layout, name->valuestring) : NO_SLOT;
            if (slot != NO_SLOT) {
                slots_add(&evening->state.held[hold], slot);
            }
        }
    }
}
