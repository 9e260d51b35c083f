#include "common/lab/language/tokens.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static const char *const phrases[WORD_COUNT] = {
#define WORD(name, text) (text),
#include "common/lab/language/word_table.h"
#undef WORD
};

/* Each table counts from 1. */
static const char *const numbers[] = {"one",     "two",       "three",    "four",     "five",
                                      "six",     "seven",     "eight",    "nine",     "ten",
                                      "eleven",  "twelve",    "thirteen", "fourteen", "fifteen",
                                      "sixteen", "seventeen", "eighteen", "nineteen", NULL};
static const char *const tens[] = {"ten",   "twenty",  "thirty", "forty",  "fifty",
                                   "sixty", "seventy", "eighty", "ninety", NULL};
static const char *const ordinals[] = {"first",   "second", "third", "fourth", "fifth", "sixth",
                                       "seventh", "eighth", "ninth", "tenth",  NULL};
static const char *const suffixes[] = {"st", "nd", "rd", "th", NULL};

static int place_in(const char *const *table, const char *text)
{
    for (int i = 0; table[i]; i++) {
        if (strcmp(table[i], text) == 0) {
            return i + 1;
        }
    }
    return 0;
}

/* What word processors and phones put in place of plain characters, also in Windows-1252. */
static char plain_character(uint32_t character)
{
    static const struct {
        uint32_t first, last;
        char plain;
    } stand_ins[] = {
        {'\t', '\t', ' '},     {'\f', '\f', ' '},     {0xa0, 0xa0, ' '},      {0x2000, 0x200b, ' '},
        {0x202f, 0x202f, ' '}, {0x3000, 0x3000, ' '}, {0xfeff, 0xfeff, ' '},  {0x2010, 0x2015, '-'},
        {0x2212, 0x2212, '-'}, {0x96, 0x96, '-'},     {0x2018, 0x2019, '\''}, {0x92, 0x92, '\''},
        {0xd7, 0xd7, 'x'},     {0x2192, 0x2192, ':'},
    };
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        if (character >= stand_ins[i].first && character <= stand_ins[i].last) {
            return stand_ins[i].plain;
        }
    }
    return (char)(character >= ' ' && character < 0x7f ? character : '?');
}

static void split(struct token_line *line)
{
    const char *at = line->text;
    for (struct token *token = line->tokens;; at += token++->length) {
        size_t spaces = strspn(at, " '");
        *token = (struct token){.at = at + spaces, .is_joined = at != line->text && *at != ' '};
        at += spaces;
        if (*at == '\0') {
            token->at = at - spaces;
            token->is_joined = spaces == 0;
            return;
        }
        size_t letters = strspn(at, LETTERS "'");
        size_t digits = strspn(at, DIGITS);
        token->kind = letters > 0 ? TOKEN_WORD : digits > 0 ? TOKEN_DIGITS : TOKEN_SIGN;
        token->length = token->kind == TOKEN_SIGN ? 1 : (int)(letters + digits);
        if (strncmp(at, "w/", 2) == 0) {
            bool lacks = at[2] == 'o' && at[3] == ' ';
            token->length = 2 + lacks;
            snprintf(token->text, sizeof token->text, "%s", lacks ? "without" : "with");
            continue;
        }
        for (int i = 0, kept = 0; i < token->length && kept < PROGRAM_NAME_SIZE - 1; i++) {
            if (at[i] != '\'') {
                token->text[kept++] = at[i];
            }
        }
    }
}

bool tokens_read_line(struct token_line *line, const char **source)
{
    const char *at = *source;
    if (*at == '\0') {
        return false;
    }
    const char *end = at + strcspn(at, "\r\n");
    *source = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    line->number++;
    line->is_too_long = false;
    size_t length = 0;
    while (at < end && *at != '#' && strncmp(at, "//", 2) != 0) {
        uint32_t character = '?';
        size_t size = text_decode(at, (size_t)(end - at), &character);
        char plain = plain_character(size > 0 ? character : '?');
        if (length < PROGRAM_MAX_LINE) {
            line->typed[length] = plain;
            line->text[length++] = (char)(plain >= 'A' && plain <= 'Z' ? plain - 'A' + 'a' : plain);
        } else {
            line->is_too_long |= plain != ' ';
        }
        at += size > 0 ? size : 1;
    }
    line->typed[length] = line->text[length] = '\0';
    split(line);
    return true;
}

