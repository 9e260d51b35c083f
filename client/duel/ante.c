#include "client/duel/ante.h"

#include "common/base/money.h"
#include "common/duel/rules/game.h"

int64_t ante_of(const struct table_terms *terms)
{
    cJSON *fields = table_terms_fields(terms);
    int64_t ante = 0;
    json_read_integer(fields, "ante", 1, ANTE_MAX, &ante, &(struct refusal){0});
    cJSON_Delete(fields);
    return ante;
}

struct table_terms ante_as_terms(enum rules_id rules, int64_t ante)
{
    struct table_terms terms = {.rules = rules};
    if (ante > 0) {
        cJSON *fields = cJSON_CreateObject();
        cJSON_AddNumberToObject(fields, "ante", (double)ante);
        table_terms_take(rules, fields, &terms, &(struct refusal){0});
        cJSON_Delete(fields);
    }
    return terms;
}

bool ante_take_flags(const struct arguments *arguments, struct table_terms *terms, bool *binds,
                     struct refusal *why)
{
    int64_t ante = 0;
    if (!options_money(arguments, "--ante", &ante, why)) {
        return false;
    }
    if (options_value(arguments, "--ante") && (ante < 1 || ante > ANTE_MAX)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--ante is from $0.01 to %s",
                      money_format(ANTE_MAX).text);
    }
    *terms = ante_as_terms(terms->rules, ante);
    *binds = true;
    return true;
}

bool ante_take_typed(const char *text, struct table_terms *terms, struct refusal *why)
{
    int64_t ante;
    if (!*text) {
        return true;
    }
    if (duel_ante(terms->rules, 0) == 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "The %s rules have no ante. Try /terms bluff 5",
                      rules_names[terms->rules]);
    }
    if (!money_parse(text, ANTE_MAX, &ante, why)) {
        return false;
    }
    *terms = ante_as_terms(terms->rules, ante);
    return ante > 0 || REFUSE(why, REFUSAL_BAD_REQUEST, "An ante is at least $0.01");
}

void ante_describe(const struct table_terms *terms, struct buffer *out)
{
    int64_t ante = ante_of(terms);
    if (ante > 0) {
        buffer_printf(out, " with an ante of %s", money_format(ante).text);
    }
}
