#include "common/lab/language/scanner.h"

#include "common/base/count.h"
#include "common/base/money.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static const char digits[] = "0123456789";
static const char word_characters[] = "abcdefghijklmnopqrstuvwxyz_0123456789";

static bool is_letter(char character)
{
    return character >= 'a' && character <= 'z';
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* What word processors and phones put in place of plain characters, also in Windows-1252. */
static char plain_character(uint32_t character)
{
    if (character >= 'A' && character <= 'Z') {
        return (char)(character - 'A' + 'a');
    }
    if (character == '\t' || character == '\f' || character == 0xa0 || character == 0x202f ||
        character == 0x3000 || character == 0xfeff ||
        (character >= 0x2000 && character <= 0x200b)) {
        return ' ';
    }
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212 || character == 0x96) {
        return '-';
    }
    if (character == 0x2018 || character == 0x2019 || character == 0x92) {
        return '\'';
    }
    if (character == 0xd7) {
        return 'x';
    }
    return (char)(character >= ' ' && character < 0x7f ? character : '?');
}

static const char *skip_filler(const char *at)
{
    while (*at == ' ' || (strncmp(at, "the ", 4) == 0)) {
        at += *at == ' ' ? 1 : 4;
    }
    return at;
}

static void start_line(struct word_scanner *scanner)
{
    scanner->at = scanner->furthest = skip_filler(scanner->text);
    scanner->expected = NULL;
    scanner->candidate_count = 0;
}

void scanner_replace_line(struct word_scanner *scanner, const char *text, const int *columns)
{
    size_t size = strlen(text) + 1;
    if (!scanner->is_reworded) {
        memcpy(scanner->typed, scanner->text, sizeof scanner->typed);
    }
    memcpy(scanner->text, text, size);
    memcpy(scanner->columns, columns, size * sizeof *columns);
    scanner->is_reworded = true;
    start_line(scanner);
}

bool scanner_next_line(struct word_scanner *scanner, const char **source)
{
    const char *at = *source;
    if (*at == '\0' || scanner->failed) {
        return false;
    }
    const char *end = at + strcspn(at, "\r\n");
    *source = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    scanner->line++;
    scanner->is_reworded = false;

    size_t length = 0;
    while (at < end && *at != '#' && strncmp(at, "//", 2) != 0) {
        uint32_t character = '?';
        size_t size = text_decode(at, (size_t)(end - at), &character);
        char plain = plain_character(size > 0 ? character : '?');
        if (length < PROGRAM_MAX_LINE) {
            scanner->text[length++] = plain;
        } else if (plain != ' ') {
            scanner->at = scanner->text + length;
            return scanner_fail_limit(scanner, PROGRAM_MAX_LINE, "characters on a line");
        }
        at += size > 0 ? size : 1;
    }
    scanner->text[length] = '\0';
    start_line(scanner);
    return true;
}

/* Whether `at` is now the furthest place reached. */
static bool reach(struct word_scanner *scanner, const char *at)
{
    if (at > scanner->furthest) {
        scanner->furthest = at;
        scanner->expected = NULL;
        scanner->candidate_count = 0;
    }
    return at == scanner->furthest;
}

static void note_candidate(struct word_scanner *scanner, const char *at, const char *words)
{
    if (reach(scanner, at) && scanner->candidate_count < SCANNER_MAX_CANDIDATES) {
        scanner->candidates[scanner->candidate_count++] = words;
    }
}

/* Returns the end of the phrase in the text, or NULL. `listener`, if any, hears what was missed. */
static const char *match(const char *at, const char *phrase, struct word_scanner *listener)
{
    const char *word_at = at;
    const char *word = phrase;
    for (; *phrase != '\0' && *phrase != '|'; phrase++) {
        if ((*phrase == ' ' || *phrase == '-') && phrase != word) {
            const char *next = skip_filler(at + strspn(at, " -_"));
            if (next != at) {
                at = word_at = next;
                word = phrase + 1;
            }
            continue;
        }
        at += *at == '\'' && at != word_at;
        if (*at != *phrase) {
            break;
        }
        at++;
    }
    bool whole = *phrase == '\0' || *phrase == '|';
    if (whole && !(is_letter(at[-1]) && (is_letter(*at) || *at == '_')) &&
        !(is_digit(at[-1]) && is_digit(*at))) {
        return at;
    }
    if (listener) {
        note_candidate(listener, word_at, word);
    }
    return NULL;
}

