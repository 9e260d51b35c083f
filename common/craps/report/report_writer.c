#include "common/base/json_writer.h"
#include "common/craps/report/engine.h"
#include "common/craps/report/report.h"
#include "common/craps/report/rounds.h"
#include "common/craps/report/statistics.h"

static void write_shown(struct buffer *out, const struct dice_list *shown)
{
    json_begin_array(out, "shown");
    for (struct craps_round round = {0}; craps_rounds_next(shown, &round);) {
        json_begin_array(out, NULL);
        for (size_t index = round.first; index < round.end; index++) {
            struct craps_roll roll = dice_list_roll(shown, index);
            json_begin_array(out, NULL);
            json_write_integer(out, NULL, shown->totals_only ? craps_total(roll) : roll.first);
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

static void write_statistics(struct buffer *out, const struct craps_tally *tally)
{
    struct craps_statistics statistics = craps_statistics_of(tally);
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
    const struct craps_tally *tally = &report->tally;
    if (report->kernel) {
        json_write_seed(out, "seed", report->seed);
    } else {
        json_write_null(out, "seed");
    }
    json_write_integer(out, "engine", CRAPS_ENGINE);
    json_write_integer(out, "rounds", (int64_t)tally->rounds);
    json_write_integer(out, "wins", (int64_t)tally->wins);
    json_write_integer(out, "losses", (int64_t)(tally->rounds - tally->wins));
    json_write_integer(out, "rolls", (int64_t)tally->rolls);
    if (!report->kernel) {
        json_write_integer(out, "unfinished_rolls", (int64_t)report->unfinished_rolls);
    }
    write_shown(out, &report->shown);
    json_write_string(out, "kernel", report->kernel);
    json_write_integer(out, "threads", report->threads);
    if (report->stats) {
        write_statistics(out, tally);
    }
}
