#include "client/craps/game/screen.h"

#include "client/complain.h"
#include "client/craps/game/felt_view.h"
#include "client/craps/game/side.h"
#include "client/loop.h"
#include "client/saved/recent_games.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/game/referee.h"

#include <stdlib.h>
#include <time.h>

enum { HINTED_ROLLS = 12 };

void craps_screen_open(struct visit *visit, const struct player *player)
{
    visit->screen = visit->screen ? visit->screen : memory_zeroed(1, sizeof(struct craps_screen));
    struct craps_screen *screen = visit->screen;
    bool is_drawn = style_of(stdout).movable && (visit_is_personal(visit) || player->watches);
    logbook_free(&screen->logbook);
    *screen = (struct craps_screen){.table = {.own = player_seat(player), .is_brief = is_drawn},
                                    .is_drawn = is_drawn};
}

void craps_screen_close(struct visit *visit)
{
    logbook_free(&craps_screen_of(visit)->logbook);
    free(visit->screen);
    visit->screen = NULL;
}

const struct craps_seat *craps_screen_seat(const struct visit *visit)
{
    const struct stickman *table = &craps_screen_of(visit)->table;
    const struct craps_seat *seat = table->own != NOBODY ? &table->state.seats[table->own] : NULL;
    return seat && seat->taken && !seat->gone && table->state.phase != CRAPS_OVER ? seat : NULL;
}

void craps_screen_print(struct buffer *text)
{
    if (text->length > 0) {
        console_print(text->bytes);
    }
    buffer_free(text);
}

static void keep_for_history(const struct visit *visit, bool finished)
{
    const struct seat_details *details = &visit->seats[0].player.details;
    const struct stickman *table = &craps_screen_of(visit)->table;
    struct recent_game game = {.time = time(NULL),
                               .server = visit->seats[0].setup.server,
                               .rules = RULES_CRAPS,
                               .seat = table->own,
                               .opponent = "the house",
                               .finished = finished,
                               .gain =
                                   finished ? craps_seat_gain(&table->state.seats[table->own]) : 0};
    memcpy(game.game, visit->game_id, sizeof game.game);
    memcpy(game.table, details->table, sizeof game.table);
    recent_games_add(&game);
}

static void end_evening(const struct visit *visit)
{
    struct craps_screen *screen = craps_screen_of(visit);
    const struct stickman *table = &screen->table;
    if (screen->has_ended || table->own == NOBODY || table->state.seats[table->own].brought == 0) {
        return;
    }
    const struct craps_seat *seat = &table->state.seats[table->own];
    struct buffer text = {0};
    logbook_review(&screen->logbook, table, table->own, visit->game_id, &text);
    craps_screen_print(&text);
    keep_for_history(visit, !slots_any(seat->stakes.felt.up) && !craps_screen_seat(visit));
    screen->has_ended = true;
}

/* The clock for bets starts when the first player is ready. */
static void mind_clock(struct visit *visit, const struct craps_news *news)
{
    const struct craps_seat *seat = craps_screen_seat(visit);
    int own = craps_screen_of(visit)->table.own;
    bool any_ready = false;
    for (int i = 0; i < MAX_SEATS; i++) {
        any_ready |= news->state.seats[i].ready;
    }
    if (!seat || !any_ready || news->state.phase != CRAPS_BETTING) {
        memset(visit->turn_ends, 0, sizeof visit->turn_ends);
    } else if (news->event.type == CRAPS_READIED && news->is_live && !visit->turn_ends[own] &&
               (craps_game_people(&craps_side(&visit->seats[0].player)->audit.game) &
                ~(1U << own))) {
        visit->turn_ends[own] = loop_now() + CRAPS_BETS_MS;
        if (!seat->ready) {
            visit_call(visit);
        }
    }
}

