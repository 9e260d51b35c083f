#include "common/base/money.h"
#include "common/duel/bot/history_text.h"
#include "common/duel/bot/review.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Starts a line, for the caller to end. */
static void write_part(int64_t cents, const char *label, struct buffer *out)
{
    char amount[sizeof(struct money_text) + 1];
    snprintf(amount, sizeof amount, "%s%s", cents > 0 ? "+" : "", money_format(cents).text);
    buffer_printf(out, "%12s  %s", amount, label);
}

/* The parts add up to the whole, to the cent. */
static void write_parts(const struct review *review, struct buffer *out)
{
    int64_t cost = llround(review->cost);
    int64_t dice_luck = llround(review->dice_luck);
    write_part(dice_luck, "luck in your own dice\n", out);
    write_part(review->result + cost - dice_luck, "luck in your opponent's dice and choices\n",
               out);
    write_part(-cost, "your decisions: ", out);
    buffer_printf(out, "%" PRId64 " mistake%s in %" PRId64 "\n", review->mistakes,
                  plural(review->mistakes), review->decisions);
    if (review->skipped_result != 0) {
        write_part(review->skipped_result, "", out);
        buffer_printf(out, "%" PRId64 " round%s that could not be reviewed\n",
                      review->skipped_rounds, plural(review->skipped_rounds));
    }
}

static void write_betting(const struct review_mistake *mistake, const char *label, size_t from,
                          size_t to, struct buffer *out)
{
    if (from < to) {
        buffer_printf(out, "  %s: ", label);
        history_describe(mistake->history, from, to, mistake->player, out);
        buffer_append_string(out, ".\n");
    }
}

static void write_advice(const struct review_mistake *mistake, struct buffer *out)
{
    const char *lead = "  Perfect play would ";
    double all_others = 1 - mistake->chances[mistake->action];
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        long percent = lround(100 * mistake->chances[action] / all_others);
        if (action == mistake->action || percent == 0) {
            continue;
        }
        buffer_printf(out, "%s%s", lead,
                      history_act_words(mistake->history, strlen(mistake->history), action)->plain);
        if (percent < 100) {
            buffer_printf(out, " (%ld%%)", percent);
        }
        lead = " or ";
    }
    buffer_append_string(out, ".\n");
}

static void write_mistake(const struct review_mistake *mistake, struct buffer *out)
{
    size_t length = strlen(mistake->history);
    size_t deal = strcspn(mistake->history, "/");
    buffer_printf(out, "\nRound %" PRId64 ": %s with ", mistake->round,
                  history_act_words(mistake->history, length, mistake->action)->noun);
    if (mistake->dice[1]) {
        buffer_printf(out, "%" PRId64 " and %" PRId64, mistake->dice[0], mistake->dice[1]);
    } else {
        buffer_printf(out, "a %" PRId64, mistake->dice[0]);
    }
    buffer_printf(out, " cost %s on average.\n",
                  mistake->cost < 0.5 ? "under a cent" : money_format(llround(mistake->cost)).text);
    write_betting(mistake, "First die", 0, deal, out);
    write_betting(mistake, "Second die", deal + 1, length, out);
    write_advice(mistake, out);
}

void review_write(const struct review *review, struct buffer *out)
{
    if (review->rounds == 0) {
        return;
    }
    int64_t result = review->result + review->skipped_result;
    if (result == 0) {
        buffer_append_string(out, "Review: how you came out even\n");
    } else {
        buffer_printf(out, "Review: how you %s %s\n", result > 0 ? "won" : "lost",
                      money_format(imaxabs(result)).text);
    }
    write_parts(review, out);
    for (int i = 0; i < REVIEW_MOST_MISTAKES && i < review->mistakes; i++) {
        write_mistake(&review->costliest[i], out);
    }
}
