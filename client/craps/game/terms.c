#include "client/craps/game/terms.h"

#include "client/lab/library.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/house.h"

#include <stdlib.h>

const struct parameter craps_table_parameters[] = {
    {"bankroll",
     {"--bankroll", "AMOUNT", "craps: what you, a rival or all in a match bring (default: $500)"},
     PARAMETER_MONEY,
     offsetof(struct craps_terms, bankroll),
     .least = 1,
     .most = MONEY_MAX},
    {"shooters",
     {"--shooters", "N", "craps: play a match, which the richest wins after N shooters"},
     PARAMETER_COUNT,
     offsetof(struct craps_terms, shooters),
     .least = 1,
     .most = CRAPS_MAX_SHOOTERS},
    {"rival",
     {"--rival", "SYSTEM", "craps: seat a ready strategy or a file, on the same dice"},
     .kind = PARAMETER_OWN},
    {"coach",
     {"--coach", "SYSTEM", "craps: be shown what this system would do before each roll"},
     .kind = PARAMETER_OWN},
    HOUSE_PARAMETER(offsetof(struct craps_terms, casino)),
    {0},
};

static bool find_systems(const struct arguments *arguments, struct refusal *why)
{
    bool found = true;
    for (int i = 0; found && i < arguments->flag_count; i++) {
        const struct given_flag *flag = &arguments->flags[i];
        struct source source = {0};
        if ((strcmp(flag->name, "--rival") == 0 || strcmp(flag->name, "--coach") == 0) &&
            !strchr(flag->value, ' ')) {
            found = library_load(flag->value, &source, why);
        }
        buffer_free(&source.text);
    }
    return found;
}

/* --bankroll is the player's own affair unless there is a match, as --rival and --coach are. */
bool craps_terms_take_flags(const struct arguments *arguments, struct table_terms *terms,
                            bool *binds, struct refusal *why)
{
    cJSON *request = cJSON_CreateObject();
    bool valid = parameters_from_flags(craps_table_parameters, arguments, request, why) &&
                 table_terms_take(terms->rules, request, terms, why);
    *binds = json_field(request, "shooters") || cJSON_GetArraySize(json_field(request, "house"));
    cJSON_Delete(request);
    if (!valid) {
        parameters_name_flags(craps_table_parameters, why);
    }
    return valid && find_systems(arguments, why);
}

/* "--shooters 3 --crapless" */
bool craps_terms_take_typed(const char *text, struct table_terms *terms, struct refusal *why)
{
    struct flag *flags = parameters_list_flags(craps_table_parameters, &(struct flag){0});
    struct arguments *arguments = memory_zeroed(1, sizeof *arguments);
    char *copy = memory_copy_string(text);
    char **words = memory_zeroed(strlen(text) + 1, sizeof *words);
    int count = 0;
    for (char *rest = copy; rest;) {
        words[count] = strsep(&rest, " ");
        count += *words[count] != '\0';
    }
    bool valid =
        options_parse(&(struct usage){"dice play", .flags = flags}, count, words, arguments, why) &&
        ((!options_value(arguments, "--rival") && !options_value(arguments, "--coach")) ||
         REFUSE(why, REFUSAL_BAD_REQUEST,
                "Once craps has begun, use /rival or /coach for that.")) &&
        craps_terms_take_flags(arguments, terms, &(bool){0}, why);
    free((void *)words);
    free(copy);
    free(arguments);
    free(flags);
    return valid;
}

void craps_terms_tell_limits(const struct casino *casino, struct buffer *out)
{
    buffer_printf(out, "%s to %s a bet, with %s odds",
                  money_format_short(casino->minimum > 0 ? casino->minimum : 1).text,
                  money_format_short(casino->maximum).text, casino_odds_text(casino).text);
}

void craps_terms_tell_match(const struct craps_terms *terms, struct buffer *out)
{
    buffer_printf(out, "all start with %s, and the richest after %s wins",
                  money_format_short(terms->bankroll).text,
                  counted(terms->shooters, "shooter").text);
}

/* Any other rule that is not the usual one is given as its flag, so a new rule cannot be missed. */
void craps_terms_describe(const struct table_terms *terms, struct buffer *out)
{
    cJSON *fields = table_terms_fields(terms);
    struct craps_terms given;
    struct craps_terms told;
    struct refusal why;
    craps_terms_read(fields, &given, &why);
    craps_terms_read(NULL, &told, &why);
    cJSON_Delete(fields);
    const struct casino *casino = &given.casino;
    buffer_append_string(out, casino->crapless ? ": crapless, " : ": ");
    craps_terms_tell_limits(casino, out);
    told.casino.minimum = casino->minimum;
    told.casino.maximum = casino->maximum;
    told.casino.crapless = casino->crapless;
    if (!casino->crapless) { /* or else it has points whose odds were not told */
        memcpy(told.casino.odds_limit, casino->odds_limit, sizeof casino->odds_limit);
    }
    struct buffer flags = {0};
    house_write_flags(casino, &told.casino, &flags);
    buffer_printf(out, "%s%s", flags.length > 0 ? ", and" : "", buffer_string(&flags));
    buffer_free(&flags);
    if (given.shooters > 0) {
        buffer_append_string(out, ". It is a match: ");
        craps_terms_tell_match(&given, out);
    } else if (given.bankroll != told.bankroll) {
        buffer_printf(out, ". The bankroll is %s", money_format_short(given.bankroll).text);
    }
}
