#include "common/lab/trip/staking.h"

#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

#include <inttypes.h>
#include <stdlib.h>

const char *staking_name(const struct staking *staking)
{
    static const char *const names[][2] = {
        [STAKING_FLAT] = {"flat-pass", "flat-dont"},
        [STAKING_BOLD] = {"bold-pass", "bold-dont"},
        [STAKING_CAREFUL] = {"careful-pass", "careful-dont"},
    };
    return names[staking->family][staking->is_dont];
}

const char *staking_file(const char *name)
{
    const struct built_in_strategy *file = built_in_strategies;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    return file->text;
}

/* Appends a line of the file, with the system's value if it starts one of these names. */
static void write_line(struct buffer *out, const char *line, const struct staking *staking,
                       const struct casino *casino)
{
    const struct {
        const char *start;
        int64_t value;
        bool is_money;
    } starts[] = {
        {"stake starts at $", staking->least, true},
        {"target starts at ", staking->target, true},
        {"reserve starts at ", staking->reserve, true},
        {"chip starts at ", staking->chip, true},
        {"step starts at ", staking->step, true},
        {"parts starts at ", staking->parts, false},
        {"shares starts at ", staking->shares, false},
        {"strict starts at ", staking->is_strict, false},
        {"fours starts at ", casino->odds_limit[4], false},
        {"fives starts at ", casino->odds_limit[5], false},
        {"sixes starts at ", casino->odds_limit[6], false},
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (strncmp(line, starts[i].start, strlen(starts[i].start)) == 0) {
            buffer_printf(out, "%.*s starts at %s\n", (int)strcspn(line, " "), line,
                          starts[i].is_money ? money_format_short(starts[i].value).text
                                             : count_format((uint64_t)starts[i].value).text);
            return;
        }
    }
    buffer_append(out, line, strcspn(line, "\n") + 1);
}

void staking_write_text(struct buffer *out, const struct staking *staking,
                        const struct casino *casino)
{
    for (const char *line = staking_file(staking_name(staking)); *line;
         line = strchr(line, '\n') + 1) {
        write_line(out, line, staking, casino);
    }
    if (staking->stops) {
        buffer_printf(out, "quit when wealth reaches %s\n",
                      money_format_short(staking->target).text);
    }
}

static void end_sentence(struct buffer *out, struct buffer *sentence)
{
    json_write_string(out, NULL, sentence->bytes);
    buffer_free(sentence);
}

struct card_row {
    int64_t bet;
    int64_t odds[3]; /* on 4, 5 and 6 */
};

/* What the strategy itself does with this much money, so that the card cannot say otherwise. */
static struct card_row row_for(const struct strategy_case *one, int64_t wealth)
{
    struct activity *activities = activities_new(one->program);
    struct evening_terms terms = {wealth, .length = INT64_MAX, .unit = HAPPENED_ROLL};
    struct card_row row;
    for (int i = 0; i < (int)COUNT_OF(row.odds); i++) {
        struct evening evening;
        evening_begin(&evening, one->program, terms, activities);
        evening_prepare(&evening);
        row.bet = wealth - evening.purse.cash;
        evening_roll(&evening, roll_of(1, 3 + i));
        evening_prepare(&evening);
        row.odds[i] = wealth - evening.purse.cash - row.bet;
    }
    free(activities);
    return row;
}

static void write_row(struct buffer *out, const struct strategy_case *one, int64_t wealth)
{
    struct card_row row = row_for(one, wealth);
    json_begin_object(out, NULL);
    json_write_integer(out, "wealth", wealth);
    json_write_integer(out, "bet", row.bet);
    json_begin_array(out, "odds");
    for (size_t i = 0; i < COUNT_OF(row.odds); i++) {
        json_write_integer(out, NULL, row.odds[i]);
    }
    json_end_array(out);
    json_end_object(out);
}

