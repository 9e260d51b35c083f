#include "common/lab/trip/staking.h"

#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"

#include <inttypes.h>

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

static void describe_line_bet(struct buffer *text, const struct staking *staking, int64_t first_bet)
{
    buffer_append_string(text, staking->is_dont ? "Bet don't pass: " : "Bet the pass line: ");
    if (staking->parts > 1) {
        buffer_printf(text, "1/%" PRId64 " of ", staking->parts);
    }
    buffer_printf(text, "what you are short of %s", money_format_short(staking->target).text);
    if (staking->shares > 1) {
        buffer_printf(text, ", up to 1/%" PRId64 " of %s", staking->shares,
                      staking->reserve > 0 ? "the rest" : "your money");
    } else if (staking->reserve > 0) {
        buffer_append_string(text, ", from the rest");
    }
    if (staking->step > staking->chip) {
        buffer_printf(text, ", in steps of %s", money_format_short(staking->step).text);
    }
    buffer_printf(text, ", and at least %s. Start with %s.",
                  money_format_short(staking->least).text, money_format_short(first_bet).text);
}

void staking_write_card(struct buffer *out, const struct staking *staking,
                        const struct casino *casino, int64_t first_bet)
{
    struct money_text least = money_format_short(staking->least);
    struct money_text target = money_format_short(staking->target);
    bool has_odds = casino->odds_limit[4] + casino->odds_limit[5] + casino->odds_limit[6] > 0;
    struct buffer text = {0};
    json_begin_array(out, "card");
    if (staking->reserve > 0) {
        buffer_printf(&text, "Keep your last %s for plain %s bets.",
                      money_format_short(staking->reserve).text, least.text);
        end_sentence(out, &text);
    }
    if (staking->family == STAKING_FLAT) {
        buffer_printf(&text, "Bet %s on %s, every time, with no odds.", least.text,
                      staking->is_dont ? "don't pass" : "the pass line");
    } else {
        describe_line_bet(&text, staking, first_bet);
    }
    end_sentence(out, &text);
    if (staking->family != STAKING_FLAT && has_odds) {
        buffer_printf(&text, "%s the odds that would get you to %s, or as much as %s.",
                      staking->is_dont ? "Lay" : "Take", target.text,
                      staking->reserve > 0 ? "the rest allows" : "you can");
        end_sentence(out, &text);
    }
    if (staking->family == STAKING_CAREFUL) {
        buffer_printf(&text, "Never land within %s of %s or of $0: go all the way, or bet less.%s",
                      least.text, target.text, has_odds ? " Keep odds to what pays evenly." : "");
        end_sentence(out, &text);
    }
    if (staking->family != STAKING_FLAT && !staking->stops) {
        buffer_printf(&text, "From %s up, bet just %s%s.", target.text, least.text,
                      has_odds ? ", with no odds" : "");
        end_sentence(out, &text);
    }
    json_end_array(out);
}
