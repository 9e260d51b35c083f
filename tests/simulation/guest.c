#include "tests/simulation/guest.h"

#include "common/base/memory.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

static struct instant now(const struct host *host)
{
    uint64_t time = host->peers.now() + 1;
    return (struct instant){time, time};
}

void guest_arrive(struct guest *guest, const struct seat_details *wish, bool watches)
{
    player_free(&guest->player);
    *guest = (struct guest){.player = {.entropy = chance_fill,
                                       .details = *wish,
                                       .watches = watches,
                                       .stays = fair_present(&wish->guest)}};
    player_choose_game(&guest->player, client_game_for(wish->rules.first));
}

static void hear(struct cable *cable, struct line line)
{
    buffer_printf(&CONTAINER_OF(cable, struct guest, cable)->inbox.bytes, "%s\n", line.text);
}

static void obey_player(struct guest *guest)
{
    struct player_output output = player_take_output(&guest->player);
    if (output.save) {
        guest->saved.details = guest->player.details;
        guest->saved.testimony = side_of(&guest->player)->witness.testimony;
    }
    if (guest->cable.plugged) {
        buffer_append_string(&guest->cable.unsent, buffer_string(&output.send));
    }
    struct buffer carried = {0};
    for (struct player_report report; player_take_report(&output.reports, &report, &carried);) {
        if (report.kind == REPORT_ROSTER) {
            memcpy(&guest->roster, carried.bytes, sizeof guest->roster);
        } else if (report.kind == REPORT_EVENT && !guest->player.watches) {
            guest->games_ended += ((struct event *)(void *)carried.bytes)->type == EVENT_GAME_OVER;
        }
    }
    buffer_free(&carried);
    buffer_free(&output.send);
    buffer_free(&output.reports);
}

static void read_line(struct guest *guest, struct line line, struct instant time)
{
    struct refusal why;
    struct greeting greeting;
    cJSON *message = json_parse(line.text, line.length, &why);
    if (guest->greeted) {
        dialogue_receive(&guest->player, message, time);
    } else {
        REQUIRE(greeting_read(message, &greeting, &why), "%s", why.message);
        guest->greeted = true;
        dialogue_connect(&guest->player, &greeting, time);
    }
    cJSON_Delete(message);
}

static int64_t decide(const struct game *game, int seat, bool stays)
{
    switch (game_asks(game, seat)) {
    case ASK_BRING:
        return 150 + chance_below(3000);
    case ASK_WAGER:
        return chance_below((game->balances[seat] - game->seats[seat].staked) / 3 + 1);
    case ASK_ACT: {
        int64_t action = chance_below(ACTION_COUNT);
        return betting_actions(&game->betting) >> action & 1 ? action : ACTION_CALL;
    }
    default:
        return !chance_one_in(stays ? 2 : 12);
    }
}

/* What a person might ask of a table that outlives its games. */
static void choose_errand(struct player *player, const struct roster *roster)
{
    const struct roster_member *you = roster_you(roster);
    const struct roster_terms other = {RULES_BLUFF, 1 + chance_below(3)};
    if (you->seat == NOBODY && !you->place) {
        dialogue_sit(player, roster->terms);
    } else if (chance_one_in(40)) {
        dialogue_stand(player);
    } else if (you->seat != NOBODY && !you->ready && (roster->has_proposal || !roster->playing)) {
        dialogue_rematch(player, chance_one_in(3)       ? NULL
                                 : roster->has_proposal ? &roster->proposal
                                                        : &other);
    }
}

static void think(struct guest *guest, struct instant time)
{
    struct player *player = &guest->player;
    if (player->has_roster && player->state == PLAYER_LIVE && !player->has_errand &&
        chance_one_in(10)) {
        choose_errand(player, &guest->roster);
    }
    dialogue_tick(player, time);
    if (side_asked(player) != ASK_NOTHING && player->state == PLAYER_LIVE) {
        side_answer(player, decide(side_game(player), player->details.seat, player->stays), time);
    }
}

void guest_step(struct guest *guest, struct host *host)
{
    struct player *player = &guest->player;
    struct line line;
    if (player_is_done(player)) {
        guest_close(guest);
    } else if (!guest->cable.plugged) {
        if (player->state == PLAYER_NEW || now(host).steady >= player->alarm) {
            cable_plug(&guest->cable, host, hear);
        }
    } else if (chance_one_in(3)) {
        cable_drain(&guest->cable);
        cable_carry(&guest->cable, chance_one_in(4) ? (size_t)chance_below(100) : SIZE_MAX);
    } else if (lines_take(&guest->inbox, &line)) {
        do {
            read_line(guest, line, now(host));
            obey_player(guest);
        } while (!chance_one_in(30) && lines_take(&guest->inbox, &line));
    } else if (guest->cable.closed_by_server ||
               (player->state == PLAYER_OFFLINE && guest->greeted)) {
        guest_lose_connection(guest, host);
    } else if (guest->greeted) {
        think(guest, now(host));
    }
    obey_player(guest);
}

void guest_close(struct guest *guest)
{
    cable_unplug(&guest->cable);
    lines_free(&guest->inbox);
    guest->inbox = (struct lines){0};
    guest->greeted = false;
}

void guest_lose_connection(struct guest *guest, const struct host *host)
{
    if (guest->greeted && !player_is_done(&guest->player)) {
        dialogue_disconnect(&guest->player, "the cable was cut", false, now(host));
    }
    guest_close(guest);
    obey_player(guest);
}

void guest_kill(struct guest *guest)
{
    const struct player killed = guest->player;
    bool resumes = player_may_resume(&killed) && killed.details.token[0];
    if (!resumes && !killed.stays) {
        return;
    }
    guest_close(guest);
    player_free(&guest->player);
    struct player *player = &guest->player;
    *player = (struct player){.entropy = chance_fill,
                              .details = {.table = "t", .guest = killed.details.guest},
                              .stays = killed.stays};
    if (resumes) {
        player->details = guest->saved.details;
    }
    player_choose_game(player, client_game_for(player->details.rules.first));
    side_of(player)->witness.testimony = resumes ? guest->saved.testimony : (struct testimony){0};
}