static const char *match_any(const struct word_scanner *scanner, const char *phrases,
                             struct word_scanner *listener)
{
    while (!scanner->failed && phrases) {
        bool may_match = listener || *phrases == *scanner->at;
        const char *end = may_match ? match(scanner->at, phrases, listener) : NULL;
        if (end) {
            return end;
        }
        phrases = strchr(phrases, '|');
        phrases = phrases ? phrases + 1 : NULL;
    }
    return NULL;
}

static bool advance(struct word_scanner *scanner, const char *end)
{
    if (end) {
        scanner->at = skip_filler(end);
    }
    return end != NULL;
}

bool scanner_accept(struct word_scanner *scanner, const char *phrases)
{
    return advance(scanner, match_any(scanner, phrases, scanner));
}

bool scanner_accept_quietly(struct word_scanner *scanner, const char *phrases)
{
    return advance(scanner, match_any(scanner, phrases, NULL));
}

bool scanner_sees(struct word_scanner *scanner, const char *phrases)
{
    return match_any(scanner, phrases, NULL) != NULL;
}

bool scanner_word(struct word_scanner *scanner, char word[SCANNER_WORD_SIZE])
{
    size_t length = strspn(scanner->at, word_characters);
    if (scanner->failed || !is_letter(*scanner->at)) {
        return false;
    }
    snprintf(word, SCANNER_WORD_SIZE, "%.*s", (int)length, scanner->at);
    return advance(scanner, scanner->at + length);
}

bool scanner_name(struct word_scanner *scanner, const char *name)
{
    size_t length = strlen(name);
    if (!scanner->failed && strncmp(scanner->at, name, length) == 0 &&
        strspn(scanner->at, word_characters) == length) {
        return advance(scanner, scanner->at + length);
    }
    note_candidate(scanner, scanner->at, name);
    return false;
}

bool scanner_number(struct word_scanner *scanner, int most_digits, int *number)
{
    const char *at = scanner->at;
    for (*number = 0; is_digit(*at) && at - scanner->at < most_digits; at++) {
        *number = *number * 10 + (*at - '0');
    }
    return !scanner->failed && at != scanner->at && advance(scanner, at);
}

/* In a list, commas split the digits unless all of them mark thousands. */
static size_t amount_length(const char *line, const char *at, bool in_list)
{
    size_t length = strspn(at, "0123456789.,");
    while (length > 0 && at[length - 1] == ',') {
        length--;
    }
    char whole[PROGRAM_MAX_LINE + 1];
    snprintf(whole, sizeof whole, "%.*s", (int)length, at);
    whole[strcspn(whole, ".")] = '\0';
    uint64_t ignored;
    bool already_split = at - line >= 2 && at[-1] == ',' && is_digit(at[-2]);
    if (in_list && (already_split || !count_parse_digits(whole, ",", &ignored))) {
        return strspn(at, "0123456789.");
    }
    return length;
}

bool scanner_amount(struct word_scanner *scanner, bool in_list, int64_t *hundredths)
{
    const char *at = scanner->at;
    if (*at == '$') {
        at += 1 + strspn(at + 1, " ");
    }
    if (scanner->failed || strspn(at + (*at == '.'), digits) == 0) {
        return false;
    }
    size_t length = amount_length(scanner->text, at, in_list);
    char amount[PROGRAM_MAX_LINE + 1];
    snprintf(amount, sizeof amount, "%.*s", (int)length, at);
    struct refusal why;
    if (!money_parse(amount, MONEY_MAX, hundredths, &why)) {
        return scanner_fail(scanner, scanner->at, "\"%.24s\": %s", amount, why.message);
    }
    advance(scanner, at + length + (at[length] == '$'));
    scanner_accept_quietly(scanner, "dollars|dollar");
    return true;
}

