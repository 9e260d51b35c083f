/* One roll of craps as a logic circuit. A number is spread over several words, one for each
 * binary digit, so a single AND or XOR works on every lane at once and nothing branches.
 * Dice count from 0 here: a die is its face less 1, and a sum is its total less 2. */
#pragma once

#include "common/craps/report/kernels/streams.h"

struct sliced_dice {
    word ones, twos, fours;
};

struct sliced_sums {
    word ones, twos, fours, eights;
};

struct sliced_rolls {
    struct sliced_sums sum;
    word skipped; /* lanes that have no roll in this step */
};

struct sliced_games {
    word coming_out;
    word ones, twos, fours; /* of the point's sum: three digits tell the six points apart */
};

KERNEL_INLINE struct sliced_dice circuit_draw_die(struct streams *streams)
{
    struct sliced_dice die;
    die.ones = streams_next(streams);
    die.twos = streams_next(streams);
    die.fours = streams_next(streams);
    return die;
}

KERNEL_INLINE struct sliced_sums circuit_add(struct sliced_dice first, struct sliced_dice second)
{
    struct sliced_sums sum;
    sum.ones = first.ones ^ second.ones;
    sum.twos = first.ones & second.ones;
    sum.fours = word_add_bits(&sum.twos, first.twos, second.twos);
    sum.eights = word_add_bits(&sum.fours, first.fours, second.fours);
    return sum;
}

/* craps_engine_roll() in every lane, less the swap, which does not change a sum. */
KERNEL_INLINE struct sliced_rolls circuit_roll(struct streams *streams)
{
    word spare = streams_next(streams);
    struct sliced_dice first = circuit_draw_die(streams);
    struct sliced_dice second = circuit_draw_die(streams);
    word first_over = first.fours & first.twos;
    word second_over = second.fours & second.twos;
    first.fours ^= first_over;
    first.twos ^= first_over & spare;
    second.twos ^= second_over;
    return (struct sliced_rolls){circuit_add(first, second), second_over & (first_over | spare)};
}

/* pass_line_play() in every lane. Returns the lanes that won. */
KERNEL_INLINE word circuit_play(struct sliced_games *games, struct sliced_rolls roll)
{
    struct sliced_sums sum = roll.sum;
    word coming_out = games->coming_out;

    word four_to_eleven = ((sum.twos ^ sum.eights) | sum.fours) & ~roll.skipped;
    word three_seven_or_eleven = sum.ones & ~sum.twos;
    word point_number = four_to_eleven & ~three_seven_or_eleven;
    word natural = four_to_eleven & three_seven_or_eleven;
    word seven = natural & sum.fours;

    /* On a come-out no digit counts as differing, so the roll itself becomes the point. */
    word ones_differ = (games->ones ^ sum.ones) & ~coming_out;
    word twos_differ = (games->twos ^ sum.twos) & ~coming_out;
    word fours_differ = (games->fours ^ sum.fours) & ~coming_out;
    games->ones = sum.ones ^ ones_differ;
    games->twos = sum.twos ^ twos_differ;
    games->fours = sum.fours ^ fours_differ;

    word point_set_or_made = point_number & ~(ones_differ | twos_differ | fours_differ);
    games->coming_out = (coming_out ^ point_set_or_made) | seven;
    return (natural & coming_out) | (point_set_or_made & ~coming_out);
}