/* Round sums below the target, from the top down, and the bankroll among them. */
static void write_rows(struct buffer *out, const struct staking *staking,
                       const struct strategy_case *one)
{
    enum { MOST_ROWS = 15 };
    int64_t bankroll = one->terms.bankroll;
    int64_t step = 1;
    for (int i = 0; step * MOST_ROWS < staking->target; i++) {
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    json_begin_array(out, "card_rows");
    for (int64_t wealth = (staking->target - 1) / step * step; wealth >= 0; wealth -= step) {
        if (bankroll > wealth && bankroll < wealth + step) {
            write_row(out, one, bankroll);
        }
        if (wealth >= staking->least) {
            write_row(out, one, wealth);
        }
    }
    json_end_array(out);
}

static void describe_line_bet(struct buffer *text, const struct staking *staking)
{
    bool has_cap = staking->shares > 1 || staking->reserve > 0;
    buffer_printf(text, "Bet %s: %s", staking->is_dont ? "don't pass" : "the pass line",
                  has_cap ? "the smaller of " : "");
    if (staking->parts > 1) {
        buffer_printf(text, "1/%" PRId64 " of ", staking->parts);
    }
    buffer_printf(text, "what you need to reach %s%s", money_format_short(staking->target).text,
                  has_cap ? " and " : "");
    if (staking->shares > 1) {
        buffer_printf(text, "1/%" PRId64 " of ", staking->shares);
    }
    buffer_append_string(text, has_cap ? "your money" : "");
    if (staking->reserve > 0) {
        buffer_printf(text, " over %s", money_format_short(staking->reserve).text);
    }
    if (staking->step > staking->chip) {
        buffer_printf(text, ", rounded up to %s", money_format_short(staking->step).text);
    }
    buffer_printf(text, ", but at least %s.", money_format_short(staking->least).text);
}

static void describe_odds(struct buffer *text, const struct staking *staking)
{
    buffer_printf(text, "%s the odds that would get you there, or ",
                  staking->is_dont ? "Lay" : "Take");
    if (staking->reserve > 0) {
        buffer_printf(text, "as near as money over %s allows.",
                      money_format_short(staking->reserve).text);
    } else {
        buffer_append_string(text, "as near as you can.");
    }
}

static void describe_start(struct buffer *text, const struct staking *staking, struct card_row row)
{
    buffer_printf(text, "Start with %s", money_format_short(row.bet).text);
    if (row.odds[2] > 0) {
        buffer_printf(text, ", and on a 6 %s %s", staking->is_dont ? "lay" : "take",
                      money_format_short(row.odds[2]).text);
    }
    buffer_append_string(text, ".");
}

void staking_write_card(struct buffer *out, const struct staking *staking,
                        const struct casino *casino, const struct strategy_case *one)
{
    struct money_text least = money_format_short(staking->least);
    struct money_text target = money_format_short(staking->target);
    bool has_odds = casino->odds_limit[4] + casino->odds_limit[5] + casino->odds_limit[6] > 0;
    struct buffer text = {0};
    json_begin_array(out, "card");
    if (staking->family == STAKING_FLAT) {
        buffer_printf(&text, "Bet %s on %s, every time, with no odds.", least.text,
                      staking->is_dont ? "don't pass" : "the pass line");
        end_sentence(out, &text);
        json_end_array(out);
        return;
    }
    describe_line_bet(&text, staking);
    end_sentence(out, &text);
    if (has_odds) {
        describe_odds(&text, staking);
        end_sentence(out, &text);
    }
    if (staking->family == STAKING_CAREFUL) {
        buffer_printf(&text, "Never land within %s of %s or of $0: go all the way, or bet less.",
                      least.text, target.text);
        end_sentence(out, &text);
    }
    if (!staking->stops) {
        buffer_printf(&text, "From %s up, bet just %s.", target.text, least.text);
        end_sentence(out, &text);
    }
    describe_start(&text, staking, row_for(one, one->terms.bankroll));
    end_sentence(out, &text);
    json_end_array(out);
    write_rows(out, staking, one);
}
