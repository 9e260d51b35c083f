/* A log with one roll to a row, among other columns. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/log/dice_list.h"
#include "common/craps/log/heading.h"

enum { LOG_NO_COLUMN = -1 };

/* Where the rolls are: in `first` and `second`, in `pair`, or failing those in `total`. A total
 * beside the faces is checked. `first` alone holds throws of one die. Columns count from 0. */
struct log_table {
    struct log_cursor body;
    char delimiter;
    bool has_header;
    struct log_row header;
    enum log_role roles[LOG_MAX_COLUMNS]; /* by the header */
    int first, second, pair, total;
};

/* The next row of the body. Logs that were joined together repeat their header, which is none. */
bool log_table_next_row(const struct log_table *table, struct log_cursor *cursor,
                        struct log_row *row);

/* Appends a roll for each row, or refuses the first row that has none. */
bool log_table_read(const struct log_table *table, struct buffer *faces, struct refusal *why);

static inline bool log_table_has_faces(const struct log_table *table)
{
    return table->first != LOG_NO_COLUMN || table->pair != LOG_NO_COLUMN;
}

static inline enum dice_kind log_table_kind(const struct log_table *table)
{
    if (!log_table_has_faces(table)) {
        return DICE_TOTALS;
    }
    return table->first != LOG_NO_COLUMN && table->second == LOG_NO_COLUMN ? DICE_FACES
                                                                           : DICE_ROLLS;
}

/* "faces from columns 2 and 3, checked against the totals in column 4" */
void log_table_describe(const struct log_table *table, struct buffer *out);
