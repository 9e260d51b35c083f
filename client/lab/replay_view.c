/* One evening: with each bet made, paid and lost, or how several strategies came out of it. */
#include "client/lab/reply.h"
#include "client/lab/views.h"
#include "common/base/count.h"
#include "common/base/money.h"

enum { MARGIN = 18, STORY_WIDTH = 44, MONEY_WIDTH = 15 };

struct wording {
    const char *key;
    const char *words;
};

static const struct wording moves[] = {
    {"made", "bet"}, {"raised", "raise"}, {"lowered", "lower"}, {"taken_down", "take down"}, {0},
};

static const struct wording results[] = {
    {"won", "wins"},
    {"lost", "loses"},
    {"pushed", "pushes"},
    {"travelled", "moves to its number"},
    {"handed_back", "is off, and handed back"},
    {"off", "is off"},
    {0},
};

static const struct wording endings[] = {
    {"limit", "The evening is over: no new bets."},
    {"quit", "The strategy quits: no new bets."},
    {"ruin", "Ruined: too little cash for the next bet."},
    {"broke_bank", "Wealth has reached the limit of a trillion dollars."},
    {"goal", "The goal is reached: no new bets."},
    {0},
};

static const char *words_for(const struct wording *wordings, const char *key)
{
    while (wordings->key && strcmp(wordings->key, key) != 0) {
        wordings++;
    }
    return wordings->key ? wordings->words : key;
}

/* The story gives way in a narrow window. */
static int story_width(const struct style *style)
{
    int room = style->columns - 1 - MARGIN - MONEY_WIDTH;
    return room > STORY_WIDTH ? STORY_WIDTH : room > 1 ? room : 1;
}

/* The rolls come a page at a time, so no sheet could measure them: the columns are fixed. */
static void print_line(const struct style *style, const char *roll, struct cell dice,
                       struct cell call, const char *wealth)
{
    printf("%6s  ", roll);
    typeset_cell(style, dice, -(MARGIN - 8));
    typeset_cell(style, call, -story_width(style));
    printf("%*s\n", MONEY_WIDTH, wealth);
}

static void print_aside(const struct style *style, struct cell cell, enum ink ink)
{
    cell.ink = ink;
    printf("%*s", MARGIN, "");
    typeset_cell(style, cell, 0);
    putchar('\n');
}

static void print_moves(const struct style *style, const cJSON *roll)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, reply_item(roll, "moves")) {
        const char *move = reply_text(item, "move");
        bool resized = strcmp(move, "raised") == 0 || strcmp(move, "lowered") == 0;
        struct cell cell =
            cell_printf("%s %s %s%s", words_for(moves, move), reply_text(item, "bet"),
                        resized ? "to " : "", money_format(reply_whole(item, "cents")).text);
        if (reply_item(item, "commission")) {
            cell = cell_printf("%s + %s commission", cell.text,
                               money_format(reply_whole(item, "commission")).text);
        }
        print_aside(style, cell, INK_CYAN);
    }
    cJSON_ArrayForEach (item, reply_item(roll, "warnings")) {
        struct buffer text = {0};
        buffer_printf(&text, "line %d %s", (int)reply_whole(item, "line"),
                      reply_text(item, "message"));
        fputs(style_ink(style, INK_YELLOW), stdout);
        typeset_paragraph(stdout, MARGIN, text.bytes);
        fputs(style_ink(style, INK_PLAIN), stdout);
        buffer_free(&text);
    }
}

static void print_results(const struct style *style, const cJSON *roll)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, reply_item(roll, "results")) {
        int64_t gain = reply_whole(item, "gain");
        struct cell cell = cell_printf("%s %s", reply_text(item, "bet"),
                                       words_for(results, reply_text(item, "result")));
        if (gain != 0) {
            cell = cell_printf("%s %s", cell.text, money_format(gain < 0 ? -gain : gain).text);
        }
        print_aside(style, cell, gain > 0 ? INK_GREEN : gain < 0 ? INK_RED : INK_DIM);
    }
}

