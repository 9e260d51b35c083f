#include "client/craps/game/craps.h"

#include "client/craps/game/felt_view.h"
#include "client/craps/game/logbook.h"
#include "client/craps/game/screen.h"
#include "client/craps/game/side.h"
#include "client/craps/game/terms.h"
#include "client/craps/game/typed.h"
#include "client/record/checker.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/craps/game/audit.h"
#include "common/craps/game/wire.h"
#include "common/lab/seat/game_type.h"

#include <stdlib.h>

struct craps_record {
    struct craps_audit audit;
    struct stickman stickman;
    struct logbook logbook;
    int sittings; /* in the seat that the user had */
};

static bool craps_record_knows_event(const cJSON *message)
{
    return craps_event_type_of(message) >= 0;
}

/* The user's seat may have had others in it, so each of its evenings is reviewed. */
static void tell(struct craps_record *record, const struct craps_event *event,
                 struct recent_game *told)
{
    struct stickman *stickman = &record->stickman;
    struct buffer text = {0};
    int own = told->seat;
    logbook_note(&record->logbook, stickman, own, event);
    stickman_tell(stickman, event, &record->audit.game.state, &text);
    if (event->seq == 1) {
        felt_view_tell_house(stickman, true, &text);
    }
    const struct craps_seat *seat = own != NOBODY ? &stickman->state.seats[own] : NULL;
    bool ends =
        seat && (event->type == CRAPS_VACATED ? event->seat == own
                                              : event->type == CRAPS_GAME_OVER && seat->taken);
    if (ends && !seat->is_rival) {
        logbook_review(&record->logbook, stickman, own, told->game, &text);
        told->finished = ++record->sittings == 1;
        told->gain = told->finished ? craps_seat_gain(seat) : 0;
    }
    console_print(buffer_string(&text));
    buffer_free(&text);
}

static bool craps_record_check_event(struct record_checker *checker, const cJSON *message,
                                     struct refusal *why)
{
    struct craps_record *record = checker->record;
    if (!record) {
        record = checker->record = memory_zeroed(1, sizeof *record);
        record->audit.accepts_scripted_dice = checker->told != NULL;
        record->stickman.own = NOBODY;
    }
    struct craps_event event;
    record->audit.game.state.seq = checker->seq; /* which counts those that were passed over */
    if (!craps_audit_event(&record->audit, message, &event, why)) {
        return false;
    }
    if (event.seq != checker->seq + 1) {
        return REFUSE(why, REFUSAL_DAMAGED, "the record does not start with the table's opening");
    }
    checker->is_over = event.type == CRAPS_GAME_OVER;
    if (checker->told) {
        tell(record, &event, checker->told);
    }
    return true;
}

static void craps_record_tell_verified(const struct record_checker *checker)
{
    const struct craps_audit *audit = &((const struct craps_record *)checker->record)->audit;
    printf("Verified %s and %s of craps, with %s.\n"
           "The dice follow from the commitments, and the payouts from the rules.\n%s\n",
           counted(checker->seq - checker->passed_over, "event").text,
           counted(audit->rolls_verified, "roll").text, counted(audit->no_rolls, "void roll").text,
           checker->is_over ? "The game is over."
                            : "The record is unfinished: it stops before the game's end.");
}

static void craps_record_close(struct record_checker *checker)
{
    logbook_free(&((struct craps_record *)checker->record)->logbook);
    free(checker->record);
}

const struct client_game craps_client_game = {
    .rules = 1U << RULES_CRAPS,
    .seats = MAX_SEATS,
    .is_joined_midway = true,

    .type = &craps_game_type,
    .parameters = craps_table_parameters,
    .take_flags = craps_terms_take_flags,
    .take_typed_terms = craps_terms_take_typed,
    .describe_terms = craps_terms_describe,

    .side_size = sizeof(struct craps_witness),
    .begin = craps_side_begin,
    .reconnect = craps_side_reconnect,
    .take_event = craps_side_take_event,
    .take_reply = craps_side_take_reply,
    .go_on = craps_side_go_on,
    .tick = craps_side_tick,
    .progress = craps_side_progress,
    .suspicion = craps_side_suspicion,
    .vouch = craps_side_vouch,
    .write_seat = craps_side_write,
    .read_seat = craps_side_read,

    .open_screen = craps_screen_open,
    .close_screen = craps_screen_close,
    .tell_event = craps_screen_tell_event,
    .play_unattended = craps_screen_keep_up,
    .write_panel = craps_screen_write_panel,
    .take_turn = craps_typed_take_turn,
    .complete = craps_typed_complete,
    .write_waiting = craps_screen_write_waiting,
    .write_help = craps_typed_write_help,
    .commands = craps_typed_commands,
    .tell_end = craps_screen_tell_end,

    .knows_event = craps_record_knows_event,
    .check_event = craps_record_check_event,
    .tell_verified = craps_record_tell_verified,
    .close_record = craps_record_close,
};
