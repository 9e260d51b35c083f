#include "client/duel/pictures.h"

#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/money.h"
#include "common/duel/rules/classic.h"

enum { DIE_COLUMNS = 11, DIE_ROWS = 5, WIDEST_CHART = 48, LABEL_COLUMNS = 10 };

static void draw_die_row(const struct style *style, int64_t face, int row, struct buffer *out)
{
    static const char *const pips[6][3] = {
        {"   ", " o ", "   "}, {"o  ", "   ", "  o"}, {"o  ", " o ", "  o"},
        {"o o", "   ", "o o"}, {"o o", " o ", "o o"}, {"o o", "o o", "o o"},
    };
    if (row == 0 || row == DIE_ROWS - 1) {
        buffer_append_string(out, !style->unicode ? "+-------+" : row ? "╰───────╯" : "╭───────╮");
        return;
    }
    const char *side = style->unicode ? "│" : "|";
    buffer_append_string(out, side);
    for (const char *pip = pips[face - 1][row - 1]; *pip; pip++) {
        buffer_printf(out, " %s", *pip == ' ' ? " " : style->unicode ? "●" : "o");
    }
    buffer_printf(out, " %s", side);
}

void picture_dice(const struct style *style, const struct pictured_die *dice, int count,
                  struct buffer *out)
{
    for (int row = 0; row < DIE_ROWS && style->columns >= count * DIE_COLUMNS; row++) {
        for (int i = 0; i < count; i++) {
            const char *gap = i == 0 ? "" : dice[i].seat == dice[i - 1].seat ? " " : "  ";
            buffer_printf(out, "%s%s", gap, style_ink(style, seat_ink(dice[i].seat)));
            draw_die_row(style, dice[i].face, row, out);
        }
        buffer_printf(out, "%s\n", style_ink(style, INK_PLAIN));
    }
}

void picture_chances(const struct style *style, const struct seat_names *names,
                     const struct duel_game *game, struct buffer *out)
{
    int ties = 36;
    buffer_printf(out, "%sChances: ", style_ink(style, INK_DIM));
    for (int seat = 0; seat < SEATS; seat++) {
        int ways = classic_winning_ways(game, seat);
        buffer_printf(out, "%s %d/36 (%.1f%%), ", seat_name_within(names, seat).text, ways,
                      ways / 0.36);
        ties -= ways;
    }
    buffer_printf(out, "tie %d/36%s\n", ties, style_ink(style, INK_PLAIN));
}

/* Point 0 is what was brought, and each further one follows a round. */
static int64_t balance_at(int64_t brought, const struct round_result *rounds, int seat,
                          size_t point)
{
    return point == 0 ? brought : rounds[point - 1].balances[seat];
}

static void draw_chart(const struct style *style, int64_t brought,
                       const struct round_result *rounds, size_t count, int seat, int room,
                       struct buffer *out)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const marks[] = {"_", "_", ".", ".", "-", "-", "^", "^"};
    int64_t low = brought;
    int64_t high = brought;
    for (size_t i = 0; i < count; i++) {
        low = rounds[i].balances[seat] < low ? rounds[i].balances[seat] : low;
        high = rounds[i].balances[seat] > high ? rounds[i].balances[seat] : high;
    }
    size_t width = room > WIDEST_CHART ? WIDEST_CHART : room > 2 ? (size_t)room : 2;
    width = 3 * (count + 1) < width ? 3 * (count + 1) : width;
    for (size_t column = 0; column < width; column++) {
        size_t point = (2 * column * count + width - 1) / (2 * (width - 1)); /* the nearest */
        int64_t above_low = balance_at(brought, rounds, seat, point) - low;
        int64_t level = high == low ? 3 : above_low * 7 / (high - low);
        buffer_append_string(out, (style->unicode ? blocks : marks)[level]);
    }
    buffer_printf(out, "%s\n", style_ink(style, INK_PLAIN));
}

static void write_gain(const struct style *style, int64_t gain, struct buffer *out)
{
    if (gain == 0) {
        buffer_append_string(out, "broke even\n");
    } else {
        buffer_printf(out, "%s%s %s%s\n", style_ink(style, gain < 0 ? INK_RED : INK_GREEN),
                      gain < 0 ? "down" : "up", money_format(gain < 0 ? -gain : gain).text,
                      style_ink(style, INK_PLAIN));
    }
}

void picture_summary(const struct style *style, const struct seat_names *names,
                     const int64_t brought[SEATS], const struct round_result *rounds, size_t count,
                     struct buffer *out)
{
    int label = LABEL_COLUMNS;
    for (int seat = 0; seat < SEATS; seat++) {
        int needed = typeset_width(seat_name(names, seat).text) + 2;
        label = needed > label ? needed : label;
    }
    buffer_printf(out, "\n%sSummary of %s%s\n", style_ink(style, INK_BOLD),
                  counted((int64_t)count, "round").text, style_ink(style, INK_PLAIN));
    for (int seat = 0; seat < SEATS; seat++) {
        int64_t wins = 0;
        for (size_t i = 0; i < count; i++) {
            wins += rounds[i].winner == seat;
        }
        int64_t gain = rounds[count - 1].balances[seat] - brought[seat];
        struct seat_name name = seat_name(names, seat);
        buffer_printf(out, "%s%s%*s", style_ink(style, seat_ink(seat)), name.text,
                      label - typeset_width(name.text), "");
        draw_chart(style, brought[seat], rounds, count, seat, style->columns - label - 2, out);
        buffer_printf(out, "%*swon %s, ", label, "", counted(wins, "round").text);
        write_gain(style, gain, out);
    }
}
