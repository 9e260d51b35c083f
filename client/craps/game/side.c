#include "client/craps/game/side.h"

#include "common/craps/game/wire.h"

static void take_seat(struct player *player)
{
    craps_side(player)->seat = player_seat(player);
    craps_side(player)->audit.accepts_scripted_dice = player->details.scripted_dice;
}

void craps_side_begin(struct player *player)
{
    memset(player->side, 0, sizeof(struct craps_witness));
    player->details.table_filled = true; /* one player is enough */
    take_seat(player);
}

int64_t craps_side_reconnect(struct player *player)
{
    take_seat(player);
    return craps_witness_reconnect(craps_side(player));
}

void craps_side_take_event(struct player *player, const cJSON *message)
{
    struct craps_witness *witness = craps_side(player);
    struct craps_news news = {.is_live = player->state == PLAYER_LIVE};
    struct refusal why;
    witness->leaving = player->leaving || player->details.stands;
    enum craps_verdict verdict =
        craps_witness_event(witness, message, news.is_live, &news.event, &why);
    if (verdict == CRAPS_EVENT_WRONG) {
        player_accuse(player, why.message);
        return;
    }
    if (witness->doubt) {
        player_note(player, "Warning: %s", witness->doubt);
    }
    if (verdict == CRAPS_EVENT_AGAIN) {
        return;
    }
    news.state = witness->audit.game.state;
    news.is_told = verdict == CRAPS_EVENT_NEW && (news.is_live || witness->testimony.seq > 0);
    player_report_event(player, &news, sizeof news);
    bool lost_seat = news.event.type == CRAPS_VACATED && news.event.seat == witness->seat &&
                     news.is_told && !player->is_guest;
    if (lost_seat || (news.event.type == CRAPS_GAME_OVER && (!player->stays || player->leaving))) {
        player_enter(player, PLAYER_FINISHED);
    }
}

bool craps_side_take_reply(struct player *player, const cJSON *message)
{
    struct refusal why;
    bool is_refusal = message_is_refusal(message, &why);
    int move = craps_witness_reply(craps_side(player), message, is_refusal ? &why : NULL);
    bool is_routine = move == CRAPS_MOVE_COMMIT || move == CRAPS_MOVE_REVEAL ||
                      (move == CRAPS_MOVE_READY && is_refusal && why.code == REFUSAL_OUT_OF_TURN);
    if (move >= 0 && is_refusal && !is_routine) {
        player_note(player, "%s%s", move == CRAPS_MOVE_BET ? "No bet. " : "", why.message);
    }
    return move >= 0;
}

void craps_side_go_on(struct player *player)
{
    if (player->state == PLAYER_LIVE &&
        craps_witness_send(craps_side(player), player->entropy, &player->output.send)) {
        player_save(player);
    }
}

void craps_side_tick(struct player *player, bool alarm)
{
    (void)alarm;
    craps_side_go_on(player);
}

bool craps_side_move(struct player *player, const struct craps_move *move, struct refusal *why)
{
    struct craps_witness *witness = craps_side(player);
    if (move->type == CRAPS_MOVE_RIVAL || move->type == CRAPS_MOVE_DISMISS) {
        craps_move_write(&witness->audit.game.layout, move,
                         (struct request_id){true, craps_witness_tag(move->type)},
                         &player->output.send);
    } else if (!craps_witness_move(witness, move, why)) {
        return false;
    }
    craps_side_go_on(player);
    return true;
}

struct game_progress craps_side_progress(const struct player *player)
{
    const struct craps_witness *witness = craps_side(player);
    const struct craps_state *state = &witness->audit.game.state;
    return (struct game_progress){
        .seq = state->seq,
        .seen = witness->testimony.seq > state->seq ? witness->testimony.seq : state->seq,
        .round = state->phase == CRAPS_NOT_BEGUN ? 0 : state->roll,
        .is_owed_events = craps_witness_is_owed_events(witness),
        .is_over = state->phase == CRAPS_OVER};
}

const char *craps_side_suspicion(const struct player *player)
{
    return craps_side(player)->testimony.share_sent
               ? " (it had been sent your share, so it may have stopped knowing the roll)"
               : "";
}

void craps_side_vouch(struct player *player)
{
    craps_witness_vouch(craps_side(player));
}

void craps_side_write(const struct player *player, struct buffer *out)
{
    fields_write(craps_testimony_fields, &craps_side(player)->testimony, out);
}

bool craps_side_read(struct player *player, const cJSON *seat, int64_t format, struct refusal *why)
{
    (void)format;
    take_seat(player);
    return fields_read(craps_testimony_fields, seat, &craps_side(player)->testimony, why);
}
