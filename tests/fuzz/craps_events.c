/* Any bytes as a craps table's record: an event that the audit lets through survives being written
 * and read again, and makes money only by a roll or by bringing it. */
#include "common/base/json_writer.h"
#include "common/base/wire/lines.h"
#include "common/craps/game/audit.h"
#include "common/craps/game/wire.h"
#include "tests/fuzz/property.h"

static void check_round_trip(const struct craps_game *game, const struct craps_event *event)
{
    struct buffer line = {0};
    struct craps_event again;
    struct refusal why;
    craps_event_begin(&game->layout, event, &line);
    json_end_message(&line);
    cJSON *message = json_parse(line.bytes, line.length, &why);
    HOLDS(message && craps_event_read(&game->layout, message, &again, &why) &&
          craps_events_equal(&game->layout, event, &again));
    HOLDS(is_printable(event->name));
    cJSON_Delete(message);
    buffer_free(&line);
}

static void check_money(const struct craps_state *before, const struct craps_event *event,
                        const struct craps_game *game)
{
    for (int i = 0; i < MAX_SEATS && before->seq > 0; i++) {
        const struct craps_seat *seat = &game->state.seats[i];
        int64_t won = 0;
        for (int result = 0; event->type == CRAPS_ROLLED && seats_have(game->unpaid, i) &&
                             result < game->settlements[i].count;
             result++) {
            won += game->settlements[i].results[result].gain;
        }
        HOLDS(seat->stakes.purse.cash >= 0);
        HOLDS(!before->seats[i].taken ||
              craps_seat_gain(seat) == craps_seat_gain(&before->seats[i]) + won);
    }
}

/* Goes on past a refusal, so that one bad line does not hide the rest from the fuzzer. */
static void check_line(struct craps_audit *audit, struct line line)
{
    const struct craps_state before = audit->game.state;
    struct craps_event event;
    struct refusal why = {0};
    cJSON *message = json_parse(line.text, line.length, &why);
    if (message && craps_audit_event(audit, message, &event, &why)) {
        check_round_trip(&audit->game, &event);
        check_money(&before, &event, &audit->game);
    } else {
        HOLDS(explains(&why));
    }
    cJSON_Delete(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct craps_audit audit = {.accepts_scripted_dice = true};
    struct lines lines = {0};
    lines_feed(&lines, (const char *)data, size);
    lines_finish(&lines);
    for (struct line line; lines_take(&lines, &line);) {
        check_line(&audit, line);
    }
    lines_free(&lines);
    return 0;
}
