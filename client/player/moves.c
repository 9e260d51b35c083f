#include "client/player/moves.h"

#include "client/loop.h"
#include "client/player/state.h"

#include <sodium.h>

/* A reveal takes no thought, so a roll that takes this long is worth a word. */
enum { STALLED_ROLL_MS = 3000 };

void moves_save(struct player *player)
{
    struct refusal why;
    witness_vouch(&player->witness);
    if (player->saves &&
        !seat_file_save(&player->file, &player->ticket, &player->witness.testimony, &why)) {
        state_note(player, "\"dice resume\" will not find this seat: %s", why.message);
        seat_file_close(&player->file, false); /* what it holds is out of date */
        player->saves = false;
    }
}

void moves_send(struct player *player)
{
    static const enum request_type requests[] = {[EVENT_BROUGHT] = REQUEST_BRING,
                                                 [EVENT_WAGERED] = REQUEST_WAGER,
                                                 [EVENT_VOTED] = REQUEST_VOTE};
    const struct testimony *testimony = &player->witness.testimony;
    struct request request = {.move = testimony->move};
    if (testimony->move_pending) {
        request.type = requests[testimony->move.type];
        link_send(&player->link, request);
    } else if (testimony->share_sent) {
        request.type = REQUEST_REVEAL;
        request.share = testimony->share;
        link_send(&player->link, request);
        player->alarm = loop_now() + STALLED_ROLL_MS;
    }
}

static void save_and_send(struct player *player)
{
    player->answered_at = loop_now();
    moves_save(player);
    if (player->state == PLAYER_LIVE) {
        moves_send(player);
    }
}

void moves_answer(struct player *player, int64_t answer)
{
    const struct duel *duel = player_duel(player);
    struct testimony *testimony = &player->witness.testimony;
    if (duel->phase == PHASE_WAGERING) {
        testimony->share = fair_draw(randombytes_buf);
        testimony->move = (struct event){.type = EVENT_WAGERED,
                                         .round = duel->round,
                                         .roll = duel->roll,
                                         .cents = answer,
                                         .commit = fair_hash(testimony->share.hex)};
    } else if (duel->phase == PHASE_VOTING) {
        testimony->move =
            (struct event){.type = EVENT_VOTED, .round = duel->round, .go_on = answer != 0};
    } else {
        testimony->move = (struct event){.type = EVENT_BROUGHT, .cents = answer};
    }
    testimony->move_pending = true;
    save_and_send(player);
}

void moves_reveal(struct player *player)
{
    player->witness.testimony.share_sent = true;
    save_and_send(player);
}

bool moves_is_reply(const cJSON *message)
{
    return link_answers(message, REQUEST_BRING) || link_answers(message, REQUEST_WAGER) ||
           link_answers(message, REQUEST_REVEAL) || link_answers(message, REQUEST_VOTE);
}
