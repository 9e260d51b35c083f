/* Every request, a row each. Whoever includes this defines ROW to take the columns that it needs:
 *
 *     ROW(type, name, the move that it makes, size limit, who may send it, handler, fields...)
 *
 * A PLAYER has a seat at a game that goes on, and anyone else is UNSEATED; a watcher, or one who
 * has stayed after a game, is PRESENT as a player is. The handler is a function of the server's. A
 * simulation reads its own fields. */

/* clang-format off */
ROW(WAGER,    "wager",    WAGERED,    SHORT, PLAYER,   handle_move,
    ROUND, ROLL, CENTS, {"commit", FIELD_FAIR, AT(move.commit), .optional = true})
ROW(REVEAL,   "reveal",   SHARE_SENT, SHORT, PLAYER,   handle_move,
    ROUND, ROLL, {"share", FIELD_FAIR, AT(move.secret)})
ROW(ANTE,     "ante",     ANTED,      SHORT, PLAYER,   handle_move,
    ROUND, {"commit", FIELD_FAIR, AT(move.commit)})
ROW(ACT,      "act",      ACTED,      SHORT, PLAYER,   handle_move,
    ROUND, ROLL, {"step", FIELD_INTEGER, AT(move.step), .min = 1, .max = INT64_MAX},
    {"action", FIELD_CHOICE, AT(move.action), .choices = action_names, .max = ACTION_COUNT - 1})
ROW(SHOW,     "show",     KEY_SENT,   SHORT, PLAYER,   handle_move,
    ROUND, {"key", FIELD_FAIR, AT(move.secret)})
ROW(VOTE,     "vote",     VOTED,      SHORT, PLAYER,   handle_move,
    ROUND, {"continue", FIELD_BOOLEAN, AT(move.go_on)})
ROW(BRING,    "bring",    BROUGHT,    SHORT, PLAYER,   handle_move, CENTS)
ROW(JOIN,     "join",     SEATED,     SHORT, UNSEATED, handle_join,
    {"table", FIELD_TABLE_NAME, AT(table), .optional = true}, NAME, HEARTBEAT, STAY, RULES,
    {"ante", FIELD_INTEGER, AT(move.ante), .optional = true, .min = 1, .max = ANTE_MAX},
    {"bot", FIELD_STRING, AT(bot), .optional = true})
ROW(RESUME,   "resume",   NONE,       SHORT, UNSEATED, handle_resume,
    {"token", FIELD_STRING, AT(token)}, AFTER, HEARTBEAT, STAY, RULES)
ROW(LEAVE,    "leave",    LEFT,       SHORT, PRESENT,  handle_leave, NO_FIELDS)
ROW(CHAT,     "chat",     NONE,       SHORT, PRESENT,  handle_chat, {"text", FIELD_CHAT, AT(text)})
ROW(REMATCH,  "rematch",  NONE,       SHORT, PRESENT,  handle_rematch, NO_FIELDS)
ROW(TABLES,   "tables",   NONE,       SHORT, ANYONE,   handle_tables, AFTER, RULES)
ROW(WATCH,    "watch",    NONE,       SHORT, UNSEATED, handle_watch,
    {"table", FIELD_TABLE_NAME, AT(table)}, NAME, STAY, RULES)
ROW(HISTORY,  "history",  NONE,       SHORT, ANYONE,   handle_history,
    {"game", FIELD_STRING, AT(game)}, AFTER, RULES)
ROW(PING,     "ping",     NONE,       SHORT, ANYONE,   handle_ping, NO_FIELDS)
ROW(CRAPS,    "craps",    NONE,       LONG,  ANYONE,   handle_craps, NO_FIELDS)
ROW(STRATEGY, "strategy", NONE,       LONG,  ANYONE,   handle_strategy, NO_FIELDS)
ROW(ODDS,     "odds",     NONE,       LONG,  ANYONE,   handle_odds, NO_FIELDS)
ROW(CANCEL,   "cancel",   NONE,       SHORT, ANYONE,   handle_cancel, NO_FIELDS)
/* clang-format on */

#undef ROW