void craps_screen_tell_event(struct visit *visit, const struct player *player, const void *reported)
{
    (void)player;
    struct craps_screen *screen = craps_screen_of(visit);
    struct stickman *table = &screen->table;
    const struct craps_news *news = reported;
    const struct craps_event *event = &news->event;
    if (event->seq <= table->state.seq) {
        return;
    }
    struct buffer text = {0};
    logbook_note(&screen->logbook, table, table->own, event);
    /* The greeting says who sat down as the game opened. */
    bool is_told = news->is_told && (screen->has_greeted || !news->is_live);
    stickman_tell(table, event, &news->state, is_told ? &text : NULL);
    for (int i = 0; i < MAX_SEATS; i++) {
        memcpy(visit->names.given[i], table->state.seats[i].name, NAME_SIZE);
        visit->told_gone[i] = table->state.seats[i].gone;
    }
    screen->undo_count *= event->type != CRAPS_ROLLED;
    mind_clock(visit, news);
    bool is_own = event->seat == table->own && table->own != NOBODY;
    if (news->is_told && event->type == CRAPS_BROUGHT && is_own) {
        keep_for_history(visit, false);
    }
    if (news->is_told &&
        (event->type == CRAPS_GAME_OVER || (event->type == CRAPS_VACATED && is_own))) {
        end_evening(visit);
        table->own = NOBODY; /* whoever has the seat next is someone else */
    }
    craps_screen_print(&text); /* after the review, so that who won stays in view */
}

void craps_screen_write_advice(const struct visit *visit, struct buffer *out)
{
    const struct craps_screen *screen = craps_screen_of(visit);
    const struct coach *coach = screen->logbook.coach;
    if (!coach) {
        return;
    }
    struct buffer changes = {0};
    struct stakes wanted = craps_screen_seat(visit)->stakes;
    coach_apply(coach, &wanted);
    stickman_list_changes(&screen->table.layout, &craps_screen_seat(visit)->stakes, &wanted,
                          &changes);
    buffer_printf(out, "Coach: %s",
                  system_has_stopped(coach->system) ? "the system stops here; " : "");
    buffer_printf(out, changes.length > 0 ? "%s. Type c to do that.\n" : "%snothing to change.\n",
                  buffer_string(&changes));
    buffer_free(&changes);
}

void craps_screen_keep_up(struct visit *visit)
{
    struct craps_screen *screen = craps_screen_of(visit);
    const struct stickman *table = &screen->table;
    struct buffer text = {0};
    if (visit->seats[0].player.state != PLAYER_LIVE || table->state.seq == 0 || visit->leave_by) {
        return;
    }
    if (!screen->has_greeted) {
        screen->has_greeted = true;
        felt_view_tell_house(table, false, &text);
        bool has_begun = table->state.phase != CRAPS_NOT_BEGUN;
        for (int i = 0; i < MAX_SEATS && !has_begun; i++) {
            if (table->state.seats[i].taken && i != table->own) {
                buffer_printf(&text, "%s is here.\n", stickman_name(table, i).text);
            }
        }
        if (!screen->is_drawn && has_begun) {
            felt_view_tell_all(table, &text);
            screen->told_roll = table->state.roll;
        }
    }
    if (!screen->is_drawn && table->state.phase == CRAPS_BETTING && craps_screen_seat(visit) &&
        screen->told_roll != table->state.roll) {
        screen->told_roll = table->state.roll;
        felt_view_tell_own(table, &text);
        logbook_write_doubts(&screen->logbook, false, &text);
        craps_screen_write_advice(visit, &text);
    }
    craps_screen_print(&text);
}

