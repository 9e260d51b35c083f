#include "client/duel/duel.h"

#include "client/complain.h"
#include "client/duel/ante.h"
#include "client/duel/narrator.h"
#include "client/duel/questions.h"
#include "client/duel/screen.h"
#include "client/duel/side.h"
#include "client/record/checker.h"
#include "client/terminal/console.h"
#include "client/visit/keyboard.h"
#include "client/visit/sitting.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/duel/audit/audit.h"
#include "common/duel/game_type.h"
#include "common/duel/wire/events.h"

#include <stdlib.h>

struct duel_record {
    struct duel_audit audit;
    struct seat_names names;
    struct narrator narrator;
};

static struct duel_record *open_record(const struct recent_game *told)
{
    struct duel_record *record = memory_zeroed(1, sizeof *record);
    if (told) {
        bool personal = style_of(stdout).terminal;
        record->audit.accepts_scripted_dice = true;
        record->names = (struct seat_names){
            SEATS, personal, .is_you = {personal && told->seat == 0, personal && told->seat == 1}};
        record->narrator =
            (struct narrator){.voices = {VOICE_ANSWERS, VOICE_ANSWERS}, .names = &record->names};
        round_keys_load(&record->narrator.saved_keys, told->game);
    }
    return record;
}

static void tell(struct narrator *narrator, const struct duel_event *event,
                 struct recent_game *told)
{
    struct buffer text = {0};
    buffer_append_string(&text, narrator->game.seq == 0 ? WELCOME_LINES : "");
    narrator_tell(narrator, event, &text);
    console_print(text.bytes);
    buffer_free(&text);
    if (event->type == EVENT_GAME_OVER && told->seat >= 0 && told->seat < SEATS) {
        narrator_sum_up(narrator, told);
    }
}

static bool record_check_event(struct record_checker *checker, const cJSON *message,
                               struct refusal *why)
{
    checker->record = checker->record ? checker->record : open_record(checker->told);
    struct duel_record *record = checker->record;
    struct duel_event event;
    record->audit.game.seq = checker->seq; /* which counts those that were passed over */
    if (!duel_event_read(message, &event, why) || !duel_audit_event(&record->audit, &event, why)) {
        return false;
    }
    checker->is_over = event.type == EVENT_GAME_OVER;
    if (checker->told) {
        tell(&record->narrator, &event, checker->told);
    }
    return true;
}

static void record_tell_verified(const struct record_checker *checker)
{
    const struct duel_audit *audit = &((const struct duel_record *)checker->record)->audit;
    const struct duel_game *game = &audit->game;
    printf("Verified %s, %s and %s.\n"
           "The dice follow from the commitments, and the payouts from the rules.\n",
           counted(checker->seq - checker->passed_over, "event").text,
           counted(game->round, "round").text, counted(audit->rolls_verified, "roll").text);
    printf("%s\nPlayer 1 has %s and Player 2 has %s.\n",
           checker->is_over ? "The game is over."
                            : "The record is unfinished: it stops before the game's end.",
           money_format(game->balances[0]).text, money_format(game->balances[1]).text);
}

static void record_close(struct record_checker *checker)
{
    struct duel_record *record = checker->record;
    narrator_clear(&record->narrator);
    free(record);
}

enum { DUEL_RULES = 1U << RULES_CLASSIC | 1U << RULES_BLUFF, BOT_BRINGS = 10000 };

const struct client_game duel_client_game = {
    .rules = DUEL_RULES,
    .seats = SEATS,

    .type = &duel_game_type,
    .take_flags = ante_take_flags,
    .take_typed_terms = ante_take_typed,
    .describe_terms = ante_describe,

    .side_size = sizeof(struct duel_side),
    .begin = side_begin,
    .reconnect = side_reconnect,
    .take_event = side_take_event,
    .take_reply = side_take_reply,
    .go_on = side_go_on,
    .tick = side_tick,
    .progress = side_progress,
    .suspicion = side_suspicion,
    .vouch = side_vouch,
    .write_seat = side_write,
    .read_seat = side_read,

    .open_screen = screen_open,
    .close_screen = screen_close,
    .tell_event = screen_tell_event,
    .play_unattended = questions_answer_unattended,
    .take_turn = questions_ask,
    .write_waiting = screen_write_waiting,
    .write_help = screen_write_help,
    .commands = screen_commands,
    .tell_end = screen_tell_end,

    .knows_event = duel_event_recognized,
    .check_event = record_check_event,
    .tell_verified = record_tell_verified,
    .close_record = record_close,
};

/* Plays with the bot in the last of the visit's seats, unless the user returns to a held one. */
static enum exit_status play_with(struct bot bot, const struct arguments *arguments,
                                  struct sitting_wish wish)
{
    const char *level = options_value(arguments, "--level");
    struct visit visit = {0};
    struct refusal why;
    if (level && !bot_level_parse(level, &bot.level, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    wish.find = sitting_find_table;
    wish.rules = DUEL_RULES;
    enum exit_status status = sitting_prepare(&visit, arguments, wish);
    if (status != STATUS_DONE) {
        return status;
    }
    struct player *player = &visit.seats[visit.seat_count - 1].player;
    if (!player->details.token[0]) {
        side_of(&visit.seats[0].player)->bot = side_of(player)->bot = bot;
        if (!wish.is_bot || !options_value(arguments, "--name")) {
            snprintf(player->details.name, NAME_SIZE, level ? "Bot (%s)" : "Bot",
                     bot_level_names[bot.level]);
        }
    }
    return keyboard_play(&visit);
}

enum exit_status duel_play_bot(const struct arguments *arguments)
{
    return play_with(bot_matching(BOT_NORMAL), arguments,
                     (struct sitting_wish){.opponent = OPPONENT_BOT});
}

static enum exit_status run_bot(const struct arguments *arguments)
{
    struct bot bot = {.brings = BOT_BRINGS};
    struct refusal why;
    if (!options_money(arguments, "--bring", &bot.brings, &why) ||
        !options_count(arguments, "--rounds", 1, JSON_MAX_INTEGER, &bot.rounds, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    return play_with(bot, arguments, (struct sitting_wish){.is_bot = true});
}

const struct command bot_command = {
    .usage = {.name = "dice bot",
              .operands = "[LINK]",
              .max_operands = 1,
              .summary = "Seat a computer player.",
              .flags =
                  (const struct flag[]){
                      {"--table", "NAME", "the private table to join (default: a public one)"},
                      {"--name", "NAME", "what the other player sees it as (default: Bot)"},
                      {"--bring", "AMOUNT", "what it brings to the table (default: $100)"},
                      {"--rounds", "N", "vote to stop after N rounds (default: never)"},
                      LEVEL_FLAG,
                      {"--rules", "RULES", "classic or bluff (default: the table's, else classic)"},
                      ANTE_FLAG,
                      SERVER_FLAG,
                      {0}},
              .examples = "  dice bot --table friday --bring 250 --rounds 10\n"},
    .run = run_bot,
};

static enum exit_status run_local(const struct arguments *arguments)
{
    return sitting_play(arguments, (struct sitting_wish){.find = sitting_find_table,
                                                         .opponent = OPPONENT_KEYBOARD,
                                                         .rules = DUEL_RULES});
}

const struct command local_command = {
    .usage = {.name = "dice local",
              .summary = "Play both seats at one keyboard.",
              .flags = (const struct flag[]){{"--rules", "RULES",
                                              "only classic, since bluff hides the dice"},
                                             SERVER_FLAG,
                                             {0}},
              .examples = "  dice local\n"
                          "  dice local < answers.txt\n"},
    .run = run_local,
};
