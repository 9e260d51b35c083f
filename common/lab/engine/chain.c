#include "common/lab/engine/chain.h"

#include "common/lab/play/interpreter.h"

#include <stdlib.h>
#include <string.h>

enum { PILOT_STEPS = 3000, STEP_WORK = 20, BLOCK_WORK = 3 };

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? llabs(a) : common_divisor(b, a % b);
}

/* What a little play shows the cash to move by. A wrong stride would only leave cells unused. */
static int64_t find_stride(struct chain *chain)
{
    struct craps_generator dice = craps_generator_open(0, 0);
    struct stepper *stepper = &chain->stepper;
    struct step step = {.is_over = true};
    int64_t stride = 0;
    int64_t cash = 0;
    for (int i = 0; i < PILOT_STEPS; i++) {
        if (step.is_over) {
            step = step_first(stepper, chain->program, chain->terms, chain->activities);
            cash = chain->terms.bankroll;
        } else {
            step = step_take(stepper, stepper->next.words, cash, evening_draw(&dice), i % 100 == 0);
        }
        cash += step.change;
        stride = common_divisor(stride, step.change);
    }
    memset(chain->activities, 0, sizeof chain->activities);
    return stride > 0 ? stride : 1;
}

/* The block and cell that the stepper's latest step leads to. */
static bool find_cell(struct chain *chain, const struct step *step, uint32_t state, int64_t cash,
                      uint32_t *index, uint8_t *cell)
{
    *cell = (uint8_t)(cash / chain->stride % BLOCK_CELLS);
    cash -= *cell * chain->stride;
    const uint32_t place[] = {state, (uint32_t)cash, (uint32_t)(cash >> 32)};
    size_t known = chain->places.count;
    if (state == STATE_SET_FULL ||
        !growing_reserve(&chain->blocks, (known + 1) * sizeof(struct chance_block),
                         chain->allowance) ||
        !growing_reserve(&chain->marks, (known + 1) * sizeof(struct block_mark),
                         chain->allowance)) {
        return false;
    }
    *index = state_set_add(&chain->places, place, sizeof place / sizeof *place);
    if (*index == known) {
        *chain_block(chain, *index) = (struct chance_block){.state = state, .cash = cash};
        *chain_mark(chain, *index) =
            (struct block_mark){.ending = (uint8_t)step->ending, .is_over = step->is_over};
    }
    return *index != STATE_SET_FULL;
}

static uint32_t next_state(struct chain *chain)
{
    return state_set_add(&chain->states, chain->stepper.next.words, chain->stepper.next.length);
}

bool chain_begin(struct chain *chain)
{
    struct evening_terms terms = chain->terms;
    chain->states.allowance = chain->places.allowance = chain->allowance;
    chain->closing = terms.length == 1;
    chain->stride = find_stride(chain);
    struct step step = step_first(&chain->stepper, chain->program, terms, chain->activities);
    uint32_t index;
    uint8_t cell;
    if (!find_cell(chain, &step, next_state(chain), terms.bankroll + step.change, &index, &cell)) {
        return false;
    }
    chain_block(chain, index)->now[cell] = 1;
    chain_mark(chain, index)->has_now = true;
    return true;
}

/* Rolls that do the same share a flow. */
static bool add_flow(struct chain *chain, struct chance_block *block, struct flow added)
{
    struct flow *flows = block->flows.items;
    for (struct flow *flow = flows; flows && flow < flows + block->flow_count; flow++) {
        if (flow->to == added.to && flow->from_cell == added.from_cell &&
            flow->to_cell == added.to_cell && flow->cells == added.cells &&
            flow->counts == added.counts) {
            flow->part += added.part;
            flow->wagered += added.wagered;
            return true;
        }
    }
    if (!growing_reserve(&block->flows, (block->flow_count + 1) * sizeof added, chain->allowance)) {
        return false;
    }
    ((struct flow *)block->flows.items)[block->flow_count++] = added;
    return true;
}

/* Adds the flows of a step that holds from cell `first` to below `end`. */
static bool add_flows(struct chain *chain, uint32_t index, const struct step *step, double part,
                      int first, int end)
{
    uint32_t state = next_state(chain);
    struct flow flow = {part, part * (double)step->wagered,
                        .counts = step->counts && step->ending == ENDING_NONE};
    for (; first < end; first += flow.cells) {
        int64_t cash = chain_block(chain, index)->cash + first * chain->stride;
        if (!find_cell(chain, step, state, cash + step->change, &flow.to, &flow.to_cell)) {
            return false;
        }
        int room = BLOCK_CELLS - flow.to_cell;
        flow.from_cell = (uint8_t)first;
        flow.cells = (uint8_t)(end - first < room ? end - first : room);
        if (flow.to == index && flow.cells == BLOCK_CELLS && !flow.counts && step->wagered == 0) {
            chain_block(chain, index)->staying += part;
        } else if (!add_flow(chain, chain_block(chain, index), flow)) {
            return false;
        }
    }
    return true;
}

