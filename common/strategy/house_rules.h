/* House rules as a request carries them, in its `house` field. */
#pragma once

#include "common/base/refusal.h"
#include "common/strategy/table/house.h"

#include <cJSON.h>

/* Starts from the default rules. Refuses a rule that it does not know. */
bool house_rules_read(const cJSON *request, struct house *house, struct refusal *why);
