/* dice rolls: were the dice in a log fair? */
#include "client/craps/report_command.h"
#include "client/log_file.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/craps/log/fairness.h"

#include <math.h>

static void write_counts(struct buffer *out, const char *name, bool known, const uint64_t *counts,
                         int first, int last)
{
    if (!known) {
        json_write_null(out, name);
        return;
    }
    json_begin_array(out, name);
    for (int index = first; index <= last; index++) {
        json_write_integer(out, NULL, (int64_t)counts[index]);
    }
    json_end_array(out);
}

static void print_json(const struct fairness *fairness)
{
    const struct chi_square *test =
        fairness->has_faces ? &fairness->of_faces : &fairness->of_totals;
    struct buffer out = {0};
    json_begin_object(&out, NULL);
    json_write_integer(&out, "rolls", (int64_t)fairness->rolls);
    write_counts(&out, "faces", fairness->has_faces, fairness->faces, 1, CRAPS_FACES);
    write_counts(&out, "totals", fairness->has_totals, fairness->totals, CRAPS_LOWEST_TOTAL,
                 CRAPS_HIGHEST_TOTAL);
    json_write_real(&out, "chi_square", test->statistic);
    json_write_real(&out, "p_value", test->p_value);
    json_write_boolean(&out, "too_few", fairness->rolls < test->rolls_needed);
    json_write_real(&out, "rolls_per_seven",
                    fairness->totals[7] > 0 ? (double)fairness->rolls / (double)fairness->totals[7]
                                            : NAN);
    json_write_real(&out, "longest_hand",
                    fairness->has_order ? (double)fairness->longest_hand : NAN);
    json_end_object(&out);
    puts(out.bytes);
    buffer_free(&out);
}

/* The bar is the difference in standard deviations, so that a long one means something. */
static void add_count(struct sheet *sheet, int name, uint64_t count, double expected, double out_of)
{
    enum { COLUMNS_PER_DEVIATION = 4, STRIKING = 3 };
    struct style style = style_of(stdout);
    double difference = (double)count - expected;
    double deviations = fabs(difference) / sqrt(expected * (1 - expected / out_of));
    struct cell bar = cell_bar(&style, COLUMNS_PER_DEVIATION * deviations);
    SHEET_ADD(sheet, cell_printf("%d", name), cell_text(count_format(count).text),
              cell_printf("%.1f", expected), cell_printf("%+.1f", difference),
              cell_inked(bar, deviations >= STRIKING ? INK_RED : INK_DIM));
}

static struct sheet begin_counts(const char *name)
{
    struct sheet sheet = SHEET_HEADED(name, "Count", "Expected", "Difference", "");
    sheet.columns[0].width = 5;
    sheet.columns[1].width = sheet.columns[2].width = 9;
    sheet.columns[4].is_left = true;
    putchar('\n');
    return sheet;
}

static void print_verdict(const char *what, const struct chi_square *test, uint64_t rolls)
{
    struct buffer text = {0};
    double p = test->p_value;
    if (rolls < test->rolls_needed) {
        buffer_printf(&text, "There are too few rolls to tell: a test of the %s needs at least %s.",
                      what, count_format(test->rolls_needed).text);
    } else {
        buffer_printf(&text,
                      p >= 0.05    ? "The %s look fair."
                      : p >= 0.001 ? "The %s are uneven enough to be worth more rolls."
                                   : "The %s do not look fair.",
                      what);
        buffer_append_string(&text, " Fair dice would be at least this uneven in ");
        if (p >= 0.05) {
            buffer_printf(&text, "%.0f%% of logs this long", 100 * p);
        } else if (p >= 1e-9) {
            buffer_printf(&text, "1 of %s logs this long",
                          count_format((uint64_t)llround(1 / p)).text);
        } else {
            buffer_append_string(&text, "fewer than 1 of a billion logs this long");
        }
        buffer_printf(&text, " (chi-square %.2f on %d degrees of freedom, p = %.2g).",
                      test->statistic, test->degrees, p);
    }
    putchar('\n');
    typeset_paragraph(stdout, 0, text.bytes);
    buffer_free(&text);
}

static void print_totals(const struct fairness *fairness)
{
    uint64_t rolls = fairness->rolls;
    struct sheet sheet = begin_counts("Total");
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        add_count(&sheet, total, fairness->totals[total], fairness_expected_total(rolls, total),
                  (double)rolls);
    }
    sheet_print(&sheet);
    if (fairness->totals[7] > 0) {
        printf("\nRolls for each seven: %.2f (fair dice: 6)\n",
               (double)rolls / (double)fairness->totals[7]);
    } else {
        puts("\nRolls for each seven: there was no seven (fair dice: 6)");
    }
    if (fairness->has_order) {
        printf("Longest hand: %s\n", counted((int64_t)fairness->longest_hand, "roll").text);
    }
}

static void print_report(const struct fairness *fairness)
{
    enum { ROLLS_FOR_A_SLIGHT_BIAS = 1000 };
    uint64_t rolls = fairness->rolls;
    printf("%s%s\n", counted((int64_t)rolls, fairness->has_totals ? "roll" : "throw").text,
           !fairness->has_totals ? " of one die"
           : fairness->has_faces ? ""
                                 : ", as totals only");
    if (fairness->has_faces) {
        struct sheet sheet = begin_counts("Face");
        for (int face = 1; face <= CRAPS_FACES; face++) {
            add_count(&sheet, face, fairness->faces[face], (double)fairness->dice / CRAPS_FACES,
                      (double)fairness->dice);
        }
        sheet_print(&sheet);
    }
    if (fairness->has_totals) {
        print_totals(fairness);
    }
    if (fairness->has_faces) {
        print_verdict("faces", &fairness->of_faces, rolls);
    }
    /* Even faces can still fall together, as a shooter who sets the dice hopes. */
    if (!fairness->has_faces ||
        (fairness->has_totals && rolls >= fairness->of_totals.rolls_needed)) {
        print_verdict("totals", &fairness->of_totals, rolls);
    }
    const struct chi_square *test =
        fairness->has_faces ? &fairness->of_faces : &fairness->of_totals;
    if (rolls >= test->rolls_needed && rolls < ROLLS_FOR_A_SLIGHT_BIAS && test->p_value >= 0.05) {
        puts("\nOnly a heavy bias would show in so few rolls; a slight one takes thousands.");
    }
}

static enum exit_status run(const struct arguments *arguments)
{
    struct dice_list dice;
    struct log_reading reading;
    enum exit_status status = log_file_read_any(arguments, arguments->operands[0], &dice, &reading);
    if (status == STATUS_DONE) {
        struct fairness fairness = fairness_of(&dice, &reading);
        (options_value(arguments, "--json") ? print_json : print_report)(&fairness);
        dice_list_free(&dice);
    }
    return status;
}

static const struct flag flags[] = {
    {"--json", NULL, "print the counts and the test, as one line of JSON"},
    LOG_FLAGS,
    SERVER_FLAG,
    {0},
};

const struct command rolls_command = {
    .usage =
        {
            .name = "dice rolls",
            .operands = "FILE",
            .min_operands = 1,
            .max_operands = 1,
            .summary = "Ask whether the dice in a log of real rolls were fair.",
            .flags = flags,
            .examples = "  dice rolls saturday.csv\n"
                        "  dice rolls notes.txt --totals --json\n",
        },
    .run = run,
};