static struct cell stickman(int64_t point_before, int64_t point, int64_t total)
{
    if (point_before == 0) {
        return point != 0 ? cell_printf("The point is %d", (int)point)
                          : cell_printf(total == 7 || total == 11 ? "A natural" : "Craps");
    }
    if (point == 0) {
        return cell_printf(total == 7 ? "Seven out" : "The point is made");
    }
    return cell_text("");
}

static void print_roll(struct replay_view *view, const struct style *style, const cJSON *roll)
{
    int first = (int)reply_whole(roll, "dice.0") & 7;
    int second = (int)reply_whole(roll, "dice.1") & 7;
    int64_t point = reply_whole(roll, "point");
    bool has_faces = reply_item(roll, "dice");
    int total = has_faces ? first + second : (int)reply_whole(roll, "total") & 15;
    struct cell call = stickman(view->point, point, total);
    struct cell dice =
        has_faces ? cell_printf("%d+%d = %2d", first, second, total) : cell_printf("%2d", total);
    dice.ink = call.ink = INK_BOLD;
    view->point = point;

    print_line(style, count_format((uint64_t)reply_whole(roll, "roll")).text, dice, call,
               money_format(reply_whole(roll, "wealth")).text);
}

void replay_view_begin(struct replay_view *view, const struct source *source, int64_t bankroll)
{
    struct style style = style_of(stdout);
    *view = (struct replay_view){.bankroll = bankroll};
    printf("One evening of %s, from %s\n\n", source->name, money_format(bankroll).text);
    print_line(&style, "Roll", cell_text("Dice"), cell_text(""), "Wealth");
}

static void print_ending(const struct style *style, const char *ending)
{
    print_aside(style, cell_text(words_for(endings, ending)), INK_YELLOW);
}

void replay_view_rolls(struct replay_view *view, const cJSON *rolls)
{
    struct style style = style_of(stdout);
    for (const cJSON *roll = rolls ? rolls->child : NULL; roll && !view->gone; roll = roll->next) {
        bool ends = !view->ended && reply_item(roll, "ended");
        bool idle = !cJSON_GetArraySize(reply_item(roll, "bets")) &&
                    !cJSON_GetArraySize(reply_item(roll, "results"));
        print_moves(&style, roll);
        if (ends) {
            print_ending(&style, reply_text(roll, "ended"));
            view->ended = true;
        }
        view->gone = view->ended && idle;
        if (!view->gone) {
            print_roll(view, &style, roll);
            print_results(&style, roll);
        }
    }
}

void replay_view_end(const struct replay_view *view, const cJSON *replay)
{
    struct style style = style_of(stdout);
    if (!view->ended && reply_item(replay, "ended")) {
        print_ending(&style, reply_text(replay, "ended"));
    }
    int64_t wealth = reply_whole(replay, "wealth");
    printf("\nFinal wealth %s (", money_format(wealth).text);
    typeset_cell(&style, cell_gain(wealth - view->bankroll), 0);
    printf("), after wagering %s\n", money_format(reply_whole(replay, "wagered")).text);
}

void log_results_view(const cJSON *replays, int64_t bankroll)
{
    struct sheet sheet = SHEET_HEADED("", "Result", "High", "Low", "Wagered", "Rolls");
    sheet.columns[0].is_left = true;
    const cJSON *result;
    cJSON_ArrayForEach (result, replays) {
        const char *ended = reply_text(result, "ended");
        bool is_early = *ended != '\0' && strcmp(ended, "limit") != 0;
        SHEET_ADD(&sheet, cell_name(reply_text(result, "name")),
                  cell_gain(reply_whole(result, "wealth") - bankroll),
                  cell_gain(reply_whole(result, "highest") - bankroll),
                  cell_gain(reply_whole(result, "lowest") - bankroll),
                  cell_text(money_format(reply_whole(result, "wagered")).text),
                  cell_printf("%s%s%s", is_early ? ended : "", is_early ? " at " : "",
                              count_format((uint64_t)reply_whole(result, "rolls")).text));
    }
    printf("One evening on the same rolls, from %s\n\n", money_format(bankroll).text);
    sheet_print(&sheet);
    puts("\nOne evening is mostly luck: leave out --dice to compare them over many.");
}
