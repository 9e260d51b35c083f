#include "client/craps/report_command.h"

#include "client/complain.h"
#include "client/log_file.h"
#include "client/shards/part_file.h"
#include "client/style.h"
#include "client/typeset.h"
#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/craps/report/report.h"
#include "common/craps/report/request.h"
#include "common/craps/report/rounds.h"
#include "common/craps/report/statistics.h"
#include "common/craps/report/sums.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FRACTION_WIDTH = sizeof "= 244/495" - 1 };

/* The columns of both sheets. The last has an interval, or a bar. */
enum { NAME, COUNT, OBSERVED, EXACT, FRACTION, LAST, COLUMN_COUNT };

static struct sheet begin_sheet(int decimals, const char *name, const char *count, const char *last)
{
    struct sheet sheet = sheet_new(COLUMN_COUNT);
    sheet.columns[NAME].is_left = sheet.columns[LAST].is_left = true;
    sheet.columns[COUNT].is_hidden = !*count;
    sheet.columns[OBSERVED].width = sheet.columns[EXACT].width = (int)strlen("-100.%") + decimals;
    sheet.columns[FRACTION] = (struct sheet_column){1, FRACTION_WIDTH, .is_left = true};
    SHEET_ADD(&sheet, cell_text(name), cell_text(count), cell_text("Observed"), cell_text("Exact"),
              cell_text(""), cell_text(last));
    return sheet;
}

static void add_percentages(struct sheet *sheet, int decimals, struct craps_figure figure)
{
    SHEET_ADD(sheet, cell_printf("%.*f%%", decimals, 100 * figure.observed),
              cell_printf("%.*f%%", decimals, 100 * figure.exact.value),
              cell_printf("= %s", fraction_format(figure.exact).text));
}

static void add_estimate(struct sheet *sheet, int decimals, const char *name,
                         struct craps_estimate estimate)
{
    SHEET_ADD(sheet, cell_text(name), cell_text(""));
    add_percentages(sheet, decimals, estimate.figure);
    sheet_add(sheet, cell_printf("%.*f%% to %.*f%%", decimals, 100 * estimate.low, decimals,
                                 100 * estimate.high));
}

static void print_summary(const struct craps_statistics *statistics, int decimals)
{
    struct sheet sheet = begin_sheet(decimals, "", "", "95% interval");
    add_estimate(&sheet, decimals, "Win rate", statistics->win_rate);
    add_estimate(&sheet, decimals, "House edge", statistics->house_edge);
    struct craps_figure rolls = statistics->rolls_per_round;
    SHEET_ADD(&sheet, cell_text("Rolls per round"), cell_text(""),
              cell_printf("%.*f", decimals + 1, rolls.observed),
              cell_printf("%.*f", decimals + 1, rolls.exact.value),
              cell_printf("= %s", fraction_format(rolls.exact).text), cell_text(""));
    sheet_print(&sheet);

    double exact = statistics->win_rate.figure.exact.value;
    bool inside = statistics->win_rate.low <= exact && exact <= statistics->win_rate.high;
    printf("\nThe exact win rate is %s the interval, as it is in %s of 20 fair runs.\n\n",
           inside ? "inside" : "outside", inside ? "19" : "1");
}

static void print_breakdown(const struct craps_statistics *statistics, uint64_t rounds,
                            int decimals, const struct style *style)
{
    struct sheet sheet = begin_sheet(decimals, "Come-out", "Rounds", "");
    sheet.columns[COUNT].width = (int)strlen(count_format(rounds < 10000 ? 10000 : rounds).text);
    double longest = fmin(style->columns - 1 - sheet_width(&sheet), BAR_MAX_COLUMNS);
    double largest = 0; /* the share that gets the longest bar */
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        largest = fmax(largest, fmax(statistics->wins[total].figure.observed,
                                     statistics->losses[total].figure.observed));
    }
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        for (int won = 1; won >= 0; won--) {
            struct craps_share share = (won ? statistics->wins : statistics->losses)[total];
            if (share.figure.exact.numerator != 0) {
                SHEET_ADD(&sheet, cell_printf("%2d  %s", total, won ? "win" : "loss"),
                          cell_text(count_format(share.count).text));
                add_percentages(&sheet, decimals, share.figure);
                struct cell bar = cell_bar(style, longest * share.figure.observed / largest);
                sheet_add(&sheet, cell_inked(bar, won ? INK_GREEN : INK_RED));
            }
        }
    }
    sheet_print(&sheet);
}

