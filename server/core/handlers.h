/* The handlers that wire/request_table.h names. */
#pragma once

#include "server/core/session.h"

/* In arrival.c: the requests that bring a connection to a table. */
request_handler handle_join, handle_watch, handle_resume;

/* In simulations.c and feed.c: those that need a worker, and the store. */
request_handler handle_simulation, handle_cancel, handle_history;

/* In handlers.c: those that need none of these. */
request_handler handle_move, handle_leave, handle_stand, handle_rematch, handle_chat, handle_tables,
    handle_terms, handle_ping;
