/* A log of rolls that the user names, and the flags that say how to read it. */
#pragma once

#include "common/base/options.h"
#include "common/craps/log/log.h"

/* clang-format off */
#define LOG_FLAGS \
    {"--totals", NULL, "the numbers in the file of rolls are totals, not faces"}, \
    {"--columns", "LIST", "its columns with the faces (2,3), or a pair or total (4)"}
/* clang-format on */

/* Says how it was read, unless as plain pairs; or why it was not. A NULL path leaves the list
 * empty, and is refused only with a flag that needs a file. */
enum exit_status log_file_read(const struct arguments *arguments, const char *path,
                               struct dice_list *dice);

/* The same, but it also takes a tally or a log of one die. */
enum exit_status log_file_read_any(const struct arguments *arguments, const char *path,
                                   struct dice_list *dice, struct log_reading *reading);
