#include "common/lab/answer/summary.h"

#include "common/base/json_writer.h"

#include <math.h>
#include <stdio.h>

size_t summary_bytes(const struct evening_terms *terms, uint64_t trials)
{
    bool few_lengths = terms->unit == HAPPENED_ROLL && (uint64_t)terms->length < trials;
    return 2 * distribution_bytes(trials) +
           2 * distribution_bytes(few_lengths ? (uint64_t)terms->length + 1 : trials);
}

void summary_add(struct summary *summary, const struct trial *trial)
{
    moments_add(&summary->result, trial->result);
    moments_add(&summary->wagered, trial->wagered);
    moments_add(&summary->returned, trial->result + trial->wagered);
    if (trial->wagered > summary->most_wagered) {
        summary->most_wagered = trial->wagered;
    }
    summary->rolls += (uint64_t)trial->rolls;
    summary->ahead += trial->result > 0;
    summary->endings[trial->ending]++;
    distribution_add(&summary->results, trial->result);
    distribution_add(&summary->lengths, trial->rolls);
    if (trial->ending == ENDING_RUIN) {
        distribution_add(&summary->lengths_to_ruin, trial->rolls);
    }
}

void summary_merge(struct summary *into, const struct summary *from)
{
    moments_merge(&into->result, &from->result);
    moments_merge(&into->wagered, &from->wagered);
    moments_merge(&into->returned, &from->returned);
    if (from->most_wagered > into->most_wagered) {
        into->most_wagered = from->most_wagered;
    }
    into->rolls += from->rolls;
    into->ahead += from->ahead;
    for (int ending = 0; ending < ENDING_COUNT; ending++) {
        into->endings[ending] += from->endings[ending];
    }
    distribution_merge(&into->results, &from->results);
    distribution_merge(&into->lengths, &from->lengths);
    distribution_merge(&into->lengths_to_ruin, &from->lengths_to_ruin);
    distribution_merge(&into->needs, &from->needs);
}

void summary_sort(struct summary *summary)
{
    distribution_sort(&summary->results);
    distribution_sort(&summary->lengths);
    distribution_sort(&summary->lengths_to_ruin);
    distribution_sort(&summary->needs);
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
    return histogram_over(low, high);
}

static void write_percentiles(struct buffer *out, const char *name,
                              const struct distribution *distribution, int64_t offset)
{
    if (distribution->count == 0) {
        json_write_null(out, name);
        return;
    }
    int64_t values[PERCENTILE_COUNT];
    for (int i = 0; i < PERCENTILE_COUNT; i++) {
        values[i] = offset + distribution_quantile(distribution, 10 * percentile_percents[i]);
    }
    percentiles_write(out, name, values);
}

