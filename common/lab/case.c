#include "common/lab/case.h"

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

void terms_fit(struct evening_terms *terms, const struct program *program)
{
    if (terms->is_open_ended && terms->length * program->work > TRIAL_MAX_WORK) {
        terms->length = TRIAL_MAX_WORK / program->work;
    }
}
