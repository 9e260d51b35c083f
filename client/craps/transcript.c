#include "client/craps/transcript.h"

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
        struct craps_roll roll = dice_list_roll(dice, index);
        printf("Round %" PRIu64 ", Roll %zu -- ", number, index - round.first + 1);
        if (!dice->totals_only) {
            printf("Die1: %d, Die2: %d -- ", roll.first, roll.second);
        }
        printf("Total: %d\n", craps_total(roll));
        if (index == round.first && index + 1 < round.end) {
            printf("Point is %d\n", craps_total(roll));
        }
    }
    bool won = round.outcome == CRAPS_WIN;
    printf("%s%s%s\n", style_ink(style, won ? INK_GREEN : INK_RED), won ? "WIN!" : "LOSS!",
           style_ink(style, INK_PLAIN));
}

void craps_transcript_print(const struct craps_report *report, const struct style *style)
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
    print_score(report->tally.wins, report->tally.rounds);
}
