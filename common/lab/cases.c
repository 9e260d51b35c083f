#include "common/lab/cases.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/lab/language/compiler.h"

/* For a varied name that the strategy does not start. */
static bool vary_term(struct strategy_request *single, const struct variation *variation,
                      int64_t value, struct refusal *why)
{
    struct evening_terms *terms = &single->terms;
    bool is_rolls = strcmp(variation->name, "rolls") == 0;
    bool is_goal = strcmp(variation->name, "goal") == 0;
    if (!is_rolls && !is_goal && strcmp(variation->name, "bankroll") != 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "%.80s has no line \"%s starts at ...\": vary a name that it starts, or "
                      "bankroll, goal or rolls",
                      single->names[0], variation->name);
    }
    if (is_rolls && terms->unit != HAPPENED_ROLL) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "rolls cannot be varied when shooters are counted");
    }
    for (size_t i = 0; i < variation->count; i++) {
        int64_t each = variation->values[i];
        if (is_rolls && (each < ONE || each % ONE != 0 || each / ONE > STRATEGY_MAX_ROLLS)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "rolls must be whole numbers from 1 to %s",
                          count_format(STRATEGY_MAX_ROLLS).text);
        }
        if (each < is_goal) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "%s",
                          is_goal ? "a goal must be above $0" : "a bankroll cannot be negative");
        }
    }
    *(is_rolls  ? &terms->length
      : is_goal ? &terms->goal
                : &terms->bankroll) = is_rolls ? value / ONE : value;
    single->has_length |= is_rolls;
    return true;
}

bool strategy_case_of(const struct strategy_request *request, size_t number,
                      struct strategy_request *single, struct refusal *why)
{
    const struct variations *vary = &request->vary;
    size_t strategy = number / variations_combinations(vary);
    struct given_start starts[VARIATION_MAX_NAMES + 1] = {0};
    for (int i = 0; i < vary->count; i++) {
        starts[i].name = vary->items[i].name;
        starts[i].value = variations_value(vary, number % variations_combinations(vary), i);
    }
    struct mistake mistake;
    *single = (struct strategy_request){
        .count = 1,
        .names = {memory_copy_string(request->names[strategy])},
        .programs = {program_compile_with(request->texts[strategy], &request->casino, starts,
                                          &mistake)},
        .terms = request->terms,
        .has_length = request->has_length,
        .seed = request->seed,
        .exact = request->exact,
        .trials = request->trials,
        .first_trial = request->first_trial,
        .end_trial = request->end_trial,
        .figure = request->figure,
        .each_evening = request->each_evening,
    };
    if (!single->programs[0]) {
        return strategy_refuse_mistake(single->names[0], &mistake, why);
    }
    for (int i = 0; i < vary->count; i++) {
        if (!starts[i].is_used && !vary_term(single, &vary->items[i], starts[i].value, why)) {
            return false;
        }
    }
    single->terms.is_open_ended = single->terms.goal > 0 && !single->has_length;
    if (single->terms.is_open_ended && vary->count > 0) {
        single->terms.length = STRATEGY_MAX_ROLLS;
    }
    return strategy_request_weigh(single, why);
}

bool strategy_cases_check(struct strategy_request *request, struct refusal *why)
{
    const struct variations *vary = &request->vary;
    bool is_sound = variations_check_size(vary, request->count, why);
    bool all_have_goals = vary->count > 0 || request->terms.goal > 0;
    for (int i = 0; is_sound && vary->count > 0 && i < request->count; i++) {
        struct strategy_request single;
        size_t largest = (size_t)i * variations_combinations(vary) + variations_largest(vary);
        is_sound = strategy_case_of(request, largest, &single, why);
        all_have_goals &= single.terms.goal > 0;
        strategy_request_free(&single);
    }
    if (vary->count > 0 && request->figure == RANK_NONE) {
        request->figure = all_have_goals ? RANK_REACHED : RANK_MEAN;
    }
    return is_sound && (request->figure != RANK_REACHED || all_have_goals ||
                        REFUSE(why, REFUSAL_BAD_REQUEST, "ranking by reached needs a goal"));
}
