#include "client/wording.h"

#include "common/base/count.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

struct counted_text counted(int64_t count, const char *noun)
{
    struct counted_text result;
    snprintf(result.text, sizeof result.text, "%s %s%s", count_format((uint64_t)count).text, noun,
             count == 1 ? "" : "s");
    return result;
}

bool is_among_words(const char *typed, const char *const *words)
{
    while (*words && strcasecmp(*words, typed) != 0) {
        words++;
    }
    return *words != NULL;
}

struct shell_word shell_word(const char *text)
{
    struct shell_word word;
    const char *quote = "";
    for (const char *at = text; *at; at++) {
        quote = isalnum((unsigned char)*at) || strchr("-_", *at) ? quote : "'";
    }
    char *end = stpcpy(word.text, quote);
    for (size_t i = 0; text[i] && i < SHELL_WORD_BYTES; i++) {
        /* Some shells let a backslash act within quotes, so it too stands outside them. */
        if (text[i] == '\'' || text[i] == '\\') {
            end = stpcpy(end, text[i] == '\'' ? "'\\''" : "'\\\\'");
        } else {
            *end++ = text[i];
        }
    }
    stpcpy(end, quote);
    return word;
}