static const struct token *later(const struct token *a, const struct token *b)
{
    return !a || (b && b > a) ? b : a;
}

static bool is_optional(const char *word, size_t length)
{
    return (length > 0 && word[length - 1] == '?') || strncmp(word, "the ", 4) == 0 ||
           strncmp(word, "a ", 2) == 0;
}

/* Matches the rest of one phrase, from `offset` characters into a token: "dontpass" is two words.
 */
static const struct token *match(const struct token *token, size_t offset, const char *phrase,
                                 bool is_first)
{
    size_t length = strcspn(phrase, " -|");
    if (length == 0) {
        return offset == 0 && !is_first ? token : NULL;
    }
    const char *rest = phrase + length + (phrase[length] == ' ' || phrase[length] == '-');

    const struct token *end =
        is_optional(phrase, length) ? match(token, offset, rest, is_first) : NULL;
    token += !is_first && offset == 0 && token_is_sign(token, "-_");
    for (const char *word = phrase; word < phrase + length;) {
        size_t size = strcspn(word, "/? -|");
        if (size > 0 && strncmp(token->text + offset, word, size) == 0) {
            bool is_whole = token->text[offset + size] == '\0';
            end = later(end, match(token + is_whole, is_whole ? 0 : offset + size, rest, false));
        }
        word += size + 1;
    }
    return end;
}

/* The characters that each word can start with, a bit for each, since most tokens are not it. */
static uint64_t initials[WORD_COUNT];

static uint64_t initial_bit(char character)
{
    return UINT64_C(1) << (character & 63);
}

__attribute__((constructor)) static void find_initials(void)
{
    for (enum word word = 0; word < WORD_COUNT; word++) {
        bool leads = true; /* all before it in the phrase may be left out */
        for (const char *at = phrases[word]; *at != '\0'; at += *at != '\0') {
            size_t length = strcspn(at, " -|");
            for (size_t i = 0; leads && i < length; i++) {
                initials[word] |= i == 0 || at[i - 1] == '/' ? initial_bit(at[i]) : 0;
            }
            leads = at[length] == '|' || (leads && is_optional(at, length));
            at += length;
        }
    }
}

const struct token *token_word(const struct token *token, enum word word)
{
    return initials[word] & initial_bit(token->text[0]) ? token_phrase(token, phrases[word]) : NULL;
}

const struct token *token_phrase(const struct token *token, const char *row)
{
    const struct token *end = NULL;
    for (const char *phrase = row; phrase && token->kind != TOKEN_END;) {
        end = later(end, match(token, 0, phrase, true));
        phrase = strchr(phrase, '|');
        phrase = phrase ? phrase + 1 : NULL;
    }
    return end && end->is_joined && token_is_sign(end, "_") ? NULL : end;
}

static const struct token *token_from(const struct token *token, const char *at)
{
    while (token->kind != TOKEN_END && token->at < at) {
        token++;
    }
    return token;
}

const struct token *token_name(const struct token *token, char name[PROGRAM_NAME_SIZE])
{
    size_t length = token->kind == TOKEN_WORD ? strspn(token->at, LETTERS DIGITS "_") : 0;
    size_t kept = length < PROGRAM_NAME_SIZE ? length : PROGRAM_NAME_SIZE - 1;
    memcpy(name, token->at, kept);
    name[kept] = '\0';
    return length > 0 && length >= (size_t)token->length ? token_from(token, token->at + length)
                                                         : NULL;
}

