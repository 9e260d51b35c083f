/* The requests that bring a connection to a table. */
#pragma once

#include "server/core/session.h"

request_handler handle_join, handle_watch, handle_resume;
