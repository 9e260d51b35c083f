/* Mistakes and warnings, each with the line that it is about. */
#include "client/complain.h"
#include "client/lab/reply.h"
#include "client/lab/views.h"
#include "common/base/count.h"
#include "common/base/text.h"

#include <math.h>

enum { INDENT = 4, EXCERPT_WIDTH = 70, MOST_SWEEP_WARNINGS = 100 };

/* Cuts a long line down to the part around a column, and returns that column's new place. */
static int excerpt(const struct source *source, int line, int column, struct buffer *out)
{
    struct buffer whole = {0};
    library_line(source, line, &whole);
    int skipped = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
    int characters = 0;
    for (const char *at = whole.bytes; *at != '\0'; at++) {
        characters += ((unsigned char)*at & 0xc0) != 0x80;
        if (characters > skipped && characters <= skipped + EXCERPT_WIDTH) {
            buffer_append(out, at, 1);
        }
    }
    buffer_free(&whole);
    return column - skipped;
}

void mistake_view(const struct source *source, const struct mistake *mistake)
{
    struct style style = style_of(stderr);
    struct buffer line = {0};
    int column = excerpt(source, mistake->line, mistake->column, &line);
    remark("%s:%d:%d: %s", source->place, mistake->line, mistake->column, mistake->why.message);
    if (line.length > 0) {
        fprintf(stderr, "%*s%s\n%*s%s^%s\n", INDENT, "", line.bytes, INDENT + column - 1, "",
                style_ink(&style, INK_RED), style_ink(&style, INK_PLAIN));
    }
    buffer_free(&line);
}

void example_view(FILE *out, int indent, const struct example *example)
{
    fprintf(out, "%*s# %s\n", indent, "", example->meaning);
    for (const char *at = example->text; *at != '\0'; at += *at != '\0') {
        int length = (int)strcspn(at, "\n");
        fprintf(out, "%*s%.*s\n", indent, "", length, at);
        at += length;
    }
    fputc('\n', out);
}

void mistakes_view(const struct source *source)
{
    const struct explanation *found = source->explanation;
    const struct example *shown[PROGRAM_MAX_MISTAKES * MOST_EXAMPLES];
    int count = 0;
    for (int i = 0; i < found->mistake_count; i++) {
        int before = count;
        mistake_view(source, &found->mistakes[i]);
        for (const struct example *const *example = found->examples[i]; *example; example++) {
            int place = 0;
            while (place < count && shown[place] != *example) {
                place++;
            }
            if (place == count) {
                fputs(count == before ? "  These work, and may be near what you mean:\n" : "",
                      stderr);
                example_view(stderr, INDENT, shown[count++] = *example);
            }
        }
    }
    fputs(count > 0 ? "  \"dice strategy --examples\" shows them all.\n" : "", stderr);
}

static void print_reason(struct buffer *reason, double share, const char *how_often)
{
    struct style style = style_of(stderr);
    if (!isnan(share)) {
        buffer_printf(reason, ", in %s%s of evenings", how_often, cell_share(share).text);
    }
    fputs(style_ink(&style, INK_YELLOW), stderr);
    typeset_paragraph(stderr, INDENT, reason->bytes);
    fputs(style_ink(&style, INK_PLAIN), stderr);
    buffer_free(reason);
}

static double share_of(const cJSON *warning, double trials)
{
    return trials > 1 ? reply_number(warning, "trials") / trials : NAN;
}

static void print_line(const struct source *source, int number)
{
    struct buffer line = {0};
    excerpt(source, number, 1, &line);
    buffer_append(&line, "#", 1);
    line.bytes[strcspn(line.bytes, "#")] = '\0';
    remark("%s:%d: %s", source->place, number, text_trim(line.bytes));
    buffer_free(&line);
}

void advice_view(const struct source *source)
{
    const struct program *program = source->explanation->program;
    for (int i = 0; i < program->advice_count; i++) {
        struct buffer reason = {0};
        buffer_append_string(&reason, program->advice[i].message);
        print_line(source, program->advice[i].line);
        print_reason(&reason, NAN, "");
    }
}

static bool was_advised(const struct source *source, const cJSON *warning)
{
    const struct program *program = source->explanation ? source->explanation->program : NULL;
    bool found = false;
    for (int i = 0; program && i < program->advice_count; i++) {
        found |= program->advice[i].line == reply_whole(warning, "line") &&
                 strcmp(advice_reason(&program->advice[i]), reply_text(warning, "reason")) == 0;
    }
    return found;
}

