/* A compiled strategy. It never changes once made, so any number of threads may play it. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/table/settle.h"
#include "common/lab/language/note.h"

enum {
    PROGRAM_MAX_BYTES = 64 * 1024,
    PROGRAM_MAX_LINE = 500, /* characters, without the comment */
    PROGRAM_MAX_STATEMENTS = 500,
    PROGRAM_MAX_EXPRESSIONS = 2000,
    PROGRAM_MAX_DEPTH = 16, /* of rules within rules, and of brackets */
    PROGRAM_MAX_COUNTERS = 24,
    PROGRAM_MAX_STEPS = 200, /* and the items that lists start with */
    PROGRAM_MAX_LISTS = 4,
    PROGRAM_MAX_ITEMS = 250, /* in a list */
    PROGRAM_MAX_ADVICE = 20,
    PROGRAM_NAME_SIZE = 33, /* room to see that a name is too long */
    NO_COUNTER = -1,
};

enum { DEFAULT_PACE = 100 }; /* rolls an hour */

/* Every value is in hundredths, which makes money cents. Values stop at a trillion either way. */
enum { ONE = 100 };
#define VALUE_LIMIT INT64_C(100000000000000)

/* A roll sets it off by winning one of these bets, losing one of those, or by what happened. */
struct trigger {
    struct slots won;
    struct slots lost;
    uint64_t happened;
};

static inline struct slots trigger_bets(const struct trigger *trigger)
{
    return slots_or(trigger->won, trigger->lost);
}

enum operation {
    OPERATION_CONSTANT,
    OPERATION_COUNTER, /* number `constant` */
    OPERATION_STEP,    /* of the program's steps, counted by `left` from number `constant` */
    OPERATION_POINT,
    OPERATION_POINT_AMONG, /* the totals whose bits are in `constant` */
    OPERATION_LAST_ROLL,
    OPERATION_WINNINGS,
    OPERATION_PROFIT,
    OPERATION_WEALTH,
    OPERATION_CASH,
    OPERATION_BANKROLL,
    OPERATION_GOAL, /* 0 in an evening without one */
    OPERATION_BETS_UP,
    OPERATION_AMOUNT_ON,
    OPERATION_AMOUNT_ON_IT, /* these two are of the bets in `trigger` that the last roll decided */
    OPERATION_PAYOUT,
    OPERATION_FIRST_ITEM, /* these three are of list number `constant` */
    OPERATION_LAST_ITEM,
    OPERATION_LIST_LENGTH,
    OPERATION_TRIGGERED,
    OPERATION_NOT,
    OPERATION_WITHIN, /* `left` if it lies from 0 to below `constant`, else 0 */
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_SMALLER,
    OPERATION_LARGER,
    OPERATION_ROUND,   /* `left` to a multiple of `right`, by the rounding in `constant` */
    OPERATION_COMPARE, /* true for the orderings in `constant` */
    OPERATION_AND,
    OPERATION_OR,
};

enum rounding { ROUNDING_DOWN, ROUNDING_UP, ROUNDING_NEAREST };

enum ordering { ORDERING_LESS = 1, ORDERING_EQUAL = 2, ORDERING_MORE = 4 };

struct expression {
    enum operation operation;
    int work; /* see struct program */
    int64_t constant;
    const struct expression *left;
    const struct expression *right;
    union {
        struct slots bets;
        struct trigger trigger;
    };
};

static inline bool expression_is_money(const struct expression *expression)
{
    return expression->operation == OPERATION_CASH || expression->operation == OPERATION_WEALTH ||
           expression->operation == OPERATION_PROFIT;
}

/* A counter that the rolls keep by themselves, such as the wins on a bet by this shooter. */
struct tally {
    struct trigger counts;
    struct trigger resets;
    struct slots made; /* it counts each of these bets at the end of the turn that makes it */
    uint64_t resets_after_turn; /* what resets it only once the next turn has seen the count */
    int64_t cycle;              /* if not 0, the count at which it is back at 0 */
    int counter;
};

enum statement_action {
    ACTION_BET,
    ACTION_RULE,
    ACTION_SET,
    ACTION_APPEND,
    ACTION_DROP_FIRST,
    ACTION_DROP_LAST,
    ACTION_DROP_BOTH,
    ACTION_RESET_LIST,
    ACTION_PRESS,
    ACTION_LOWER,
    ACTION_CHANGE,
    ACTION_MOVE,
    ACTION_TAKE_DOWN,
    ACTION_CALL_WORKING,
    ACTION_CALL_OFF,
    ACTION_QUIT,
};

