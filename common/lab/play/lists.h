/* A strategy's lists, as an evening changes them. */
#pragma once

#include "common/lab/play/evening.h"

/* Appends, drops or resets, and returns the notes that it gave rise to. */
unsigned lists_change(struct evening *evening, const struct program_statement *statement);
