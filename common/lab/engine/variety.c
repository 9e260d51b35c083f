#include "common/lab/engine/variety.h"

#include "common/base/count.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SAMPLED = 4000 };

/* The first parts are the counters. */
enum { PART_BETS = PROGRAM_MAX_COUNTERS, PART_STAKE, PART_MARKERS, PART_LISTS, PART_COUNT };

static void add_value(struct state_set *values, const void *value, size_t size)
{
    uint32_t words[1 + sizeof(struct value_list) / sizeof(uint32_t)];
    words[0] = 0; /* for an empty list */
    memcpy(words + 1, value, size);
    state_set_add(values, words, 1 + size / sizeof *words);
}

static void add_parts(struct state_set *parts, const struct evening *evening)
{
    const struct felt *felt = &evening->state.felt;
    for (int i = 0; i < evening->program->counter_count; i++) {
        add_value(&parts[i], &evening->state.counters[i], sizeof(int64_t));
    }
    for (int i = 0; i < evening->program->list_count; i++) {
        add_value(&parts[PART_LISTS], evening->lists[i].items,
                  evening->lists[i].length * sizeof(int64_t));
    }
    add_value(&parts[PART_BETS], &felt->up, sizeof felt->up);
    add_value(&parts[PART_MARKERS], &felt->markers, sizeof felt->markers);
    for (struct slots up = felt->up; slots_any(up);) {
        add_value(&parts[PART_STAKE], &felt->stakes[slots_take(&up)], sizeof(struct stake));
    }
}

/* The first line that sets a counter, or 0. */
static int line_of(const struct program *program, int counter)
{
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        if (statement->action == ACTION_SET && statement->counter == counter) {
            return statement->line;
        }
    }
    return 0;
}

/* Returns the part with the most values, and how many of them a sample of the states has. */
static int widest_part(struct chain *chain, uint32_t *values)
{
    struct state_set parts[PART_COUNT] = {0};
    for (uint32_t i = 0; i < chain->states.count; i += 1 + chain->states.count / MOST_SAMPLED) {
        state_unpack(&chain->stepper.evening, state_set_at(&chain->states, i), 0);
        add_parts(parts, &chain->stepper.evening);
    }
    int widest = 0;
    *values = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        widest = parts[part].count > *values ? part : widest;
        *values = parts[part].count > *values ? parts[part].count : *values;
        state_set_free(&parts[part]);
    }
    return widest;
}

struct variety variety_of(struct chain *chain)
{
    uint32_t values;
    int part = widest_part(chain, &values);
    uint32_t states = chain->states.count > 0 ? chain->states.count : 1;
    static const char *const causes[PART_COUNT] = {
        [PART_BETS] = "the set of bets that are up",
        [PART_STAKE] = "the amount on its bets",
        [PART_MARKERS] = "the progress of its side bets",
        [PART_LISTS] = "a list that it keeps",
    };
    int line = line_of(chain->program, part);
    char named[48];
    snprintf(named, sizeof named, "the value set on line %d", line);
    const char *cause = chain->places.count / states > values ? "its cash"
                        : causes[part]                        ? causes[part]
                        : line > 0                            ? named
                                                              : "a count that it keeps";
    struct variety variety;
    snprintf(variety.text, sizeof variety.text,
             "%s takes many values, so it has %s states or more, each with a range of cash", cause,
             count_format(states).text);
    return variety;
}
