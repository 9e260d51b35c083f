#include "client/craps/game/felt_view.h"

#include "client/craps/game/terms.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/table/bet_text.h"

#include <inttypes.h>

enum { WIDEST = 79, LABEL_WIDTH = 11, NAME_WIDTH = 14, MOST_BOX_ROWS = 6, MOST_LIST_ROWS = 2 };

struct drawing {
    const struct stickman *table;
    struct style style;
    int width;
    struct buffer *out;
};

/* Appends plain text in exactly so many columns, cut short if need be. */
static void put(struct buffer *out, const char *text, int width)
{
    struct buffer copy = {0};
    buffer_append_string(&copy, text);
    bool is_cut = typeset_width(text) > width;
    typeset_cut(copy.bytes, is_cut ? width - 2 : width);
    buffer_printf(out, "%s%-*s", copy.bytes, width - typeset_width(copy.bytes), is_cut ? ".." : "");
    buffer_free(&copy);
}

static void end_row(struct buffer *out)
{
    while (out->length > 0 && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    buffer_append_string(out, "\n");
}

static int box_width(const struct drawing *drawing)
{
    int room = (drawing->width - LABEL_WIDTH) / (drawing->table->layout.casino.crapless ? 10 : 6);
    return room < 9 ? room : 9;
}

static void draw_puck(const struct drawing *drawing)
{
    const struct stickman *table = drawing->table;
    int point = table->state.markers.point;
    struct buffer *out = drawing->out;
    buffer_append_string(out, style_ink(&drawing->style, INK_BOLD));
    put(out, point == 0 ? "[OFF]" : "", LABEL_WIDTH);
    for (int total = 2; total < TOTAL_COUNT; total++) {
        if (casino_has_point(&table->layout.casino, total)) {
            buffer_append_string(
                out, style_ink(&drawing->style, total == point ? INK_YELLOW : INK_BOLD));
            put(out, cell_printf(total == point ? "%d[ON]" : "%d", total).text, box_width(drawing));
            buffer_append_string(out, style_ink(&drawing->style, INK_PLAIN));
        }
    }
    end_row(out);
}

/* A row for each kind of bet that lies in the boxes. Returns the bets that it drew. */
static struct slots draw_boxes(const struct drawing *drawing, const struct stakes *stakes)
{
    static const struct {
        enum bet_kind kind;
        const char *label;
    } rows[] = {
        {BET_PASS, "Pass"},
        {BET_PASS_ODDS, "  odds"},
        {BET_DONT_PASS, "Don't pass"},
        {BET_DONT_PASS_ODDS, "  odds"},
        {BET_COME, "Come"},
        {BET_COME_ODDS, "  odds"},
        {BET_DONT_COME, "Don't come"},
        {BET_DONT_COME_ODDS, "  odds"},
        {BET_PLACE, "Place"},
        {BET_BUY, "Buy"},
        {BET_LAY, "Lay"},
        {BET_HARD, "Hard"},
    };
    const struct bet_layout *layout = &drawing->table->layout;
    struct slots drawn = SLOTS_NONE;
    for (size_t i = 0, count = 0; i < COUNT_OF(rows) && count < MOST_BOX_ROWS; i++) {
        struct buffer row = {0};
        bool has_bets = false;
        put(&row, rows[i].label, LABEL_WIDTH);
        for (int total = 2; total < TOTAL_COUNT; total++) {
            int slot = layout_slot(layout, (struct bet){rows[i].kind, total});
            struct cell cell = {0};
            if (slot != NO_SLOT && slots_has(stakes->felt.up, slot)) {
                bool works = dealer_is_working(layout, &stakes->felt, &stakes->calls, slot);
                cell =
                    cell_printf("%s%s", money_format_short(stakes->felt.stakes[slot].amount).text,
                                works                    ? ""
                                : box_width(drawing) < 9 ? "*"
                                                         : " off");
            }
            if (*cell.text && typeset_width(cell.text) < box_width(drawing)) {
                slots_add(&drawn, slot);
                has_bets = true;
            } else {
                cell = cell_printf(".");
            }
            if (casino_has_point(&layout->casino, total)) {
                put(&row, cell.text, box_width(drawing));
            }
        }
        if (has_bets) {
            buffer_append_string(drawing->out, row.bytes);
            end_row(drawing->out);
            count++;
        }
        buffer_free(&row);
    }
    return drawn;
}

static void draw_other_bets(const struct drawing *drawing, const struct stakes *stakes,
                            struct slots bets, const char *label)
{
    for (int rows = 1; slots_any(bets); rows++, label = "") {
        struct buffer row = {0};
        for (struct slots shown = SLOTS_NONE, rest = bets; slots_any(rest);) {
            struct buffer longer = {0};
            slots_add(&shown, slots_take(&rest));
            stickman_list_bets(&drawing->table->layout, stakes, shown, &longer);
            if (row.length > 0 && rows < MOST_LIST_ROWS &&
                (int)longer.length > drawing->width - LABEL_WIDTH) {
                buffer_free(&longer);
                break;
            }
            buffer_free(&row);
            row = longer;
            bets = rest;
        }
        put(drawing->out, label, LABEL_WIDTH);
        put(drawing->out, buffer_string(&row), drawing->width - LABEL_WIDTH);
        end_row(drawing->out);
        buffer_free(&row);
    }
}

static const char *standing_of(const struct craps_seat *seat, bool is_away)
{
    return seat->gone       ? "left"
           : seat->is_rival ? "rival"
           : is_away        ? "away"
           : seat->ready    ? "ready"
                            : "";
}

/* More than four share rows, and then show only how much they have up. */
static void draw_others(const struct drawing *drawing, unsigned away)
{
    const struct stickman *table = drawing->table;
    unsigned others = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        others |= (unsigned)(table->state.seats[i].taken && i != table->own) << i;
    }
    int across = __builtin_popcount(others) > 4 && table->own != NOBODY ? 2 : 1;
    for (int count = 1; others != 0; count++) {
        int index = __builtin_ctz(others);
        const struct craps_seat *seat = &table->state.seats[index];
        struct buffer text = {0};
        others &= others - 1;
        put(&text, stickman_name(table, index).text, NAME_WIDTH);
        buffer_printf(&text, " %6s %-5s ", stickman_gain(craps_seat_gain(seat)).text,
                      standing_of(seat, seats_have(away, index)));
        if (across == 1) {
            stickman_list_bets(&table->layout, &seat->stakes, SLOTS_ALL, &text);
        } else if (slots_any(seat->stakes.felt.up)) {
            buffer_printf(
                &text, "%s up",
                money_format_short(stakes_wealth(&seat->stakes) - seat->stakes.purse.cash).text);
        }
        put(drawing->out, text.bytes, drawing->width / across);
        if (count % across == 0 || others == 0) {
            end_row(drawing->out);
        }
        buffer_free(&text);
    }
}

