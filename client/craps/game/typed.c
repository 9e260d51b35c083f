#include "client/craps/game/typed.h"

#include "client/craps/game/felt_view.h"
#include "client/craps/game/screen.h"
#include "client/craps/game/side.h"
#include "client/lab/library.h"
#include "client/terminal/console.h"
#include "client/visit/between_games.h"
#include "client/visit/game_loop.h"
#include "client/visit/keyboard.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/text.h"
#include "common/craps/table/bet_text.h"
#include "common/craps/table/edge.h"
#include "common/lab/language/compiler.h"
#include "common/lab/seat/orders.h"

#include <stdlib.h>
#include <strings.h>

static void answer(const char *text)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s", text);
    text_defuse(line.bytes);
    buffer_append_string(&line, "\n");
    craps_screen_print(&line);
}

static bool send_move(struct visit *visit, struct craps_move *move)
{
    struct refusal why;
    move->roll = craps_screen_of(visit)->table.state.roll;
    bool sent = craps_side_move(&visit->seats[0].player, move, &why);
    client_seat_obey(visit->seats);
    if (!sent) {
        answer(why.message);
    }
    return sent;
}

/* Whether the dealer has answered all that was said, and will hear more. */
static bool dealer_listens(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    const struct craps_witness *witness = craps_side(player);
    enum craps_phase phase = witness->audit.game.state.phase;
    return player->state == PLAYER_LIVE && witness->pending == 0 &&
           (phase == CRAPS_NOT_BEGUN ||
            (phase == CRAPS_BETTING && craps_game_awaits_bets(&witness->audit.game)));
}

/* A line may be typed at any time, and waits while the dice are out. False if it is too late. */
static bool wait_for_dealer(struct visit *visit)
{
    for (int64_t game = visit->games_shown; visit->games_shown == game; game_loop_update(visit)) {
        if (visit_is_over(visit) || visit->leave_by || !craps_screen_seat(visit)) {
            break;
        }
        if (dealer_listens(visit)) {
            return true;
        }
        if (visit->seats[0].player.state == PLAYER_OFFLINE) {
            answer("That was not sent, since there is no connection.");
            break;
        }
        game_loop_wait(visit);
    }
    return false;
}

static bool is_playing(struct visit *visit)
{
    if (!craps_screen_seat(visit)) {
        answer("That is for a player with a seat.");
        return false;
    }
    return wait_for_dealer(visit);
}

static bool set_bets(struct visit *visit, const struct stakes *wanted)
{
    struct craps_move move = {.type = CRAPS_MOVE_BET};
    stakes_find_changes(&craps_screen_of(visit)->table.layout, &craps_screen_seat(visit)->stakes,
                        wanted, &move.changes);
    if (move.changes.count == 0) {
        answer("Your bets are like that already.");
    }
    return move.changes.count > 0 && send_move(visit, &move);
}

static void set_bets_undoably(struct visit *visit, const struct stakes *wanted)
{
    struct craps_screen *screen = craps_screen_of(visit);
    struct stakes before = craps_screen_seat(visit)->stakes;
    if (!set_bets(visit, wanted)) {
        return;
    }
    if (screen->undo_count == SCREEN_UNDO_DEPTH) {
        memmove(screen->undo, screen->undo + 1, (size_t)--screen->undo_count * sizeof before);
    }
    screen->undo[screen->undo_count++] = before;
}

static void give_order(struct visit *visit, const char *line)
{
    const struct craps_screen *screen = craps_screen_of(visit);
    const struct bet_layout *layout = &screen->table.layout;
    const struct stakes before = craps_screen_seat(visit)->stakes;
    struct stakes wanted = before;
    struct buffer remark = {0};
    struct refusal why;
    if (IS_WORD(line, "same", "same bet", "same bets", "again")
            ? orders_repeat(layout, &screen->logbook.last_played, &wanted, &why)
            : orders_carry_out(layout, line, &wanted, &remark, &why)) {
        orders_remark(layout, &before, &wanted, &remark);
        set_bets_undoably(visit, &wanted);
        wait_for_dealer(visit); /* so that the remark follows the bet */
        craps_screen_print(&remark);
    } else {
        if (why.code == REFUSAL_BAD_REQUEST) {
            refusal_set(&why, why.code, "%s /help has examples.", why.message);
        }
        answer(why.message);
    }
    buffer_free(&remark);
}

