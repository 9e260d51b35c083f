#include "common/lab/answer/ranking.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/moments.h"

#include <math.h>
#include <stdlib.h>

#define ROUNDING_NOISE 1e-9

void scores_add(struct scores *scores, enum rank_figure figure, const struct trial *trial)
{
    int64_t score = figure == RANK_MEAN      ? trial->result
                    : figure == RANK_AHEAD   ? trial->result > 0
                    : figure == RANK_REACHED ? trial->ending == ENDING_GOAL
                    : figure == RANK_RUINED  ? -(trial->ending == ENDING_RUIN)
                                             : 0;
    scores->groups[trial->number % SCORE_GROUPS] += (uint64_t)score;
}

void scores_merge(struct scores *into, const struct scores *from)
{
    for (int i = 0; i < SCORE_GROUPS; i++) {
        into->groups[i] += from->groups[i];
    }
}

struct answer_standing standing_of_scores(const struct scores *scores, uint64_t trials)
{
    double sum = 0;
    for (int i = 0; i < SCORE_GROUPS; i++) {
        sum += (double)(int64_t)scores->groups[i];
    }
    return (struct answer_standing){.merit = sum / (double)trials, .scores = *scores};
}

/* Half the 95% interval of the lead, from how it varies between the groups. */
static double margin_of_lead(const struct answer_standing *better,
                             const struct answer_standing *worse, uint64_t trials)
{
    uint64_t groups = trials < SCORE_GROUPS ? trials : SCORE_GROUPS;
    double squares = 0;
    for (uint64_t i = 0; i < groups; i++) {
        uint64_t size = (trials - i - 1) / SCORE_GROUPS + 1;
        double lead = (double)(int64_t)(better->scores.groups[i] - worse->scores.groups[i]);
        squares += pow(lead - (double)size * (better->merit - worse->merit), 2) / (double)size;
    }
    return groups > 1
               ? moments_margin(sqrt(squares / (double)(groups - 1) / (double)trials), groups)
               : INFINITY;
}

static bool is_within_noise(const struct strategy_request *request,
                            const struct answer_standing *better,
                            const struct answer_standing *worse)
{
    double margin = request->exact ? ROUNDING_NOISE * fabs(better->merit)
                    : request->figure == RANK_MEDIAN
                        ? hypot(better->below, worse->above)
                        : margin_of_lead(better, worse, request->trials);
    return better->merit - worse->merit <= margin;
}

struct contender {
    double merit;
    size_t answer;
};

static int compare_contenders(const void *a, const void *b)
{
    const struct contender *left = a;
    const struct contender *right = b;
    int by_merit = (left->merit < right->merit) - (left->merit > right->merit);
    return by_merit != 0 ? by_merit
                         : (left->answer > right->answer) - (left->answer < right->answer);
}

static void write_place(struct buffer *out, const struct strategy_request *request,
                        const struct answer_standing *standings, const struct contender *order,
                        size_t place)
{
    const struct answer_standing *standing = &standings[order[place].answer];
    json_write_integer(out, "strategy", standing->strategy);
    json_write_integer(out, "rank", (int64_t)place + 1);
    json_write_boolean(out, "within_noise",
                       place > 0 &&
                           is_within_noise(request, &standings[order[place - 1].answer], standing));
    json_write_boolean(out, "within_noise_of_best",
                       place > 0 && is_within_noise(request, &standings[order->answer], standing));
}

void ranking_write(struct buffer *out, const struct strategy_request *request,
                   const struct answer_standing *standings, size_t count,
                   struct answer_writer writer)
{
    struct contender *order = memory_zeroed(count, sizeof *order);
    size_t *places = memory_zeroed(count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        order[i] = (struct contender){standings[i].merit, i};
    }
    qsort(order, count, sizeof *order, compare_contenders);
    for (size_t place = 0; place < count; place++) {
        places[order[place].answer] = place;
    }
    if (request->figure != RANK_NONE) {
        json_write_string(out, "ranked_by", rank_figure_name(request->figure));
    }
    json_begin_array(out, "strategies");
    for (size_t i = 0; i < count; i++) {
        size_t answer = request->best_first ? order[i].answer : i;
        json_begin_object(out, NULL);
        writer.write(writer.context, answer, out);
        if (request->figure != RANK_NONE) {
            write_place(out, request, standings, order, places[answer]);
        }
        json_end_object(out);
    }
    json_end_array(out);
    free(places);
    free(order);
}