static void write_money(const struct craps_seat *seat, struct buffer *out)
{
    int64_t cash = seat->stakes.purse.cash;
    buffer_printf(out, "Cash %s, on the felt %s, result %s", money_format_short(cash).text,
                  money_format_short(stakes_wealth(&seat->stakes) - cash).text,
                  stickman_gain(craps_seat_gain(seat)).text);
}

/* The rule above the felt, with the shooter and the last rolls in it. */
static void draw_rail(const struct drawing *drawing)
{
    const struct craps_state *state = &drawing->table->state;
    const char *dash = drawing->style.unicode ? "\u2500" : "-";
    struct buffer text = {0};
    buffer_printf(&text, "%s%s ", dash, dash);
    if (state->terms.shooters > 0) {
        int64_t hand = state->seven_outs + (state->seven_outs < state->terms.shooters);
        buffer_printf(&text, "Hand %" PRId64 " of %" PRId64 ". ", hand, state->terms.shooters);
    }
    if (state->shooter != NOBODY) {
        struct buffer name = {0};
        put(&name, stickman_name(drawing->table, state->shooter).text, NAME_WIDTH);
        end_row(&name);
        buffer_printf(&text, "%.*s shoot%s. ", (int)name.length - 1, name.bytes,
                      state->shooter == drawing->table->own ? "" : "s");
        buffer_free(&name);
    }
    int room = (drawing->width - typeset_width(text.bytes) - (int)sizeof "Last rolls: ") / 3;
    int first = state->recent_count > room ? state->recent_count - room : 0;
    for (int i = first; i < state->recent_count; i++) {
        buffer_printf(&text, "%s%d ", i == first ? "Last rolls: " : "",
                      roll_total(state->recent[i]));
    }
    while (typeset_width(text.bytes) < drawing->width) {
        buffer_append_string(&text, dash);
    }
    buffer_printf(drawing->out, "%s%s%s\n", style_ink(&drawing->style, INK_GREEN), text.bytes,
                  style_ink(&drawing->style, INK_PLAIN));
    buffer_free(&text);
}