void tokens_drop_filler(struct token_line *line, const char *const *names)
{
    struct token *kept = line->tokens;
    enum article article = ARTICLE_NONE;
    bool every_roll = false;
    for (const struct token *token = line->tokens;;) {
        char name[PROGRAM_NAME_SIZE];
        const struct token *next = token_name(token, name);
        bool may_drop = next == token + 1 ? !place_in(names, name) : !next;
        may_drop &= !token->is_joined || !strchr(DIGITS "_", token->at[-1]);
        const struct token *end = NULL;
        enum word word = WORD_THE;
        for (; may_drop && word <= WORD_EVERY_ROLL && !(end = token_word(token, word)); word++) {
        }
        bool is_declared =
            end && (token_word(end, WORD_STARTS_AT) || token_word(end, WORD_IS_LIST) ||
                    token_word(end, WORD_STEPS_THROUGH));
        if (end && !is_declared) {
            article = word <= WORD_MY ? (enum article)(ARTICLE_THE + word - WORD_THE) : article;
            every_roll |= word == WORD_EVERY_ROLL;
            token = end;
            continue;
        }
        *kept = *token++;
        kept->article = article;
        kept->after_every_roll = every_roll;
        if (kept++->kind == TOKEN_END) {
            return;
        }
        article = ARTICLE_NONE;
        every_roll = false;
    }
}

const struct token *token_number(const struct token *token, int *number)
{
    enum { MOST_DIGITS = 6 };
    int ten = 10 * place_in(tens, token->text);
    int value = token->kind == TOKEN_WORD ? place_in(numbers, token->text) : 0;
    if (token->kind == TOKEN_DIGITS) {
        if (token->length > MOST_DIGITS || (token_is_sign(token + 1, ".") &&
                                            token[2].kind == TOKEN_DIGITS && token[2].is_joined)) {
            return NULL;
        }
        *number = (int)strtol(token->text, NULL, 10);
        return token + 1;
    }
    if (value == 0 && ten != 0) {
        const struct token *unit = token + 1 + token_is_sign(token + 1, "-");
        value = place_in(numbers, unit->text);
        token = value > 0 && value < 10 ? unit : token;
        value = ten + (value < 10 ? value : 0);
    }
    token += value != 0;
    if (strcmp(token->text, "hundred") == 0) {
        value = 100 * (value != 0 ? value : 1);
        token++;
    }
    if (value == 0) {
        return NULL;
    }
    *number = value;
    return token;
}

const struct token *token_ordinal(const struct token *token, int *number)
{
    int value = place_in(ordinals, token->text);
    bool has_suffix = token->kind == TOKEN_DIGITS && place_in(suffixes, token[1].text) &&
                      token_number(token, &value);
    if (value == 0) {
        return NULL;
    }
    *number = value;
    return token + 1 + has_suffix;
}

const struct token *token_amount(const struct token *token, bool in_list, int64_t *hundredths,
                                 struct refusal *why)
{
    token += token_is_sign(token, "$");
    const char *at = token->at;
    if (token->kind == TOKEN_END || strspn(at + (*at == '.'), DIGITS) == 0) {
        return NULL;
    }
    char text[PROGRAM_MAX_LINE + 1];
    uint64_t ignored;
    size_t length = strspn(at, DIGITS ",");
    snprintf(text, sizeof text, "%.*s", (int)(length - (length > 0 && at[length - 1] == ',')), at);
    /* In a list, commas split the digits unless all of them mark thousands. */
    bool splits = in_list &&
                  ((token->is_joined && at[-1] == ',') || !count_parse_digits(text, ",", &ignored));
    length = strspn(at, splits ? DIGITS "." : DIGITS ".,");
    while (strchr(".,", at[length - 1])) {
        length--;
    }
    snprintf(text, sizeof text, "%.*s", (int)length, at);
    struct refusal cause;
    if (!money_parse(text, MONEY_MAX, hundredths, &cause)) {
        *hundredths = -1;
        refusal_set(why, REFUSAL_BAD_REQUEST, "\"%.24s\": %s", text, cause.message);
    }
    token = token_from(token, at + length);
    return token + (token->is_joined && token_is_sign(token, "$"));
}

