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

static void add_trial(struct summary *summary, const struct trial *trial)
{
    moments_add(&summary->result, trial->result);
    moments_add(&summary->wagered, trial->wagered);
    moments_add(&summary->returned, trial->result + trial->wagered);
    if (trial->wagered > summary->most_wagered) {
        summary->most_wagered = trial->wagered;
    }
    summary->rolls += (uint64_t)trial->rolls;
    summary->endings[trial->ending]++;
    distribution_add(&summary->results, trial->result);
    distribution_add(&summary->lengths, trial->rolls);
    if (trial->ending == ENDING_RUIN) {
        distribution_add(&summary->lengths_to_ruin, trial->rolls);
    }
}

void summary_add(struct summary *summary, const struct trial *trials, size_t count,
                 const struct evening_terms *terms)
{
    for (size_t i = 0; i < count; i++) {
        add_trial(summary, &trials[i]);
    }
    for (int row = 0; row < figure_count; row++) {
        const struct figure *figure = &figures[row];
        for (size_t i = 0; figure->ends_with && figure_is_counted(figure, terms) && i < count;
             i++) {
            summary->counts[row] += figure->ends_with(terms->bankroll + trials[i].result, terms);
        }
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
    into->lost_counts |= from->lost_counts;
    for (int row = 0; row < figure_count; row++) {
        into->counts[row] += from->counts[row];
    }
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

static struct estimate estimate_share(const struct summary *summary, const struct figure *figure)
{
    double trials = (double)summary->results.count;
    uint64_t count = summary->counts[figure - figures];
    for (int ending = 0; ending < ENDING_COUNT; ending++) {
        count += figure->endings >> ending & 1 ? summary->endings[ending] : 0;
    }
    double share = summary->lost_counts >> (figure - figures) & 1 ? NAN : (double)count / trials;
    return (struct estimate){share, trials > 1 ? sqrt(share * (1 - share) / trials) : NAN};
}

struct estimate summary_estimate(const struct summary *summary, const struct figure *figure,
                                 const struct evening_terms *terms)
{
    if (figure->kind == FIGURE_SHARE) {
        return estimate_share(summary, figure);
    }
    struct estimate result = moments_estimate(&summary->result, summary->results.count);
    if (figure->kind == FIGURE_EDGE) {
        double edge =
            (0 - result.mean) / moments_estimate(&summary->wagered, summary->results.count).mean;
        return (struct estimate){edge, edge_error(summary, edge)};
    }
    return (struct estimate){(double)terms->bankroll + result.mean, result.error};
}

static bool is_estimated(const struct figure *figure, const struct evening_terms *terms)
{
    return figure->kind == FIGURE_SHARE ? figure_is_counted(figure, terms)
                                        : figure->traits & FIGURE_HAS_INTERVAL;
}

static void write_estimates(struct buffer *out, const struct summary *summary,
                            const struct evening_terms *terms)
{
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        if (is_estimated(figure, terms)) {
            struct estimate estimate = summary_estimate(summary, figure, terms);
            char error_name[48];
            snprintf(error_name, sizeof error_name, "%s_error", figure->path);
            json_write_real(out, figure->path, estimate.mean);
            json_write_real(out, error_name, estimate.error);
        }
    }
}

static void write_margins(struct buffer *out, const struct summary *summary,
                          const struct evening_terms *terms)
{
    uint64_t trials = summary->results.count;
    json_begin_object(out, "margins");
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        if (is_estimated(figure, terms) && figure->traits & FIGURE_HAS_INTERVAL) {
            struct estimate estimate = summary_estimate(summary, figure, terms);
            json_write_real(out, figure->path,
                            figure->kind == FIGURE_SHARE && trials > 1
                                ? moments_share_margin(estimate.mean, trials)
                                : moments_margin(estimate.error, trials));
        }
    }
    json_end_object(out);
}

void summary_write(struct buffer *out, const struct summary *summary,
                   const struct evening_terms *terms, struct histogram histogram)
{
    const struct distribution *results = &summary->results;
    int64_t bankroll = terms->bankroll;
    json_write_integer(out, "trials", (int64_t)results->count);
    json_write_integer(out, "rolls", (int64_t)summary->rolls);
    json_write_integer(out, "bankroll", bankroll);
    write_estimates(out, summary, terms);
    write_margins(out, summary, terms);
    write_percentiles(out, "percentiles", results, bankroll);
    json_write_integer(out, "worst", bankroll + results->bins[0].lowest);
    json_write_integer(out, "best", bankroll + results->bins[results->bin_count - 1].highest);
    write_percentiles(out, "rolls_played", &summary->lengths, 0);
    write_percentiles(out, "rolls_to_ruin", &summary->lengths_to_ruin, 0);
    if (summary->needs.count > 0) {
        json_write_integer(out, "bankroll_needed", distribution_quantile(&summary->needs, 950));
    } else {
        json_write_null(out, "bankroll_needed");
    }
    json_write_real(out, "wagered", moments_estimate(&summary->wagered, results->count).mean);
    write_histogram(out, results, bankroll, histogram);
}

/* The results tell a share too, unless one of their bins has values on both sides of it. */
static void recount(struct summary *summary, int row, const struct evening_terms *terms)
{
    for (size_t i = 0; i < summary->results.bin_count; i++) {
        struct distribution_bin bin = summary->results.bins[i];
        bool counts = figures[row].ends_with(terms->bankroll + bin.lowest, terms);
        summary->counts[row] += counts ? bin.count : 0;
        if (counts != figures[row].ends_with(terms->bankroll + bin.highest, terms)) {
            summary->lost_counts |= UINT64_C(1) << row;
        }
    }
}

void summary_pack(struct summary *summary, const struct evening_terms *terms,
                  struct shard_sums *packed)
{
    struct packing *packing = &packed->sums;
    const struct figure *ahead = figure_at("ahead");
    summary_sort(summary);
    moments_pack(&summary->result, packing);
    moments_pack(&summary->wagered, packing);
    moments_pack(&summary->returned, packing);
    packing_signed(packing, &summary->most_wagered);
    packing_number(packing, &summary->rolls);
    packing_number(packing, &summary->counts[ahead - figures]);
    packing_constant(packing, ENDING_COUNT);
    packing_numbers(packing, summary->endings, ENDING_COUNT);
    distribution_pack(&summary->results, packing);
    distribution_pack(&summary->lengths, packing);
    distribution_pack(&summary->lengths_to_ruin, packing);
    distribution_pack(&summary->needs, packing);
    for (int row = 0; row < figure_count; row++) {
        struct packing *share = &packed->shares[row];
        if (!figures[row].ends_with || &figures[row] == ahead ||
            !figure_is_counted(&figures[row], terms)) {
            continue;
        }
        if (share->to || share->from) {
            packing_limited(share, &summary->counts[row], summary->results.count);
            packing->failed |= share->failed;
        } else {
            recount(summary, row, terms);
        }
    }
}

void summary_free(struct summary *summary)
{
    distribution_free(&summary->results);
    distribution_free(&summary->lengths);
    distribution_free(&summary->lengths_to_ruin);
    distribution_free(&summary->needs);
}
