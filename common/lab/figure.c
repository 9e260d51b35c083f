#include "common/lab/figure.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"

#include <strings.h>

static bool is_ahead(int64_t wealth, const struct evening_terms *terms)
{
    return wealth > terms->bankroll;
}

static bool has_goal(int64_t wealth, const struct evening_terms *terms)
{
    return wealth >= terms->goal;
}

#define ENDS(ending) (1U << ENDING_##ending)

/* clang-format off */
const struct figure figures[] = {
    {"mean", "Mean result", FIGURE_RESULT, FIGURE_HAS_INTERVAL,
     .column = 2, "Mean result", "mean", "mean result"},

    {"best", "Best evening", FIGURE_RESULT, .traits = FIGURE_STARTS_GROUP},
    {"percentiles.95", "95th percentile", .kind = FIGURE_RESULT},
    {"percentiles.75", "75th percentile", .kind = FIGURE_RESULT},
    {"percentiles.50", "Median", FIGURE_RESULT, .column = 8, "Median", "median", "median result"},
    {"percentiles.25", "25th percentile", .kind = FIGURE_RESULT},
    {"percentiles.5", "5th percentile", .kind = FIGURE_RESULT},
    {"worst", "Worst evening", .kind = FIGURE_RESULT},

    {"leaves_with_goal", "Leaves with the goal", FIGURE_SHARE,
     FIGURE_STARTS_GROUP | FIGURE_NEEDS_GOAL | FIGURE_HAS_INTERVAL, .ends_with = has_goal,
     .column = 1, "Leaves", "leaves", "chance of leaving with the goal"},
    {"reached", "Reaches the goal", FIGURE_SHARE, FIGURE_NEEDS_GOAL | FIGURE_HAS_INTERVAL,
     .endings = ENDS(GOAL), .column = 3, "Reached", "reached", "chance of reaching the goal"},
    {"unfinished", "Runs out of time first", FIGURE_SHARE, FIGURE_NEEDS_GOAL | FIGURE_IS_RARE,
     .endings = ENDS(LIMIT)},

    {"ahead", "Ends ahead", FIGURE_SHARE, FIGURE_STARTS_GROUP | FIGURE_HAS_INTERVAL,
     .ends_with = is_ahead, .column = 4, "Ahead", "ahead", "chance of ending ahead"},
    {"quit", "Quits", FIGURE_SHARE, FIGURE_IS_RARE | FIGURE_HAS_INTERVAL,
     .endings = ENDS(QUIT) | ENDS(QUIT_AHEAD) | ENDS(QUIT_BEHIND)},
    {"win_limit", "while ahead", FIGURE_SHARE, FIGURE_IS_RARE | FIGURE_IS_DETAIL,
     .endings = ENDS(QUIT_AHEAD), .column = 6, "Quit ahead"},
    {"loss_limit", "while behind", FIGURE_SHARE, FIGURE_IS_RARE | FIGURE_IS_DETAIL,
     .endings = ENDS(QUIT_BEHIND), .column = 7, "Quit behind"},
    {"broke_bank", "Stops at a trillion dollars", FIGURE_SHARE, FIGURE_IS_RARE,
     .endings = ENDS(BANK_BROKEN)},
    {"ruined", "Ends in ruin", FIGURE_SHARE, FIGURE_HAS_INTERVAL | FIGURE_LESS_IS_BETTER,
     .endings = ENDS(RUIN), .column = 5, "Ruined", "ruined", "chance of ruin"},
    {"rolls_to_ruin.50", "median time to ruin", FIGURE_ROLLS, .traits = FIGURE_IS_DETAIL},
    {"unresolved", "Left unresolved", FIGURE_SHARE, .traits = FIGURE_IS_RARE},
    {"rolls_played.5", "95% of evenings last", .kind = FIGURE_ROLLS},
    {"bankroll_needed", "Bankroll that survives 95%", .kind = FIGURE_MONEY},

    {"wagered", "Wagered in an evening", FIGURE_MONEY, .traits = FIGURE_STARTS_GROUP},
    {"edge", "Realised house edge", FIGURE_EDGE, .traits = FIGURE_HAS_INTERVAL},
};
/* clang-format on */

const int figure_count = COUNT_OF(figures);
_Static_assert(COUNT_OF(figures) <= FIGURE_MAX, "raise FIGURE_MAX");

const struct figure *figure_at(const char *path)
{
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        if (strcmp(figure->path, path) == 0) {
            return figure;
        }
    }
    return NULL;
}

const struct figure *figure_to_rank_by(const char *name, struct refusal *why)
{
    struct buffer names = {0};
    const char *last = NULL;
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        if (figure->rank_by && strcasecmp(figure->rank_by, name) == 0) {
            buffer_free(&names);
            return figure;
        }
        if (figure->rank_by && last) {
            buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", last);
        }
        last = figure->rank_by ? figure->rank_by : last;
    }
    refusal_set(why, REFUSAL_BAD_REQUEST, "\"rank_by\" takes %s or %s, not \"%.40s\"", names.bytes,
                last, name);
    buffer_free(&names);
    return NULL;
}

void figures_write(struct buffer *out)
{
    static const char *const kinds[] = {
        [FIGURE_RESULT] = "result", [FIGURE_MONEY] = "money", [FIGURE_SHARE] = "share",
        [FIGURE_EDGE] = "edge",     [FIGURE_ROLLS] = "rolls",
    };
    json_begin_array(out, "figures");
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        json_begin_object(out, NULL);
        json_write_string(out, "path", figure->path);
        json_write_string(out, "label", figure->label);
        json_write_string(out, "kind", kinds[figure->kind]);
        json_write_boolean(out, "starts_group", figure->traits & FIGURE_STARTS_GROUP);
        json_write_boolean(out, "is_detail", figure->traits & FIGURE_IS_DETAIL);
        json_write_boolean(out, "is_rare", figure->traits & FIGURE_IS_RARE);
        json_write_string(out, "heading", figure->heading);
        json_write_string(out, "rank_by", figure->rank_by);
        json_write_string(out, "words", figure->words);
        json_write_boolean(out, "less_is_better", figure->traits & FIGURE_LESS_IS_BETTER);
        json_end_object(out);
    }
    json_end_array(out);
}