struct phrase word_phrase(enum word word)
{
    struct phrase usual = {""};
    for (const char *at = phrases[word]; *at != '\0' && *at != '|';) {
        size_t length = strcspn(at, " |");
        size_t used = strlen(usual.text);
        if (at[length - 1] != '?') {
            snprintf(usual.text + used, sizeof usual.text - used, "%s%.*s",
                     used > 0 && usual.text[used - 1] != '7' ? " " : "", (int)strcspn(at, "/ |"),
                     at);
        }
        at += length + (at[length] == ' ');
    }
    return usual;
}

struct phrase ordinal_phrase(int number)
{
    struct phrase phrase;
    bool is_th = number % 10 == 0 || number % 10 > 3 || number / 10 % 10 == 1;
    if (number < (int)COUNT_OF(ordinals)) {
        snprintf(phrase.text, sizeof phrase.text, "%s", ordinals[number - 1]);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%d%s", number,
                 suffixes[is_th ? 3 : number % 10 - 1]);
    }
    return phrase;
}

bool tokens_begin(const struct token *token, const char *text)
{
    for (; token->kind != TOKEN_END; token++) {
        text += strspn(text, " -");
        size_t length = token_is_sign(token, "-") ? 0 : strlen(token->text);
        if (strncmp(text, token->text, length) != 0 || token[1].kind != TOKEN_END ||
            !token[1].is_joined) {
            text += strncmp(text, "the ", 4) == 0 ? 4 : strncmp(text, "a ", 2) == 0 ? 2 : 0;
        }
        if (strncmp(text, token->text, length) != 0) {
            return false;
        }
        text += length;
        if (length > 0 && !token[1].is_joined && !strchr(" -", *text)) {
            return false;
        }
    }
    return *text != '\0';
}

/* Takes the next single word from the table. Start with `*row` at -1. */
static bool next_known(int *row, const char **at, struct phrase *word)
{
    while (*row < 0 || *(*at += strcspn(*at, LETTERS)) == '\0') {
        if (++*row < 0 || *row >= WORD_COUNT) {
            return false;
        }
        *at = phrases[*row];
    }
    size_t length = strspn(*at, LETTERS);
    memcpy(word->text, *at, length);
    word->text[length] = '\0';
    *at += length;
    return true;
}

bool word_is_known(const char *text)
{
    bool known = place_in(numbers, text) || place_in(tens, text) || place_in(ordinals, text);
    const char *at = NULL;
    struct phrase word;
    for (int row = -1; !known && next_known(&row, &at, &word);) {
        known = strcmp(word.text, text) == 0;
    }
    return known;
}

int words_like(const char *text, const char *const *names, struct phrase *found, int most)
{
    int count = 0;
    for (size_t distance = 1; distance <= 2 && count == 0; distance++) {
        const char *at = NULL;
        struct phrase word;
        const char *const *name = names;
        for (int row = -1; count < most && (*name || next_known(&row, &at, &word));) {
            if (*name) {
                snprintf(word.text, sizeof word.text, "%s", *name++);
            }
            struct spelling spelling = {.typed = text};
            spelling_offer(&spelling, word.text);
            bool is_filler = row >= 0 && row <= WORD_EVERY_ROLL; /* which would drop the word */
            bool is_new = !is_filler && spelling.best && spelling.distance == distance &&
                          word.text[0] == text[0];
            for (int i = 0; i < count; i++) {
                is_new &= strcmp(found[i].text, word.text) != 0;
            }
            found[count] = word;
            if (is_new && strlen(word.text) == strlen(text)) { /* the likelier slip goes first */
                found[count] = found[0];
                found[0] = word;
            }
            count += is_new;
        }
    }
    return count;
}
