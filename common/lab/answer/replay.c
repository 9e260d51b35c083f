/* The engine keeps no diary, which would slow it. A replay looks at the felt before and after. */
#include "common/lab/answer/replay.h"

#include "common/base/json_writer.h"
#include "common/craps/table/bet_json.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

#include <stdlib.h>

struct evening_replay {
    const struct strategy_request *request;
    const struct program *program;
    struct evening evening;
    struct craps_generator dice;
    struct activity *whole_evening;
    struct activity *this_turn;
    int64_t rolls;
};

/* What a bookmark holds: an evening whose bets are made for the last roll of a page. */
struct replay_place {
    struct evening evening;
    struct craps_generator dice;
    int64_t rolls;
    struct activity activities[PROGRAM_MAX_STATEMENTS];
};

static void write_moves(struct buffer *out, const struct bet_layout *layout,
                        const struct felt *before, const struct felt *after)
{
    json_begin_array(out, "moves");
    for (int slot = 0; slot < SLOT_LIMIT; slot++) {
        struct stake was = felt_stake(before, slot);
        struct stake is = felt_stake(after, slot);
        if (was.amount != is.amount) {
            bet_json_begin(out, layout, slot, is.amount > 0 ? is : was);
            json_write_string(out, "move",
                              was.amount == 0          ? "made"
                              : is.amount == 0         ? "taken_down"
                              : is.amount > was.amount ? "raised"
                                                       : "lowered");
            json_end_object(out);
        }
    }
    json_end_array(out);
}

static bool has_given_dice(const struct evening_replay *replay)
{
    return replay->request->dice.count > 0;
}

static int next_roll(struct evening_replay *replay)
{
    size_t index = (size_t)replay->rolls++;
    if (!has_given_dice(replay)) {
        return evening_draw(&replay->dice);
    }
    struct dice_pair roll = dice_list_roll(&replay->request->dice, index);
    return roll_of(roll.first, roll.second);
}

static void write_dice(struct buffer *out, int roll, bool total_only)
{
    if (total_only) {
        json_write_null(out, "dice");
        json_write_integer(out, "total", roll_total(roll));
        return;
    }
    json_begin_array(out, "dice");
    json_write_integer(out, NULL, roll_first(roll));
    json_write_integer(out, NULL, roll_second(roll));
    json_end_array(out);
}

static void write_roll(struct buffer *out, struct evening_replay *replay, const struct felt *before)
{
    struct evening *evening = &replay->evening;
    const struct bet_layout *layout = &replay->program->layout;
    int roll = next_roll(replay);
    json_begin_object(out, NULL);
    json_write_integer(out, "roll", replay->rolls);
    write_dice(out, roll, replay->request->dice.totals_only);
    write_moves(out, layout, before, &evening->state.felt);
    activities_write(out, replay->program, replay->this_turn);

    const struct felt staked = evening->state.felt;
    struct settlement settlement;
    evening_roll(evening, roll);
    dealer_account(layout, &staked, &evening->last, &settlement);
    bet_json_write_results(out, layout, &settlement);
    if (evening->state.felt.markers.point != 0) {
        json_write_integer(out, "point", evening->state.felt.markers.point);
    } else {
        json_write_null(out, "point");
    }
    json_write_integer(out, "wealth", evening_wealth(evening));
    json_write_integer(out, "cash", evening->purse.cash);
    bet_json_write_bets(out, layout, &evening->state.felt, NULL);
    json_write_string(out, "ended", ending_name(evening->ending));
    json_end_object(out);
}

/* Given dice are all rolled, even after the player has gone; a trial's dice end with the evening.
 */
static bool prepare(struct evening_replay *replay)
{
    if (!has_given_dice(replay)) {
        return evening_prepare(&replay->evening);
    }
    bool has_roll = (size_t)replay->rolls < dice_list_rolls(&replay->request->dice);
    if (has_roll) {
        evening_prepare(&replay->evening);
    } else {
        evening_close(&replay->evening);
    }
    return has_roll;
}

static size_t place_size(const struct program *program)
{
    return offsetof(struct replay_place, activities) +
           (size_t)program->statement_count * sizeof(struct activity);
}

/* The evening's pointers were into another request's memory. Those to the last roll and the turn
 * are not read before the next roll and turn set them. */
