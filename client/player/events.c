#include "client/player/events.h"

#include "client/player/timeouts.h"
#include "common/duel/wire/events.h"

/* From here on it accepts no other rules, should it have to join again. */
static bool accept_rules(struct player *player, const struct event *first)
{
    struct seat_details *details = &player->details;
    /* Whoever opens a table sets its stakes. A rematch, and money that was sent unseen, are for the
     * same as before. */
    bool chose =
        player->witness.seat == 0 || player->is_rematch || player->witness.testimony.move_pending;
    if (chose ? first->rules != details->rules.first
              : !rules_list_has(details->rules, first->rules)) {
        state_accuse(player, "the table has rules that were not asked for");
        return false;
    }
    if (chose && first->ante != game_ante(first->rules, details->ante)) {
        state_accuse(player, "the table's ante is not the one that you asked for");
        return false;
    }
    details->rules = (struct rules_list){1U << first->rules, first->rules};
    details->ante = first->ante;
    return true;
}

static void end_game(struct player *player, const struct event *event)
{
    struct match_score *score = &player->details.score;
    int64_t gain = event->balances[player->details.seat] - player->brought;
    score->won += gain > 0;
    score->lost += gain < 0;
    score->gain += gain;
    bool saw_it_played = player->heard_at || player->state == PLAYER_LIVE;
    if (!player->stays || player->witness.leaving || !saw_it_played) {
        state_enter(player, PLAYER_FINISHED);
    }
}

static void act_on(struct player *player, const struct event *event)
{
    if (event->type == EVENT_SEATED && event->seat == 0 && !accept_rules(player, event)) {
        return;
    }
    if (event->type == EVENT_BROUGHT && event->seat == player->details.seat) {
        player->brought = event->cents;
    }
    bool table_filled = event->type == EVENT_SEATED && event->seat == 1;
    if (event->type == EVENT_PROMPT || table_filled) {
        player->asked_at = player->state == PLAYER_LIVE ? player->now.steady : 0;
        player->heard_before_question = player->heard_at;
    }
    if (event->type == EVENT_LEFT && event->reason == REASON_TIMEOUT &&
        event->seat == player->witness.seat) {
        timeouts_explain(player);
    }
    if (player->witness.doubt && !player->has_doubted) {
        state_note(player, TIMEOUTS_DOUBT, player->witness.doubt);
        player->has_doubted = true;
    }
    if (table_filled && !player->details.table_filled) {
        player->details.table_filled = true;
        state_save(player);
    }
    if (event->type == EVENT_GAME_OVER) {
        end_game(player, event);
    }
    state_report(player, &(struct player_report){.kind = REPORT_EVENT, .event = *event});
}

void events_take(struct player *player, const cJSON *message)
{
    struct event event;
    struct refusal why;
    bool known = event_recognized(message);
    bool readable = known ? event_read(message, &event, &why)
                          : json_read_integer(message, "seq", 1, INT64_MAX, &event.seq, &why);
    bool repeats_the_end = player_game_is_over(player);
    if (!readable || !witness_event(&player->witness, event.seq, known ? &event : NULL,
                                    timeouts_find_evidence(player), &why)) {
        state_accuse(player, why.message);
    } else if (known && !repeats_the_end) {
        act_on(player, &event);
    }
}

void events_ask_for_last(struct player *player)
{
    state_send(player, (struct request){.type = REQUEST_HISTORY,
                                        .game = player->details.game,
                                        .rules = rules_list_all(RULES_CLASSIC),
                                        .after = player_game(player)->seq});
}

void events_take_last(struct player *player, const cJSON *reply)
{
    const cJSON *event;
    cJSON_ArrayForEach (event, json_field(reply, "events")) {
        double seq = cJSON_GetNumberValue(json_field(event, "seq"));
        if (seq > (double)player_game(player)->seq && !player_is_done(player)) {
            events_take(player, event);
        }
    }
    if (player_is_done(player)) {
        return;
    }
    if (cJSON_IsTrue(json_field(reply, "more"))) {
        events_ask_for_last(player);
    } else {
        state_enter(player, PLAYER_LEFT);
    }
}