/* How a statement's value gives each bet its amount. */
enum measure {
    MEASURE_AMOUNT,
    MEASURE_TIMES_FLAT,
    MEASURE_MAX_ODDS,
    MEASURE_3_4_5_ODDS,
    MEASURE_UNITS,
    MEASURE_TO_WIN,
    MEASURE_TIMES_STAKE,
    MEASURE_STAKE, /* the rest have no value */
    MEASURE_PAYOUT,
    MEASURE_PAYOUT_IN_UNITS,
    MEASURE_AS_WRITTEN, /* on the bet's line */
};

enum scope { SCOPE_ALL, SCOPE_POINT_ONLY, SCOPE_EXCEPT_POINT, SCOPE_NUMBER_ROLLED };

/* How a statement names its bets. "It" is those of its subject that the last roll was about. Once
 * the strategy is resolved, "the bet" and "them" have become one of the first two. */
enum object { OBJECT_NAMED, OBJECT_IT, OBJECT_THE_BET, OBJECT_THEM };

/* How long bets that were taken down are not made again. */
enum hold { HOLD_POINT, HOLD_SHOOTER, HOLD_FOR_GOOD, HOLD_NONE };

/* How a statement was put, where a later pass of the compiler needs to know. */
enum saying {
    SAYS_NOTHING = 1 << 0, /* another statement implies it */
    SAYS_AFTER = 1 << 1,
    SAYS_SPREAD = 1 << 2, /* "each" or "in all" */
    SAYS_LAY = 1 << 3,    /* or "double" and the like, of odds */
    SAYS_THE_BET = 1 << 4,
    SAYS_SEVERAL = 1 << 5, /* "both" */
    SAYS_COLLECT = 1 << 6,
    SAYS_EACH = 1 << 7, /* "each number" */
    SAYS_ALL = 1 << 8,  /* "them all" */
    SAYS_UNITS = 1 << 9,
    SAYS_FROM_NOW_ON = 1 << 10,
    SAYS_WAIT = 1 << 11,
    SAYS_MARTINGALE = 1 << 12,
    SAYS_DALEMBERT = 1 << 13,
    SAYS_SYSTEM = SAYS_MARTINGALE | SAYS_DALEMBERT,
    SAYS_ANOTHER = 1 << 14, /* "another 5 on the field", which a dealer adds to the bet */
};

/* The order in which the statements of a strategy, and of each block, run. */
enum stage { STAGE_START, STAGE_REACT, STAGE_REACT_AND_BET, STAGE_QUIT, STAGE_BET };

/* The dealer's answer to a bet, where that is known in advance: a stake, or a multiple for odds. */
struct known_stake {
    struct stake stake;
    uint32_t times_flat; /* in hundredths */
    uint32_t flat;       /* its slot */
};

/* Adjacent bet statements whose order matters only when cash is short, played as one. */
struct bet_run {
    struct slots bets;
    bool amounts_vary; /* some amount must be worked out each time, so no stake is known */
    int length;
    struct known_stake known_stakes[SLOT_LIMIT];
};

struct program_statement {
    enum statement_action action;
    enum scope scope;
    int index;
    bool reacts; /* it is in a rule about the last roll, so it has one chance */
    struct slots bets;
    const struct expression *value; /* the amount, the condition, or what is set */

    /* As parsed, these are lists within lists. Once arranged they say where play goes on: to `then`
     * or `otherwise` after a rule, and to `next` after anything else. NULL ends the turn. */
    struct program_statement *next;
    struct program_statement *then;
    struct program_statement *otherwise;

    struct bet_run *run; /* if this statement starts one */
    bool is_plain;       /* a run with no scope, hold or reaction to think of */

    bool lacks_some; /* of the numbers named, at this house */
    enum measure measure;
    int shares;      /* not 0 if the amount is shared among the numbers: the sum of their shares */
    unsigned points; /* not 0 for a call such as "$27 across": a bit for each point that it fits */
    enum object object;
    struct trigger subject; /* what the rules around it are about */
    bool puts_back; /* it makes again those of its subject's bets that have just come down */
    unsigned says;  /* of enum saying */
    bool once;      /* it leaves alone a bet that is no longer at its line's amount */
    bool lasts;     /* it is a progression, which changes the amount on a bet's line */
    int64_t limit;  /* if not 0, it raises or lowers no bet past this */
    int number;     /* to move to, or 0 for the point */
    int counter;    /* to set */
    int list;
    int mark;                       /* the counter where it notes that it made the bet, if any */
    struct program_statement *odds; /* written on its line; for those odds, their call */
    enum hold hold;
    enum stage stage;
    int line;
    int column;
};

static inline bool expression_is_constant(const struct expression *value)
{
    return value && value->operation == OPERATION_CONSTANT;
}

