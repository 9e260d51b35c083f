#include "client/duel/record.h"

#include "client/duel/narrator.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/duel/audit/audit.h"
#include "common/duel/wire/events.h"

#include <stdlib.h>

struct duel_record {
    struct duel_audit audit;
    struct seat_names names;
    struct narrator narrator;
};

static struct duel_record *open_record(const struct recent_game *told)
{
    struct duel_record *record = memory_zeroed(1, sizeof *record);
    if (told) {
        bool personal = style_of(stdout).terminal;
        record->audit.accepts_scripted_dice = true;
        record->names = (struct seat_names){
            SEATS, personal, .is_you = {personal && told->seat == 0, personal && told->seat == 1}};
        record->narrator =
            (struct narrator){.voices = {VOICE_ANSWERS, VOICE_ANSWERS}, .names = &record->names};
        round_keys_load(&record->narrator.saved_keys, told->game);
    }
    return record;
}

static void tell(struct narrator *narrator, const struct duel_event *event,
                 struct recent_game *told)
{
    struct buffer text = {0};
    buffer_append_string(&text, narrator->game.seq == 0 ? WELCOME_LINES : "");
    narrator_tell(narrator, event, &text);
    console_print(text.bytes);
    buffer_free(&text);
    if (event->type == EVENT_GAME_OVER && told->seat >= 0 && told->seat < SEATS) {
        narrator_sum_up(narrator, told);
    }
}

bool record_check_event(struct record_checker *checker, const cJSON *message, struct refusal *why)
{
    checker->record = checker->record ? checker->record : open_record(checker->told);
    struct duel_record *record = checker->record;
    struct duel_event event;
    record->audit.game.seq = checker->seq; /* which counts those that were passed over */
    if (!duel_event_read(message, &event, why) || !duel_audit_event(&record->audit, &event, why)) {
        return false;
    }
    checker->is_over = event.type == EVENT_GAME_OVER;
    if (checker->told) {
        tell(&record->narrator, &event, checker->told);
    }
    return true;
}

void record_tell_verified(const struct record_checker *checker)
{
    const struct duel_audit *audit = &((const struct duel_record *)checker->record)->audit;
    const struct duel_game *game = &audit->game;
    printf("Verified %s, %s and %s.\n"
           "The dice follow from the commitments, and the payouts from the rules.\n",
           counted(checker->seq - checker->passed_over, "event").text,
           counted(game->round, "round").text, counted(audit->rolls_verified, "roll").text);
    printf("%s\nPlayer 1 has %s and Player 2 has %s.\n",
           checker->is_over ? "The game is over."
                            : "The record is unfinished: it stops before the game's end.",
           money_format(game->balances[0]).text, money_format(game->balances[1]).text);
}

void record_close(struct record_checker *checker)
{
    struct duel_record *record = checker->record;
    narrator_clear(&record->narrator);
    free(record);
}