static void bring(struct visit *visit, const char *text)
{
    struct craps_move move = {.type = CRAPS_MOVE_BRING};
    struct refusal why;
    if (!money_parse(text, MONEY_MAX, &move.cents, &why)) {
        answer(why.message);
    } else if (move.cents == 0) {
        answer("Bring more than $0, or type /quit to leave.");
    } else if (is_playing(visit)) {
        move.cents += craps_screen_seat(visit)->brought;
        send_move(visit, &move);
    }
}

/* A ready strategy or a file, or else a system that is written out. Says why if it is none. */
static struct system *load_system(const struct visit *visit, const char *text,
                                  struct source *source)
{
    struct refusal why;
    if (!library_load(text, source, &why)) {
        if (!strchr(text, ' ')) {
            answer(*text
                       ? why.message
                       : "Name a system, such as iron-cross, or a file. Tab lists the ready ones.");
            return NULL;
        }
        text_copy(source->name, NAME_MAX_CHARACTERS + 1, text);
        buffer_append_string(&source->text, text);
    }
    struct system *system = system_new(source->name, buffer_string(&source->text),
                                       &craps_screen_of(visit)->table.layout.casino,
                                       stakes_wealth(&craps_screen_seat(visit)->stakes), &why);
    if (!system) {
        answer(why.message);
    }
    return system;
}

static void seat_rival(struct visit *visit, const char *text)
{
    struct source source = {0};
    struct system *system = is_playing(visit) ? load_system(visit, text, &source) : NULL;
    if (system) {
        struct craps_move move = {.type = CRAPS_MOVE_RIVAL, .text = source.text.bytes};
        text_copy(move.name, NAME_MAX_CHARACTERS + 1, source.name);
        send_move(visit, &move);
        system_free(system);
    }
    buffer_free(&source.text);
}

static void dismiss_rival(struct visit *visit, const char *name)
{
    const struct craps_seat *seats = craps_screen_of(visit)->table.state.seats;
    struct craps_move move = {.type = CRAPS_MOVE_DISMISS, .seat = NOBODY};
    bool are_several = false;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (seats[i].taken && seats[i].is_rival && !seats[i].gone &&
            strncasecmp(seats[i].name, name, strlen(name)) == 0) {
            are_several |= move.seat != NOBODY && strcmp(seats[move.seat].name, seats[i].name) != 0;
            move.seat = i;
        }
    }
    if (move.seat == NOBODY || are_several) {
        answer(are_several ? "Say which rival, by its name." : "There is no such rival.");
    } else if (is_playing(visit)) {
        send_move(visit, &move);
    }
}

static void choose_coach(struct visit *visit, const char *text)
{
    struct source source = {0};
    if (!is_playing(visit)) {
        return;
    }
    struct craps_screen *screen = craps_screen_of(visit);
    bool stops = IS_WORD(text, "off", "none", "stop");
    struct system *system = stops ? NULL : load_system(visit, text, &source);
    if (system || stops) {
        struct buffer advice = {0};
        coach_free(screen->logbook.coach);
        screen->logbook.coach =
            system ? coach_new(system, &craps_screen_seat(visit)->stakes) : NULL;
        buffer_printf(&advice, system ? "Your coach is %s.\n" : "%sThe coach has gone.\n",
                      source.name);
        if (!screen->is_drawn) {
            craps_screen_write_advice(visit, &advice);
        }
        craps_screen_print(&advice);
    }
    buffer_free(&source.text);
}

static void show_pays(struct visit *visit, const char *name)
{
    const struct bet_layout *layout = &craps_screen_of(visit)->table.layout;
    struct slots bets;
    struct refusal why;
    if (!*name || !orders_find_bets(layout, name, &bets, &why)) {
        answer(*name ? why.message
                     : "Name a bet, as in /pays hard 8. \"dice odds\" lists them all.");
        return;
    }
    struct buffer text = {0};
    for (uint64_t kinds_told = 0; slots_any(bets);) {
        int slot = slots_take(&bets);
        struct bet bet = layout->slot_rules[slot].bet;
        struct bet named = {bet.kind, bet_is_odds(bet.kind) ? 0 : bet.number};
        if (named.number == 0 && (kinds_told >> bet.kind & 1)) {
            continue;
        }
        kinds_told |= UINT64_C(1) << bet.kind;
        char title[BET_NAME_SIZE];
        bet_name(named, title);
        buffer_printf(&text, "%s pays ", title);
        bet_text_pays(&layout->casino, named, &text);
        buffer_printf(&text, ". It is made %s. House edge: %.2f%%.\n", bet_text_when(bet),
                      100 * edge_figures(&layout->casino, bet, false).edge.value);
    }
    craps_screen_print(&text);
}