/* The tally must have a breakdown, and at least one round. */
static void print_analysis(const struct craps_sums *sums, const struct style *style)
{
    struct craps_statistics statistics = craps_statistics_of(sums);
    int decimals = 2; /* a hundred times the rounds earn one more */
    for (uint64_t rest = sums->rounds; rest >= 100000; rest /= 100) {
        decimals++;
    }
    printf("\n%sANALYSIS:%s\n", style_ink(style, INK_BOLD), style_ink(style, INK_PLAIN));
    print_summary(&statistics, decimals);
    print_breakdown(&statistics, sums->rounds, decimals, style);
}

static void print_score(uint64_t wins, uint64_t rounds)
{
    printf("%" PRIu64 " win(s), %" PRIu64 " loss(es)\n", wins, rounds - wins);
}

static void print_round(const struct dice_list *dice, struct craps_round round, uint64_t number,
                        const struct style *style)
{
    for (size_t index = round.first; index < round.end; index++) {
        struct dice_pair roll = dice_list_roll(dice, index);
        printf("Round %" PRIu64 ", Roll %zu -- ", number, index - round.first + 1);
        if (!dice->totals_only) {
            printf("Die1: %d, Die2: %d -- ", roll.first, roll.second);
        }
        printf("Total: %d\n", dice_pair_total(roll));
        if (index == round.first && index + 1 < round.end) {
            printf("Point is %d\n", dice_pair_total(roll));
        }
    }
    bool won = round.outcome == CRAPS_WIN;
    printf("%s%s%s\n", style_ink(style, won ? INK_GREEN : INK_RED), won ? "WIN!" : "LOSS!",
           style_ink(style, INK_PLAIN));
}

static void print_transcript(const struct craps_report *report, const struct style *style)
{
    uint64_t rounds = 0;
    uint64_t wins = 0;
    for (struct craps_round round = {0}; craps_rounds_next(&report->shown, &round);) {
        rounds++;
        wins += round.outcome == CRAPS_WIN;
        print_round(&report->shown, round, rounds, style);
        print_score(wins, rounds);
        putchar('\n');
    }
    printf("%sOVERALL:%s\n", style_ink(style, INK_BOLD), style_ink(style, INK_PLAIN));
    print_score(report->sums.wins, report->sums.rounds);
}

static bool read_flags(const struct arguments *arguments, struct craps_request *request,
                       struct refusal *why)
{
    static const char *const not_for_replays[] = {"--rounds", "--seed", "--kernel", "--shard"};
    for (size_t index = 0; index < COUNT_OF(not_for_replays); index++) {
        const char *flag = not_for_replays[index];
        if (options_value(arguments, "--dice") && options_value(arguments, flag)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "%s cannot go with --dice, which plays the rolls in the file", flag);
        }
    }
    *request = (struct craps_request){
        .rounds = CRAPS_DEFAULT_ROUNDS,
        .show = CRAPS_DEFAULT_SHOW,
        .has_seed = options_value(arguments, "--seed") != NULL,
        .stats = options_value(arguments, "--stats") != NULL,
        .kernel = options_value(arguments, "--kernel"),
    };
    return options_count(arguments, "--rounds", 1, CRAPS_MAX_ROUNDS, &request->rounds, why) &&
           options_count(arguments, "--seed", 0, UINT64_MAX, &request->seed, why) &&
           options_count(arguments, "--show", 0, CRAPS_MAX_SHOW, &request->show, why) &&
           shard_flag_read(arguments, &request->shard, why);
}

