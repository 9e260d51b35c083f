/* Phrases that several commands share. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WELCOME_LINES "Welcome to Dice\n\n"
#define SCRIPTED_DICE_WARNING "warning: these dice are scripted, not fair, and cannot be verified"

struct counted_text {
    char text[64];
};

/* "1 roll" or "1,200 rolls". Use it within one expression, like money_format. */
struct counted_text counted(int64_t count, const char *noun);

/* Whether what was typed is one of these words, in any case. */
#define IS_WORD(typed, ...) is_among_words(typed, (const char *const[]){__VA_ARGS__, NULL})
bool is_among_words(const char *typed, const char *const *words);

enum { SHELL_WORD_BYTES = 128 };

struct shell_word {
    char text[4 * SHELL_WORD_BYTES + 3];
};

/* A server's text in a command that the user may copy: quoted, unless a shell would leave it alone.
 * It is cut at SHELL_WORD_BYTES. */
struct shell_word shell_word(const char *text);
