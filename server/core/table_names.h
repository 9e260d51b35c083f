/* The names that the server makes up. Behind a router, a name decides which server its players come
 * back to, so each of these leads to this one. packaging/haproxy.cfg has the other half. */
#pragma once

#include "common/base/fair.h"
#include "server/store/batch.h"

/* Replaces the record's table name, which is the one that its players came by, or "". */
void table_names_make_up(struct game_record *record, fair_entropy *entropy);
