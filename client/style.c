#include "client/style.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct style style_of(FILE *stream)
{
    struct style style = {.terminal = isatty(fileno(stream)), .columns = 80};
    if (!style.terminal) {
        return style;
    }
    const char *term = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    struct winsize window;
    style.movable = term && *term && strcmp(term, "dumb") != 0 && strcmp(term, "emacs") != 0;
    style.colour = style.movable && !(no_colour && *no_colour);
    style.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col > 0) {
        style.columns = window.ws_col;
    }
    return style;
}

const char *style_ink(const struct style *style, enum ink ink)
{
    static const char *const sequences[] = {
        [INK_PLAIN] = "\033[0m",    [INK_BOLD] = "\033[1m",   [INK_DIM] = "\033[2m",
        [INK_RED] = "\033[31m",     [INK_GREEN] = "\033[32m", [INK_YELLOW] = "\033[33m",
        [INK_MAGENTA] = "\033[35m", [INK_CYAN] = "\033[36m",
    };
    return style->colour ? sequences[ink] : "";
}
