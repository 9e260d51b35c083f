#include "client/visit/guests.h"

#include "client/terminal/console.h"

#include <sodium.h>
#include <strings.h>
#include <time.h>

/* A table is kept for 30 days after anyone was there, so one that others use outlives that. */
enum { KEPT_SECONDS = 365 * 24 * 3600 };

static bool is_same_guest(const struct seat_details *a, const struct seat_details *b)
{
    return fair_present(&a->guest) && strcmp(a->guest.hex, b->guest.hex) == 0;
}

/* Only the saved seat knows what that guest has sent, so only it can return as them. */
static bool has_saved_seat(const struct saved_seats *seats, const struct seat_details *guest)
{
    for (size_t i = 0; i < seats->count; i++) {
        if (is_same_guest(&seats->seats[i].record.player.details, guest)) {
            return true;
        }
    }
    return false;
}

static bool fits(const struct seat_record *guest, const struct client_seat *seat,
                 const struct saved_seats *seats)
{
    const struct seat_details *was = &guest->player.details;
    const struct seat_details *details = &seat->player.details;
    if (details->token[0]) {
        return is_same_guest(details, was);
    }
    return details->table[0] && strcasecmp(was->table, details->table) == 0 &&
           endpoint_equals(&guest->setup.server, &seat->setup.server) &&
           (!details->name[0] || !was->name[0] || strcasecmp(was->name, details->name) == 0) &&
           !has_saved_seat(seats, was);
}

/* The name says most of who a guest is, and then the terminal. */
static int likeness(const struct saved_seat *guest, const struct seat_details *details)
{
    return 2 * (details->name[0] && guest->record.player.details.name[0]) +
           saved_seat_is_of_this_terminal(guest);
}

static void take_saved_guest(struct client_seat *seat)
{
    struct seat_details *details = &seat->player.details;
    struct saved_seats seats = saved_seats_claim(SEATS_FOLDER, true);
    struct saved_seats guests = saved_seats_claim(GUESTS_FOLDER, true);
    struct saved_seat *chosen = NULL;
    int best = -1;
    for (size_t i = 0; i < guests.count; i++) {
        struct saved_seat *guest = &guests.seats[i];
        bool is_theirs = fits(&guest->record, seat, &seats);
        if (is_theirs && likeness(guest, details) > best) {
            chosen = guest;
            best = likeness(guest, details);
        } else if (!is_theirs && time(NULL) - guest->saved_at > KEPT_SECONDS) {
            seat_file_close(&guest->file, false);
        }
    }
    if (chosen) {
        const struct seat_details *was = &chosen->record.player.details;
        details->guest = was->guest;
        if (!details->name[0] && was->name[0]) {
            console_note("You are back as \"%s\". With --name you can be someone else.", was->name);
            memcpy(details->name, was->name, NAME_SIZE);
        }
        seat->guest_file = chosen->file;
        chosen->file.path = NULL;
    }
    saved_seats_release(&guests);
    saved_seats_release(&seats);
}

void guests_choose(const struct visit *visit, struct client_seat *seat)
{
    struct player *player = &seat->player;
    if (visit->seat_count == 1) {
        take_saved_guest(seat);
    }
    if (player->details.token[0]) {
        return;
    }
    if (seat->guest_file.path) {
        player->unchecked_file = "what this machine has saved of your seat";
    } else {
        player->details.guest = fair_draw(randombytes_buf);
    }
}
