#include "common/lab/language/phrasebook.h"

#include "common/base/memory.h"

#include <string.h>

/* A start and an end are those of a line, or of a part of one. */
enum phrase_place {
    ANYWHERE,
    AT_START,
    AT_END,
    BEFORE_AMOUNT,
    BEFORE_DOLLARS,
    AFTER_DOLLARS,
    BEFORE_COUNT,
    BEFORE_ODDS,
    AS_A_STEP
};

/* The first that fits is taken. */
static const struct rewording {
    const char *phrases;
    const char *replacement;
    enum phrase_place place;
} rewordings[] = {
    /* Stops */
    {"stop loss of|stop loss at|stop loss is|stop loss|loss limit of|loss limit is|loss limit",
     "quit when down", BEFORE_AMOUNT},
    {"win goal of|win goal is|win goal|win limit of|win limit|stop win at|stop win|take profit at",
     "quit when up", BEFORE_AMOUNT},
    {"i lose|i have lost|ive lost|you lose|we lose|losing|i lost", "down", BEFORE_AMOUNT},
    {"i win|i have won|ive won|you win|we win|winning|i won|i make", "up", BEFORE_AMOUNT},
    {"i reach|i get to|i have|you reach|you have", "wealth reaches", BEFORE_AMOUNT},
    {"i double my money|i double my bankroll|my money doubles|my bankroll doubles", "up 100%",
     ANYWHERE},
    {"cash out|color up|colour up|go home|stop playing|leave table|quit playing", "quit", ANYWHERE},
    /* Counts */
    {"two", "2", BEFORE_COUNT},
    {"three", "3", BEFORE_COUNT},
    {"four", "4", BEFORE_COUNT},
    {"five", "5", BEFORE_COUNT},
    {"six", "6", BEFORE_COUNT},
    {"ten", "10", BEFORE_COUNT},
    {"non field rolls in a row|non field numbers in a row|non field rolls|non field numbers",
     "rolls without a field number", ANYWHERE},
    {"until i have|until you have|until there are", "up to", ANYWHERE},
    {"wait for|wait until|wait", "after", AT_START},
    /* Events */
    {"once point is set|once point is established|once a point is set|once a point is established",
     "while the point is on", ANYWHERE},
    {"once point|as soon as point", "when the point", ANYWHERE},
    {"i win|you win|we win", "a win", ANYWHERE},
    {"i lose|you lose|we lose", "a loss", ANYWHERE},
    {"after every win|after each win|after every hit|after each hit|with every hit|with each "
     "hit|on each hit|on every hit|on each win|on every win",
     "after a win", AT_END},
    {"on wins|on win|on hits|on hit|after wins|after win|after winning|when winning|every hit|each "
     "hit|every win|each win|per hit|per win",
     "after a win", AT_END},
    {"on wins|on win|on hits|on hit|after wins|after win|after winning|when winning", "after a win",
     AT_START},
    {"on losses|on loss|after losses|after loss|after losing|when losing", "after a loss",
     ANYWHERE},
    {"point hits|point is hit|point wins|point repeats|shooter makes point|shooter makes a point",
     "point is made", ANYWHERE},
    {"there is a point|point is up", "point is on", ANYWHERE},
    {"on a seven out|on seven out|on a 7 out|on 7 out", "after a seven-out", ANYWHERE},
    {"for each new shooter|for every new shooter|on each new shooter|on a new shooter|on new "
     "shooter|with a new shooter|with each new shooter|each new shooter|every new shooter",
     "for each new shooter", ANYWHERE},
    {"on each come out|on every come out|during come out roll|during come out|every come out "
     "roll|each come out roll|every come out|each come out",
     "on the come-out", ANYWHERE},
    {"comes up|shows|is thrown|gets rolled|comes", "is rolled", AT_END},
    {"once|as soon as", "when", AT_START},
    {"as long as", "while", ANYWHERE},
    {"until a seven out|until seven out|until shooter sevens out|until a new shooter|until new "
     "shooter|for rest of shooter|for rest of this shooter|for rest of hand|for rest of roll|for "
     "this shooter|and wait for next shooter|and wait for a new shooter",
     "until the next shooter", AT_END},
    /* Actions */
    {"up", "raise the bet by", AS_A_STEP},
    {"down", "lower the bet by", AS_A_STEP},
    {"drop both|drop them", "regress both", ANYWHERE},
    {"drop it", "lower it", ANYWHERE},
    {"drop place", "regress place", ANYWHERE},
    {"start over|start again|restart|go back to beginning|go back to start|back to base|reset to "
     "base",
     "reset the bet", AT_END},
    {"double up|double down", "double", ANYWHERE},
    {"drop back to|drop down to|drop to|go down to|revert to|go to", "go back to", ANYWHERE},
    {"go up by|go up|move up|step up", "raise the bet by", ANYWHERE},
    {"go down by|go down|move down|step down|drop down", "lower the bet by", ANYWHERE},
    {"remove|pick up", "take down", AT_START},
    {"half press", "press by half the payout", AT_END},
    {"power press", "full press", ANYWHERE},
    {"bets off|turn bets off|turn off bets|turn off my bets|turn my bets off|turn off "
     "everything|turn off all bets|call bets off",
     "everything off", AT_START},
    {"bets working|bets on|turn bets on", "everything working", AT_START},
    {"backed by|backed with|and back it with", "with", ANYWHERE},
    {"back it up with|back it with|back with|back both with|back them with|back each with", "with",
     AT_START},
    {"but not point|but not on point|excluding point|skipping point|skip point|minus point|but "
     "point|other than point",
     "except the point", ANYWHERE},
    {"plus", "with", BEFORE_ODDS},
    {"on each hard way|on every hard way|on each of hard ways", "each on hard 4, 6, 8 and 10",
     ANYWHERE},
    {"crap check", "any-craps", ANYWHERE},
    {"dont pass line|dont pass bar|dp", "dont-pass", ANYWHERE},
    {"dc", "dont-come", ANYWHERE},
    {"inside numbers", "inside", ANYWHERE},
    {"outside numbers", "outside", ANYWHERE},
    {"all numbers|all box numbers|across board", "across", ANYWHERE},
    {"units|unit|unit bet|base bet", "", AFTER_DOLLARS},
    {"apiece|a piece", "each", ANYWHERE},
    /* Filler */
    {"as a hedge|as hedge|as insurance|for insurance|to hedge", "", ANYWHERE},
    {"on every roll|on each roll|every roll|each roll", "", ANYWHERE},
    {"every time|each time|all time|at all "
     "times|continuously|again|too|as well|only",
     "", AT_END},
    {"always|just|simply|please|also|bucks|immediately|automatically", "", ANYWHERE},
    {"put|wager|hedge it with", "", BEFORE_DOLLARS},
    {"and then|then|and|now|next|first|i|we|you|hedge with|hedge|play|make|keep|start with|begin "
     "with",
     "", AT_START},
    {"a|an", "", BEFORE_DOLLARS},
};

