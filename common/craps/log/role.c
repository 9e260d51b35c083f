#include "common/craps/log/role.h"

#include <string.h>

static const char *const headings[ROLE_NONE] = {
    [ROLE_FIRST_DIE] = " die1 dice1 d1 die01 diea dicea dieone diceone firstdie firstdice 1stdie "
                       "face1 leftdie ",
    [ROLE_SECOND_DIE] =
        " die2 dice2 d2 die02 dieb diceb dietwo dicetwo seconddie seconddice 2nddie "
        "face2 rightdie ",
    [ROLE_TOTAL] = " total totals sum sums dicetotal dicesum rolltotal rollsum sumofdice "
                   "totalofdice ",
    [ROLE_DICE] =
        " dice faces pair diceroll dicerolls rolled result results outcome outcomes value "
        "values ",
    [ROLE_ROLL] = " roll rolls throw throws toss tosses ",
};

bool log_heading_is(struct log_span heading, const char *names)
{
    char key[24] = " ";
    size_t length = 1;
    for (const char *at = heading.start; at < heading.end && length + 2 < sizeof key; at++) {
        char character = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if ((character >= 'a' && character <= 'z') || (character >= '0' && character <= '9')) {
            key[length++] = character;
        }
    }
    key[length] = ' ';
    return length > 1 && strstr(names, key);
}

enum log_role log_role_of(struct log_span heading)
{
    enum log_role role = 0;
    while (role < ROLE_NONE && !log_heading_is(heading, headings[role])) {
        role++;
    }
    return role;
}
