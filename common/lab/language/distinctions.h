/* Finding what a program can tell apart. The less that is, the fewer states it has. */
#pragma once

#include "common/lab/language/program.h"

/* Fills in the distinctions of a linked program. */
void distinctions_find(struct program *program);

/* The first line that cannot be played on totals alone, or NULL. */
const struct program_statement *distinctions_need_faces(const struct program *program);

#define NEEDS_FACES_MESSAGE "this needs the faces of the dice, but the log has only their totals"