/* The first whose word is on the line is shown. */
static const struct example {
    const char *words;
    const char *lines;
} examples[] = {
    {"fibonacci|steps|step",
     "\"units steps through 1, 1, 2, 3, 5, 8, 13, 21\", \"field $5 times units\", \"after a loss: "
     "step units forward\" and \"after a win: step units back 2\", each on its own line"},
    {"cancellation|labouchere|cancel|cross off|cross out|list|append",
     "\"row is the list 5, 10, 15, 20\", \"pass first of row if length of row is 1\", \"pass first "
     "of row + last of row\", \"after a win: drop first and last of row; reset row if row is "
     "empty\" and \"after a loss: append the bet to row\", each on its own line"},
    {"1 3 2|1 2 3|1 2 4|sequence|progression",
     "\"units steps through 1, 3, 2, 6\", \"pass $10 times units\", \"after a win: step units "
     "forward\" and \"after a loss: reset units\", each on its own line"},
    {"martingale",
     "\"after a loss: double the bet\" and \"after a win: reset the bet\", each on its own line"},
    {"paroli", "\"after a win: double the bet\", \"after 3 wins in a row: reset the bet\" and "
               "\"after a loss: reset the bet\", each on its own line"},
    {"dalembert",
     "\"after a loss: add $5\" and \"after a win: subtract $5\", each on its own line"},
    {"oscar|oscars|iron cross|hammerlock|molly|dolly",
     "a ready strategy: \"dice strategy\" lists them, and \"dice strategy iron-cross --print\" "
     "shows one"},
    {"bankroll|buy in",
     "\"quit when wealth is under $100\"; the bankroll itself is set by --bankroll"},
    {"quit|stop|leave|walk", "\"quit when down $100 or up $200\" or \"quit after 3 shooters\""},
    {"collect", "\"on every other hit of place bets: press it\" or \"when place bets win and at "
                "least 2 hits on place bets this shooter: press it\""},
    {"odds", "\"pass $10 with double odds\" or \"odds come max\""},
    {"parlay|ride", "\"when hard 8 wins: parlay it once\""},
    {"regress|lower|reduce|drop",
     "\"on the first hit of place bets: regress place 6 and 8 to $12\""},
    {"press|raise", "\"when place 6 or place 8 wins: press it one unit\" or \"when place 6 wins "
                    "and the amount on it is under $48: press it\""},
    {"add|subtract|increase|decrease|up $|down $",
     "\"when pass loses: add $5 to the bet\" or \"when pass wins: subtract $5 from the bet\""},
    {"take|pull|down",
     "\"on the second hit of place bets: take everything down until the next shooter\""},
    {"off|working",
     "\"place bets off after 5 rolls this shooter\" or \"place bets working on the come-out\""},
    {"move", "\"when place 6 wins: move it to 8\""},
    {"double|triple|reset|back|loss|losses",
     "\"when pass loses: double the bet\" or \"when pass wins: go back to $10\""},
    {"wait|rolls|shooter",
     "\"pass $10 after 5 rolls by this shooter\" or \"for each new shooter: fire $1\""},
    {"come out", "\"on the come-out: any-craps $2\""},
    {"come", "\"come $10 with double odds, up to 2 come bets\""},
    {"hard|hardways", "\"hard 6 and 8 for $1 each\""},
    {"lay", "\"lay 4 and 10 for $40 each\" or \"lay the point to win $20\""},
    {"place|buy|inside|across", "\"place 6 and 8 for $12 each\" or \"place inside $44\""},
    {"when|if|after|while|on|until",
     "\"when pass wins: field $5\" or \"field $5 while the point is on\""},
    {"pass|unit|units", "\"pass $10\" or \"dont-pass $10 with double odds\""},
};

