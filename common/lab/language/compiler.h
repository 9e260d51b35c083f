/* From the text of a strategy to a program. */
#pragma once

#include "common/lab/language/program.h"

/* Compiles UTF-8 text for one house. NULL if there is a mistake. */
struct program *program_compile(const char *text, const struct casino *casino,
                                struct mistake *mistake);

/* The same, but these names start at other values. The list ends with a NULL name. */
struct program *program_compile_with(const char *text, const struct casino *casino,
                                     struct given_start *starts, struct mistake *mistake);

/* All the memory that it holds. */
size_t program_bytes(const struct program *program);

void program_free(struct program *program);
