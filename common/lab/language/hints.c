#include "common/lab/language/hints.h"

#include <string.h>

void hint_odds(struct word_scanner *scanner, const char *start)
{
    const char *before = scanner->at;
    scanner->at = start;
    scanner_accept_quietly(scanner, "with|bet");
    bool lays = scanner_accept_quietly(scanner, "lay");
    scanner_accept_quietly(scanner, "take");
    int times;
    if (!scanner_accept_quietly(scanner, "single|double|triple|full|max|3 4 5 x") &&
        scanner_number(scanner, 4, &times)) {
        scanner_accept_quietly(scanner, "x");
    }
    bool leads = scanner->at == start;
    bool found = scanner_accept_quietly(scanner, "odds");
    /* After a leading "odds", a word is most likely the flat bet, which has its own advice. */
    if (found && (!leads || *scanner->at < 'a' || scanner_sees(scanner, "max|full|double|for"))) {
        scanner_fail(scanner, start, "say which bet the odds are on: write %s",
                     lays ? "\"odds dont-pass 30\" or \"dont-come 10 with 2x odds\""
                          : "\"odds pass 2x\" or \"come 10 with max odds\"");
    }
    scanner->at = before;
}

void hint_hardways(struct word_scanner *scanner)
{
    if (scanner_sees(scanner, "hard ways|hard way|all hard ways")) {
        scanner_fail(scanner, scanner->at,
                     "name the numbers: write \"hard 4, 6, 8 and 10 for $1 each\"");
    }
}

/* "6 rolls" is a count, but "the 6 rolls" is not meant as one. */
static bool has_article(const struct word_scanner *scanner, const char *start)
{
    while (start > scanner->text && start[-1] == ' ') {
        start--;
    }
    return start - scanner->text >= 3 && strncmp(start - 3, "the", 3) == 0;
}

void hint_total_hits(struct word_scanner *scanner, const char *start)
{
    const char *before = scanner->at;
    bool has_verb = scanner_accept_quietly(scanner, "hits|hit|wins|is hit") ||
                    ((*start == 'a' || has_article(scanner, start)) &&
                     scanner_accept_quietly(scanner, "rolls"));
    if (has_verb && (strchr(":;,)", *scanner->at) || scanner_sees(scanner, "and|or|then"))) {
        scanner_fail(scanner, start,
                     "say whether it is the roll, the bet or a count: write \"when a 6 is rolled: "
                     "field 5\", \"when place 6 wins: press place 6\" or \"quit after 2 hits on "
                     "place 6\"");
    }
    scanner->at = before;
}

void hint_negative_standing(struct word_scanner *scanner, const char *at,
                            const struct expression *amount)
{
    if (amount && amount->operation == OPERATION_CONSTANT && amount->constant < 0) {
        scanner_fail(scanner, at,
                     "\"up\" and \"down\" take no minus sign: write \"quit when down 200\"");
    }
}

void hint_fixed_bankroll(struct word_scanner *scanner, const char *at,
                         const struct expression *condition)
{
    if (!condition || condition->operation != OPERATION_COMPARE) {
        return;
    }
    enum operation left = condition->left->operation;
    enum operation right = condition->right->operation;
    if ((left == OPERATION_BANKROLL && right == OPERATION_CONSTANT) ||
        (left == OPERATION_CONSTANT && right == OPERATION_BANKROLL)) {
        scanner_fail(scanner, at,
                     "the bankroll is what the evening began with, and never changes: for your "
                     "money now, write \"quit when wealth is under 800\"");
    }
}
