/* House rules as a request carries them, in its `house` field. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/table/casino.h"

#include <cJSON.h>

/* Starts from the default rules. Refuses a rule that it does not know. */
bool casino_rules_read(const cJSON *request, struct casino *casino, struct refusal *why);
