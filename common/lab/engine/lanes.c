#include "common/lab/engine/lanes.h"

#include "common/lab/play/interpreter.h"

#include <string.h>

/* With fewer evenings left than this, each is quicker on its own. */
enum { FEWEST_SIDE_BY_SIDE = 9 };

/* A lane's place in a stretch, taken out to be moved on its own. */
struct position {
    uint32_t row;
    int64_t cash;
    int64_t lowest;
};

/* One machine, and where each lane is on it. */
struct walk {
    struct machine *machine;
    int64_t shooters_left[LANES];
    struct lane_stretch stretch;
};

struct lane {
    struct trial *trial; /* NULL while the lane is parked */
    int64_t began;       /* on the clock of the lanes */
    uint64_t complaints;
};

struct lanes {
    struct lanes_order order;
    const struct distinctions *distinctions;
    int64_t last_roll; /* of an evening, or INT64_MAX if shooters are counted */
    int64_t clock;     /* the rolls before this stretch */
    struct lane lanes[LANES];
    int32_t lowest[LANES]; /* of the cash of several parts together */
    struct lane_generators generators;
    struct walk walks[SPLIT_MAX_PARTS];
};

static const struct position parked = {.row = MACHINE_PARKING_ROW};

static inline struct position take_out(struct walk *walk, int index, struct trial *trial)
{
    struct lane_stretch *stretch = &walk->stretch;
    trial->wagered += stretch->wagered[index];
    stretch->wagered[index] = 0;
    return (struct position){stretch->rows[index], stretch->cash[index], stretch->lowest[index]};
}

static inline void put_back(struct walk *walk, int index, struct position at)
{
    if (at.cash > LANE_MAX_CASH || at.lowest < -LANE_MAX_CASH) {
        at = parked;
    }
    walk->stretch.rows[index] = at.row;
    walk->stretch.cash[index] = (int32_t)at.cash;
    walk->stretch.lowest[index] = (int32_t)at.lowest;
}

/* `rolls` is how many the lane has had, with this one. */
static inline struct position follow(struct lane *lane, struct position at,
                                     const struct transition *transition, int64_t rolls)
{
    const struct step *step = &transition->step;
    lane->complaints |= transition->complaints;
    lane->trial->wagered += step->wagered;
    lane->trial->ran_short |= step->ran_short;
    if (step->ending != ENDING_NONE && rolls < lane->trial->rolls) {
        lane->trial->rolls = rolls;
    }
    return (struct position){transition->row, at.cash + step->change,
                             step->lowest < at.lowest - at.cash ? at.cash + step->lowest
                                                                : at.lowest};
}

static inline struct position take_step(struct lanes *all, struct walk *walk, int index,
                                        struct position at, uint32_t roll_class, int64_t rolls)
{
    bool last_shooter = all->last_roll == INT64_MAX && walk->shooters_left[index] == 1;
    const struct transition *transition =
        walk->machine->effort < all->order.most_effort
            ? machine_step(walk->machine, at.row + roll_class, at.cash, last_shooter)
            : NULL;
    if (!transition) {
        return parked;
    }
    walk->shooters_left[index] -= transition->step.counts;
    return follow(&all->lanes[index], at, transition, rolls);
}

/* Records the lane's evening if it is over in every part. Returns whether the lane is then free. */
static bool finish(struct lanes *all, int index)
{
    struct lane *lane = &all->lanes[index];
    struct trial *trial = lane->trial;
    const struct lanes_order *order = &all->order;
    bool is_over = true;
    for (struct walk *walk = all->walks; walk < all->walks + order->parts; walk++) {
        put_back(walk, index, take_out(walk, index, trial));
        is_over &= machine_is_over(walk->machine, walk->stretch.rows[index]);
    }
    if (!is_over) {
        return false;
    }
    bool is_split = order->parts > 1;
    trial->lowest = is_split ? all->lowest[index] : all->walks->stretch.lowest[index];
    trial->ending = (enum ending)(all->walks->stretch.rows[index] / order->machines[0]->row_length);
    for (struct walk *walk = all->walks; walk < all->walks + order->parts; walk++) {
        trial->result += walk->stretch.cash[index];
        trial->ending = walk->stretch.rows[index] == parked.row ? ENDING_NONE : trial->ending;
    }
    if (is_split && (lane->complaints != 0 || order->cash + trial->lowest <= 0)) {
        trial->ending = ENDING_NONE;
    }
    if (lane->complaints != 0 && trial->ending != ENDING_NONE) {
        machine_add_complaints(order->machines[0], lane->complaints, order->findings);
    }
    lane->trial = NULL;
    return true;
}

