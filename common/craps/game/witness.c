#include "common/craps/game/witness.h"

#include "common/base/json_writer.h"
#include "common/craps/game/wire.h"
#include "common/craps/table/bet_json.h"

#include <inttypes.h>

#define WRONG(why, ...) REFUSE(why, REFUSAL_DAMAGED, __VA_ARGS__)
#define MOVE(type) (1U << CRAPS_MOVE_##type)

#define AT(member) .offset = offsetof(struct craps_testimony, member)
const struct field craps_testimony_fields[] = {
    {"seq", FIELD_INTEGER, AT(seq), .max = JSON_MAX_INTEGER},
    {"digest", FIELD_FAIR, AT(digest), .optional = true},
    {"snapshot", FIELD_INTEGER, AT(snapshot), .max = JSON_MAX_INTEGER},
    {"brings", FIELD_INTEGER, AT(brings), .max = JSON_MAX_INTEGER},
    {"ready_roll", FIELD_INTEGER, AT(ready_roll), .max = JSON_MAX_INTEGER},
    {"bets", FIELD_FAIR, AT(bets), .optional = true},
    {"share_roll", FIELD_INTEGER, AT(share_roll), .max = JSON_MAX_INTEGER},
    {"share", FIELD_FAIR, AT(share), .optional = true},
    {"commit_taken", FIELD_BOOLEAN, AT(commit_taken)},
    {"share_sent", FIELD_BOOLEAN, AT(share_sent)},
    {0},
};

static struct fair_value digest_and_free(struct buffer *text)
{
    struct fair_value digest = fair_hash(buffer_string(text));
    buffer_free(text);
    return digest;
}

static bool same(struct fair_value a, struct fair_value b)
{
    return strcmp(a.hex, b.hex) == 0;
}

/* It is the same whichever snapshot the events were followed from. */
static struct fair_value digest_of_game(const struct craps_game *game)
{
    struct buffer text = {0};
    craps_snapshot_write(game, &text);
    buffer_printf(&text, ":%d:%u:%u", (int)game->state.phase, game->asked, game->unpaid);
    for (int i = 0; i < MAX_SEATS; i++) {
        buffer_printf(&text, ":%s", game->commits[i].hex);
    }
    return digest_and_free(&text);
}

static struct fair_value digest_of_bets(const struct craps_game *game,
                                        const struct craps_event *staked)
{
    struct buffer text = {0};
    buffer_printf(&text, "%" PRId64, staked->roll);
    bet_json_write_bets(&text, &game->layout, &staked->stakes.felt, &staked->stakes.calls);
    return digest_and_free(&text);
}

static struct fair_value digest_of_message(const cJSON *message)
{
    struct buffer text = {0};
    json_write_item(&text, NULL, message);
    return digest_and_free(&text);
}

bool craps_witness_is_owed_events(const struct craps_witness *witness)
{
    return witness->audit.game.state.seq < witness->testimony.seq || witness->may_skip;
}

void craps_witness_vouch(struct craps_witness *witness)
{
    const struct craps_game *game = &witness->audit.game;
    if (game->state.seq > witness->testimony.seq) {
        witness->testimony.seq = game->state.seq;
        witness->testimony.snapshot = game->snapshot;
        witness->testimony.digest = digest_of_game(game);
    }
}

int64_t craps_witness_reconnect(struct craps_witness *witness)
{
    int64_t seq = witness->audit.game.state.seq;
    craps_witness_vouch(witness);
    witness->may_skip = seq > 0;
    witness->to_send = witness->pending & ~(MOVE(COMMIT) | MOVE(REVEAL));
    witness->pending = witness->to_send;
    /* The last event again shows that the server still has it. A client that was killed needs a
     * snapshot to start from. */
    int64_t first = seq > 0 ? seq : witness->testimony.snapshot;
    return first > 0 ? first - 1 : 0;
}

static void settle_moves(struct craps_witness *witness, unsigned moves)
{
    witness->pending &= ~moves;
    witness->to_send &= ~moves;
    if (moves & MOVE(BET)) {
        witness->testimony.bets = (struct fair_value){0};
        witness->bet_taken = false;
    }
}