void felt_view_draw(const struct stickman *table, unsigned away, struct buffer *out)
{
    struct drawing drawing = {table, style_of(stdout), .out = out};
    drawing.width = drawing.style.columns > WIDEST ? WIDEST : drawing.style.columns - 1;
    drawing.width = drawing.width < WIDEST / 2 ? WIDEST / 2 : drawing.width;
    draw_rail(&drawing);
    draw_puck(&drawing);
    if (table->own != NOBODY) {
        const struct craps_seat *seat = &table->state.seats[table->own];
        struct slots drawn = draw_boxes(&drawing, &seat->stakes);
        draw_other_bets(&drawing, &seat->stakes, slots_less(seat->stakes.felt.up, drawn),
                        slots_any(drawn) ? "Also" : "Your bets");
        buffer_append_string(out, style_ink(&drawing.style, INK_BOLD));
        write_money(seat, out);
        buffer_printf(out, "%s\n", style_ink(&drawing.style, INK_PLAIN));
    }
    draw_others(&drawing, away);
}

static void tell_seat(const struct stickman *table, const struct craps_seat *seat,
                      struct buffer *out)
{
    write_money(seat, out);
    buffer_append_string(out, slots_any(seat->stakes.felt.up) ? ". Bets: " : "");
    stickman_list_bets(&table->layout, &seat->stakes, SLOTS_ALL, out);
    buffer_append_string(out, ".\n");
}

static void tell_point(const struct stickman *table, struct buffer *out)
{
    int point = table->state.markers.point;
    buffer_printf(out, point ? "Point %d." : "Coming out.", point);
}

void felt_view_tell_own(const struct stickman *table, struct buffer *out)
{
    tell_point(table, out);
    buffer_append_string(out, " ");
    tell_seat(table, &table->state.seats[table->own], out);
}

void felt_view_tell_all(const struct stickman *table, struct buffer *out)
{
    tell_point(table, out);
    buffer_append_string(out, "\n");
    for (int i = 0; i < MAX_SEATS; i++) {
        if (table->state.seats[i].taken) {
            buffer_printf(out, "%s: ", stickman_name(table, i).text);
            tell_seat(table, &table->state.seats[i], out);
        }
    }
}

static void tell_customs(const struct casino *casino, struct buffer *out)
{
    static const struct bet varying[] = {
        {BET_FIELD, 0}, {BET_HOP, 1},  {BET_HOP, 0}, {BET_FIRE, 0},
        {BET_SMALL, 0}, {BET_TALL, 0}, {BET_ALL, 0},
    };
    buffer_printf(out, "Wins round down to %s. Commission is paid %s.\nOff on a come-out roll:",
                  money_format_short(casino->chip).text,
                  casino->commission_on_wins ? "on a win" : "with the bet");
    const char *comma = "";
    for (enum bet_kind kind = 0; kind < BET_KIND_COUNT; kind++) {
        if (casino->off_on_come_out >> kind & 1) {
            buffer_printf(out, "%s %s", comma, bet_definitions[kind].name);
            comma = ",";
        }
    }
    buffer_append_string(out, *comma ? ".\n" : " nothing.\n");
    for (size_t i = 0; i < COUNT_OF(varying); i++) {
        char name[BET_NAME_SIZE];
        bet_name(varying[i], name);
        buffer_printf(out, "  %s pays ", name);
        bet_text_pays(casino, varying[i], out);
        buffer_append_string(out, "\n");
    }
}

void felt_view_tell_house(const struct stickman *table, bool in_full, struct buffer *out)
{
    const struct craps_terms *terms = &table->state.terms;
    const struct casino *casino = &terms->casino;
    buffer_append_string(out, casino->crapless ? "Crapless craps, " : "Craps, ");
    craps_terms_tell_limits(casino, out);
    buffer_append_string(out, in_full ? ".\n" : ". /house has the other rules.\n");
    if (terms->shooters > 0) {
        buffer_append_string(out, "It is a match: ");
        craps_terms_tell_match(terms, out);
        buffer_append_string(out, ".\n");
    }
    if (in_full) {
        tell_customs(casino, out);
    }
}
