#include "tests/simulation/real_client.h"

#include "client/duel/ante.h"
#include "common/base/memory.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

static struct instant now(const struct host *host)
{
    uint64_t time = host->peers.now() + 1;
    return (struct instant){time, time};
}

void real_client_arrive(struct real_client *client, const struct seat_details *wish, bool watches)
{
    player_free(&client->player);
    *client = (struct real_client){.player = {.entropy = chance_fill,
                                              .details = *wish,
                                              .watches = watches,
                                              .stays = fair_present(&wish->guest)}};
    player_choose_game(&client->player, client_game_for(wish->rules.first));
}

static void hear(struct cable *cable, struct line line)
{
    buffer_printf(&CONTAINER_OF(cable, struct real_client, cable)->inbox.bytes, "%s\n", line.text);
}

static void obey_player(struct real_client *client)
{
    struct player_output output = player_take_output(&client->player);
    if (output.save) {
        client->saved.details = client->player.details;
        client->saved.testimony = side_of(&client->player)->witness.testimony;
    }
    if (client->cable.plugged) {
        buffer_append_string(&client->cable.unsent, buffer_string(&output.send));
    }
    struct buffer carried = {0};
    for (struct player_report report; player_take_report(&output.reports, &report, &carried);) {
        if (report.kind == REPORT_ROSTER) {
            memcpy(&client->roster, carried.bytes, sizeof client->roster);
        } else if (report.kind == REPORT_EVENT && !client->player.watches) {
            client->games_ended +=
                ((struct duel_event *)(void *)carried.bytes)->type == EVENT_GAME_OVER;
        }
    }
    buffer_free(&carried);
    buffer_free(&output.send);
    buffer_free(&output.reports);
}

static void read_line(struct real_client *client, struct line line, struct instant time)
{
    struct refusal why;
    struct greeting greeting;
    cJSON *message = json_parse(line.text, line.length, &why);
    if (client->greeted) {
        dialogue_receive(&client->player, message, time);
    } else {
        REQUIRE(greeting_read(message, &greeting, &why), "%s", why.message);
        client->greeted = true;
        dialogue_connect(&client->player, &greeting, time);
    }
    cJSON_Delete(message);
}

static int64_t decide(const struct duel_game *game, int seat, bool stays)
{
    switch (duel_asks(game, seat)) {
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
    const struct table_terms other = ante_as_terms(RULES_BLUFF, 1 + chance_below(3));
    if (you->seat == NOBODY && !you->place) {
        dialogue_sit(player, &roster->terms);
    } else if (chance_one_in(40)) {
        dialogue_stand(player);
    } else if (you->seat != NOBODY && !you->ready && (roster->has_proposal || !roster->playing)) {
        dialogue_rematch(player, chance_one_in(3)       ? NULL
                                 : roster->has_proposal ? &roster->proposal
                                                        : &other);
    }
}

static void think(struct real_client *client, struct instant time)
{
    struct player *player = &client->player;
    if (player->has_roster && player->state == PLAYER_LIVE && !player->has_errand &&
        chance_one_in(10)) {
        choose_errand(player, &client->roster);
    }
    dialogue_tick(player, time);
    if (side_asked(player) != ASK_NOTHING && player->state == PLAYER_LIVE) {
        side_answer(player, decide(side_game(player), player->details.seat, player->stays), time);
    }
}

void real_client_step(struct real_client *client, struct host *host)
{
    struct player *player = &client->player;
    struct line line;
    if (player_is_done(player)) {
        real_client_close(client);
    } else if (!client->cable.plugged) {
        if (player->state == PLAYER_NEW || now(host).steady >= player->alarm) {
            cable_plug(&client->cable, host, hear);
        }
    } else if (chance_one_in(3)) {
        cable_drain(&client->cable);
        cable_carry(&client->cable, chance_one_in(4) ? (size_t)chance_below(100) : SIZE_MAX);
    } else if (lines_take(&client->inbox, &line)) {
        do {
            read_line(client, line, now(host));
            obey_player(client);
        } while (!chance_one_in(30) && lines_take(&client->inbox, &line));
    } else if (client->cable.closed_by_server ||
               (player->state == PLAYER_OFFLINE && client->greeted)) {
        real_client_lose_connection(client, host);
    } else if (client->greeted) {
        think(client, now(host));
    }
    obey_player(client);
}

void real_client_close(struct real_client *client)
{
    cable_unplug(&client->cable);
    lines_free(&client->inbox);
    client->inbox = (struct lines){0};
    client->greeted = false;
}

void real_client_lose_connection(struct real_client *client, const struct host *host)
{
    if (client->greeted && !player_is_done(&client->player)) {
        dialogue_disconnect(&client->player, "the cable was cut", false, now(host));
    }
    real_client_close(client);
    obey_player(client);
}

void real_client_kill(struct real_client *client)
{
    const struct player killed = client->player;
    bool resumes = player_may_resume(&killed) && killed.details.token[0];
    if (!resumes && !killed.stays) {
        return;
    }
    real_client_close(client);
    player_free(&client->player);
    struct player *player = &client->player;
    *player = (struct player){.entropy = chance_fill,
                              .details = {.table = "t", .guest = killed.details.guest},
                              .stays = killed.stays};
    if (resumes) {
        player->details = client->saved.details;
    }
    player_choose_game(player, client_game_for(player->details.rules.first));
    side_of(player)->witness.testimony =
        resumes ? client->saved.testimony : (struct duel_testimony){0};
}