/* Its amount if that is written out in dollars, and else 0. */
static inline int64_t program_plain_amount(const struct program_statement *statement)
{
    bool is_plain =
        statement->measure == MEASURE_AMOUNT && expression_is_constant(statement->value);
    return is_plain ? statement->value->constant : 0;
}

/* A parlay or a full press, which only a win sets off. */
static inline bool program_reinvests(const struct program_statement *statement)
{
    return statement->measure == MEASURE_PAYOUT || statement->measure == MEASURE_PAYOUT_IN_UNITS;
}

/* Rolls that a program cannot tell apart. */
struct roll_class {
    int roll; /* one of them */
    int ways;
};

struct distinctions {
    int class_count;
    struct roll_class classes[ROLL_COUNT];
    uint8_t class_of[ROLL_COUNT];
    uint64_t heeded; /* what it can see happen in a roll that decides none of its bets */
    int64_t
        ceilings[PROGRAM_MAX_COUNTERS]; /* above its ceiling, a counter's values are all alike */
};

struct list_start {
    int first_step;
    int length;
};

/* A warning about what a line means. */
struct advice {
    int line;
    int column;
    enum note note;
    char message[200];
};

/* As the protocol spells it. */
const char *advice_reason(const struct advice *advice);

struct program {
    struct program_statement *start; /* runs once, before the first roll */
    struct program_statement *turn;  /* runs before every roll */
    int statement_count;
    int expression_count;
    int counter_count;
    int tally_count;
    int step_count;
    int list_count;
    int advice_count;
    bool recalls_stakes; /* as they were before the last roll */
    bool tallies_turns;  /* some tally has work to do at the end of a turn */
    bool holds_bets;
    bool makes_calls;
    bool reads_winnings;
    bool reads_goal;
    bool reads_money;
    bool remembers; /* after each roll: for any of those, a tally, a quit or a take-down */
    int work;       /* the most that one roll can take, in units of about a nanosecond */
    struct tally tallies[PROGRAM_MAX_COUNTERS];
    int64_t steps[PROGRAM_MAX_STEPS];
    struct distinctions distinctions;
    struct list_start lists[PROGRAM_MAX_LISTS];
    struct advice advice[PROGRAM_MAX_ADVICE];
    struct slots made;                   /* the bets that its lines make */
    struct slots progressing;            /* those of them whose amount a progression changes */
    uint8_t amount_counters[SLOT_LIMIT]; /* which keep those amounts, or 0 for the one written */
    struct bet_layout layout;
    struct repertoire repertoire;
    /* The spare one of each takes whatever is written after a limit is reported. */
    struct program_statement statements[PROGRAM_MAX_STATEMENTS + 1];
    struct expression expressions[PROGRAM_MAX_EXPRESSIONS + 1];
};

/* Every statement in the order written, whatever rule it is in. */
#define STATEMENT_FOREACH(each, program)                                                           \
    for (__typeof__ (&(program)->statements[0])(each) = (program)->statements;                     \
         (each) < (program)->statements + (program)->statement_count; (each)++)

/* Takes the place of the value in "NAME starts at VALUE". */
struct given_start {
    const char *name;
    int64_t value;
    bool is_used; /* set if the strategy has such a line */
};

/* Where a strategy is wrong, from line 1 and column 1, and what to do about it. */
struct mistake {
    int line;
    int column;
    struct refusal why;
};

/* A place bet on 6 or 8 takes six shares to any other bet's five, which makes $22 inside. */
static inline int program_share_of(struct bet bet)
{
    return bet.kind == BET_PLACE && (bet.number == 6 || bet.number == 8) ? 6 : 5;
}

/* $6 on those, and $5 on the rest. */
static inline int64_t program_unit_of(struct bet bet)
{
    return (int64_t)ONE * program_share_of(bet);
}

/* Where a bet is made again: a line bet that has travelled goes back to its box. */
static inline int program_home(const struct program *program, int slot)
{
    const struct bet_layout *layout = &program->layout;
    bool has_travelled = slots_has(slots_less(layout->flats, program->made), slot);
    return has_travelled ? layout->slot_of[layout->slot_rules[slot].bet.kind][0] : slot;
}

static inline struct slots program_homes(const struct program *program, struct slots bets)
{
    struct slots homes = slots_less(bets, program->layout.flats);
    for (bets = slots_and(bets, program->layout.flats); slots_any(bets);) {
        slots_add(&homes, program_home(program, slots_take(&bets)));
    }
    return homes;
}

/* One bet's part of a statement's amount. */
static inline int64_t program_portion(const struct program_statement *statement, struct bet bet,
                                      int64_t amount)
{
    return statement->shares != 0 ? amount * program_share_of(bet) / statement->shares : amount;
}
