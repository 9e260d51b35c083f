/* A line of a strategy as words, numbers and signs. Only this module sees characters. */
#pragma once

#include "common/lab/language/program.h"

#include <string.h>

enum word {
#define WORD(name, phrases) WORD_##name,
#include "common/lab/language/word_table.h"
#undef WORD
    WORD_COUNT
};

enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_DIGITS, TOKEN_SIGN };

enum article { ARTICLE_NONE, ARTICLE_THE, ARTICLE_A, ARTICLE_MY };

struct token {
    enum token_kind kind;
    const char *at; /* in the line's text */
    int length;
    char text[PROGRAM_NAME_SIZE]; /* without apostrophes, and cut short if need be */
    bool is_joined;               /* to the token before, with no space between */
    enum article article;         /* that stood before it */
    bool after_every_roll;        /* those words stood before it */
};

struct token_line {
    int number;
    char typed[PROGRAM_MAX_LINE + 1]; /* in ASCII, a byte for each character, without the comment */
    char text[PROGRAM_MAX_LINE + 1];  /* the same in lower case */
    bool is_too_long;
    struct token tokens[PROGRAM_MAX_LINE + 1];
};

/* Reads the next line from `*source`, and moves that on. False at the end. */
bool tokens_read_line(struct token_line *line, const char **source);

/* Removes the filler, apart from words that are among these names, which end with a NULL. */
void tokens_drop_filler(struct token_line *line, const char *const *names);

/* These read something that starts at a token. They return the token after it, or NULL. */
const struct token *token_word(const struct token *token, enum word word);
const struct token *token_phrase(const struct token *token, const char *row); /* as in the table */
const struct token *token_name(const struct token *token, char name[PROGRAM_NAME_SIZE]);
const struct token *token_number(const struct token *token, int *number);  /* "6", "twenty-five" */
const struct token *token_ordinal(const struct token *token, int *number); /* "2nd", "second" */

/* "$1,000", "2.50". In a list, "10,20" is two. A malformed amount is -1, with the reason. */
const struct token *token_amount(const struct token *token, bool in_list, int64_t *hundredths,
                                 struct refusal *why);

static inline bool token_is_sign(const struct token *token, const char *signs)
{
    return token->kind == TOKEN_SIGN && strchr(signs, token->text[0]);
}

struct phrase {
    char text[48];
};

/* The usual way to write a word, and an ordinal. */
struct phrase word_phrase(enum word word);
struct phrase ordinal_phrase(int number);

/* Whether the tokens up to the end of the line are the start of a text, and not all of it. */
bool tokens_begin(const struct token *token, const char *text);

/* Whether the language uses this word anywhere; and those of its words that are spelt most like it.
 */
bool word_is_known(const char *text);
int words_like(const char *text, const char *const *names, struct phrase *found, int most);