bool scanner_expected(struct word_scanner *scanner, const char *what)
{
    if (reach(scanner, scanner->at)) {
        scanner->expected = what;
    }
    return false;
}

bool scanner_fail(struct word_scanner *scanner, const char *at, const char *format, ...)
{
    if (!scanner->failed) {
        char message[sizeof scanner->mistake->why.message];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        scanner->failed = true;
        scanner->mistake->line = scanner->line;
        scanner->mistake->column = scanner_column(scanner, at);
        refusal_set(&scanner->mistake->why, REFUSAL_BAD_REQUEST, "%s", message);
    }
    return false;
}

bool scanner_fail_limit(struct word_scanner *scanner, int limit, const char *what)
{
    if (!scanner->failed) {
        scanner_fail(scanner, scanner->at, "this is over the limit of %s %s",
                     count_format((uint64_t)limit).text, what);
        scanner->mistake->why.code = REFUSAL_TOO_LARGE;
    }
    return false;
}

/* Compares each candidate with as many of the typed words as it has, and with just the first. */
static const char *closest_candidate(const struct word_scanner *scanner, int *length)
{
    const char *best = NULL;
    size_t best_distance = SIZE_MAX;
    for (int i = 0; i < scanner->candidate_count; i++) {
        const char *candidate = scanner->candidates[i];
        char typed[SCANNER_WORD_SIZE];
        char word[SCANNER_WORD_SIZE];
        bool hyphenated = candidate[strcspn(candidate, " -|")] == '-';
        int typed_length = (int)strspn(scanner->furthest, word_characters);
        if (hyphenated && scanner->furthest[typed_length] != '\0') {
            typed_length += 1 + (int)strspn(scanner->furthest + typed_length + 1, word_characters);
        }
        snprintf(typed, sizeof typed, "%.*s", typed_length, scanner->furthest);
        snprintf(word, sizeof word, "%.*s", (int)strcspn(candidate, " |"), candidate);
        struct spelling spelling = {.typed = typed};
        spelling_offer(&spelling, word);
        if (spelling.best && is_letter(*typed) && is_letter(*word) &&
            spelling.distance < best_distance) {
            best = candidate;
            best_distance = spelling.distance;
        }
    }
    *length = best ? (int)strcspn(best, "|") : 0;
    return best;
}

bool scanner_give_up(struct word_scanner *scanner, const char *example)
{
    /* These are spelt as they were meant, however near they are to a word that would fit. */
    static const char plain_words[] =
        "a|at|bet|bets|each|every|for|go|hit|hits|i|if|in|is|it|let|lose|loss|of|on|once|one|or|"
        "roll|rolls|so|that|them|then|to|two|until|up|wait|when|win|wins|with";
    const char *at = scanner->furthest;
    const char *typed =
        scanner->is_reworded ? scanner->typed + scanner_column(scanner, at) - 1 : at;
    int found = (int)strcspn(typed, is_letter(*typed) ? " :;,()" : " ");
    found = found < SCANNER_WORD_SIZE ? found : SCANNER_WORD_SIZE;
    int length;
    const char *meant = closest_candidate(scanner, &length);
    scanner->at = at;
    if (meant && strncmp(typed, at, (size_t)found) == 0 && !scanner_sees(scanner, plain_words)) {
        return scanner_fail(scanner, at, "unexpected \"%.*s\": did you mean \"%.*s\"?", found,
                            typed, length, meant);
    }
    /* Beside a long example, what would have fitted only distracts. */
    const char *expected = strlen(example) < PROGRAM_MAX_LINE / 4 ? scanner->expected : NULL;
    char advice[sizeof scanner->mistake->why.message];
    snprintf(advice, sizeof advice, "%s%s%swrite it like %s", expected ? "expected " : "",
             expected ? expected : "", expected ? "; " : "", example);
    if (found == 0) {
        while (at > scanner->text && at[-1] == ' ') {
            at--;
        }
        return scanner_fail(scanner, at, "the line ends too soon: %s", advice);
    }
    return scanner_fail(scanner, at, "unexpected \"%.*s\": %s", found, typed, advice);
}
