/* Reads the words and numbers of one line, and explains it when the line makes no sense.
 *
 * The parser may try one reading and go back for another by resetting `at`. The scanner remembers
 * the furthest that any reading got and what would have fitted there: that is the mistake. */
#pragma once

#include "common/lab/language/program.h"

enum { SCANNER_WORD_SIZE = 33, SCANNER_MAX_CANDIDATES = 192 };

struct word_scanner {
    char text[PROGRAM_MAX_LINE + 1]; /* lower-case ASCII, a byte for each character of the line */
    const char *at;                  /* always the start of a word, or the end */
    int line;
    bool is_reworded;
    char typed[PROGRAM_MAX_LINE + 1];  /* the text as it first was, if it is */
    int columns[PROGRAM_MAX_LINE + 1]; /* where each character came from, if it is */
    bool failed;                       /* after a mistake is reported, nothing more is accepted */
    struct mistake *mistake;

    const char *furthest;
    const char *expected;
    const char *candidates[SCANNER_MAX_CANDIDATES];
    int candidate_count;
};

/* Takes the next line from `*source`, and moves that on. False at the end, or on a mistake. */
bool scanner_next_line(struct word_scanner *scanner, const char **source);

/* Starts the line again in other words, each character with the column that it stands for. */
void scanner_replace_line(struct word_scanner *scanner, const char *text, const int *columns);

static inline bool scanner_at_end(const struct word_scanner *scanner)
{
    return *scanner->at == '\0';
}

static inline int scanner_column(const struct word_scanner *scanner, const char *at)
{
    return scanner->is_reworded ? scanner->columns[at - scanner->text]
                                : (int)(at - scanner->text) + 1;
}

/* Takes one of the phrases, which are separated by |. Between the words of a phrase, spaces,
 * hyphens and underscores are all alike. Apostrophes and the word "the" count for nothing. */
bool scanner_accept(struct word_scanner *scanner, const char *phrases);

/* The same, but for words that are not worth suggesting. */
bool scanner_accept_quietly(struct word_scanner *scanner, const char *phrases);

/* Whether scanner_accept would take something. */
bool scanner_sees(struct word_scanner *scanner, const char *phrases);

/* Takes any word of letters, digits and underscores that starts with a letter. */
bool scanner_word(struct word_scanner *scanner, char word[SCANNER_WORD_SIZE]);

/* Takes exactly this word. The name must outlive the line. */
bool scanner_name(struct word_scanner *scanner, const char *name);

/* Takes a whole number of at most `digits` digits. */
bool scanner_number(struct word_scanner *scanner, int digits, int *number);

/* Takes an amount or a count as people write it. In a list, "10,20" is two of them. */
bool scanner_amount(struct word_scanner *scanner, bool in_list, int64_t *hundredths);

/* Notes in plain words what was wanted here, in case no other reading gets further. False. */
bool scanner_expected(struct word_scanner *scanner, const char *what);

/* Reports a mistake, unless one is reported already. False. */
bool scanner_fail(struct word_scanner *scanner, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Reports that a stated limit was passed. False. */
bool scanner_fail_limit(struct word_scanner *scanner, int limit, const char *what);

/* Reports the furthest place that was reached, with a better spelling or else `example`. False. */
bool scanner_give_up(struct word_scanner *scanner, const char *example);