static void show_felt(struct visit *visit, const char *unused)
{
    struct buffer text = {0};
    (void)unused;
    felt_view_tell_all(&craps_screen_of(visit)->table, &text);
    craps_screen_print(&text);
}

static void show_house(struct visit *visit, const char *unused)
{
    struct buffer text = {0};
    (void)unused;
    felt_view_tell_house(&craps_screen_of(visit)->table, true, &text);
    craps_screen_print(&text);
}

static void show_review(struct visit *visit, const char *unused)
{
    const struct craps_screen *screen = craps_screen_of(visit);
    struct buffer text = {0};
    (void)unused;
    if (screen->table.own != NOBODY) {
        logbook_review(&screen->logbook, &screen->table, screen->table.own, visit->game_id, &text);
    }
    buffer_append_string(&text, text.length > 0 ? "" : "There is nothing to review yet.\n");
    craps_screen_print(&text);
}

const struct slash_command craps_typed_commands[] = {
    {"/pays", "what a bet pays, when it is made, and its edge: /pays hard 8", show_pays},
    {"/bring", "bring more money: /bring 200", bring},
    {"/rival", "seat a system to play on the same dice: /rival iron-cross", seat_rival},
    {"/dismiss", "send a rival away", dismiss_rival},
    {"/coach", "practise a system: /coach three-point-molly, or /coach off", choose_coach},
    {"/felt", "list everyone's bets in full", show_felt},
    {"/house", "show the house rules", show_house},
    {"/review", "split your result so far into house edge and luck", show_review},
    {0},
};

/* A command works without its slash too. */
static bool run_bare_command(struct visit *visit, const char *line)
{
    size_t length = strcspn(line, " ");
    for (const struct slash_command *command = craps_typed_commands; command->name; command++) {
        if (strlen(command->name + 1) == length &&
            strncasecmp(command->name + 1, line, length) == 0) {
            command->run(visit, line + length + strspn(line + length, " "));
            return true;
        }
    }
    return false;
}

static bool is_question(const char *line)
{
    return strchr(line, '?') || strncasecmp(line, "what", strlen("what")) == 0 ||
           strncasecmp(line, "how ", strlen("how ")) == 0;
}

static void take_line(struct visit *visit, const char *line)
{
    int64_t roll = craps_screen_of(visit)->table.state.roll;
    if (IS_WORD(line, "q", "leave", "cash out", "color me up", "colour me up")) {
        between_games_leave(visit);
        return;
    }
    if (run_bare_command(visit, line) || !wait_for_dealer(visit)) {
        return;
    }
    struct craps_screen *screen = craps_screen_of(visit);
    if (IS_WORD(line, "start")) {
        send_move(visit, &(struct craps_move){.type = CRAPS_MOVE_START});
    } else if (screen->table.state.phase == CRAPS_NOT_BEGUN) {
        answer("The match has not begun. Whoever came first types start.");
    } else if (IS_WORD(line, "", "roll", "r", "ready")) {
        if (screen->table.state.roll == roll) { /* or else it was meant for the roll just made */
            send_move(visit, &(struct craps_move){.type = CRAPS_MOVE_READY});
        }
    } else if (IS_WORD(line, "undo") && screen->undo_count == 0) {
        answer("There is nothing to take back since the last roll.");
    } else if (IS_WORD(line, "undo")) {
        set_bets(visit, &screen->undo[--screen->undo_count]);
    } else if (IS_WORD(line, "c") && screen->logbook.coach) {
        struct stakes wanted = craps_screen_seat(visit)->stakes;
        coach_apply(screen->logbook.coach, &wanted);
        set_bets_undoably(visit, &wanted);
    } else if (is_question(line)) {
        answer("/help explains the game, and /pays tells what a bet pays: /pays hard 6");
    } else {
        give_order(visit, line);
    }
}

enum craps_question { QUESTION_MONEY, QUESTION_START, QUESTION_BET };

/* For a player who has a seat. */
static enum craps_question find_question(const struct visit *visit)
{
    const struct craps_state *state = &craps_screen_of(visit)->table.state;
    if (state->terms.shooters == 0) {
        return craps_screen_seat(visit)->brought == 0 ? QUESTION_MONEY : QUESTION_BET;
    }
    return state->phase == CRAPS_NOT_BEGUN ? QUESTION_START : QUESTION_BET;
}

/* A person may type at any time. A script is asked only when its line can be acted on. */
static bool is_open(const struct visit *visit, const struct question *question)
{
    const struct craps_seat *seat = craps_screen_seat(visit);
    const struct craps_witness *witness = craps_side(&visit->seats[0].player);
    return seat && craps_screen_of(visit)->has_greeted && !between_games_is_idle(visit) &&
           !craps_witness_awaits(witness, CRAPS_MOVE_BRING) &&
           question->kind == (int)find_question(visit) &&
           (visit_is_personal(visit) || (dealer_listens(visit) && !seat->ready));
}

