#include "client/visit/after_game.h"

#include "client/net/hosting.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/money.h"

#include <inttypes.h>

bool after_game_has_begun(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    return player_game_is_over(player) && !player_is_done(player);
}

void after_game_tell_score(const struct visit *visit)
{
    const struct seat_names *names = &visit->names;
    const struct seat_details *details = &visit->seats[0].player.details;
    const struct match_score *score = &details->score;
    struct style style = style_of(stdout);
    struct buffer text = {0};
    buffer_printf(&text, "\n%sScore: %s %" PRId64 ", %s %" PRId64 ".%s",
                  style_ink(&style, INK_BOLD), seat_name_within(names, details->seat).text,
                  score->won, seat_name_within(names, 1 - details->seat).text, score->lost,
                  style_ink(&style, INK_PLAIN));
    if (score->gain != 0) {
        buffer_printf(&text, " %s %s %s %s.", seat_name(names, details->seat).text,
                      names->is_you[details->seat] ? "are" : "is", score->gain > 0 ? "up" : "down",
                      money_format(score->gain > 0 ? score->gain : -score->gain).text);
    }
    buffer_append_string(&text, "\n");
    console_print(text.bytes);
    buffer_free(&text);
}

void after_game_write_status(const struct visit *visit, struct buffer *out)
{
    const struct player *player = &visit->seats[0].player;
    int other = 1 - player->details.seat;
    if (player_is_left_alone(player)) {
        buffer_append_string(out, hosting_public_url()
                                      ? "The link works until you go. Enter closes it:"
                                      : "Enter leaves:");
    } else if (player->watches) {
        buffer_append_string(out, "Q to leave, or type to chat:");
    } else if (player->wants_rematch[player->details.seat]) {
        buffer_printf(out, "Waiting for %s to accept. Q to leave, or type to chat:",
                      seat_name_within(&visit->names, other).text);
    } else {
        buffer_printf(out, "Enter %s, Q to leave, or type to chat:",
                      player->wants_rematch[other] ? "to accept" : "for a rematch");
    }
}

bool after_game_take_line(struct visit *visit, const char *line)
{
    struct client_seat *seat = visit->seats;
    bool declines = IS_WORD(line, "n", "no");
    bool is_late_vote = declines && visit->question_lapsed;
    if (is_late_vote && !player_is_left_alone(&seat->player)) {
        console_note("The game was already over.");
        return true;
    }
    if (player_is_left_alone(&seat->player) || declines || IS_WORD(line, "q")) {
        visit_leave(visit);
        return true;
    }
    bool agrees = IS_WORD(line, "", "r", "rematch", "y", "yes");
    if (agrees && !seat->player.watches) {
        dialogue_rematch(&seat->player);
        client_seat_obey(seat);
    }
    return agrees;
}

/* Only once its player's offer has arrived, or has become a new table, so that it sits second. */
static void let_bot_follow(const struct player *person, struct client_seat *bot)
{
    bool has_moved_on = person->state == PLAYER_LIVE && !player_game_is_over(person) &&
                        strcmp(person->details.game, bot->player.details.game) != 0;
    int own = bot->player.details.seat;
    if (player_is_done(person)) {
        client_seat_leave(bot);
    } else if (!bot->player.wants_rematch[own] &&
               (has_moved_on || bot->player.wants_rematch[1 - own])) {
        dialogue_rematch(&bot->player);
        client_seat_obey(bot);
    }
}

void after_game_update(struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    struct client_seat *second = &visit->seats[1];
    /* The rest of a half-typed line would go to the shell, and a host's guests may be in its lobby
     * or replaying the game. */
    bool is_alone =
        player_is_left_alone(player) && !console_has_half_a_line() && !hosting_public_url();
    bool has_had_enough = second->is_bot && visit->has_had_enough;
    if (after_game_has_begun(visit) && (is_alone || has_had_enough)) {
        visit_leave(visit);
    }
    if (second->is_bot && player_game_is_over(&second->player)) {
        let_bot_follow(player, second);
    }
}