/* For a strategy in one part. */
static void walk_alone(struct lanes *all, int index)
{
    struct walk *walk = all->walks;
    struct lane *lane = &all->lanes[index];
    struct craps_generator dice = lane_generator(&all->generators, index);
    struct position at = take_out(walk, index, lane->trial);
    for (int64_t rolls = all->clock - lane->began + 1; !machine_is_over(walk->machine, at.row);
         rolls++) {
        uint32_t roll_class = all->distinctions->class_of[evening_draw(&dice)];
        roll_class += rolls == all->last_roll ? (uint32_t)all->distinctions->class_count : 0;
        const struct shortcut *shortcut =
            machine_shortcut(walk->machine, at.row + roll_class, at.cash);
        if (shortcut) {
            at.row = shortcut->row;
            at.cash += shortcut->change;
            at.lowest = at.cash < at.lowest ? at.cash : at.lowest;
            lane->trial->wagered += shortcut->wagered;
        } else {
            at = take_step(all, walk, index, at, roll_class, rolls);
        }
    }
    put_back(walk, index, at);
}

static void draw_stretch(struct lanes *all)
{
    struct lane_stretch *stretch = &all->walks->stretch;
    all->order.kernel->draw(&all->generators, all->distinctions->class_of, stretch);
    for (int index = 0; index < LANES; index++) {
        int64_t last = all->last_roll - 1 - (all->clock - all->lanes[index].began);
        if (last >= 0 && last < STRETCH_ROLLS) {
            stretch->classes[last][index] += (uint32_t)all->distinctions->class_count;
        }
    }
    for (int part = 1; part < all->order.parts; part++) {
        memcpy(all->walks[part].stretch.classes, stretch->classes, sizeof stretch->classes);
    }
}

static void walk_stretch(struct lanes *all, struct walk *walk)
{
    struct lane_stretch *stretch = &walk->stretch;
    stretch->time = 0;
    for (unsigned stuck; (stuck = all->order.kernel->walk(walk->machine, stretch)) != 0;) {
        for (size_t time = stretch->time - 1; stuck != 0; stuck &= stuck - 1) {
            int index = __builtin_ctz(stuck);
            const struct lane *lane = &all->lanes[index];
            int64_t rolls = all->clock + (int64_t)time + 1 - lane->began;
            struct position at = take_out(walk, index, lane->trial);
            put_back(walk, index,
                     take_step(all, walk, index, at, stretch->classes[time][index], rolls));
            stretch->cash_after[time][index] = stretch->cash[index];
        }
    }
}

/* A part that is not in use has no cash. */
static void add_up_parts(struct lanes *all)
{
    _Static_assert(SPLIT_MAX_PARTS == 3, "each is added");
    for (int time = 0; time < STRETCH_ROLLS; time++) {
        for (int index = 0; index < LANES; index++) {
            int32_t cash = all->walks[0].stretch.cash_after[time][index] +
                           all->walks[1].stretch.cash_after[time][index] +
                           all->walks[2].stretch.cash_after[time][index];
            all->lowest[index] = cash < all->lowest[index] ? cash : all->lowest[index];
        }
    }
}

static void begin(struct lanes *all, int index, struct trial *trial)
{
    all->lanes[index] = (struct lane){trial, .began = all->clock};
    all->lowest[index] = 0;
    *trial = (struct trial){.number = trial->number, .rolls = all->last_roll};
    lane_set_generator(&all->generators, index,
                       craps_generator_open(all->order.seed, trial->number));
    for (struct walk *walk = all->walks; walk < all->walks + all->order.parts; walk++) {
        walk->shooters_left[index] = walk->machine->terms.length;
        put_back(walk, index, follow(&all->lanes[index], parked, &walk->machine->start, 0));
        all->lowest[index] += walk->stretch.cash[index];
    }
}

void lanes_play(struct lanes_order order, struct trial *trials, size_t count)
{
    const struct machine *machine = order.machines[0];
    const struct trial *end = trials + count;
    struct lanes all = {order, &machine->program->distinctions,
                        .last_roll = machine->terms.unit == HAPPENED_ROLL ? machine->terms.length
                                                                          : INT64_MAX};
    for (int part = 0; part < order.parts; part++) {
        all.walks[part].machine = order.machines[part];
    }
    for (;; all.clock += STRETCH_ROLLS) {
        int busy = 0;
        for (int index = 0; index < LANES; index++) {
            if ((!all.lanes[index].trial || finish(&all, index)) && trials < end) {
                begin(&all, index, trials++);
            }
            busy += all.lanes[index].trial != NULL;
        }
        if (busy < (order.parts > 1 ? 1 : FEWEST_SIDE_BY_SIDE)) {
            break;
        }
        draw_stretch(&all);
        for (int part = 0; part < order.parts; part++) {
            walk_stretch(&all, &all.walks[part]);
        }
        if (order.parts > 1) {
            add_up_parts(&all);
        }
    }
    for (int index = 0; index < LANES; index++) {
        if (all.lanes[index].trial) {
            walk_alone(&all, index);
            finish(&all, index);
        }
    }
}
