#include "common/lab/answer/ranking.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/moments.h"

#include <math.h>
#include <stdlib.h>

#define ROUNDING_NOISE 1e-9

static int sign_of(const struct figure *figure)
{
    return figure->traits & FIGURE_LESS_IS_BETTER ? -1 : 1;
}

void scores_add(struct scores *scores, const struct figure *figure, const struct trial *trials,
                size_t count, const struct evening_terms *terms)
{
    count = figure_is_median(figure) ? 0 : count;
    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        int64_t score =
            figure->kind == FIGURE_SHARE
                ? figure_counts(figure, trial->ending, terms->bankroll + trial->result, terms)
                : trial->result;
        scores->groups[trial->number % SCORE_GROUPS] += (uint64_t)(sign_of(figure) * score);
    }
}

void scores_merge(struct scores *into, const struct scores *from)
{
    for (int i = 0; i < SCORE_GROUPS; i++) {
        into->groups[i] += from->groups[i];
    }
}

struct contender {
    double merit; /* more is better */
    const struct ranked_answer *answer;
};

/* Half the 95% interval of the lead, from how it varies between the groups. */
static double margin_of_lead(const struct scores *better, const struct scores *worse, double lead,
                             uint64_t trials)
{
    uint64_t groups = trials < SCORE_GROUPS ? trials : SCORE_GROUPS;
    double squares = 0;
    for (uint64_t i = 0; i < groups; i++) {
        uint64_t size = (trials - i - 1) / SCORE_GROUPS + 1;
        /* The sums may have wrapped, but how far they lie from what is expected has not. */
        int64_t excess = (int64_t)(better->groups[i] - worse->groups[i] - size * (uint64_t)lead);
        squares += pow((double)excess - (double)size * (lead - floor(lead)), 2) / (double)size;
    }
    return groups > 1
               ? moments_margin(sqrt(squares / (double)(groups - 1) / (double)trials), groups)
               : INFINITY;
}

static bool is_within_noise(const struct ranking *ranking, struct contender better,
                            struct contender worse)
{
    const struct answer_standing *above = &better.answer->standing;
    const struct answer_standing *below = &worse.answer->standing;
    double lead = better.merit - worse.merit;
    return lead <= (ranking->trials == 0 ? ROUNDING_NOISE * fabs(better.merit)
                    : figure_is_median(ranking->figure)
                        ? hypot(above->below, below->above)
                        : margin_of_lead(&above->scores, &below->scores, lead, ranking->trials));
}

static int compare_contenders(const void *a, const void *b)
{
    const struct contender *left = a;
    const struct contender *right = b;
    int by_merit = (left->merit < right->merit) - (left->merit > right->merit);
    return by_merit != 0 ? by_merit
                         : (left->answer > right->answer) - (left->answer < right->answer);
}

static void write_place(struct buffer *out, const struct ranking *ranking,
                        const struct contender *order, size_t place)
{
    json_write_integer(out, "strategy", order[place].answer->strategy);
    bool is_ranked = !order[place].answer->never_bets;
    bool follows = is_ranked && place > 0;
    json_write_real(out, "rank", is_ranked ? (double)place + 1 : NAN);
    json_write_boolean(out, "within_noise",
                       follows && is_within_noise(ranking, order[place - 1], order[place]));
    json_write_boolean(out, "within_noise_of_best",
                       follows && is_within_noise(ranking, order[0], order[place]));
}

void ranking_write(struct buffer *out, const struct ranking *ranking)
{
    const struct figure *figure = ranking->figure;
    struct contender *order = memory_zeroed(ranking->count, sizeof *order);
    size_t *places = memory_zeroed(ranking->count, sizeof *places);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct ranked_answer *answer = &ranking->answers[i];
        double merit = figure ? sign_of(figure) * answer->standing.value : 0;
        order[i] = (struct contender){answer->never_bets ? -INFINITY : merit, answer};
    }
    qsort(order, ranking->count, sizeof *order, compare_contenders);
    for (size_t place = 0; place < ranking->count; place++) {
        places[order[place].answer - ranking->answers] = place;
    }
    if (figure) {
        json_write_string(out, "ranked_by", figure->rank_by);
    }
    json_begin_array(out, "strategies");
    for (size_t i = 0; i < ranking->count; i++) {
        size_t place = ranking->best_first ? i : places[i];
        const struct ranked_answer *answer = order[place].answer;
        json_begin_object(out, NULL);
        buffer_append(out, ranking->text + answer->start, answer->end - answer->start);
        if (figure) {
            write_place(out, ranking, order, place);
        }
        json_end_object(out);
    }
    json_end_array(out);
    free(places);
    free(order);
}
