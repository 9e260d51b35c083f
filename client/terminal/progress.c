#include "client/terminal/progress.h"

#include "client/style.h"
#include "common/base/buffer.h"

enum { WIDEST_BAR = 30 };

static bool shown;

static void write_figures(struct buffer *out, double share, double rate, const char *unit,
                          double seconds)
{
    static const char *const scales[] = {"", " thousand", " million", " billion"};
    size_t scale = 0;
    for (; rate >= 1000 && scale < 3; scale++) {
        rate /= 1000;
    }
    unsigned long left = (unsigned long)(seconds * (1 - share) / share + 0.5);
    buffer_printf(out, "%3d%%  %lu:%02lu left  %.1f%s %s/s", (int)(share * 100), left / 60,
                  left % 60, rate, scales[scale], unit);
}

void progress_show(uint64_t done, uint64_t total, const char *unit, double seconds)
{
    struct style style = style_of(stderr);
    if (!style.movable || done == 0 || done > total) {
        return;
    }
    double share = (double)done / (double)total;
    struct buffer figures = {0};
    struct buffer bar = {0};
    write_figures(&figures, share, (double)done / seconds, unit, seconds);
    int width = style.columns - (int)figures.length - 2;
    width = width > WIDEST_BAR ? WIDEST_BAR : width;
    for (int i = 0; i < width; i++) {
        bool filled = i < (int)(share * width);
        buffer_append_string(&bar, style.unicode ? (filled ? "█" : "░") : (filled ? "#" : "."));
    }
    fprintf(stderr, "\r%s%s%s%s%.*s\033[K", style_ink(&style, INK_CYAN), buffer_string(&bar),
            style_ink(&style, INK_PLAIN), width > 0 ? " " : "", style.columns - 1, figures.bytes);
    shown = true;
    buffer_free(&bar);
    buffer_free(&figures);
}

void progress_clear(void)
{
    if (shown) {
        fputs("\r\033[K", stderr);
        shown = false;
    }
}
