/* What every kernel does: plays one chunk in each element of a word, in batches of steps. */
#pragma once

#include "common/craps/report/engine.h"
#include "common/craps/report/kernel.h"
#include "common/craps/report/kernels/breakdown.h"
#include "common/craps/report/kernels/circuit.h"
#include "common/craps/report/kernels/counter.h"

/* What happened in each lane, step by step. */
struct step_batch {
    word began[BATCH_STEPS], won[BATCH_STEPS], skipped[BATCH_STEPS];
    struct breakdown_batch breakdown;
};

struct chunks {
    struct streams streams;
    struct sliced_rolls next_roll; /* drawn a step early, so that the CPU can draw while it plays */
    struct sliced_games games;
    struct counter began, won, skipped;
    struct breakdown breakdown;
    uint64_t steps;
    bool with_breakdown;
};

/* Lets the lowest lanes begin a round while their chunk has one left. Returns the others. */
KERNEL_INLINE word turn_away(word beginning, word *rounds_left)
{
    word wanted = word_count_bits(beginning);
    word turned_away = {0};
    for (int element = 0; element < WORD_ELEMENTS; element++) {
        uint64_t left = (*rounds_left)[element];
        if (left >= wanted[element]) {
            (*rounds_left)[element] = left - wanted[element];
            continue;
        }
        uint64_t lanes = beginning[element];
        for (; left > 0; left--) {
            lanes &= lanes - 1;
        }
        turned_away[element] = lanes;
        (*rounds_left)[element] = 0;
    }
    return turned_away;
}

/* `rounds_left` is NULL when the batch cannot begin more rounds than any chunk has left. */
KERNEL_INLINE void play_steps(struct chunks *chunks, word *rounds_left, bool with_breakdown,
                              struct step_batch *batch)
{
    struct streams streams = chunks->streams;
    struct sliced_rolls next_roll = chunks->next_roll;
    struct sliced_games games = chunks->games;
    for (int step = 0; step < BATCH_STEPS; step++) {
        struct sliced_rolls roll = next_roll;
        next_roll = circuit_roll(&streams);
        if (rounds_left != NULL) {
            roll.skipped |= turn_away(games.coming_out & ~roll.skipped, rounds_left);
        }
        if (with_breakdown) {
            breakdown_note(&batch->breakdown, step, games, roll.sum);
        }
        batch->skipped[step] = roll.skipped;
        batch->began[step] = games.coming_out & ~roll.skipped;
        batch->won[step] = circuit_play(&games, roll);
    }
    chunks->streams = streams;
    chunks->next_roll = next_roll;
    chunks->games = games;
}

KERNEL_TARGET static void count_batch(struct chunks *chunks, const struct step_batch *batch)
{
    chunks->steps += BATCH_STEPS;
    counter_add(&chunks->began, batch->began);
    counter_add(&chunks->won, batch->won);
    counter_add(&chunks->skipped, batch->skipped);
}

KERNEL_INLINE void play_batch(struct chunks *chunks, word *rounds_left)
{
    struct step_batch batch;
    if (chunks->with_breakdown) {
        play_steps(chunks, rounds_left, true, &batch);
        breakdown_add(&chunks->breakdown, &batch.breakdown, batch.began, batch.won,
                      chunks->games.coming_out);
    } else {
        play_steps(chunks, rounds_left, false, &batch);
    }
    count_batch(chunks, &batch);
}

/* Plays at full speed for as long as no chunk could begin a round too many. */
KERNEL_TARGET static void play_freely(struct chunks *chunks, const word *rounds)
{
    enum { MOST_ROUNDS_IN_A_BATCH = BATCH_STEPS * CRAPS_LANES };
    uint64_t batches = 0;
    do {
        batches = word_least(*rounds - counter_read(&chunks->began)) / MOST_ROUNDS_IN_A_BATCH;
        for (uint64_t played = 0; played < batches; played++) {
            play_batch(chunks, NULL);
        }
    } while (batches > 0);
}

/* Begins the last rounds and plays every one to its end: to drop those still in flight would
 * favour short rounds. */
KERNEL_TARGET static void play_out(struct chunks *chunks, const word *rounds)
{
    word rounds_left = *rounds - counter_read(&chunks->began);
    while (word_sum(rounds_left + word_count_bits(~chunks->games.coming_out)) > 0) {
        play_batch(chunks, &rounds_left);
    }
}

KERNEL_TARGET static struct craps_sums sums_of(struct chunks *chunks)
{
    struct craps_sums sums = {
        .rounds = counter_total(&chunks->began),
        .wins = counter_total(&chunks->won),
        .rolls = chunks->steps * WORD_ELEMENTS * CRAPS_LANES - counter_total(&chunks->skipped),
    };
    if (chunks->with_breakdown) {
        breakdown_read(&chunks->breakdown, &sums);
    }
    return sums;
}

KERNEL_TARGET static struct craps_sums kernel_play(struct craps_run run)
{
    struct craps_sums sums = {0};
    for (; run.rounds > 0; run.first_chunk += WORD_ELEMENTS) {
        word rounds = {0};
        for (int element = 0; element < WORD_ELEMENTS; element++) {
            rounds[element] = run.rounds < CRAPS_CHUNK_ROUNDS ? run.rounds : CRAPS_CHUNK_ROUNDS;
            run.rounds -= rounds[element];
        }
        struct chunks chunks = {.games = {.coming_out = ~(word){0}},
                                .with_breakdown = run.breakdown};
        streams_open(&chunks.streams, run.seed, run.first_chunk);
        chunks.next_roll = circuit_roll(&chunks.streams);
        play_freely(&chunks, &rounds);
        play_out(&chunks, &rounds);
        struct craps_sums part = sums_of(&chunks);
        craps_sums_add(&sums, &part);
    }
    return sums;
}

KERNEL_TARGET static uint64_t kernel_draw(uint64_t seed, uint64_t draws)
{
    word sum = {0};
    for (uint64_t stream = 0; stream < CRAPS_KERNEL_CHUNKS; stream += WORD_ELEMENTS) {
        struct streams streams = {0};
        streams_open(&streams, seed, stream);
#pragma GCC unroll 8
        for (uint64_t draw = 0; draw < draws; draw++) {
            sum += streams_next(&streams);
        }
    }
    return word_sum(sum);
}
