#include "common/base/json_reader.h"
#include "common/craps/report/report.h"
#include "common/craps/report/request.h"

#include <limits.h>

static bool read_count(const cJSON *object, const char *name, uint64_t max, uint64_t *count,
                       struct refusal *why)
{
    int64_t value = 0;
    bool valid = json_read_integer(object, name, 0, (int64_t)max, &value, why);
    *count = (uint64_t)value;
    return valid;
}

static bool read_source(const cJSON *message, struct craps_report *report, struct refusal *why)
{
    if (!json_field(message, "seed")) {
        return read_count(message, "unfinished_rolls", DICE_LIST_MAX_ROLLS,
                          &report->unfinished_rolls, why);
    }
    uint64_t threads = 0;
    bool valid = json_read_seed(message, "seed", &report->seed, why) &&
                 json_read_string(message, "kernel", &report->kernel, why) &&
                 read_count(message, "threads", INT_MAX, &threads, why);
    report->threads = (int)threads;
    return valid;
}

/* Only the counts: the other figures follow from them. */
static bool read_breakdown(const cJSON *stats, struct craps_tally *tally, struct refusal *why)
{
    const cJSON *rows = NULL;
    if (!json_read_array(stats, "come_out", &rows, why)) {
        return false;
    }
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        const cJSON *row = cJSON_GetArrayItem(rows, total - CRAPS_LOWEST_TOTAL);
        uint64_t wins = 0;
        uint64_t losses = 0;
        if (!read_count(json_field(row, "wins"), "count", tally->wins, &wins, why) ||
            !read_count(json_field(row, "losses"), "count", tally->rounds - tally->wins, &losses,
                        why)) {
            return false;
        }
        tally->wins_by_total[total] = wins;
        tally->rounds_by_total[total] = wins + losses;
    }
    return true;
}

static bool read_total(const cJSON *roll, struct buffer *faces, struct refusal *why)
{
    int64_t total = 0;
    if (!json_item_integer(roll->child, "shown", CRAPS_LOWEST_TOTAL, CRAPS_HIGHEST_TOTAL, &total,
                           why)) {
        return false;
    }
    struct craps_roll stand_in = dice_list_stand_in((int)total);
    buffer_append(faces, (uint8_t[]){stand_in.first, stand_in.second}, 2);
    return true;
}

static bool read_roll(const cJSON *roll, struct buffer *faces, struct refusal *why)
{
    for (int die = 0; die < 2; die++) {
        int64_t face = 0;
        if (!json_item_integer(cJSON_GetArrayItem(roll, die), "shown", 1, CRAPS_FACES, &face,
                               why)) {
            return false;
        }
        buffer_append(faces, &(uint8_t){(uint8_t)face}, 1);
    }
    return true;
}

static bool read_shown(const cJSON *message, struct dice_list *shown, struct refusal *why)
{
    const cJSON *rounds = NULL;
    if (!json_read_array(message, "shown", &rounds, why)) {
        return false;
    }
    struct buffer faces = {0};
    bool totals_only = false;
    for (const cJSON *round = rounds->child; round; round = round->next) {
        for (const cJSON *roll = round->child; roll; roll = roll->next) {
            totals_only |= cJSON_GetArraySize(roll) == 1;
            if (!(totals_only ? read_total : read_roll)(roll, &faces, why)) {
                buffer_free(&faces);
                return false;
            }
        }
    }
    *shown = (struct dice_list){(uint8_t *)faces.bytes, faces.length, totals_only};
    return true;
}

bool craps_report_read(const cJSON *message, struct craps_report *report, struct refusal *why)
{
    *report = (struct craps_report){0};
    struct craps_tally *tally = &report->tally;
    if (!read_source(message, report, why) ||
        !read_count(message, "rounds", CRAPS_MAX_ROUNDS, &tally->rounds, why) ||
        !read_count(message, "wins", tally->rounds, &tally->wins, why) ||
        !read_count(message, "rolls", JSON_MAX_INTEGER, &tally->rolls, why)) {
        return false;
    }
    const cJSON *stats = json_field(message, "stats");
    report->stats = stats && tally->rounds > 0;
    return (!report->stats || read_breakdown(stats, tally, why)) &&
           read_shown(message, &report->shown, why);
}
