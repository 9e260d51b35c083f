#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/game/turns.h"

#include <strings.h>

/* What the command line says about the seat. Whatever is zero fits any. */
struct wish {
    const char *game;
    const char *table;
    const char *name;
    uint64_t seat;
    const struct address *server;
};

static bool is_same_address(const struct address *a, const struct address *b)
{
    return a->port == b->port && strcasecmp(a->host, b->host) == 0;
}

/* Where one client held both seats, the first stands for the two. */
static bool fits(const struct ticket *ticket, const struct wish *wish)
{
    return (ticket->company == COMPANY_REMOTE || ticket->seat == 0) &&
           (!wish->server || is_same_address(wish->server, &ticket->server)) &&
           (!wish->game || strcmp(wish->game, ticket->game) == 0) &&
           (!wish->table || strcasecmp(wish->table, ticket->table) == 0) &&
           (!wish->name || strcasecmp(wish->name, ticket->name) == 0) &&
           (!wish->seat || (int)wish->seat == ticket->seat + 1);
}

static size_t count_fitting(const struct saved_seats *saved, const struct wish *wish)
{
    size_t count = 0;
    for (size_t i = 0; i < saved->count; i++) {
        count += fits(&saved->seats[i].ticket, wish);
    }
    return count;
}

/* Never guesses between seats, since another may be that of a friend who shares this account. */
static struct saved_seat *choose(const struct saved_seats *saved, const struct wish *wish)
{
    bool only_one = count_fitting(saved, wish) == 1;
    for (size_t i = 0; i < saved->count; i++) {
        struct saved_seat *seat = &saved->seats[i];
        if (fits(&seat->ticket, wish) && (only_one || saved_seat_is_of_this_terminal(seat))) {
            return seat;
        }
    }
    return NULL;
}

static void list_choices(const struct saved_seats *saved, struct wish wish)
{
    if (count_fitting(saved, &wish) > 0) {
        remark("more than one seat is waiting; say which is yours:");
    } else {
        wish = (struct wish){0};
        remark(count_fitting(saved, &wish) > 0 ? "no such seat is waiting to be resumed; these are:"
                                               : "there is no seat to resume");
    }
    for (size_t i = 0; i < saved->count; i++) {
        const struct ticket *ticket = &saved->seats[i].ticket;
        if (fits(ticket, &wish)) {
            remark("  dice resume %s --seat %d  # %s%sat %s on %s", ticket->game, ticket->seat + 1,
                   ticket->name, ticket->name[0] ? " " : "", ticket->table,
                   address_format(&ticket->server).text);
        }
    }
}

static void take_over(struct sitting *sitting, struct saved_seat *seat)
{
    struct player *player = &sitting->players[sitting->player_count++];
    *player = (struct player){.ticket = seat->ticket,
                              .witness.testimony = seat->testimony,
                              .file = seat->file,
                              .saves = true};
    player->server_in_doubt = !is_same_address(&seat->ticket.server, &sitting->server.address);
    player->ticket.on_demand &= !sitting->server.named;
    seat->file.path = NULL;
}

static void take_seats(struct sitting *sitting, const struct saved_seats *saved,
                       struct saved_seat *chosen)
{
    const struct ticket *ticket = &chosen->ticket;
    take_over(sitting, chosen);
    for (size_t i = 0; i < saved->count && ticket->company != COMPANY_REMOTE; i++) {
        const struct ticket *other = &saved->seats[i].ticket;
        if (sitting->player_count < SEATS && other->seat == 1 &&
            strcmp(other->game, ticket->game) == 0) {
            take_over(sitting, &saved->seats[i]);
        }
    }
    sitting->bots[1] = ticket->company == COMPANY_BOT ? &matching_bot : NULL;
}

/* A server may come back under another address, so a named one is tried whatever the seat says. */
static bool find_seats(struct sitting *sitting, struct wish wish)
{
    struct saved_seats saved = saved_seats_claim();
    if (count_fitting(&saved, &wish) == 0) {
        wish.server = NULL;
    }
    struct saved_seat *chosen = choose(&saved, &wish);
    if (!chosen) {
        list_choices(&saved, wish);
    } else {
        if (!sitting->server.named) {
            sitting->server.address = chosen->ticket.server;
            sitting->server.named = !chosen->ticket.on_demand;
        }
        take_seats(sitting, &saved, chosen);
        if (sitting->players[0].server_in_doubt) {
            remark("this seat was saved for the server at %s; trying %s instead",
                   address_format(&chosen->ticket.server).text,
                   address_format(&sitting->server.address).text);
        }
    }
    saved_seats_release(&saved);
    return sitting->player_count > 0;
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
    struct sitting sitting = {0};
    enum exit_status status = server_choose(arguments, &sitting.server);
    if (status != STATUS_DONE) {
        return status;
    }
    wish.server = sitting.server.named ? &sitting.server.address : NULL;
    return find_seats(&sitting, wish) ? turns_play(&sitting) : STATUS_FAILED;
}

const struct command resume_command = {
    .usage = {.name = "dice resume",
              .operands = "[GAME]",
              .max_operands = 1,
              .summary = "Return to your seat after the client was killed.",
              .flags =
                  (const struct flag[]){
                      {"--seat", "N", "which seat is yours, 1 or 2, if both are waiting"},
                      {"--table", "NAME", "the table that you sat at"},
                      {"--name", "NAME", "the name that you played under"},
                      {"--server", "HOST:PORT",
                       "where the server is now (default: $DICE_SERVER, else where it was)"},
                      {0}},
              .examples = "  dice resume\n"
                          "  dice resume --seat 2\n"},
    .run = run,
};
