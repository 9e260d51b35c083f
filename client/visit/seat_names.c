#include "client/visit/seat_names.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <strings.h>
#include <wctype.h>

enum { PLAIN_NAME_WORDS = 2 };

static bool starts_like_the_game(const char *name)
{
    static const char *const words[] = {"you", "your", "player", "round", "game", "tie", "waiting"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        if (strncasecmp(name, words[i], length) == 0 && !isalpha((unsigned char)name[length])) {
            return true;
        }
    }
    return false;
}

static bool is_plain(const char *name)
{
    int words = 1;
    for (const char *at = name; *at;) {
        uint32_t character = 0;
        size_t length = text_decode(at, strlen(at), &character);
        bool joins = at > name && character < 0x80 && strchr(" -_.'()", (int)character);
        if (length == 0 || (!joins && !iswalnum((wint_t)character))) {
            return false;
        }
        words += character == ' ';
        at += length;
    }
    return words <= PLAIN_NAME_WORDS && !starts_like_the_game(name);
}

struct seat_name seat_name_given(const char *given)
{
    struct seat_name name;
    snprintf(name.text, sizeof name.text, is_plain(given) ? "%s" : "\"%s\"", given);
    return name;
}

static struct seat_name make_name(const struct seat_names *names, int seat, char letter_y)
{
    const char *given = names->given[seat];
    bool is_opponent = names->seats == 2 && names->is_you[1 - seat];
    bool is_distinct = *given != '\0';
    for (int other = 0; other < names->seats && !is_opponent; other++) {
        is_distinct &= other == seat || strcmp(given, names->given[other]) != 0;
    }
    struct seat_name name;
    if (names->is_you[seat] || (is_opponent && !is_distinct)) {
        snprintf(name.text, sizeof name.text, "%cou%s", letter_y, is_opponent ? "r opponent" : "");
    } else if (names->personal && is_distinct) {
        name = seat_name_given(given);
    } else {
        snprintf(name.text, sizeof name.text, "Player %d", seat + 1);
    }
    return name;
}

struct seat_name seat_name(const struct seat_names *names, int seat)
{
    return make_name(names, seat, 'Y');
}

struct seat_name seat_name_within(const struct seat_names *names, int seat)
{
    return make_name(names, seat, 'y');
}

enum ink seat_ink(int seat)
{
    return seat % 2 == 0 ? INK_CYAN : INK_YELLOW;
}

void seat_write(const struct seat_names *names, int seat, const char *of_you, const char *of_other,
                struct buffer *out)
{
    struct style style = style_of(stdout);
    buffer_printf(out, "%s%s%s%s", style_ink(&style, seat_ink(seat)), seat_name(names, seat).text,
                  style_ink(&style, INK_PLAIN), names->is_you[seat] ? of_you : of_other);
}