static void write_histogram(struct buffer *out, const struct distribution *results,
                            int64_t bankroll, struct histogram histogram)
{
    uint64_t counts[HISTOGRAM_MAX_BINS] = {0};
    for (size_t i = 0; i < results->bin_count; i++) {
        counts[histogram_bin(histogram, results->bins[i].lowest)] += results->bins[i].count;
    }
    histogram_begin(out, histogram, bankroll);
    json_begin_array(out, "counts");
    for (int i = 0; i < histogram.bins; i++) {
        json_write_integer(out, NULL, (int64_t)counts[i]);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_share(struct buffer *out, const char *name, uint64_t count, double trials)
{
    char error_name[32];
    double share = (double)count / trials;
    snprintf(error_name, sizeof error_name, "%s_error", name);
    json_write_real(out, name, share);
    json_write_real(out, error_name, trials > 1 ? sqrt(share * (1 - share) / trials) : NAN);
}

/* The edge is a ratio, so its error is that of the result plus the edge times the amount wagered.
 * Where a few evenings do most of the wagering, as in bold play, the sample cannot show what they
 * might have won: the largest counts as one more bet, of unknown fate, on all its excess. */
static double edge_error(const struct summary *summary, double edge)
{
    uint64_t trials = summary->results.count;
    struct estimate wagered = moments_estimate(&summary->wagered, trials);
    double of_result = pow(moments_estimate(&summary->result, trials).error, 2);
    double of_wagered = pow(wagered.error, 2);
    double of_both = pow(moments_estimate(&summary->returned, trials).error, 2);
    double variance =
        of_result + edge * (of_both - of_result - of_wagered) + edge * edge * of_wagered;
    double excess = ((double)summary->most_wagered - wagered.mean) / (double)trials;
    return sqrt(fabs(variance) + excess * excess) / wagered.mean;
}

void summary_write(struct buffer *out, const struct summary *summary,
                   const struct evening_terms *terms, struct histogram histogram)
{
    const struct distribution *results = &summary->results;
    struct estimate result = moments_estimate(&summary->result, results->count);
    int64_t bankroll = terms->bankroll;
    double trials = (double)results->count;
    double wagered = moments_estimate(&summary->wagered, results->count).mean;
    double edge = (0 - result.mean) / wagered;

    json_write_integer(out, "trials", (int64_t)results->count);
    json_write_integer(out, "rolls", (int64_t)summary->rolls);
    json_write_integer(out, "bankroll", bankroll);
    json_write_real(out, "mean", (double)bankroll + result.mean);
    json_write_real(out, "mean_error", result.error);
    write_percentiles(out, "percentiles", results, bankroll);
    json_write_integer(out, "worst", bankroll + results->bins[0].lowest);
    json_write_integer(out, "best", bankroll + results->bins[results->bin_count - 1].highest);
    write_share(out, "ahead", summary->ahead, trials);
    write_share(out, "ruined", summary->endings[ENDING_RUIN], trials);
    const uint64_t *endings = summary->endings;
    write_share(out, "quit",
                endings[ENDING_QUIT] + endings[ENDING_QUIT_AHEAD] + endings[ENDING_QUIT_BEHIND],
                trials);
    write_share(out, "win_limit", endings[ENDING_QUIT_AHEAD], trials);
    write_share(out, "loss_limit", endings[ENDING_QUIT_BEHIND], trials);
    write_share(out, "broke_bank", summary->endings[ENDING_BANK_BROKEN], trials);
    if (terms->goal > 0) {
        write_share(out, "reached", summary->endings[ENDING_GOAL], trials);
        write_share(out, "unfinished", summary->endings[ENDING_LIMIT], trials);
    }
    write_percentiles(out, "rolls_played", &summary->lengths, 0);
    write_percentiles(out, "rolls_to_ruin", &summary->lengths_to_ruin, 0);
    if (summary->needs.count > 0) {
        json_write_integer(out, "bankroll_needed", distribution_quantile(&summary->needs, 950));
    } else {
        json_write_null(out, "bankroll_needed");
    }
    json_write_real(out, "wagered", wagered);
    json_write_real(out, "edge", edge);
    json_write_real(out, "edge_error", edge_error(summary, edge));
    write_histogram(out, results, bankroll, histogram);
}

void summary_pack(struct summary *summary, struct packing *packing)
{
    summary_sort(summary);
    moments_pack(&summary->result, packing);
    moments_pack(&summary->wagered, packing);
    moments_pack(&summary->returned, packing);
    packing_signed(packing, &summary->most_wagered);
    packing_number(packing, &summary->rolls);
    packing_number(packing, &summary->ahead);
    packing_constant(packing, ENDING_COUNT);
    packing_numbers(packing, summary->endings, ENDING_COUNT);
    distribution_pack(&summary->results, packing);
    distribution_pack(&summary->lengths, packing);
    distribution_pack(&summary->lengths_to_ruin, packing);
    distribution_pack(&summary->needs, packing);
}

void summary_free(struct summary *summary)
{
    distribution_free(&summary->results);
    distribution_free(&summary->lengths);
    distribution_free(&summary->lengths_to_ruin);
    distribution_free(&summary->needs);
}