/* For an event about its own seat that the rules did not call for. */
static bool check_own_move(struct craps_witness *witness, const struct craps_event *event,
                           bool is_live, struct refusal *why)
{
    struct craps_testimony *testimony = &witness->testimony;
    bool was_sent = true;
    switch (event->type) {
    case CRAPS_BROUGHT:
        was_sent = event->cents <= testimony->brings;
        settle_moves(witness, event->cents >= testimony->brings ? MOVE(BRING) : 0);
        break;
    case CRAPS_STAKED:
        was_sent = same(testimony->bets, digest_of_bets(&witness->audit.game, event));
        settle_moves(witness, was_sent ? MOVE(BET) : 0);
        break;
    case CRAPS_READIED:
        was_sent = event->roll == testimony->ready_roll;
        settle_moves(witness, MOVE(READY));
        break;
    case CRAPS_LEFT:
        was_sent = witness->leaving || !is_live;
        break;
    default:
        break;
    }
    if (!was_sent && !is_live && testimony->seq > 0) {
        witness->doubt =
            "While you were away, your seat made a move that this client did not send.";
    }
    return was_sent || !is_live ||
           WRONG(why, "it shows a \"%s\" move of yours that you did not make",
                 craps_event_name(event->type));
}

static bool check_closing(struct craps_witness *witness, const struct craps_event *event,
                          bool is_live, struct refusal *why)
{
    const struct craps_game *game = &witness->audit.game;
    if (witness->bet_taken) {
        return WRONG(why, "it accepted your bet, and then closed the bets without it");
    }
    settle_moves(witness, MOVE(BET) | MOVE(READY));
    if (is_live && seats_have(craps_game_sharers(game) & ~event->seats, witness->seat)) {
        witness->doubt = "You were not asked for a share, so the server could choose this roll.";
    }
    return true;
}

static bool check_listing(struct craps_witness *witness, const struct craps_event *event,
                          struct refusal *why)
{
    const struct craps_testimony *testimony = &witness->testimony;
    struct fair_value listed = event->shares[witness->seat];
    settle_moves(witness, MOVE(COMMIT));
    if (testimony->share_roll != event->roll || witness->leaving ||
        fair_opens(&testimony->share, &listed)) {
        return true;
    }
    if (testimony->commit_taken || fair_present(&listed)) {
        return WRONG(why, "it %s",
                     fair_present(&listed) ? "lists a commitment of yours that you did not make"
                                           : "accepted your commitment, and then left it out");
    }
    witness->doubt =
        "The server says that your commitment came late, so it could choose this roll.";
    return true;
}

static bool check_ending(struct craps_witness *witness, const struct craps_event *event,
                         struct refusal *why)
{
    struct craps_testimony *testimony = &witness->testimony;
    bool had_share = testimony->share_roll == event->roll;
    bool is_blamed = event->type == CRAPS_NO_ROLL && seats_have(event->seats, witness->seat);
    if (is_blamed && had_share && witness->share_taken) {
        return WRONG(why, "it accepted your share, and then said that you kept it back");
    }
    if (event->type == CRAPS_NO_ROLL && had_share && testimony->share_sent) {
        witness->doubt = is_blamed ? "You sent your share, but the server says that it never came. "
                                     "It may have seen the roll, and voided it."
                                   : "The roll was voided after you sent your share. The server "
                                     "may have seen it first.";
    }
    settle_moves(witness, MOVE(COMMIT) | MOVE(REVEAL));
    testimony->share_sent = witness->share_taken = false;
    return true;
}

/* Holds a new event that the rules allow to what the player sent. */
static bool check_own_part(struct craps_witness *witness, const struct craps_event *event,
                           bool was_due, bool is_live, struct refusal *why)
{
    switch (event->type) {
    case CRAPS_PROMPT:
        return event->ask == CRAPS_ASK_BET ||
               (event->ask == CRAPS_ASK_COMMIT ? check_closing(witness, event, is_live, why)
                                               : check_listing(witness, event, why));
    case CRAPS_ROLLED:
    case CRAPS_NO_ROLL:
        return check_ending(witness, event, why);
    case CRAPS_STARTED:
        settle_moves(witness, MOVE(START));
        return true;
    default:
        return was_due || event->type == CRAPS_SNAPSHOT || event->seat != witness->seat ||
               check_own_move(witness, event, is_live, why);
    }
}

/* The events go on from a snapshot that is past all that was seen. */
static void note_gap(struct craps_witness *witness)
{
    witness->doubt =
        witness->testimony.share_sent
            ? "You were away for too long to be shown the roll that you had sent a "
              "share for. \"dice history\" and \"dice verify\" can check it."
            : "You were away for too long to be shown every roll. \"dice history\" and "
              "\"dice verify\" can check them.";
    settle_moves(witness, MOVE(BET) | MOVE(READY) | MOVE(COMMIT) | MOVE(REVEAL));
    witness->testimony.share_sent = witness->share_taken = false;
}

