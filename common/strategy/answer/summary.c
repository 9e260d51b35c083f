#include "common/strategy/answer/summary.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"

#include <stdio.h>

enum { HISTOGRAM_MAX_BINS = 20 };

void summary_add(struct summary *summary, const struct trial *trial)
{
    moments_add(&summary->result, trial->result);
    wide_sum_add(&summary->wagered, trial->wagered);
    summary->rolls += (uint64_t)trial->rolls;
    summary->ahead += trial->result > 0;
    summary->endings[trial->ending]++;
    distribution_add(&summary->results, trial->result);
    distribution_add(&summary->lengths, trial->rolls);
    if (trial->ending == ENDING_RUIN) {
        distribution_add(&summary->lengths_to_ruin, trial->rolls);
    }
    if (trial->needed != NEED_UNKNOWN) {
        distribution_add(&summary->needs, trial->needed);
    }
}

static int64_t round_down(int64_t value, int64_t unit)
{
    return value - (value % unit + unit) % unit;
}

struct histogram summary_histogram(const struct summary *summaries, int count)
{
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int i = 0; i < count; i++) {
        int64_t from = distribution_quantile(&summaries[i].results, 10);
        int64_t to = distribution_quantile(&summaries[i].results, 990);
        low = from < low ? from : low;
        high = to > high ? to : high;
    }
    static const int64_t round_widths[] = {100, 200, 500};
    for (int64_t scale = 1;; scale *= 10) {
        for (size_t i = 0; i < COUNT_OF(round_widths); i++) {
            int64_t width = round_widths[i] * scale;
            int64_t from = round_down(low, width);
            if ((high - from) / width < HISTOGRAM_MAX_BINS) {
                return (struct histogram){from, width, (int)((high - from) / width) + 1};
            }
        }
    }
}

static void write_percentiles(struct buffer *out, const char *name,
                              const struct distribution *distribution, int64_t offset)
{
    static const int percents[] = {1, 5, 10, 25, 50, 75, 90, 95, 99};
    if (distribution->count == 0) {
        json_write_null(out, name);
        return;
    }
    json_begin_object(out, name);
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        char key[12];
        snprintf(key, sizeof key, "%d", percents[i]);
        json_write_integer(out, key,
                           offset + distribution_quantile(distribution, 10 * percents[i]));
    }
    json_end_object(out);
}

static void write_histogram(struct buffer *out, const struct distribution *results,
                            int64_t bankroll, struct histogram histogram)
{
    uint64_t counts[HISTOGRAM_MAX_BINS] = {0};
    distribution_count(results, histogram, counts);
    json_begin_object(out, "histogram");
    json_write_integer(out, "from", bankroll + histogram.from);
    json_write_integer(out, "width", histogram.width);
    json_begin_array(out, "counts");
    for (int i = 0; i < histogram.bins; i++) {
        json_write_integer(out, NULL, (int64_t)counts[i]);
    }
    json_end_array(out);
    json_end_object(out);
}

void summary_write(struct buffer *out, const struct summary *summary, int64_t bankroll,
                   struct histogram histogram)
{
    const struct distribution *results = &summary->results;
    struct estimate result = moments_estimate(&summary->result, results->count);
    double trials = (double)results->count;
    double wagered = wide_sum_value(summary->wagered) / trials;

    json_write_integer(out, "trials", (int64_t)results->count);
    json_write_integer(out, "rolls", (int64_t)summary->rolls);
    json_write_integer(out, "bankroll", bankroll);
    json_write_real(out, "mean", (double)bankroll + result.mean);
    json_write_real(out, "mean_error", result.error);
    write_percentiles(out, "percentiles", results, bankroll);
    json_write_integer(out, "worst", bankroll + distribution_quantile(results, 0));
    json_write_integer(out, "best", bankroll + results->highest);
    json_write_real(out, "ahead", (double)summary->ahead / trials);
    json_write_real(out, "ruined", (double)summary->endings[ENDING_RUIN] / trials);
    json_write_real(out, "quit", (double)summary->endings[ENDING_QUIT] / trials);
    json_write_real(out, "broke_bank", (double)summary->endings[ENDING_BANK_BROKEN] / trials);
    write_percentiles(out, "rolls_played", &summary->lengths, 0);
    write_percentiles(out, "rolls_to_ruin", &summary->lengths_to_ruin, 0);
    json_write_integer(out, "bankroll_needed", distribution_quantile(&summary->needs, 950));
    json_write_real(out, "wagered", wagered);
    json_write_real(out, "edge", (0 - result.mean) / wagered);
    json_write_real(out, "edge_error", result.error / wagered);
    write_histogram(out, results, bankroll, histogram);
}

void summary_free(struct summary *summary)
{
    distribution_free(&summary->results);
    distribution_free(&summary->lengths);
    distribution_free(&summary->lengths_to_ruin);
    distribution_free(&summary->needs);
}
