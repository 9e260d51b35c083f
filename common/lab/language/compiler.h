/* From the text of a strategy to a program, and back. */
#pragma once

#include "common/lab/language/explanation.h"

/* Compiles UTF-8 text for one house. NULL if there is a mistake; this gives the first. */
struct program *program_compile(const char *text, const struct casino *casino,
                                struct mistake *mistake);

/* The same, but these names start at other values. The list ends with a NULL name. */
struct program *program_compile_with(const char *text, const struct casino *casino,
                                     struct given_start *starts, struct mistake *mistake);

struct explanation *program_explain(const char *text, const struct casino *casino);
/* For one line said to a dealer, which may make no bet. It is about the bets that are `up`, as if
 * lines above had made them. Odds that are up stay up, and no change lasts. */
struct explanation *program_explain_order(const char *text, const struct casino *casino,
                                          struct slots up);

void explanation_free(struct explanation *explanation);

/* For a text that ends at the caret. */
void program_complete(const char *text, const struct casino *casino, struct completions *found);

/* All the memory that it holds. */
size_t program_bytes(const struct program *program);

void program_free(struct program *program);
