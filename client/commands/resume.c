#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/game/turns.h"

#include <stdlib.h>
#include <strings.h>

struct wish {
    const char *game;
    const char *table;
    const char *name;
    uint64_t seat; /* 0 for either */
    struct server_choice server;
};

static bool is_on_server(const struct saved_seat *seat, const struct wish *wish)
{
    const struct address *saved = &seat->ticket.server;
    return !wish->server.named || (saved->port == wish->server.address.port &&
                                   strcasecmp(saved->host, wish->server.address.host) == 0);
}

/* Where one client held both seats, the first stands for the two. */
static bool fits(const struct saved_seat *seat, const struct wish *wish)
{
    const struct ticket *ticket = &seat->ticket;
    return (ticket->company == COMPANY_REMOTE || ticket->seat == 0) && is_on_server(seat, wish) &&
           (!wish->game || strcmp(wish->game, ticket->game) == 0) &&
           (!wish->table || strcasecmp(wish->table, ticket->table) == 0) &&
           (!wish->name || strcasecmp(wish->name, ticket->name) == 0) &&
           (!wish->seat || (int)wish->seat == ticket->seat + 1);
}

/* Never guesses between seats, since another may be that of a friend who shares this account. */
static struct saved_seat *choose(struct saved_seat *seats, size_t count, const struct wish *wish)
{
    struct saved_seat *only = NULL;
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++) {
        if (fits(&seats[i], wish)) {
            if (saved_seat_is_of_this_terminal(&seats[i])) {
                return &seats[i];
            }
            only = &seats[i];
            fitting++;
        }
    }
    if (fitting == 1) {
        return only;
    }
    remark(fitting ? "more than one seat is waiting; say which is yours:"
           : count ? "no such seat is waiting to be resumed; these are:"
                   : "there is no seat to resume");
    for (size_t i = 0; i < count; i++) {
        const struct ticket *ticket = &seats[i].ticket;
        if (fits(&seats[i], fitting ? wish : &(struct wish){0})) {
            remark("  dice resume %s --seat %d --server %s   # table %s %s", ticket->game,
                   ticket->seat + 1, address_format(&ticket->server).text, ticket->table,
                   ticket->name);
        }
    }
    return NULL;
}

static void take_over(struct sitting *sitting, struct saved_seat *seat)
{
    sitting->players[sitting->player_count++] =
        (struct player){.ticket = seat->ticket,
                        .witness.testimony = seat->testimony,
                        .file = seat->file,
                        .saves = true};
    seat->file.path = NULL;
}

static void take_seats(struct sitting *sitting, struct saved_seat *seats, size_t count,
                       struct saved_seat *chosen)
{
    const struct ticket *ticket = &chosen->ticket;
    take_over(sitting, chosen);
    for (size_t i = 0; i < count && ticket->company != COMPANY_REMOTE; i++) {
        if (sitting->player_count < SEATS && seats[i].ticket.seat == 1 &&
            strcmp(seats[i].ticket.game, ticket->game) == 0) {
            take_over(sitting, &seats[i]);
        }
    }
    sitting->server = (struct server_choice){ticket->server, .named = !ticket->on_demand};
    sitting->bots[1] = ticket->company == COMPANY_BOT ? &matching_bot : NULL;
}

static enum exit_status run(const struct arguments *arguments)
{
    struct wish wish = {.game = arguments->operands[0],
                        .table = options_value(arguments, "--table"),
                        .name = options_value(arguments, "--name")};
    struct refusal why;
    if (!options_count(arguments, "--seat", 1, SEATS, &wish.seat, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    enum exit_status status = link_choose_server(arguments, &wish.server);
    if (status != STATUS_DONE) {
        return status;
    }
    size_t count;
    struct saved_seat *seats = saved_seats_claim(&count);
    struct saved_seat *chosen = choose(seats, count, &wish);
    struct sitting sitting = {0};
    if (chosen) {
        take_seats(&sitting, seats, count, chosen);
    }
    for (size_t i = 0; i < count; i++) {
        seat_file_close(&seats[i].file, true);
    }
    free(seats);
    return sitting.player_count ? turns_play(&sitting) : STATUS_FAILED;
}

const struct command resume_command = {
    .usage = {.name = "dice resume",
              .operands = "[GAME]",
              .max_operands = 1,
              .summary = "Return to your seat after the client was killed.",
              .flags = (const struct flag[]){{"--seat", "N",
                                              "which seat is yours, 1 or 2, if both are waiting"},
                                             {"--table", "NAME", "the table that you sat at"},
                                             {"--name", "NAME", "the name that you played under"},
                                             SERVER_FLAG,
                                             {0}},
              .examples = "  dice resume\n"
                          "  dice resume --seat 2\n"},
    .run = run,
};
