#include "common/duel/rules/classic.h"

#include "common/base/money.h"

#include <inttypes.h>
#include <string.h>

static bool both_wagered(const struct duel_game *game)
{
    return game->seats[0].answered && game->seats[1].answered;
}

static bool waits_for(const struct duel_game *game, int seat)
{
    return game->asking == ASK_WAGER ? !game->seats[seat].answered
                                     : duel_owes_opening(&game->seats[seat]);
}

bool classic_allows_wager(int64_t cents, int64_t first_wager, int64_t balance, struct refusal *why)
{
    if (cents > balance - first_wager) {
        return REFUSE(why, REFUSAL_INSUFFICIENT_FUNDS,
                      "Sorry. You don't have that much on the table. "
                      "Please enter a smaller wager.");
    }
    return money_check(cents, balance, why);
}

static bool allows(const struct duel_game *game, struct duel_event *move, struct refusal *why)
{
    return classic_allows_wager(move->cents, game->seats[move->seat].staked,
                                game->balances[move->seat], why);
}

static bool due_before_roll(const struct duel_game *game, struct duel_event *event)
{
    if (duel_forfeit_unopened(game, event)) {
        return true;
    }
    for (int seat = 0; seat < SEATS; seat++) {
        if (game->seats[seat].gone && !game->seats[seat].answered) {
            event->type = EVENT_WAGERED;
            event->seat = seat;
            return true;
        }
    }
    if (!both_wagered(game)) {
        return false;
    }
    if (duel_owes_opening(&game->seats[0]) || duel_owes_opening(&game->seats[1])) {
        return game->asking == ASK_WAGER && duel_prompt(ASK_REVEAL, event);
    }
    event->type = EVENT_ROLLED;
    return true;
}

static bool due(const struct duel_game *game, struct duel_event *event)
{
    if (game->asking != ASK_NOTHING) {
        return due_before_roll(game, event);
    }
    if (game->roll == ROLLS) {
        return duel_settle(game, duel_higher_total(game), event);
    }
    event->roll++;
    return duel_prompt(ASK_WAGER, event);
}

static bool asks_for_wagers(const struct duel_event *event)
{
    return event->type == EVENT_PROMPT && event->ask == ASK_WAGER;
}

/* Of the wagers for the roll that is about to be made. */
static double chance_of_losing(const struct duel_game *game, int seat)
{
    /* Two dice tie with two others in 146 of 1,296 ways. */
    return game->roll == 1 ? (1296 - 146) / 2.0 / 1296
                           : classic_winning_ways(game, other_seat(seat)) / 36.0;
}

static void apply(struct duel_game *game, const struct duel_event *event)
{
    if (asks_for_wagers(event)) {
        game->commit = event->commit;
        for (int seat = 0; seat < SEATS; seat++) {
            game->seats[seat].answered = false;
            game->seats[seat].commit = (struct fair_value){0};
        }
    } else if (event->type == EVENT_WAGERED) {
        game->seats[event->seat].staked += event->cents;
        game->seats[event->seat].wager = event->cents;
        game->seats[event->seat].commit = event->commit;
    } else if (event->type == EVENT_ROLLED) {
        game->asking = ASK_NOTHING;
        game->commit = (struct fair_value){0};
        for (int seat = 0; seat < SEATS; seat++) {
            game->risked[seat] += (double)game->seats[seat].wager * chance_of_losing(game, seat);
        }
        game->seats[0].total += event->dice[0];
        game->seats[1].total += event->dice[1];
    }
}

static void roll(struct duel_secrets *secrets, const struct chance *chance,
                 struct duel_event *event)
{
    event->secret = secrets->own;
    memcpy(event->shares, secrets->openings, sizeof event->shares);
    *secrets = (struct duel_secrets){0};
    if (chance->script_length == 0) {
        fair_dice(&event->secret, event->shares, event->dice);
        return;
    }
    size_t rolled_before = (size_t)((event->round - 1) * ROLLS + event->roll - 1) * SEATS;
    event->dice[0] = chance->script[rolled_before % chance->script_length];
    event->dice[1] = chance->script[(rolled_before + 1) % chance->script_length];
    event->scripted = true;
}

