/* Phrases that several commands share. */
#pragma once

#include <stdint.h>

#define SCRIPTED_DICE_WARNING "warning: these dice are scripted, not fair, and cannot be verified"

struct counted_text {
    char text[64];
};

/* "1 roll" or "1,200 rolls". Use it within one expression, like money_format. */
struct counted_text counted(int64_t count, const char *noun);