static bool is_word_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') ||
           character == '_' || character == '\'';
}

static bool starts_word(const struct word_scanner *scanner, const char *at)
{
    return is_word_character(*at) && (at == scanner->text || !is_word_character(at[-1]));
}

static bool mentions(struct word_scanner *scanner, const char *words)
{
    const char *before = scanner->at;
    bool found = false;
    for (scanner->at = scanner->text; !found && *scanner->at != '\0'; scanner->at++) {
        found = starts_word(scanner, scanner->at) && scanner_sees(scanner, words);
    }
    scanner->at = before;
    return found;
}

/* `written` is the new line so far, and the scanner is just past the phrase. */
static bool is_in_place(struct word_scanner *scanner, enum phrase_place place, const char *written,
                        size_t length)
{
    while (length > 0 && written[length - 1] == ' ') {
        length--;
    }
    switch (place) {
    case AT_START:
        return length == 0 || strchr(":;,", written[length - 1]);
    case AT_END:
        return strchr(":;,.", *scanner->at) ||
               scanner_sees(
                   scanner,
                   "if|when|after|while|on a|press|double|take|go|add|subtract|reset|raise|lower");
    case BEFORE_AMOUNT:
        return strspn(scanner->at, "$0123456789") > 0;
    case AFTER_DOLLARS:
        while (length > 0 && strchr("0123456789", written[length - 1])) {
            length--;
        }
        return length > 0 && written[length - 1] == '$';
    case BEFORE_COUNT:
        return scanner_sees(scanner,
                            "hits|wins|losses|rolls|shooters|points|in a row|straight|non field");
    case BEFORE_ODDS:
        return strstr(scanner->at, "odds") != NULL;
    case AS_A_STEP: /* "up $5 after a loss", but not "quit when up $50, down $30" */
        return (length == 0 || strchr(":;,", written[length - 1])) &&
               !mentions(scanner, "quit|stop|leave|walk") &&
               mentions(scanner, "win|wins|loss|losses|lose|loses|hit|hits");
    case BEFORE_DOLLARS:
        return *scanner->at == '$';
    default:
        return true;
    }
}

/* Past the "1." or "-" of a list. */
static const char *past_bullet(const char *text)
{
    const char *at = text + strspn(text, " ");
    size_t digits = strspn(at, "0123456789");
    bool is_bullet = at[digits] != '\0' && strchr(digits > 0 ? ".)" : "-*?", at[digits]) &&
                     at[digits + 1] == ' ';
    return is_bullet ? at + digits + 2 : text;
}

bool phrasebook_reword(struct word_scanner *scanner)
{
    char line[PROGRAM_MAX_LINE + 1];
    int columns[PROGRAM_MAX_LINE + 1];
    size_t length = 0;
    const char *at = past_bullet(scanner->text);
    scanner->failed = false;
    while (*at != '\0') {
        const char *piece = NULL;
        for (size_t i = 0; !piece && i < COUNT_OF(rewordings) && starts_word(scanner, at); i++) {
            scanner->at = at;
            bool fits = scanner_accept_quietly(scanner, rewordings[i].phrases) &&
                        is_in_place(scanner, rewordings[i].place, line, length);
            piece = fits ? rewordings[i].replacement : NULL;
        }
        size_t size = piece ? strlen(piece) : 1;
        if (length + size + 1 > PROGRAM_MAX_LINE) {
            return false;
        }
        for (size_t i = 0; i <= size; i++) {
            columns[length + i] = scanner_column(scanner, at);
        }
        memcpy(line + length, piece ? piece : at, size);
        length += size;
        if (piece) {
            line[length++] = ' ';
        }
        at = piece ? scanner->at : at + 1;
    }
    line[length] = '\0';
    columns[length] = scanner_column(scanner, at);
    if (strcmp(line, scanner->text) == 0) {
        return false;
    }
    scanner_replace_line(scanner, line, columns);
    return true;
}

const char *phrasebook_example(struct word_scanner *scanner)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        if (mentions(scanner, examples[i].words)) {
            return examples[i].lines;
        }
    }
    return "\"pass $10\", \"when pass loses: double the bet\" or \"stake starts at 10\"";
}
