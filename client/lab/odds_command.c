/* dice odds: every bet's exact house edge, or the chance of a long hand. */
#include "client/complain.h"
#include "client/lab/command.h"
#include "client/lab/reply.h"
#include "client/query.h"
#include "client/wording.h"
#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/craps/house.h"
#include "common/lab/simulation.h"

#include <math.h>

enum { BAR_WIDTH = 20, PAYS_WIDTH = 8, EXACT_WIDTH = 19 };

/* The columns that a window needs for the exact edges, and for the bars too. */
enum { WINDOW_FOR_FRACTIONS = 80, WINDOW_FOR_BARS = WINDOW_FOR_FRACTIONS + BAR_WIDTH + 2 };

static const struct csv_column bet_columns[] = {
    {"bet", NULL},         {"edge", NULL},
    {"percent", NULL},     {"percent_per_roll", NULL},
    {"rolls", NULL},       {"standard_deviation", NULL},
    {"edge_text", "edge"}, {"pays", NULL},
    {"when", NULL},        {0},
};

static const struct csv_column hand_columns[] = {{"rolls", NULL}, {"chance", NULL}, {0}};

/* A text that is too long for its column becomes a note under the table. */
static void add_or_note(struct sheet *sheet, const cJSON *bet, const char *field, size_t width,
                        const char *verb, struct buffer *notes)
{
    const char *text = reply_item(bet, field) ? reply_text(bet, field) : "-";
    if (strlen(text) > width) {
        buffer_printf(notes, "%s %s %s.\n", reply_text(bet, "bet"), verb, text);
        text = "below";
    }
    sheet_add(sheet, cell_text(text));
}

static void print_bets(const cJSON *bets)
{
    struct style style = style_of(stdout);
    struct buffer notes = {0};
    double steepest = 1;
    const cJSON *bet;
    cJSON_ArrayForEach (bet, bets) {
        steepest = fmax(steepest, reply_number(bet, "percent"));
    }
    struct sheet sheet =
        SHEET_HEADED("Bet", "House edge", "Per roll", "Std dev", "", "Pays", "Exactly");
    sheet.columns[0].is_left = sheet.columns[5].is_left = sheet.columns[6].is_left = true;
    sheet.columns[4] = (struct sheet_column){2, BAR_WIDTH, true, style.columns < WINDOW_FOR_BARS};
    sheet.columns[6].is_hidden = style.columns < WINDOW_FOR_FRACTIONS;
    sheet.columns[1].gap = 0;
    cJSON_ArrayForEach (bet, bets) {
        double percent = reply_number(bet, "percent");
        sheet_add(&sheet, cell_text(reply_text(bet, "bet")));
        sheet_add(&sheet, cell_printf("%.4f%%", percent));
        sheet_add(&sheet, cell_printf("%.4f%%", reply_number(bet, "percent_per_roll")));
        sheet_add(&sheet, cell_printf("%.2f", reply_number(bet, "standard_deviation")));
        sheet_add(&sheet, cell_inked(cell_bar(&style, BAR_WIDTH * percent / steepest),
                                     percent < 2   ? INK_GREEN
                                     : percent < 7 ? INK_YELLOW
                                                   : INK_RED));
        add_or_note(&sheet, bet, "pays", PAYS_WIDTH, "pays", &notes);
        add_or_note(&sheet, bet, "edge",
                    style.columns < WINDOW_FOR_FRACTIONS ? SIZE_MAX : EXACT_WIDTH, "has an edge of",
                    &notes);
    }
    sheet_print(&sheet);
    putchar('\n');
    for (char *rest = notes.bytes; rest && *rest;) {
        typeset_paragraph(stdout, 0, strsep(&rest, "\n"));
    }
    buffer_free(&notes);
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
    cJSON *request = cJSON_CreateObject();
    struct casino casino;
    struct refusal why;
    cJSON_AddStringToObject(request, "type", "odds");
    bool valid = reply_format(arguments, format, &why) &&
                 parameters_from_flags(odds_parameters, arguments, request, &why) &&
                 house_read(request, &casino, &why);
    if (!valid) {
        parameters_name_flags(odds_parameters, &why);
    }
    enum exit_status status = valid ? reply_ask(arguments, request, "odds_report", "bets", reply)
                                    : complain(STATUS_USAGE, "%s", why.message);
    cJSON_Delete(request);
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
    {"--json", NULL, "print a JSON object for each bet"},
    {"--csv", NULL, "print a CSV row for each bet"},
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
    .parameters = odds_parameters,
    .run = run,
};
