/* The strategy command's answers, as text. */
#pragma once

#include "client/lab/library.h"
#include "client/lab/reply.h"
#include "common/lab/request.h"

#include <cJSON.h>

/* The `report` that answers a comparison or a sweep, whose strategies are `sources`. Unless the
 * result is STATUS_DONE, it has said why. */
enum exit_status answer_view(const cJSON *request, const struct source *sources,
                             const cJSON *report, enum format format);

/* A line of JSON or CSV for each item. CSV gains a column for each varied name. */
void lines_view(const cJSON *items, enum format format, const struct csv_column *columns,
                const struct variations *vary, bool with_heading);

/* `answers` is the reply's `strategies`, which are ranked by the figure. */
void ranking_view(const cJSON *answers, const struct figure *figure, const struct variations *vary,
                  bool best_first);

/* `strategies` is the reply's list, of at most STRATEGY_MAX_COMPARED. */
void comparison_view(const cJSON *strategies);

/* A replay is shown a page at a time. */
struct replay_view {
    int64_t bankroll;
    int64_t point;
    bool ended;
    bool gone; /* the player has left, and no bet remains */
};

void replay_view_begin(struct replay_view *view, const struct source *source, int64_t bankroll);
void replay_view_rolls(struct replay_view *view, const cJSON *rolls);
void replay_view_end(const struct replay_view *view, const cJSON *replay);

/* `replays` is the reply's. */
void log_results_view(const cJSON *replays, int64_t bankroll);

/* These go to standard error. `trials` is 1 for a replay. */
void mistake_view(const struct source *source, const struct mistake *mistake);
void mistakes_view(const struct source *source); /* all of its own, with examples */
void example_view(FILE *out, int indent, const struct example *example);
void advice_view(const struct source *source); /* the others then leave it out */
void warnings_view(const struct source *source, const cJSON *warnings, double trials);
void sweep_warnings_view(const struct source *source, int strategy, const cJSON *answers);
