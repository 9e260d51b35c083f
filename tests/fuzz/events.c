/* Any bytes as a game's record: an event that is read survives being written and read again, and
 * whatever the audit lets through keeps the money whole and the dice fair. */
#include "common/duel/wire/events.h"
#include "common/base/wire/lines.h"
#include "common/duel/audit/audit.h"
#include "common/duel/rules/classic.h"
#include "tests/fuzz/property.h"

static void check_round_trip(const struct duel_event *event)
{
    struct buffer line = {0};
    struct duel_event again;
    struct refusal why;
    duel_event_write(event, &line);
    cJSON *message = json_parse(line.bytes, line.length, &why);
    HOLDS(message && duel_event_read(message, &again, &why) && duel_event_equals(event, &again));
    HOLDS(is_printable(event->name));
    cJSON_Delete(message);
    buffer_free(&line);
}

static int64_t money_on(const struct duel_game *game)
{
    return game->balances[0] + game->balances[1];
}

static void check_step(const struct duel_game *before, const struct duel_event *event,
                       const struct duel_game *after)
{
    HOLDS(before->phase != DUEL_OVER && event->seq == before->seq + 1 && after->seq == event->seq);
    HOLDS(money_on(after) - money_on(before) == (event->type == EVENT_BROUGHT ? event->cents : 0));
    for (int seat = 0; seat < SEATS; seat++) {
        HOLDS(after->balances[seat] >= 0);
        HOLDS(before->balances[seat] - after->balances[seat] <= before->seats[seat].staked);
        HOLDS(event->type != EVENT_WAGERED || after->seats[seat].staked <= after->balances[seat]);
    }
    if (event->type == EVENT_ROLLED) {
        int64_t dice[SEATS];
        fair_dice(&event->secret, event->shares, dice);
        HOLDS(strcmp(fair_hash(event->secret.hex).hex, before->commit.hex) == 0);
        HOLDS(event->scripted || memcmp(dice, event->dice, sizeof dice) == 0);
    }
}

/* Goes on past a refusal, so that one bad line does not hide the rest from the fuzzer. */
static void check_line(struct duel_audit *audit, struct line line)
{
    struct duel_event event;
    struct refusal why = {0};
    struct duel_audit next = *audit;
    cJSON *message = json_parse(line.text, line.length, &why);
    bool is_event = message && duel_event_read(message, &event, &why);
    if (is_event) {
        HOLDS(duel_event_recognized(message));
        check_round_trip(&event);
    }
    if (is_event && duel_audit_event(&next, &event, &why)) {
        check_step(&audit->game, &event, &next.game);
        *audit = next;
    } else {
        HOLDS(explains(&why));
    }
    cJSON_Delete(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct duel_audit audit = {.accepts_scripted_dice = true};
    struct lines lines = {0};
    lines_feed(&lines, (const char *)data, size);
    lines_finish(&lines);
    for (struct line line; lines_take(&lines, &line);) {
        check_line(&audit, line);
    }
    lines_free(&lines);
    return 0;
}
