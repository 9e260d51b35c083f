#include "client/terms.h"

#include "client/game.h"
#include "common/base/text.h"

bool table_terms_read(const cJSON *message, struct table_terms *terms)
{
    const char *name = cJSON_GetStringValue(json_field(message, "rules"));
    enum rules_id rules = RULES_CLASSIC;
    return (!name || rules_find(name, &rules)) && client_game_for(rules) &&
           table_terms_take(rules, message, terms, &(struct refusal){0});
}

bool table_terms_take(enum rules_id rules, const cJSON *fields, struct table_terms *terms,
                      struct refusal *why)
{
    struct buffer text = {0};
    bool valid = client_game_for(rules)->type->read_terms(rules, fields, &text, why);
    terms->rules = rules;
    text_copy(terms->text, sizeof terms->text, buffer_string(&text));
    buffer_free(&text);
    return valid;
}

cJSON *table_terms_fields(const struct table_terms *terms)
{
    struct buffer text = {0};
    buffer_printf(&text, "{%s}", terms->text);
    cJSON *fields = json_parse(text.bytes, text.length, &(struct refusal){0});
    buffer_free(&text);
    return fields;
}

bool table_terms_meet(const struct table_terms *terms, const struct table_terms *wish)
{
    return terms->rules == wish->rules && (!*wish->text || strcmp(terms->text, wish->text) == 0);
}

struct terms_words table_terms_describe(const struct table_terms *terms)
{
    struct terms_words words;
    struct buffer text = {0};
    buffer_append_string(&text, rules_names[terms->rules]);
    client_game_for(terms->rules)->describe_terms(terms, &text);
    text_copy(words.whole, sizeof words.whole, text.bytes);
    text.bytes[strcspn(text.bytes, ":")] = '\0';
    text_copy(words.name, sizeof words.name, text.bytes);
    buffer_free(&text);
    return words;
}
