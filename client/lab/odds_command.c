/* dice odds: every bet's exact house edge, or the chance of a long hand. */
#include "client/complain.h"
#include "client/lab/casino_flags.h"
#include "client/lab/command.h"
#include "client/lab/reply.h"
#include "client/query.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/craps/table/hand.h"

#include <math.h>

enum { NAME_WIDTH = 19, FIGURE_WIDTH = 10, BAR_WIDTH = 20 };

/* The columns that a window needs for the exact edges, and for the bars too. */
enum { WINDOW_FOR_FRACTIONS = 80, WINDOW_FOR_BARS = WINDOW_FOR_FRACTIONS + BAR_WIDTH + 1 };

static const struct csv_column bet_columns[] = {
    {"bet", NULL},         {"edge", NULL},
    {"percent", NULL},     {"percent_per_roll", NULL},
    {"rolls", NULL},       {"standard_deviation", NULL},
    {"edge_text", "edge"}, {0},
};

static const struct csv_column hand_columns[] = {{"rolls", NULL}, {"chance", NULL}, {0}};

static void print_bet(const struct style *style, const cJSON *bet, double steepest)
{
    double percent = reply_number(bet, "percent");
    struct cell bar = cell_bar(style, BAR_WIDTH * percent / steepest);
    bar.ink = percent < 2 ? INK_GREEN : percent < 7 ? INK_YELLOW : INK_RED;
    typeset_cell(style, cell_printf("%s", reply_text(bet, "bet")), -NAME_WIDTH);
    printf("%*.4f%%%*.4f%%%*.2f", FIGURE_WIDTH - 1, percent, FIGURE_WIDTH - 1,
           reply_number(bet, "percent_per_roll"), FIGURE_WIDTH - 1,
           reply_number(bet, "standard_deviation"));
    if (style->columns >= WINDOW_FOR_FRACTIONS) {
        fputs("  ", stdout);
        if (style->columns >= WINDOW_FOR_BARS) {
            typeset_cell(style, bar, -(BAR_WIDTH + 1));
        }
        fputs(reply_item(bet, "edge") ? reply_text(bet, "edge") : "(too long to show)", stdout);
    }
    putchar('\n');
}

static void print_bets(const cJSON *bets)
{
    struct style style = style_of(stdout);
    double steepest = 1;
    const cJSON *bet;
    cJSON_ArrayForEach (bet, bets) {
        steepest = fmax(steepest, reply_number(bet, "percent"));
    }
    printf("%s%-*s%*s%*s%*s", style_ink(&style, INK_BOLD), NAME_WIDTH, "Bet", FIGURE_WIDTH,
           "House edge", FIGURE_WIDTH, "Per roll", FIGURE_WIDTH - 1, "Std dev");
    if (style.columns >= WINDOW_FOR_FRACTIONS) {
        printf("%*sExactly", style.columns >= WINDOW_FOR_BARS ? BAR_WIDTH + 3 : 2, "");
    }
    puts(style_ink(&style, INK_PLAIN));
    cJSON_ArrayForEach (bet, bets) {
        print_bet(&style, bet, steepest);
    }
    putchar('\n');
    typeset_paragraph(stdout, 0,
                      "An edge is the average loss on a decided bet, as a share of the stake and "
                      "any commission paid with it. Per roll spreads that over the rolls that the "
                      "bet takes, working on each. The standard deviation is in stakes. \"With "
                      "odds\" is the most odds allowed: its edge is on all the money bet, and its "
                      "deviation is in flat bets. Odds alone are shown on the lowest point.");
}

static void print_hand(const cJSON *hand)
{
    double chance = reply_number(hand, "chance");
    printf("A hand of %s or more: ", counted(reply_whole(hand, "rolls"), "roll").text);
    if (chance >= 1e-4) {
        printf("%.4g%%, or ", 100 * chance);
    }
    if (chance > 0.01) {
        printf("1 in %.3g\n", 1 / chance);
    } else if (chance >= 1e-12) {
        printf("1 in %s\n", count_format((uint64_t)llround(1 / chance)).text);
    } else {
        printf("1 in %.6g\n", 1 / chance);
    }
}

static enum exit_status ask(const struct arguments *arguments, enum format *format,
                            struct query_reply *reply)
{
    struct buffer request = {0};
    struct casino casino;
    struct refusal why;
    uint64_t hand = 0;
    json_begin_message(&request, "odds");
    bool valid = reply_format(arguments, format, &why) &&
                 casino_flags_write(arguments, &request, &casino, &why) &&
                 options_count(arguments, "--hand", 1, HAND_MAX_ROLLS, &hand, &why);
    if (hand > 0) {
        json_write_integer(&request, "hand", (int64_t)hand);
    }
    json_end_message(&request);
    enum exit_status status = valid
                                  ? query_server(arguments, &request, "odds_report", "bets", reply)
                                  : complain(STATUS_USAGE, "%s", why.message);
    buffer_free(&request);
    return status;
}

static enum exit_status run(const struct arguments *arguments)
{
    enum format format;
    struct query_reply reply = {0};
    enum exit_status status = ask(arguments, &format, &reply);
    if (status != STATUS_DONE) {
        return status;
    }
    reply_defuse(reply.message);
    const cJSON *bets = reply_item(reply.message, "bets");
    const cJSON *hand = reply_item(reply.message, "hand");
    if (format == FORMAT_TEXT && hand) {
        print_hand(hand);
    } else if (format == FORMAT_TEXT) {
        print_bets(bets);
    } else if (hand) {
        reply_print_heading(format, hand_columns);
        reply_print_item(hand, format, hand_columns);
    } else {
        reply_print_heading(format, bet_columns);
        reply_print_items(bets, format, bet_columns);
    }
    query_reply_free(&reply);
    return STATUS_DONE;
}

static const struct flag flags[] = {
    {"--hand", "N", "instead, the chance that a shooter lasts N rolls or more"},
    {"--json", NULL, "print a JSON object for each bet"},
    {"--csv", NULL, "print a CSV row for each bet"},
    CASINO_FLAGS,
    SERVER_FLAG,
    {0},
};

const struct command odds_command = {
    .usage =
        {
            .name = "dice odds",
            .summary = "Print the exact house edge of every craps bet.",
            .flags = flags,
            .examples = "  dice odds\n"
                        "  dice odds --field 2,3 --commission-on-wins\n"
                        "  dice odds --crapless --json\n"
                        "  dice odds --hand 154\n",
        },
    .run = run,
};
