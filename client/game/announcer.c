#include "client/game/announcer.h"

#include "client/terminal/console.h"

#include <inttypes.h>

static void announce_chat(const struct narrator *narrator, int seat, const cJSON *message)
{
    const char *said = cJSON_GetStringValue(json_field(message, "text"));
    struct buffer text = {0};
    narrator_tell_chat(narrator, seat, said ? said : "", &text);
    console_print(text.bytes);
    console_interrupt();
    buffer_free(&text);
}

static void announce_presence(int seat, const cJSON *message, int64_t seconds)
{
    if (cJSON_IsTrue(json_field(message, "connected"))) {
        console_note("Player %d is back.", seat + 1);
    } else if (seconds < 0) {
        console_note("Player %d is away. The seat is held until they return.", seat + 1);
    } else {
        console_note("Player %d is away. The seat is held for %" PRId64 " second%s.", seat + 1,
                     seconds, seconds == 1 ? "" : "s");
    }
}

void announce_notice(const struct narrator *narrator, const struct player *player,
                     const cJSON *message)
{
    struct refusal why;
    int64_t number;
    int64_t ms_left;
    if (!json_read_integer(message, "seat", 1, SEATS, &number, &why)) {
        return;
    }
    int seat = (int)number - 1;
    int64_t seconds = json_read_integer(message, "ms_left", 0, INT64_MAX, &ms_left, &why)
                          ? (ms_left + 999) / 1000
                          : -1;
    if (json_field_is(message, "type", "chat")) {
        announce_chat(narrator, seat, message);
    } else if (json_field_is(message, "type", "presence") &&
               player->ticket.company == COMPANY_REMOTE) {
        announce_presence(seat, message, seconds);
    } else if (json_field_is(message, "type", "warning") && seconds >= 0) {
        console_note("Player %d%s has %" PRId64 " second%s left to answer.", seat + 1,
                     seat == player->witness.seat ? " (you)" : "", seconds,
                     seconds == 1 ? "" : "s");
    }
}

void announce_seat(const struct ticket *ticket, bool server_named)
{
    if (ticket->seat != 0) {
        return;
    }
    console_note("A friend joins you with: dice play --table %s%s%s", ticket->table,
                 server_named ? " --server " : "",
                 server_named ? address_format(&ticket->server).text : "");
    if (!server_named) {
        console_note("That is on this machine. For a friend elsewhere, see dice-server(6).");
    }
}

struct question_text announce_waiting(const struct player *player)
{
    static const char *const deeds[] = {[ASK_WAGER] = "wager",
                                        [ASK_VOTE] = "vote",
                                        [ASK_BRING] = "bring money",
                                        [ASK_NOTHING] = NULL};
    const struct duel *duel = &player->witness.audit.duel;
    int other = other_seat(player->ticket.seat);
    const char *deed = duel->seats[other].taken ? deeds[duel_asks(duel, other)] : "join";
    struct question_text status = {""};
    if (deed && duel->seats[player->ticket.seat].answered) {
        snprintf(status.text, sizeof status.text, "Waiting for Player %d to %s...", other + 1,
                 deed);
    }
    return status;
}