/* Takes the step from one cell, and applies it to the cells around that are in its leeway. */
static bool learn_step(struct chain *chain, uint32_t index, int class_index, int cell)
{
    struct roll_class roll_class = chain->program->distinctions.classes[class_index];
    struct chance_block *block = chain_block(chain, index);
    uint32_t *known = &block->known_by_class[class_index];
    struct step step =
        step_take(&chain->stepper, state_set_at(&chain->states, block->state),
                  block->cash + cell * chain->stride, roll_class.roll, chain->closing);
    int first = cell;
    int end = cell + 1;
    while (first > 0 && !(*known >> (first - 1) & 1) &&
           (cell - first + 1) * chain->stride <= step.leeway.down) {
        first--;
    }
    while (end < BLOCK_CELLS && !(*known >> end & 1) &&
           (end - cell) * chain->stride <= step.leeway.up) {
        end++;
    }
    *known |= (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << first));
    chain->work += STEP_WORK + (uint64_t)chain->program->work / 20;
    return add_flows(chain, index, &step, (double)roll_class.ways / ROLL_COUNT, first, end);
}

/* Steps are taken only from cells that can occur, lest they find states and notes that cannot. */
static bool learn(struct chain *chain, uint32_t index, const double *chances)
{
    uint32_t unknown = 0;
    for (int cell = 0; cell < BLOCK_CELLS; cell++) {
        unknown |= (uint32_t)(chances[cell] > 0) << cell;
    }
    unknown &= ~chain_block(chain, index)->known;
    if (unknown == 0) {
        return true;
    }
    uint32_t known = UINT32_MAX;
    for (int i = 0; i < chain->program->distinctions.class_count; i++) {
        for (uint32_t left; (left = unknown & ~chain_block(chain, index)->known_by_class[i]);) {
            if (!learn_step(chain, index, i, __builtin_ctz(left))) {
                return false;
            }
        }
        known &= chain_block(chain, index)->known_by_class[i];
    }
    chain_block(chain, index)->known = known;
    return true;
}

static void multiply_and_add(double *restrict to, const double *restrict from, double part,
                             size_t count)
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t j = 0; j < 4; j++) {
            to[i + j] += from[i + j] * part;
        }
    }
    for (; i < count; i++) {
        to[i] += from[i] * part;
    }
}

static double sum_of(const double *chances)
{
    double sums[4] = {0};
    for (int cell = 0; cell < BLOCK_CELLS; cell += 4) {
        for (int j = 0; j < 4; j++) {
            sums[j] += chances[cell + j];
        }
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

bool chain_roll(struct chain *chain, uint32_t index, double *moved)
{
    struct chance_block *block = chain_block(chain, index);
    double chances[BLOCK_CELLS];
    memcpy(chances, block->now, sizeof chances);
    memset(block->now, 0, sizeof block->now);
    chain_mark(chain, index)->has_now = false;
    double below[BLOCK_CELLS + 1] = {0}; /* the sum of the cells before each */
    for (int cell = 0; cell < BLOCK_CELLS; cell++) {
        below[cell + 1] = below[cell] + chances[cell];
    }
    double sum = below[BLOCK_CELLS];
    chain->work += BLOCK_WORK;
    if (sum < CHAIN_NEGLIGIBLE) {
        chain->dropped += sum;
        return true;
    }
    if (block->known != UINT32_MAX && !learn(chain, index, chances)) {
        return false;
    }
    block = chain_block(chain, index);
    double visits = 1 / (1 - block->staying);
    double wagered = 0;
    const struct flow *flows = block->flows.items;
    for (const struct flow *flow = flows; flow < flows + block->flow_count; flow++) {
        struct chance_block *to = chain_block(chain, flow->to);
        struct block_mark *mark = chain_mark(chain, flow->to);
        *(flow->counts ? &mark->has_later : &mark->has_now) = true;
        multiply_and_add((flow->counts ? to->later : to->now) + flow->to_cell,
                         chances + flow->from_cell, flow->part * visits, flow->cells);
        wagered += flow->wagered * (below[flow->from_cell + flow->cells] - below[flow->from_cell]);
    }
    chain->wagered += wagered * visits;
    chain->work += block->flow_count;
    *moved += sum;
    return true;
}

double chain_shift(struct chain *chain)
{
    double sum = 0;
    for (uint32_t index = 0; index < chain->places.count; index++) {
        struct block_mark *mark = chain_mark(chain, index);
        if (mark->has_later) {
            struct chance_block *block = chain_block(chain, index);
            memcpy(block->now, block->later, sizeof block->now);
            memset(block->later, 0, sizeof block->later);
            sum += sum_of(block->now);
            mark->has_later = false;
            mark->has_now = true;
        }
    }
    return sum;
}

void chain_drop_unended(struct chain *chain)
{
    for (uint32_t index = 0; index < chain->places.count; index++) {
        struct block_mark *mark = chain_mark(chain, index);
        if (mark->ending == ENDING_NONE) {
            chain->dropped += sum_of(chain_block(chain, index)->now);
            mark->has_now = false;
        }
    }
}

static void forget_flows(struct chain *chain)
{
    for (uint32_t index = 0; index < chain->places.count; index++) {
        struct chance_block *block = chain_block(chain, index);
        growing_free(&block->flows, chain->allowance);
        memset(block->known_by_class, 0, sizeof block->known_by_class);
        block->flow_count = block->known = 0;
        block->staying = 0;
    }
}

void chain_close(struct chain *chain)
{
    forget_flows(chain);
    chain->closing = true;
}

void chain_free(struct chain *chain)
{
    forget_flows(chain);
    state_set_free(&chain->states);
    state_set_free(&chain->places);
    growing_free(&chain->blocks, chain->allowance);
    growing_free(&chain->marks, chain->allowance);
}
