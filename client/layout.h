/* The former names of client/typeset.h, for files that have yet to change over. */
#pragma once

#include "client/typeset.h"

#define layout_fit typeset_fit
#define layout_width typeset_width
#define layout_print typeset_print
