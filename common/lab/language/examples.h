/* Working strategies for the things that players want to say, to show beside a mistake. */
#pragma once

struct example {
    const char *meaning;
    const char *text; /* a whole strategy */
    const char *keys; /* the words that hint at it, written as in word_table.h */
};

enum { MOST_EXAMPLES = 4 };

extern const struct example strategy_examples[]; /* ends with a NULL meaning */

struct token;

/* Those that the sentence around a token seems to be about, the likeliest first, then a NULL. */
void examples_find(const struct token *line, const struct token *mistake,
                   const struct example *found[MOST_EXAMPLES + 1]);
