/* The former place of client/typeset.h, for files that have yet to change over. */
#pragma once

#include "client/typeset.h"
