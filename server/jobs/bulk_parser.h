/* Parses requests of very many values, one at a time and off the event loop, which the largest
 * would hold for a tenth of a second. Every call and callback here is on the loop. */
#pragma once

#include "common/base/json_reader.h"
#include "common/base/wire/lines.h"

#include <sys/queue.h>

/* `*message` is NULL if the line was refused. Unless it is taken, it is freed off the loop too. */
typedef void bulk_parsed(void *owner, cJSON **message, struct refusal *why);

/* Starts zeroed, but for its list. The loop must run on until it is idle. */
struct bulk_parser {
    TAILQ_HEAD(, bulk_line) waiting;
    struct bulk_line *current;
};

bool line_is_bulk(struct line line);

/* Copies the line. */
struct bulk_line *bulk_parser_add(struct bulk_parser *parser, struct line line, bulk_parsed *parsed,
                                  void *owner);

/* Before it has been parsed. The owner hears no more of it. */
void bulk_line_cancel(struct bulk_line *line);