static bool skip_to_snapshot(struct craps_witness *witness, const cJSON *message,
                             struct refusal *why)
{
    struct craps_game *game = &witness->audit.game;
    struct buffer terms[2] = {0};
    int64_t roll = game->state.roll;
    int64_t rolls_made = game->state.rolls_made;
    craps_terms_write(&game->state.terms, &terms[0]);
    bool right = craps_snapshot_read(message, game, why);
    craps_terms_write(&game->state.terms, &terms[1]);
    right &= same(digest_and_free(&terms[0]), digest_and_free(&terms[1]));
    note_gap(witness);
    return (right && game->state.roll >= roll && game->state.rolls_made >= rolls_made) ||
           WRONG(why, "its snapshot does not follow from what you saw");
}

static bool take_known(struct craps_witness *witness, const cJSON *message, bool is_live,
                       struct craps_event *event, struct refusal *why)
{
    struct craps_game *game = &witness->audit.game;
    bool is_first = game->snapshot == 0;
    bool was_due = craps_game_due(game, event);
    if (!craps_audit_check(game, message, event, why) ||
        (witness->seat != NOBODY && event->seq > witness->testimony.seq &&
         !check_own_part(witness, event, was_due, is_live, why)) ||
        !craps_audit_accept(&witness->audit, event, why)) {
        return false;
    }
    if (is_first && witness->testimony.seq > 0 && event->seq > witness->testimony.seq) {
        note_gap(witness);
    }
    return true;
}

static bool take_next(struct craps_witness *witness, const cJSON *message, int64_t seq,
                      bool is_live, struct craps_event *event, struct refusal *why)
{
    struct craps_game *game = &witness->audit.game;
    int type = craps_event_type_of(message);
    if (witness->may_skip && type == CRAPS_SNAPSHOT && seq > game->state.seq + 1) {
        *event = (struct craps_event){CRAPS_SNAPSHOT, .seq = seq};
        return skip_to_snapshot(witness, message, why);
    }
    if (type < 0 && game->snapshot != 0 && seq == game->state.seq + 1) {
        game->state.seq = seq;
        return true;
    }
    return take_known(witness, message, is_live, event, why);
}

enum craps_verdict craps_witness_event(struct craps_witness *witness, const cJSON *message,
                                       bool is_live, struct craps_event *event, struct refusal *why)
{
    struct craps_game *game = &witness->audit.game;
    const struct craps_testimony *testimony = &witness->testimony;
    struct fair_value digest = digest_of_message(message);
    int64_t seq;
    witness->doubt = NULL;
    if (!json_read_integer(message, "seq", 1, JSON_MAX_INTEGER, &seq, why)) {
        return CRAPS_EVENT_WRONG;
    }
    bool is_repeat = witness->may_skip && seq == game->state.seq;
    if (witness->may_skip && seq < game->state.seq) { /* as a watcher is, it is sent them again */
        memset(game, 0, sizeof *game);
    }
    bool right = is_repeat || take_next(witness, message, seq, is_live, event, why);
    if (right &&
        (is_repeat ? !same(digest, witness->last)
                   : seq == testimony->seq && !same(digest_of_game(game), testimony->digest))) {
        right = WRONG(why, "the game is not as you saw it before");
    }
    witness->may_skip = false;
    witness->last = digest;
    return !right                                          ? CRAPS_EVENT_WRONG
           : is_repeat || craps_event_type_of(message) < 0 ? CRAPS_EVENT_AGAIN
           : seq <= testimony->seq                         ? CRAPS_EVENT_SEEN
                                                           : CRAPS_EVENT_NEW;
}

int64_t craps_witness_tag(enum craps_move_type type)
{
    return REQUEST_TYPE_COUNT + 1 + (int64_t)type;
}

/* Replies come in order, but a late one must not be taken for that to the next roll's move. */
static int64_t tag_for_roll(enum craps_move_type type, int64_t roll)
{
    return craps_witness_tag(type) + roll * CRAPS_MOVE_TYPE_COUNT;
}

