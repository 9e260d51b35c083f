/* A log with one roll to a row: which of its columns hold the rolls, and reading them. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/log/dice_list.h"
#include "common/craps/log/role.h"

enum { LOG_NO_COLUMN = -1 };

/* Where the rolls are: in `first` and `second`, in `pair`, or failing those in `total`. A total
 * beside the faces is checked. `first` alone holds throws of one die. Columns count from 0. */
struct log_columns {
    struct log_cursor body;
    char delimiter;
    bool has_header;
    struct log_row header;
    enum log_role roles[LOG_MAX_COLUMNS]; /* by the header */
    int first, second, pair, total;
};

/* Appends a roll for each row, or refuses the first row that has none. */
bool log_columns_read(const struct log_columns *table, struct buffer *faces, struct refusal *why);

static inline bool log_columns_has_faces(const struct log_columns *table)
{
    return table->first != LOG_NO_COLUMN || table->pair != LOG_NO_COLUMN;
}

static inline enum dice_kind log_columns_kind(const struct log_columns *table)
{
    if (!log_columns_has_faces(table)) {
        return DICE_TOTALS;
    }
    return table->first != LOG_NO_COLUMN && table->second == LOG_NO_COLUMN ? DICE_FACES
                                                                           : DICE_ROLLS;
}

/* "faces from columns 2 and 3, checked against the totals in column 4" */
void log_columns_describe(const struct log_columns *table, struct buffer *out);

/* Chooses the columns by their headings and by what they hold. False if that is not clear. Without
 * a header, set only `body` first. */
bool log_columns_find(struct log_columns *table);

/* Takes the columns that the user chose instead, from 1. With no second, the first holds pairs,
 * totals or one die. */
void log_columns_take(struct log_columns *table, const int columns[2], bool totals);