static void decide(const struct duel_game *game, struct duel_secrets *secrets,
                   const struct chance *chance, struct duel_event *due)
{
    (void)game;
    if (asks_for_wagers(due)) {
        secrets->own = fair_draw(chance->entropy);
        due->commit = fair_hash(secrets->own.hex);
    } else if (due->type == EVENT_ROLLED) {
        roll(secrets, chance, due);
    }
}

static bool verify_roll(const struct duel_game *game, const struct duel_event *told,
                        struct duel_event *due, struct refusal *why)
{
    if (!fair_opens(&told->secret, &game->commit)) {
        return WRONG(why, "the server's secret is not the one that it committed to");
    }
    if (!duel_verify_openings(game, told, "share", why)) {
        return false;
    }
    due->secret = told->secret;
    due->scripted = told->scripted;
    memcpy(due->shares, told->shares, sizeof due->shares);
    if (told->scripted) {
        memcpy(due->dice, told->dice, sizeof due->dice);
        return true;
    }
    fair_dice(&due->secret, due->shares, due->dice);
    return memcmp(due->dice, told->dice, sizeof due->dice) == 0 ||
           WRONG(why,
                 "the dice are %" PRId64 " and %" PRId64 ", but the secret and shares give %" PRId64
                 " and %" PRId64,
                 told->dice[0], told->dice[1], due->dice[0], due->dice[1]);
}

static bool verify(const struct duel_game *game, const struct duel_event *told,
                   struct duel_event *due, struct refusal *why)
{
    if (asks_for_wagers(due)) {
        due->commit = told->commit;
        return fair_present(&told->commit) ||
               WRONG(why, "the server did not commit to a secret before the wagers");
    }
    return due->type != EVENT_ROLLED || verify_roll(game, told, due, why);
}

static const char *name_trick(const struct duel_game *game, const struct duel_event *told)
{
    bool wagering = game->asking == ASK_WAGER;
    if (wagering && !both_wagered(game) && told->type == EVENT_PROMPT && told->ask == ASK_REVEAL) {
        return "a reveal was asked for before both wagers were in";
    }
    if (wagering && told->type == EVENT_ROLLED) {
        return both_wagered(game) ? "the roll was made without asking for the committed shares"
                                  : "the roll was made before both wagers were in";
    }
    if (asks_for_wagers(told)) {
        return "a wager was asked for out of turn, under another commitment";
    }
    return told->type == EVENT_SETTLED && told->forfeit
               ? "a forfeit was called, but nobody had left with a share unopened"
               : NULL;
}

static void answer(const struct duel_game *game, int64_t decision, struct fair_value *secret,
                   fair_entropy *entropy, struct duel_event *move)
{
    if (game->asking == ASK_WAGER) {
        *secret = fair_draw(entropy);
        move->type = EVENT_WAGERED;
        move->cents = decision;
        move->commit = fair_hash(secret->hex);
    } else {
        move->type = EVENT_SHARE_SENT;
        move->secret = *secret;
    }
}

const struct duel_rules classic_rules = {
    .waits_for = waits_for,
    .allows = allows,
    .due = due,
    .apply = apply,
    .decide = decide,
    .verify = verify,
    .name_trick = name_trick,
    .answer = answer,
};

int classic_winning_ways(const struct duel_game *game, int seat)
{
    int ways = 0;
    for (int mine = 1; mine <= 6; mine++) {
        for (int theirs = 1; theirs <= 6; theirs++) {
            ways += game->seats[seat].total + mine > game->seats[other_seat(seat)].total + theirs;
        }
    }
    return ways;
}

void fair_dice(const struct fair_value *secret, const struct fair_value shares[2], int64_t dice[2])
{
    const char *parts[] = {"dice/1:", secret->hex, ":", shares[0].hex, ":", shares[1].hex};
    char text[4 * FAIR_DIGITS];
    char *end = text;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        end = stpcpy(end, parts[i]);
    }
    struct fair_stream stream = fair_stream_from(text);
    dice[0] = get_roll(&stream);
    dice[1] = get_roll(&stream);
}
