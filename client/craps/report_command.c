#include "client/craps/report_command.h"

#include "client/complain.h"
#include "client/craps/analysis.h"
#include "client/log_file.h"
#include "client/shards/part_file.h"
#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/craps/report/report.h"
#include "common/craps/report/request.h"
#include "common/craps/report/rounds.h"

#include <inttypes.h>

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
            craps_analysis_print(&report.sums, &style);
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
