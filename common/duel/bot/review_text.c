#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/duel/bot/history_text.h"
#include "common/duel/bot/review.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MOST_PARTS = 4 };

/* A review in words, before it is laid out. */
struct review_words {
    char heading[64];
    struct review_part {
        int64_t cents;
        char label[80];
    } parts[MOST_PARTS];
    int part_count;
    struct buffer notes[REVIEW_MOST_MISTAKES + 1]; /* whole lines */
    int note_count;
};

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* The parts add up to the whole, to the cent. */
static void word_parts(const struct review *review, struct review_words *words)
{
    int64_t cost = llround(review->cost);
    int64_t dice_luck = llround(review->dice_luck);
    struct review_part *parts = words->parts;
    parts[0] = (struct review_part){dice_luck, "luck in your own dice"};
    parts[1] = (struct review_part){review->result + cost - dice_luck,
                                    "luck in your opponent's dice and choices"};
    parts[2].cents = -cost;
    snprintf(parts[2].label, sizeof parts[2].label,
             "your decisions: %" PRId64 " %s%s%s in %" PRId64, review->mistakes,
             review->opponent_errs ? "departure" : "mistake", plural(review->mistakes),
             review->opponent_errs ? " from perfect play" : "", review->decisions);
    parts[3].cents = review->skipped_result;
    snprintf(parts[3].label, sizeof parts[3].label,
             "%" PRId64 " round%s that could not be reviewed", review->skipped_rounds,
             plural(review->skipped_rounds));
    words->part_count = MOST_PARTS - (review->skipped_result == 0);
}

static void write_betting(const struct review_mistake *mistake, const char *label, size_t from,
                          size_t to, struct buffer *out)
{
    if (from < to) {
        buffer_printf(out, "%s: ", label);
        history_describe(mistake->history, from, to, mistake->player, out);
        buffer_append_string(out, ".\n");
    }
}

static void write_advice(const struct review_mistake *mistake, struct buffer *out)
{
    const char *lead = "Perfect play would ";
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

static void write_mistake(const struct review_mistake *mistake, bool opponent_errs,
                          struct buffer *out)
{
    size_t length = strlen(mistake->history);
    size_t deal = strcspn(mistake->history, "/");
    buffer_printf(out, "Round %" PRId64 ": %s with ", mistake->round,
                  history_act_words(mistake->history, length, mistake->action)->noun);
    if (mistake->dice[1]) {
        buffer_printf(out, "%" PRId64 " and %" PRId64, mistake->dice[0], mistake->dice[1]);
    } else {
        buffer_printf(out, "a %" PRId64, mistake->dice[0]);
    }
    buffer_printf(
        out, opponent_errs ? " would lose %s to a perfect opponent.\n" : " cost %s on average.\n",
        mistake->cost < 0.5 ? "under a cent" : money_format(llround(mistake->cost)).text);
    write_betting(mistake, "First die", 0, deal, out);
    write_betting(mistake, "Second die", deal + 1, length, out);
    write_advice(mistake, out);
}

static struct review_words word_review(const struct review *review)
{
    struct review_words words = {.heading = "Review: how you came out even"};
    int64_t result = review->result + review->skipped_result;
    if (result != 0) {
        snprintf(words.heading, sizeof words.heading, "Review: how you %s %s",
                 result > 0 ? "won" : "lost", money_format(imaxabs(result)).text);
    }
    word_parts(review, &words);
    if (review->opponent_errs) {
        buffer_append_string(&words.notes[words.note_count++],
                             "This review assumes a perfect opponent, which this bot is not.\n"
                             "The way to beat it departs from perfect play.\n");
    }
    for (int i = 0; i < REVIEW_MOST_MISTAKES && i < review->mistakes; i++) {
        write_mistake(&review->costliest[i], review->opponent_errs,
                      &words.notes[words.note_count++]);
    }
    return words;
}

void review_write(const struct review *review, struct buffer *out)
{
    if (review->rounds == 0) {
        return;
    }
    struct review_words words = word_review(review);
    buffer_printf(out, "%s\n", words.heading);
    for (int i = 0; i < words.part_count; i++) {
        const struct review_part *part = &words.parts[i];
        char amount[sizeof(struct money_text) + 1];
        snprintf(amount, sizeof amount, "%s%s", part->cents > 0 ? "+" : "",
                 money_format(part->cents).text);
        buffer_printf(out, "%12s  %s\n", amount, part->label);
    }
    for (int i = 0; i < words.note_count; i++) {
        const char *lead = "\n";
        for (char *rest = words.notes[i].bytes; *rest; lead = "  ") {
            buffer_printf(out, "%s%s\n", lead, strsep(&rest, "\n"));
        }
        buffer_free(&words.notes[i]);
    }
}

void review_write_fields(const struct review *review, struct buffer *out)
{
    struct review_words words = {0};
    if (review->rounds > 0) {
        words = word_review(review);
        json_write_string(out, "heading", words.heading);
    }
    json_begin_array(out, "parts");
    for (int i = 0; i < words.part_count; i++) {
        json_begin_object(out, NULL);
        json_write_integer(out, "cents", words.parts[i].cents);
        json_write_string(out, "label", words.parts[i].label);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "notes");
    for (int i = 0; i < words.note_count; i++) {
        json_begin_array(out, NULL);
        for (char *rest = words.notes[i].bytes; *rest;) {
            json_write_string(out, NULL, strsep(&rest, "\n"));
        }
        json_end_array(out);
        buffer_free(&words.notes[i]);
    }
    json_end_array(out);
}
