/* Players' other ways of saying things. Only a line that cannot be read as it stands comes here, so
 * nothing in the phrasebook can change what a strategy means. */
#pragma once

#include "common/lab/language/scanner.h"

/* Rewrites the line without its filler and in the language's own words, and goes back to its
 * start. False if that changes nothing. */
bool phrasebook_reword(struct word_scanner *scanner);

/* Whole lines, in quotes, that may say what this one was meant to. */
const char *phrasebook_example(struct word_scanner *scanner);
