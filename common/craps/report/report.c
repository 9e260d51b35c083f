#include "common/craps/report/report.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/craps/report/engine.h"
#include "common/craps/report/request.h"
#include "common/craps/report/rounds.h"
#include "common/craps/report/statistics.h"

#include <limits.h>

static void write_shown(struct buffer *out, const struct dice_list *shown)
{
    json_begin_array(out, "shown");
    for (struct craps_round round = {0}; craps_rounds_next(shown, &round);) {
        json_begin_array(out, NULL);
        for (size_t index = round.first; index < round.end; index++) {
            struct dice_pair roll = dice_list_roll(shown, index);
            json_begin_array(out, NULL);
            json_write_integer(out, NULL, shown->totals_only ? dice_pair_total(roll) : roll.first);
            if (!shown->totals_only) {
                json_write_integer(out, NULL, roll.second);
            }
            json_end_array(out);
        }
        json_end_array(out);
    }
    json_end_array(out);
}

/* Leaves the object open for more fields. */
static void begin_figure(struct buffer *out, const char *name, struct craps_figure figure)
{
    json_begin_object(out, name);
    json_write_real(out, "observed", figure.observed);
    json_write_real(out, "expected", figure.exact.value);
    json_write_string(out, "exact", fraction_format(figure.exact).text);
}

static void write_estimate(struct buffer *out, const char *name, struct craps_estimate estimate)
{
    begin_figure(out, name, estimate.figure);
    json_write_real(out, "low", estimate.low);
    json_write_real(out, "high", estimate.high);
    json_end_object(out);
}

static void write_share(struct buffer *out, const char *name, struct craps_share share)
{
    begin_figure(out, name, share.figure);
    json_write_integer(out, "count", (int64_t)share.count);
    json_end_object(out);
}

static void write_statistics(struct buffer *out, const struct craps_sums *sums)
{
    struct craps_statistics statistics = craps_statistics_of(sums);
    json_begin_object(out, "stats");
    write_estimate(out, "win_rate", statistics.win_rate);
    write_estimate(out, "house_edge", statistics.house_edge);
    begin_figure(out, "rolls_per_round", statistics.rolls_per_round);
    json_end_object(out);
    json_begin_array(out, "come_out");
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        json_begin_object(out, NULL);
        json_write_integer(out, "total", total);
        write_share(out, "wins", statistics.wins[total]);
        write_share(out, "losses", statistics.losses[total]);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void craps_report_write(struct buffer *out, const struct craps_report *report)
{
    const struct craps_sums *sums = &report->sums;
    if (report->kernel) {
        json_write_seed(out, "seed", report->seed);
    } else {
        json_write_null(out, "seed");
    }
    json_write_integer(out, "engine", CRAPS_ENGINE);
    json_write_integer(out, "rounds", (int64_t)sums->rounds);
    json_write_integer(out, "wins", (int64_t)sums->wins);
    json_write_integer(out, "losses", (int64_t)(sums->rounds - sums->wins));
    json_write_integer(out, "rolls", (int64_t)sums->rolls);
    if (!report->kernel) {
        json_write_integer(out, "unfinished_rolls", (int64_t)report->unfinished_rolls);
    }
    write_shown(out, &report->shown);
    json_write_string(out, "kernel", report->kernel);
    json_write_integer(out, "threads", report->threads);
    if (report->stats) {
        write_statistics(out, sums);
    }
}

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
static bool read_breakdown(const cJSON *stats, struct craps_sums *sums, struct refusal *why)
{
    const cJSON *rows = NULL;
    if (!json_read_array(stats, "come_out", &rows, why)) {
        return false;
    }
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        const cJSON *row = cJSON_GetArrayItem(rows, total - CRAPS_LOWEST_TOTAL);
        uint64_t wins = 0;
        uint64_t losses = 0;
        if (!read_count(json_field(row, "wins"), "count", sums->wins, &wins, why) ||
            !read_count(json_field(row, "losses"), "count", sums->rounds - sums->wins, &losses,
                        why)) {
            return false;
        }
        sums->wins_by_total[total] = wins;
        sums->rounds_by_total[total] = wins + losses;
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
    struct dice_pair stand_in = dice_list_stand_in((int)total);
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
    struct craps_sums *sums = &report->sums;
    if (!read_source(message, report, why) ||
        !read_count(message, "rounds", CRAPS_MAX_ROUNDS, &sums->rounds, why) ||
        !read_count(message, "wins", sums->rounds, &sums->wins, why) ||
        !read_count(message, "rolls", JSON_MAX_INTEGER, &sums->rolls, why)) {
        return false;
    }
    const cJSON *stats = json_field(message, "stats");
    report->stats = stats && sums->rounds > 0;
    return (!report->stats || read_breakdown(stats, sums, why)) &&
           read_shown(message, &report->shown, why);
}