static void go_to_bookmark(struct evening_replay *replay)
{
    const struct strategy_request *request = replay->request;
    struct evening *evening = &replay->evening;
    struct replay_place place;
    if (!request->bookmark ||
        !bookmark_read(request->bookmark, &request->subject, &place, place_size(replay->program)) ||
        place.rolls >= request->after) {
        return;
    }
    place.evening.program = evening->program;
    place.evening.activities = evening->activities;
    place.evening.last = evening->last;
    place.evening.turn.take_down = NULL;
    *evening = place.evening;
    memcpy(evening->activities, place.activities,
           (size_t)replay->program->statement_count * sizeof *place.activities);
    replay->dice = place.dice;
    replay->rolls = place.rolls;
    evening_roll(evening, next_roll(replay));
}

/* Returns whether there are more rolls than the page holds. */
static bool write_rolls(struct buffer *out, struct evening_replay *replay)
{
    size_t page_end = out->length + REPLAY_PAGE_BYTES;
    go_to_bookmark(replay);
    while (replay->rolls < replay->request->after && prepare(replay)) {
        evening_roll(&replay->evening, next_roll(replay));
    }
    replay->evening.activities = replay->this_turn;
    json_begin_array(out, "rolls");
    struct replay_place place;
    bool more = true;
    for (bool is_full = false; more && !is_full;) {
        struct felt before = replay->evening.state.felt;
        more = prepare(replay);
        is_full = out->length >= page_end;
        if (is_full) {
            place = (struct replay_place){replay->evening, replay->dice, .rolls = replay->rolls};
        }
        if (more) {
            write_roll(out, replay, &before);
        }
        activities_move(replay->program, replay->whole_evening, replay->this_turn);
    }
    json_end_array(out);
    if (more) {
        memcpy(place.activities, replay->whole_evening,
               (size_t)replay->program->statement_count * sizeof *place.activities);
        bookmark_write(out, &replay->request->subject, &place, place_size(replay->program));
    }
    return more;
}

static void write_close(struct buffer *out, struct evening_replay *replay)
{
    struct finding *findings = findings_new(replay->program);
    findings_add_evening(replay->program, findings, replay->whole_evening);
    json_write_string(out, "ended", ending_name(replay->evening.ending));
    json_write_integer(out, "wealth", evening_wealth(&replay->evening));
    json_write_integer(out, "wagered", replay->evening.purse.wagered);
    findings_write(out, replay->program, findings);
    free(findings);
}

void replay_write(const struct strategy_request *request, struct buffer *out)
{
    const struct program *program = request->programs[0];
    struct evening_replay replay = {
        .request = request,
        .program = program,
        .dice = craps_generator_open(request->seed, request->trial - 1),
        .whole_evening = activities_new(program),
        .this_turn = activities_new(program),
    };
    evening_begin(&replay.evening, program, request->terms, replay.whole_evening);
    json_begin_object(out, "replay");
    bool more = write_rolls(out, &replay);
    json_write_boolean(out, "more", more);
    if (!more) {
        write_close(out, &replay);
    }
    json_end_object(out);
    free(replay.this_turn);
    free(replay.whole_evening);
}

static void write_result(struct buffer *out, const struct strategy_request *request, int index)
{
    struct evening_replay replay = {
        .request = request,
        .program = request->programs[index],
        .whole_evening = activities_new(request->programs[index]),
    };
    int64_t highest = request->terms.bankroll;
    int64_t lowest = highest;
    evening_begin(&replay.evening, replay.program, request->terms, replay.whole_evening);
    while (prepare(&replay)) {
        evening_roll(&replay.evening, next_roll(&replay));
        int64_t wealth = evening_wealth(&replay.evening);
        highest = wealth > highest ? wealth : highest;
        lowest = wealth < lowest ? wealth : lowest;
    }
    json_begin_object(out, NULL);
    json_write_string(out, "name", request->names[index]);
    json_write_integer(out, "rolls", replay.evening.rolls);
    json_write_integer(out, "highest", highest);
    json_write_integer(out, "lowest", lowest);
    write_close(out, &replay);
    json_end_object(out);
    free(replay.whole_evening);
}

void replay_write_results(const struct strategy_request *request, struct buffer *out)
{
    json_begin_array(out, "replays");
    for (int index = 0; index < request->count; index++) {
        write_result(out, request, index);
    }
    json_end_array(out);
}