int craps_witness_reply(struct craps_witness *witness, const cJSON *message,
                        const struct refusal *refusal)
{
    int64_t id;
    if (!json_read_integer(message, "id", craps_witness_tag(0), JSON_MAX_INTEGER, &id,
                           &(struct refusal){0})) {
        return -1;
    }
    enum craps_move_type type =
        (enum craps_move_type)((id - craps_witness_tag(0)) % CRAPS_MOVE_TYPE_COUNT);
    if (id != tag_for_roll(type, witness->audit.game.state.roll) && id != craps_witness_tag(type)) {
        return (int)type;
    }
    bool is_taken = !refusal && craps_witness_awaits(witness, type);
    witness->bet_taken |= is_taken && type == CRAPS_MOVE_BET;
    witness->testimony.commit_taken |= is_taken && type == CRAPS_MOVE_COMMIT;
    witness->share_taken |= is_taken && type == CRAPS_MOVE_REVEAL;
    if (refusal && type != CRAPS_MOVE_COMMIT && type != CRAPS_MOVE_REVEAL) {
        settle_moves(witness, 1U << type);
    }
    return (int)type;
}

bool craps_witness_move(struct craps_witness *witness, const struct craps_move *move,
                        struct refusal *why)
{
    const struct craps_game *game = &witness->audit.game;
    struct craps_event event;
    bool follows_bet = craps_witness_awaits(witness, CRAPS_MOVE_BET);
    if (move->type == CRAPS_MOVE_BET &&
        (follows_bet || craps_witness_awaits(witness, CRAPS_MOVE_READY))) {
        return REFUSE(why, REFUSAL_BUSY, "The dealer has yet to answer your last move.");
    }
    if (!craps_game_event_for(game, witness->seat, move, &event, why)) {
        return false;
    }
    if (craps_game_has_already(game, &event) && !(move->type == CRAPS_MOVE_READY && follows_bet)) {
        return true;
    }
    if (move->type == CRAPS_MOVE_BET) {
        witness->bet = move->changes;
        witness->testimony.bets = digest_of_bets(game, &event);
    } else if (move->type == CRAPS_MOVE_BRING && move->cents > witness->testimony.brings) {
        witness->testimony.brings = move->cents;
    } else if (move->type == CRAPS_MOVE_READY) {
        witness->testimony.ready_roll = move->roll;
    }
    witness->pending |= 1U << move->type;
    witness->to_send |= 1U << move->type;
    return true;
}

static void offer_share(struct craps_witness *witness, fair_entropy *entropy)
{
    const struct craps_game *game = &witness->audit.game;
    struct craps_testimony *testimony = &witness->testimony;
    unsigned due = 0;
    if (game->state.phase == CRAPS_COMMITTING && seats_have(game->asked, witness->seat)) {
        if (testimony->share_roll < game->state.roll) {
            testimony->share_roll = game->state.roll;
            testimony->share = fair_draw(entropy);
            testimony->commit_taken = testimony->share_sent = false;
        }
        due = MOVE(COMMIT);
    } else if (game->state.phase == CRAPS_REVEALING && fair_present(&testimony->share) &&
               fair_opens(&testimony->share, &game->commits[witness->seat])) {
        due = MOVE(REVEAL);
    }
    if (testimony->share_roll == game->state.roll) {
        testimony->share_sent |= due == MOVE(REVEAL);
        witness->to_send |= due & ~witness->pending;
        witness->pending |= due;
    }
}

bool craps_witness_send(struct craps_witness *witness, fair_entropy *entropy, struct buffer *out)
{
    const struct craps_game *game = &witness->audit.game;
    const struct craps_testimony *testimony = &witness->testimony;
    if (witness->seat == NOBODY || witness->leaving || craps_witness_is_owed_events(witness)) {
        return false;
    }
    offer_share(witness, entropy);
    if (witness->to_send == 0) {
        return false;
    }
    craps_witness_vouch(witness);
    struct craps_move move = {
        .roll = game->state.roll, .cents = testimony->brings, .changes = witness->bet};
    for (; witness->to_send != 0; witness->to_send &= witness->to_send - 1) {
        move.type = (enum craps_move_type)__builtin_ctz(witness->to_send);
        move.share =
            move.type == CRAPS_MOVE_COMMIT ? fair_hash(testimony->share.hex) : testimony->share;
        bool is_for_roll = move.type != CRAPS_MOVE_BRING && move.type != CRAPS_MOVE_START;
        craps_move_write(
            &game->layout, &move,
            (struct request_id){true, tag_for_roll(move.type, is_for_roll * move.roll)}, out);
    }
    return true;
}