static void print_warning(const struct source *source, const cJSON *warning, double trials,
                          const char *where)
{
    if (was_advised(source, warning)) {
        return;
    }
    bool never_acted = reply_is_true(warning, "never_acted");
    struct buffer reason = {0};
    print_line(source, (int)reply_whole(warning, "line"));
    if (reply_is_true(warning, "is_part")) {
        buffer_printf(&reason, "the part at column %d ", (int)reply_whole(warning, "column"));
    }
    if (never_acted) {
        buffer_append_string(&reason, reply_is_true(warning, "is_bet") ? "never placed a bet: "
                                                                       : "never did anything: ");
    }
    static const char refused[] = "refused: ";
    const char *message = reply_text(warning, "message");
    bool goes_without_saying = never_acted && strncmp(message, refused, strlen(refused)) == 0;
    buffer_append_string(&reason, message + (goes_without_saying ? strlen(refused) : 0));
    buffer_append_string(&reason, where);
    print_reason(&reason, share_of(warning, trials), "");
}

static bool is_sometimes_short(const cJSON *warning)
{
    return strcmp(reply_text(warning, "reason"), "no_cash") == 0 &&
           !reply_is_true(warning, "never_acted");
}

/* A bad evening leaves every line short of cash, which is worth saying only once. */
static bool print_shortages(const struct source *source, const cJSON *warnings, double trials)
{
    struct buffer lines = {0};
    struct buffer reason = {0};
    double most = NAN;
    int count = 0;
    int first = 0;
    int last = 0;
    const cJSON *warning;
    cJSON_ArrayForEach (warning, warnings) {
        if (is_sometimes_short(warning)) {
            int line = (int)reply_whole(warning, "line");
            if (line != last) {
                buffer_printf(&lines, "%s%d", first ? ", " : "", line);
            }
            first = first ? first : line;
            last = line;
            count++;
            most = fmax(most, share_of(warning, trials));
        }
    }
    if (count > 1) {
        remark("%s: %s %s", source->place, first == last ? "line" : "lines", lines.bytes);
        buffer_append_string(&reason, "refused: not enough cash");
        print_reason(&reason, most, most >= 0.0005 ? "up to " : "");
    }
    buffer_free(&lines);
    return count > 1;
}

/* Two actions on one line may have the same thing to say. */
static bool is_said_already(const cJSON *warnings, const cJSON *warning)
{
    bool found = false;
    for (const cJSON *other = warnings->child; other != warning; other = other->next) {
        found |= reply_whole(other, "line") == reply_whole(warning, "line") &&
                 reply_whole(other, "trials") == reply_whole(warning, "trials") &&
                 reply_is_true(other, "never_acted") == reply_is_true(warning, "never_acted") &&
                 strcmp(reply_text(other, "message"), reply_text(warning, "message")) == 0;
    }
    return found;
}

void warnings_view(const struct source *source, const cJSON *warnings, double trials)
{
    bool grouped = print_shortages(source, warnings, trials);
    const cJSON *warning;
    cJSON_ArrayForEach (warning, warnings) {
        if ((!grouped || !is_sometimes_short(warning)) && !is_said_already(warnings, warning)) {
            print_warning(source, warning, trials, "");
        }
    }
}

struct sweep_warning {
    const cJSON *first;
    uint64_t combinations;
};

static bool are_alike(const cJSON *left, const cJSON *right)
{
    return reply_whole(left, "line") == reply_whole(right, "line") &&
           reply_whole(left, "column") == reply_whole(right, "column") &&
           reply_is_true(left, "never_acted") == reply_is_true(right, "never_acted") &&
           strcmp(reply_text(left, "reason"), reply_text(right, "reason")) == 0;
}

/* That some evenings run short of cash is left to the figures for ruin. */
static void count_warnings(const cJSON *warnings, struct sweep_warning seen[MOST_SWEEP_WARNINGS])
{
    const cJSON *warning;
    cJSON_ArrayForEach (warning, warnings) {
        for (int i = 0; i < MOST_SWEEP_WARNINGS && !is_sometimes_short(warning); i++) {
            seen[i].first = seen[i].first ? seen[i].first : warning;
            if (are_alike(seen[i].first, warning)) {
                seen[i].combinations++;
                break;
            }
        }
    }
}

void sweep_warnings_view(const struct source *source, int strategy, const cJSON *answers)
{
    struct sweep_warning seen[MOST_SWEEP_WARNINGS] = {0};
    uint64_t combinations = 0;
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        if (reply_whole(answer, "strategy") == strategy) {
            count_warnings(reply_item(answer, "warnings"), seen);
            combinations++;
        }
    }
    for (int i = 0; i < MOST_SWEEP_WARNINGS && seen[i].first; i++) {
        struct cell where =
            cell_printf(", in %s of %s combinations", count_format(seen[i].combinations).text,
                        count_format(combinations).text);
        print_warning(source, seen[i].first, 1,
                      seen[i].combinations < combinations ? where.text : "");
    }
}