static void remark_on_run(const struct craps_report *report, double seconds)
{
    if (report->kernel) {
        static const char *const scales[] = {"", " thousand", " million", " billion"};
        double rate = (double)report->sums.rounds / seconds;
        size_t scale = 0;
        for (; rate >= 1000 && scale + 1 < COUNT_OF(scales); scale++) {
            rate /= 1000;
        }
        remark("seed %" PRIu64 ", %.3f s, %.1f%s rounds/s (%.20s, %d thread%s)", report->seed,
               seconds, rate, scales[scale], report->kernel, report->threads,
               report->threads == 1 ? "" : "s");
    } else if (report->unfinished_rolls > 0) {
        remark("the dice ran out after %s roll(s) of round %s, which is unfinished and not counted",
               count_format(report->unfinished_rolls).text,
               count_format(report->sums.rounds + 1).text);
    }
}

enum exit_status craps_report_show(struct query_reply *reply, bool as_json)
{
    struct craps_report report;
    struct refusal why;
    if (!craps_report_read(reply->message, &report, &why)) {
        return complain(STATUS_FAILED, "the server's report makes no sense: %s", why.message);
    }
    if (as_json) {
        text_defuse(reply->line.bytes);
        puts(reply->line.bytes);
    } else {
        struct style style = style_of(stdout);
        print_transcript(&report, &style);
        if (report.stats) {
            print_analysis(&report.sums, &style);
        }
    }
    fflush(stdout); /* so that the remark comes last when both streams go to one place */
    if (reply->seconds > 0) {
        remark_on_run(&report, reply->seconds);
    }
    dice_list_free(&report.shown);
    return STATUS_DONE;
}

static enum exit_status run(const struct arguments *arguments)
{
    struct craps_request request;
    struct refusal why;
    if (!read_flags(arguments, &request, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    enum exit_status status =
        log_file_read(arguments, options_value(arguments, "--dice"), &request.dice);
    if (status != STATUS_DONE) {
        return status;
    }
    struct buffer message = {0};
    craps_request_write(&message, &request);
    dice_list_free(&request.dice);

    struct query_reply reply = {0};
    status = query_server(arguments, &message, "craps_report", "rounds", &reply);
    if (status == STATUS_DONE && request.shard.parts > 0) {
        cJSON *sent = json_parse(message.bytes, message.length, &why);
        part_file_print(sent, &reply);
        cJSON_Delete(sent);
    } else if (status == STATUS_DONE) {
        status = craps_report_show(&reply, options_value(arguments, "--json") != NULL);
    }
    query_reply_free(&reply);
    buffer_free(&message);
    return status;
}

static const struct flag flags[] = {
    {"--rounds", "N", "how many rounds to play, up to 1e12 (default: 100,000)"},
    {"--seed", "N", "repeat the run that had this seed"},
    {"--show", "N", "how many rounds to show, up to 100,000 (default: 10)"},
    {"--dice", "FILE", "play the rolls in this file (- is standard input)"},
    LOG_FLAGS,
    {"--stats", NULL, "compare the results with the exact chances"},
    {"--json", NULL, "print the server's report, as one line of JSON"},
    {"--kernel", "NAME", "portable, avx2 or avx512 (default: the fastest)"},
    SHARD_FLAG,
    SERVER_FLAG,
    {0},
};

const struct command craps_command = {
    .usage =
        {
            .name = "dice craps",
            .summary = "Play many rounds of craps, and report the wins and losses.",
            .flags = flags,
            .examples = "  dice craps\n"
                        "  dice craps --rounds 1e9 --show 0 --stats\n"
                        "  dice craps --seed 42 --json\n"
                        "  dice craps --dice last-night.dice --show 100\n",
        },
    .run = run,
};
