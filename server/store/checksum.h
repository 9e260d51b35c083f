/* What shows that a row has been damaged, which SQLite by itself does not notice. The sums are part
 * of the database's format. */
#pragma once

#include "server/store/batch.h"

int64_t checksum_of_record(const struct game_record *record);

/* As format 2 has it, which knew two seats and no terms but an ante. */
int64_t checksum_of_format_2_record(const struct game_record *record, int64_t ante);

int64_t checksum_of_table(const struct table_record *table);

/* The parts of an entry that it vouches for. Its place in the chain follows from the seqs. */
struct entry_contents {
    int64_t game;
    int64_t last_seq;
    bool ends_game;
    const char *events;
    const char *secrets;
};

int64_t checksum_of_entry(const struct entry_contents *entry);