/* Those that could not be acted on until the player had a seat and money. */
static void take_flags(struct visit *visit)
{
    const struct arguments *arguments = visit->arguments;
    int64_t game = visit->games_shown;
    for (int i = 0; arguments && i < arguments->flag_count && visit->games_shown == game; i++) {
        const struct given_flag *flag = &arguments->flags[i];
        if (strcmp(flag->name, "--rival") == 0) {
            seat_rival(visit, flag->value);
        } else if (strcmp(flag->name, "--coach") == 0) {
            choose_coach(visit, flag->value);
        }
    }
}

static void ask_for_money(struct visit *visit, struct question *question)
{
    const char *flag = visit->arguments ? options_value(visit->arguments, "--bankroll") : NULL;
    struct money_text usual =
        money_format_short(craps_screen_of(visit)->table.state.terms.bankroll);
    struct buffer text = {0};
    struct buffer line = {0};
    buffer_printf(&text, "How much do you bring to the table? Enter for %s:", usual.text);
    question->text = text.bytes;
    if (flag || keyboard_ask(visit, question, &line)) {
        const char *typed = flag ? flag : text_trim(line.bytes);
        bring(visit, *typed ? typed : usual.text);
    }
    buffer_free(&text);
    buffer_free(&line);
}

bool craps_typed_take_turn(struct visit *visit)
{
    struct craps_screen *screen = craps_screen_of(visit);
    struct question question = {visit->seats, "Your bet, or Enter to roll:", is_open,
                                .is_standing = true};
    question.kind = craps_screen_seat(visit) ? (int)find_question(visit) : QUESTION_BET;
    if (question.kind == QUESTION_START) {
        question.text = "Once all are here, whoever came first types start:";
    }
    if (!is_open(visit, &question)) {
        return false;
    }
    struct buffer line = {0};
    if (question.kind == QUESTION_MONEY) {
        ask_for_money(visit, &question);
    } else if (!screen->has_taken_flags) {
        screen->has_taken_flags = true;
        take_flags(visit);
    } else if (keyboard_ask(visit, &question, &line)) {
        take_line(visit, text_trim(line.bytes));
    }
    buffer_free(&line);
    return true;
}

static void offer(const char *typed, size_t kept, const char *rest, struct buffer *lines)
{
    if (strncasecmp(rest, typed + kept, strlen(typed + kept)) == 0) {
        buffer_printf(lines, "%.*s%s\n", (int)kept, typed, rest);
    }
}

void craps_typed_complete(const struct visit *visit, const char *typed, struct buffer *lines)
{
    const char *word = typed + (*typed == '/');
    size_t first_word = strcspn(typed, " ");
    if (strncasecmp(word, "rival ", strlen("rival ")) == 0 ||
        strncasecmp(word, "coach ", strlen("coach ")) == 0) {
        struct buffer names = {0};
        library_names(&names);
        for (char *rest = names.bytes; rest && *rest;) {
            offer(typed, first_word + 1, strsep(&rest, "\n"), lines);
        }
        buffer_free(&names);
    } else if (*typed == '\0') {
        buffer_append_string(
            lines,
            "pass\ndont-pass\ncome\nodds\nplace\nfield\nhard\npress\ntake down\nsame\nundo\n");
    } else if (*typed != '/') {
        struct completions *found = memory_zeroed(1, sizeof *found);
        program_complete(typed, &craps_screen_of(visit)->table.layout.casino, found);
        for (int i = 0; i < found->count && (size_t)found->items[i].column <= strlen(typed) + 1;
             i++) {
            offer(typed, (size_t)found->items[i].column - 1, found->items[i].text, lines);
        }
        offer(typed, 0, "same", lines);
        offer(typed, 0, "undo", lines);
        free(found);
    }
}

void craps_typed_write_help(const struct visit *visit, struct buffer *out)
{
    (void)visit;
    buffer_append_string(
        out, "A pass bet wins on a first roll of 7 or 11, and loses on 2, 3 or 12. Any other\n"
             "number is the point, marked ON, and pass wins if that comes again before a 7.\n"
             "Say your bets as to a dealer, then press Enter on an empty line to roll:\n"
             "  pass 10    odds max     come 10    $44 inside    hard 8 for 1    field 5\n"
             "  press the 6    bets off    take everything down    same    undo\n");
}
