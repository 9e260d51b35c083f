#include "client/player/state.h"

#include "common/duel/wire/events.h"

#include <inttypes.h>
#include <stdio.h>

/* Opening a commitment takes no thought, so a roll that takes this long is worth a word. */
enum { STALLED_ROLL_MS = 3000 };

void state_enter(struct player *player, enum player_state state)
{
    player->state = state;
    player->alarm = PLAYER_NO_ALARM;
}

void state_save(struct player *player)
{
    witness_vouch(&player->witness);
    player->output.save = true;
}

void state_send(struct player *player, struct request request)
{
    request_write_tagged(request, &player->output.send);
}

void state_send_answer(struct player *player)
{
    struct event move;
    if (witness_unconfirmed(&player->witness, &move)) {
        move_write_tagged(&move, &player->output.send);
        if (ask_is_opening(event_answers(&move))) {
            player->alarm = player->now.steady + STALLED_ROLL_MS;
        }
    }
}

void state_report(struct player *player, const struct player_report *report)
{
    buffer_append(&player->output.reports, report, sizeof *report);
}

void state_note(struct player *player, const char *format, ...)
{
    struct player_report note = {.kind = REPORT_NOTE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    state_report(player, &note);
}

void state_fail(struct player *player, enum player_state end, const char *format, ...)
{
    const char *suspicion = state_suspicion(player);
    char reason[sizeof player->why.message];
    va_list arguments;
    va_start(arguments, format);
    /* A server's long excuse must not crowd the suspicion out. */
    vsnprintf(reason, sizeof reason - strlen(suspicion), format, arguments);
    va_end(arguments);
    state_enter(player, end);
    refusal_set(&player->why, REFUSAL_BUSY, "%s%s", reason, suspicion);
}

void state_accuse(struct player *player, const char *charge)
{
    int64_t round = player_game(player)->round;
    if (player->unchecked_file) {
        state_fail(player, PLAYER_STRANDED,
                   "%s does not agree with the server, and may be damaged: %s",
                   player->unchecked_file, charge);
        return;
    }
    if (player->server_lost_moves) {
        state_fail(player, PLAYER_STRANDED,
                   "the server has lost moves of this game, as damage to its files or a restored "
                   "backup would cause, so the game cannot go on");
        return;
    }
    state_send(player, (struct request){.type = REQUEST_LEAVE});
    if (player->watches && player_game(player)->seq < player->witness.testimony.seq) {
        /* A watcher asks by the table's name, which another game may honestly have by now. */
        state_fail(player, PLAYER_FAILED, "the game that you were watching is no longer at %s",
                   player->details.table);
        return;
    }
    state_enter(player, PLAYER_FAILED);
    if (round > 0) {
        refusal_set(&player->why, REFUSAL_BUSY,
                    "the server cannot be trusted: in round %" PRId64 ", %s", round, charge);
    } else {
        refusal_set(&player->why, REFUSAL_BUSY, "the server cannot be trusted: %s", charge);
    }
}

const char *state_suspicion(const struct player *player)
{
    if (!player->witness.testimony.share_sent) {
        return "";
    }
    if (player->details.showed_key) {
        return " (it had been sent your key, so it may have stopped the game knowing who won)";
    }
    /* In bluff, a share tells the other player no more than their own die. */
    return player->details.rules.first == RULES_BLUFF
               ? ""
               : " (it had been sent your share, so it may have stopped the game knowing the roll)";
}
