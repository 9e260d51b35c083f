/* Every request but a game's moves, a row each. Whoever includes this defines ROW to take the
 * columns that it needs:
 *
 *     ROW(type, name, size limit, who may send it, handler, fields...)
 *
 * Whoever has no seat at a game that goes on is UNSEATED; a watcher, or one who has stayed after a
 * game, is PRESENT as a player is. The handler is a function of the server's. A simulation reads
 * its own fields, and so does a game its terms. */

/* clang-format off */
ROW(JOIN,     "join",     SHORT, UNSEATED, handle_join,
    {"table", FIELD_TABLE_NAME, AT(table), .optional = true}, NAME, HEARTBEAT, STAY, RULES,
    ANTE, {"bot", FIELD_STRING, AT(bot), .optional = true}, GUEST, SEEN, SHARES,
    {"wait", FIELD_BOOLEAN, AT(wait), .optional = true},
    {"exact", FIELD_BOOLEAN, AT(exact), .optional = true})
ROW(RESUME,   "resume",   SHORT, UNSEATED, handle_resume,
    {"token", FIELD_STRING, AT(token)}, AFTER, HEARTBEAT, STAY, RULES, GUEST, SHARES)
ROW(LEAVE,    "leave",    SHORT, PRESENT,  handle_leave, NO_FIELDS)
ROW(CHAT,     "chat",     SHORT, PRESENT,  handle_chat, {"text", FIELD_CHAT, AT(text)})
ROW(REMATCH,  "rematch",  SHORT, PRESENT,  handle_rematch, RULES, ANTE)
ROW(STAND,    "stand",    SHORT, PRESENT,  handle_stand, NO_FIELDS)
ROW(TABLES,   "tables",   SHORT, ANYONE,   handle_tables, AFTER, RULES)
ROW(TERMS,    "terms",    SHORT, ANYONE,   handle_terms, RULES)
ROW(WATCH,    "watch",    SHORT, UNSEATED, handle_watch,
    {"table", FIELD_TABLE_NAME, AT(table)}, NAME, HEARTBEAT, STAY, RULES, GUEST, SEEN, SHARES)
ROW(HISTORY,  "history",  SHORT, ANYONE,   handle_history,
    {"game", FIELD_STRING, AT(game)}, AFTER, RULES)
ROW(PING,     "ping",     SHORT, ANYONE,   handle_ping, NO_FIELDS)
ROW(CRAPS,    "craps",    LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(STRATEGY, "strategy", LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(TRIP,     "trip",     LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(EXPLAIN,  "explain",  LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(ODDS,     "odds",     LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(REVIEW,   "review",   LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(COACH,    "coach",    LONG,  ANYONE,   handle_simulation, NO_FIELDS)
ROW(CRAPS_REVIEW, "craps_review", LONG, ANYONE, handle_simulation, NO_FIELDS)
ROW(CANCEL,   "cancel",   SHORT, ANYONE,   handle_cancel, NO_FIELDS)
/* clang-format on */

#undef ROW
