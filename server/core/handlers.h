/* The requests that need neither a new table, nor the store, nor a worker. */
#pragma once

#include "server/core/session.h"

request_handler handle_move, handle_leave, handle_stand, handle_rematch, handle_chat, handle_tables,
    handle_ping;
