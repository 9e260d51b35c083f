#include "client/craps/game/craps.h"

#include "client/craps/game/felt_view.h"
#include "client/craps/game/logbook.h"
#include "client/craps/game/screen.h"
#include "client/craps/game/side.h"
#include "client/craps/game/typed.h"
#include "client/lab/library.h"
#include "client/record/checker.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/game/audit.h"
#include "common/craps/game/wire.h"
#include "common/craps/house.h"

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

enum { USUAL_MINIMUM = 500, USUAL_MAXIMUM = 500000, USUAL_CHIP = 100 };

const struct parameter craps_table_parameters[] = {
    {"bankroll",
     {"--bankroll", "AMOUNT", "craps: what you, a rival or all in a match bring (default: $500)"},
     PARAMETER_MONEY,
     offsetof(struct craps_terms, bankroll),
     .least = 1,
     .most = MONEY_MAX},
    {"shooters",
     {"--shooters", "N", "craps: play a match, which the richest wins after N shooters"},
     PARAMETER_COUNT,
     offsetof(struct craps_terms, shooters),
     .least = 1,
     .most = CRAPS_MAX_SHOOTERS},
    {"rival",
     {"--rival", "SYSTEM", "craps: seat a ready strategy or a file, on the same dice"},
     .kind = PARAMETER_OWN},
    {"coach",
     {"--coach", "SYSTEM", "craps: be shown what this system would do before each roll"},
     .kind = PARAMETER_OWN},
    HOUSE_PARAMETER(offsetof(struct craps_terms, casino)),
    {0},
};

static bool find_systems(const struct arguments *arguments, struct refusal *why)
{
    bool found = true;
    for (int i = 0; found && i < arguments->flag_count; i++) {
        const struct given_flag *flag = &arguments->flags[i];
        struct source source = {0};
        if ((strcmp(flag->name, "--rival") == 0 || strcmp(flag->name, "--coach") == 0) &&
            !strchr(flag->value, ' ')) {
            found = library_load(flag->value, &source, why);
        }
        buffer_free(&source.text);
    }
    return found;
}

static void give_default(cJSON *house, const char *name, double cents)
{
    if (!json_field(house, name)) {
        cJSON_AddNumberToObject(house, name, cents);
    }
}

/* A table that people play at has limits and chips, where the laboratory's has none. */
static bool write_terms(const struct arguments *arguments, struct buffer *out, struct refusal *why)
{
    cJSON *request = cJSON_CreateObject();
    bool valid = parameters_from_flags(craps_table_parameters, arguments, request, why);
    cJSON *house = cJSON_GetObjectItem(request, "house");
    house = house ? house : cJSON_AddObjectToObject(request, "house");
    double minimum = cJSON_GetNumberValue(json_field(house, "minimum"));
    double maximum = cJSON_GetNumberValue(json_field(house, "maximum"));
    give_default(house, "minimum", maximum < USUAL_MINIMUM ? maximum : USUAL_MINIMUM);
    give_default(house, "maximum", minimum > USUAL_MAXIMUM ? minimum : USUAL_MAXIMUM);
    give_default(house, "chip", USUAL_CHIP);
    struct craps_terms terms;
    valid = valid && craps_terms_read(request, &terms, why);
    cJSON_Delete(request);
    if (!valid) {
        parameters_name_flags(craps_table_parameters, why);
        return false;
    }
    craps_terms_write(&terms, out);
    return find_systems(arguments, why);
}

const struct client_game craps_client_game = {
    .rules = 1U << RULES_CRAPS,
    .seats = MAX_SEATS,
    .is_joined_midway = true,
    .parameters = craps_table_parameters,
    .write_terms = write_terms,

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
