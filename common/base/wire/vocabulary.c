#include "common/base/wire/vocabulary.h"

#include <string.h>

const char *const rules_names[RULES_COUNT] = {
    [RULES_CLASSIC] = "classic", [RULES_BLUFF] = "bluff", [RULES_CRAPS] = "craps"};

bool rules_find(const char *name, enum rules_id *rules)
{
    for (int i = 0; i < RULES_COUNT; i++) {
        if (strcmp(name, rules_names[i]) == 0) {
            *rules = (enum rules_id)i;
            return true;
        }
    }
    return false;
}
