/* A session's side of a simulation: the request, its progress and its reply. */
#pragma once

#include "server/core/session.h"

request_handler handle_simulation, handle_cancel;