/* For the first rolls, the next thing that a beginner might do, and why. */
static void write_hint(const struct stickman *table, const struct stakes *stakes,
                       struct buffer *out)
{
    const struct bet_layout *layout = &table->layout;
    int point = table->state.markers.point;
    int pass = layout_slot(layout, (struct bet){BET_PASS, point});
    struct money_text stake =
        money_format_short(layout->casino.minimum > 1000 ? layout->casino.minimum : 1000);
    if (!slots_any(stakes->felt.up)) {
        buffer_printf(out,
                      point == 0 ? "New to craps? Type  pass %s  to bet with the shooter.\n"
                                 : "A round is under way. Type  come %s  to join in, or roll on.\n",
                      stake.text + 1);
    } else if (slots_has(stakes->felt.up, pass) && point == 0) {
        buffer_append_string(out, layout->casino.crapless
                                      ? "Now roll. 7 wins; any other number becomes the point.\n"
                                      : "Now roll. 7 or 11 wins; 2, 3 or 12 loses; any other "
                                        "number becomes the point.\n");
    } else if (slots_has(stakes->felt.up, pass)) {
        buffer_printf(out, "Pass wins if %d comes before 7.", point);
        if (!slots_has(stakes->felt.up, pass + 1) && layout->casino.odds_limit[point] > 0) {
            buffer_printf(out, " Type  odds %s  to back it at no house edge.", stake.text + 1);
        }
        buffer_append_string(out, "\n");
    } else if (slots_has(stakes->felt.up, layout_slot(layout, (struct bet){BET_COME, 0}))) {
        buffer_append_string(
            out, "Now roll. Come is a pass bet of your own, and the next roll is its first.\n");
    } else if (slots_meet(stakes->felt.up, layout->contracts)) {
        buffer_append_string(out, "A come bet wins if its number comes before 7.\n");
    }
}

static void write_awaited(const struct stickman *table, unsigned away, struct buffer *out)
{
    const char *joint = " Waiting for ";
    buffer_append_string(out, "You are ready.");
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct craps_seat *seat = &table->state.seats[i];
        if (seat->taken && !seat->is_rival && !seat->gone && !seat->ready && !seats_have(away, i)) {
            buffer_printf(out, "%s%s", joint, stickman_name(table, i).text);
            joint = ", ";
        }
    }
    buffer_append_string(out, *joint == ',' ? ", or for the clock.\n" : "\n");
}

void craps_screen_write_panel(const struct visit *visit, struct buffer *out)
{
    const struct craps_screen *screen = craps_screen_of(visit);
    const struct stickman *table = &screen->table;
    const struct craps_seat *seat = craps_screen_seat(visit);
    if (!screen->is_drawn || !screen->has_greeted || table->state.phase == CRAPS_OVER ||
        table->state.phase == CRAPS_NOT_BEGUN || visit->leave_by) {
        return;
    }
    unsigned away = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        const struct roster_member *member = roster_in_seat(&visit->roster, i);
        away |= (unsigned)(member && !member->present) << i;
    }
    felt_view_draw(table, away, out);
    struct style style = style_of(stdout);
    struct buffer line = {0};
    if (!seat || seat->brought == 0) {
        return;
    }
    logbook_write_doubts(&screen->logbook, false, out);
    if (seat->ready && table->state.phase == CRAPS_BETTING) {
        write_awaited(table, away, &line);
    } else if (screen->logbook.coach) {
        craps_screen_write_advice(visit, &line);
    } else if (stakes_wealth(&seat->stakes) < table->layout.casino.minimum &&
               table->state.terms.shooters == 0) {
        buffer_append_string(&line, "You are out of money. Type  bring 100  for more.\n");
    } else if (screen->logbook.reckoning.rolls < HINTED_ROLLS) {
        write_hint(table, &seat->stakes, &line);
    }
    if (line.length > 0) {
        buffer_printf(out, "%s%.*s%s\n", style_ink(&style, INK_CYAN), (int)line.length - 1,
                      line.bytes, style_ink(&style, INK_PLAIN));
    }
    buffer_free(&line);
}

void craps_screen_write_waiting(const struct visit *visit, struct buffer *out)
{
    const struct craps_seat *seat = craps_screen_seat(visit);
    const struct craps_game *game = &craps_side(&visit->seats[0].player)->audit.game;
    if (seat && seat->ready && __builtin_popcount(craps_game_people(game)) > 1) {
        buffer_append_string(out, "Waiting for the others to bet...");
    }
}

void craps_screen_tell_end(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    if (!player_may_resume(player)) {
        end_evening(visit);
    }
    if (craps_screen_of(visit)->table.state.rolls_made > 0) {
        console_interrupt();
        remark("%s %s: %s verified", player->watches ? "table" : "game",
               player->watches ? player->details.table : visit->game_id,
               counted(craps_side(player)->audit.rolls_verified, "roll").text);
    }
}
