#include "common/lab/case.h"

#include "common/base/money.h"
#include "common/lab/language/compiler.h"

struct program *case_compile(const char *name, const char *text, const struct casino *casino,
                             struct given_start *starts, struct refusal *why)
{
    struct mistake mistake;
    struct program *program = starts ? program_compile_with(text, casino, starts, &mistake)
                                     : program_compile(text, casino, &mistake);
    if (!program) {
        refusal_set(why, mistake.why.code, "%.80s:%d:%d: %s", name, mistake.line, mistake.column,
                    mistake.why.message);
    }
    return program;
}

int64_t terms_rolls(const struct evening_terms *terms)
{
    return terms->length * (terms->unit == HAPPENED_ROLL ? 1 : ROLLS_PER_SHOOTER);
}

int64_t rolls_in_hours(int64_t hours, int64_t pace)
{
    return hours * pace < 100 ? 1 : (hours * pace + 50) / 100;
}

bool terms_make_sense(const struct evening_terms *terms, const struct casino *casino,
                      struct refusal *why)
{
    if (terms->goal > 0 && terms->goal <= terms->bankroll) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"goal\" includes the bankroll, and you start with %s: to win %s, give %s",
                      money_format(terms->bankroll).text, money_format(terms->goal).text,
                      money_format(terms->bankroll + terms->goal).text);
    }
    if (casino->minimum > terms->bankroll) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"minimum\" is %s, which is more than the bankroll of %s: not even one line "
                      "bet can be made",
                      money_format(casino->minimum).text, money_format(terms->bankroll).text);
    }
    return terms->bankroll > 0 ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "\"bankroll\" is $0.00, so there is nothing to bet");
}

void terms_fit(struct evening_terms *terms, const struct program *program)
{
    if (terms->is_open_ended && terms->length * program->work > TRIAL_MAX_WORK) {
        terms->length = TRIAL_MAX_WORK / program->work;
    }
}
