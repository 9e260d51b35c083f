#include "client/player/player.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void player_choose_game(struct player *player, const struct client_game *game)
{
    if (player->game != game) {
        free(player->side);
        player->game = game;
        player->side = memory_zeroed(1, game->side_size);
    }
}

void player_free(struct player *player)
{
    free(player->side);
    buffer_free(&player->output.send);
    buffer_free(&player->output.reports);
    player->side = NULL;
    player->game = NULL;
}

bool player_may_resume(const struct player *player)
{
    return !player->leaving && !player->watches && !player_is_between_games(player) &&
           (!player_is_done(player) || player->state == PLAYER_STRANDED);
}

struct player_output player_take_output(struct player *player)
{
    struct player_output output = player->output;
    player->output = (struct player_output){0};
    return output;
}

bool player_take_report(struct buffer *reports, struct player_report *report, struct buffer *event)
{
    if (reports->length == 0) {
        return false;
    }
    memcpy(report, reports->bytes, sizeof *report);
    event->length = 0;
    buffer_append(event, reports->bytes + sizeof *report, report->event_size);
    buffer_consume(reports, sizeof *report + report->event_size);
    return true;
}

void player_enter(struct player *player, enum player_state state)
{
    player->state = state;
    player->alarm = PLAYER_NO_ALARM;
}

void player_save(struct player *player)
{
    player->game->vouch(player);
    player->output.save = true;
}

void player_send(struct player *player, struct request request)
{
    request_write_tagged(request, &player->output.send);
}

void player_report(struct player *player, const struct player_report *report)
{
    buffer_append(&player->output.reports, report, sizeof *report);
}

void player_report_event(struct player *player, const void *event, size_t size)
{
    player_report(player, &(struct player_report){.kind = REPORT_EVENT, .event_size = size});
    buffer_append(&player->output.reports, event, size);
}

void player_note(struct player *player, const char *format, ...)
{
    struct player_report note = {.kind = REPORT_NOTE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    player_report(player, &note);
}

void player_fail(struct player *player, enum player_state end, const char *format, ...)
{
    const char *suspicion = player->game->suspicion(player);
    char reason[sizeof player->why.message];
    va_list arguments;
    va_start(arguments, format);
    /* A server's long excuse must not crowd the suspicion out. */
    vsnprintf(reason, sizeof reason - strlen(suspicion), format, arguments);
    va_end(arguments);
    player_enter(player, end);
    refusal_set(&player->why, REFUSAL_BUSY, "%s%s", reason, suspicion);
}

void player_accuse(struct player *player, const char *charge)
{
    struct game_progress progress = player_progress(player);
    refusal_set(&player->charge, REFUSAL_BAD_REQUEST, "%s", charge);
    if (player->unchecked_file) {
        player_fail(player, PLAYER_STRANDED,
                    "%s does not agree with the server, and may be damaged: %s",
                    player->unchecked_file, charge);
        return;
    }
    if (player->server_lost_moves) {
        player_fail(player, PLAYER_STRANDED,
                    "the server has lost moves of this game, as damage to its files or a restored "
                    "backup would cause, so the game cannot go on");
        return;
    }
    player_send(player, (struct request){.type = REQUEST_LEAVE});
    if (player->watches && progress.seq < progress.seen) {
        /* A watcher asks by the table's name, which another game may honestly have by now. */
        player_fail(player, PLAYER_FAILED, "the game that you were watching is no longer at %s",
                    player->details.table);
        return;
    }
    player_enter(player, PLAYER_FAILED);
    if (progress.round > 0) {
        refusal_set(&player->why, REFUSAL_BUSY,
                    "the server cannot be trusted: in round %" PRId64 ", %s", progress.round,
                    charge);
    } else {
        refusal_set(&player->why, REFUSAL_BUSY, "the server cannot be trusted: %s", charge);
    }
}
