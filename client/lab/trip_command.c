/* dice trip: what to play with this money for this long, on one screen. */
#include "client/complain.h"
#include "client/input_file.h"
#include "client/lab/command.h"
#include "client/lab/reply.h"
#include "client/wording.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/house.h"
#include "common/lab/trip/question.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>

enum { SAVED_MAX_BYTES = 1024 * 1024 };

static struct cell cell_minutes(double minutes)
{
    double hours = round(minutes / 6) / 10;
    return minutes < 1      ? cell_printf("a moment")
           : minutes < 59.5 ? cell_text(counted(llround(minutes), "minute").text)
                            : cell_printf("%g hour%s", hours, hours == 1 ? "" : "s");
}

static struct cell cell_money(int64_t cents)
{
    return cell_text(money_format_short(cents).text);
}

static struct cell cell_dollars(double cents)
{
    return fabs(cents) < 1e17 ? cell_money(llround(cents / 100) * 100) : cell_printf("-");
}

/* A sampled cost is too rough for cents. */
static struct cell cell_cost(const cJSON *item)
{
    double cents = reply_number(item, "cost_per_hour");
    return reply_is_true(item, "exact") && cents < 1000 ? cell_money(llround(cents))
                                                        : cell_dollars(cents);
}

/* The mean wealth of the trips that end with less than this. A sampled answer does not tell. */
static double mean_below(const cJSON *item, int64_t wealth)
{
    double chance = 0;
    double sum = 0;
    const cJSON *end;
    cJSON_ArrayForEach (end, reply_item(item, "distribution")) {
        double its_wealth = cJSON_GetNumberValue(cJSON_GetArrayItem(end, 0));
        double its_chance =
            its_wealth < (double)wealth ? cJSON_GetNumberValue(cJSON_GetArrayItem(end, 1)) : 0;
        chance += its_chance;
        sum += its_chance * its_wealth;
    }
    return chance > 0 ? sum / chance : NAN;
}

static void print_paragraph(int indent, enum ink ink, struct buffer *text)
{
    struct style style = style_of(stdout);
    fputs(ink != INK_PLAIN ? style_ink(&style, ink) : "", stdout);
    typeset_paragraph(stdout, indent, buffer_string(text));
    fputs(ink != INK_PLAIN ? style_ink(&style, INK_PLAIN) : "", stdout);
    buffer_free(text);
}

static struct buffer card_of(const cJSON *item)
{
    struct buffer text = {0};
    const cJSON *sentence;
    cJSON_ArrayForEach (sentence, reply_item(item, "card")) {
        buffer_printf(&text, "%s%s", text.length > 0 ? " " : "",
                      cJSON_IsString(sentence) ? sentence->valuestring : "");
    }
    return text;
}

static void print_card(const cJSON *item)
{
    struct buffer card = card_of(item);
    print_paragraph(2, INK_PLAIN, &card);
}

static void print_for_goal(const cJSON *item)
{
    double chance = reply_number(item, "leaves_with_goal");
    double ceiling = reply_number(item, "ceiling");
    struct buffer text = {0};
    buffer_printf(&text, "A. Best chance: %s", cell_share(chance).text);
    if (!isnan(ceiling)) { /* the gap is between the figures as they are shown */
        buffer_printf(&text, ", %.1f points under the %s that no system can beat",
                      (rint(1000 * ceiling) - rint(1000 * chance)) / 10, cell_share(ceiling).text);
    }
    print_paragraph(0, INK_BOLD, &text);
    print_card(item);
}

static void print_for_time(const cJSON *item, const cJSON *for_goal,
                           const struct trip_question *question)
{
    struct buffer text = {0};
    bool is_same = for_goal && strcmp(reply_text(item, "text"), reply_text(for_goal, "text")) == 0;
    buffer_append_string(&text, for_goal ? "B. " : "A. ");
    if (reply_is_true(item, "lasts")) {
        buffer_printf(&text, "Best chance %swith at most a 5%% risk of going broke%s",
                      for_goal ? "" : "of leaving ahead ", is_same ? ": the same as A" : "");
    } else {
        int64_t needed = reply_whole(item, "bankroll_to_last");
        int64_t dollars = needed > 0
                              ? (int64_t)((double)question->terms.bankroll *
                                          (double)question->casino.minimum / (double)needed / 100)
                              : 0;
        buffer_printf(&text, "Lasts best. For a 95%% chance of lasting, bring %s",
                      money_format_short(needed).text);
        if (dollars > 0) {
            buffer_printf(&text, " or find a %s table", money_format_short(100 * dollars).text);
        }
    }
    print_paragraph(0, INK_BOLD, &text);
    if (!is_same) {
        print_card(item);
    }
}

static void print_table(const cJSON *items, const struct evening_terms *terms)
{
    int64_t goal = terms->goal;
    struct sheet sheet = SHEET_HEADED("", goal > 0 ? "Leave with goal" : "Leave ahead", "Else keep",
                                      "Go broke", "Lasts", "Cost/hour");
    sheet.columns[0].is_left = true;
    for (const cJSON *item = items->child; item; item = item->next) {
        bool is_idle = reply_is_true(item, "never_bets");
        sheet_add(&sheet, json_field_is(item, "for", "familiar")
                              ? cell_printf("%.23s", reply_text(item, "name"))
                              : cell_printf(item == items->child ? "A" : "B"));
        if (is_idle) {
            sheet_add(&sheet, cell_printf("cannot bet"));
            sheet_end_row(&sheet);
            continue;
        }
        sheet_add(&sheet, cell_share(reply_number(item, goal > 0 ? "leaves_with_goal" : "ahead")));
        sheet_add(&sheet, cell_dollars(mean_below(item, goal > 0 ? goal : terms->bankroll + 1)));
        sheet_add(&sheet, cell_share(reply_number(item, "ruined")));
        sheet_add(&sheet, cell_minutes(reply_number(item, "minutes")));
        sheet_add(&sheet, cell_cost(item));
    }
    sheet.columns[2].is_hidden = sheet_width(&sheet) >= style_of(stdout).columns;
    sheet_print(&sheet);
}

static void print_warning(const cJSON *report, const cJSON *for_goal)
{
    struct buffer text = {0};
    buffer_append_string(&text, reply_is_true(report, "favours_player")
                                    ? "A bet here favours you, so there is no ceiling."
                                    : "Every system loses on average: that is its cost.");
    buffer_append_string(&text, " \"Else keep\" is an average too. \"Lasts\" is typical");
    if (for_goal) {
        buffer_printf(&text, ": win or lose, A takes about %s",
                      cell_minutes(fmax(1, reply_number(for_goal, "minutes"))).text);
    }
    buffer_append_string(&text, ".");
    print_paragraph(0, INK_PLAIN, &text);
}

/* The name of the file that --save writes. */
static struct cell file_name(const cJSON *item)
{
    const char *name = reply_text(item, json_field_is(item, "for", "familiar") ? "name" : "for");
    return cell_printf("%.*s.craps", (int)strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-"),
                       name);
}

/* Appends words that belong together, on a new line of the command if they do not fit. */
static void add_words(struct buffer *command, const char *first, const char *second)
{
    const char *line = strrchr(command->bytes, '\n');
    int used = typeset_width(line ? line + 1 : command->bytes);
    bool fits = used + typeset_width(first) + typeset_width(second) + (int)strlen("   \\") < 80;
    buffer_printf(command, "%s %s%s%s", fits ? "" : " \\\n ", first, *second ? " " : "", second);
}

static void add_amount(struct buffer *command, const char *flag, int64_t cents)
{
    add_words(command, flag, cell_printf("%.15g", (double)cents / 100).text);
}

static void print_command(const struct arguments *arguments, const struct trip_question *question,
                          const cJSON *items)
{
    const char *folder = options_value(arguments, "--save");
    struct buffer command = {0};
    buffer_append_string(&command, "dice strategy");
    for (const cJSON *item = items->child; item; item = item->next) {
        bool is_familiar = json_field_is(item, "for", "familiar");
        struct buffer path = {0};
        buffer_printf(&path, "%s%s/%s", folder && *folder == '-' ? "./" : "", folder ? folder : "",
                      file_name(item).text);
        if (folder ? !is_familiar : is_familiar) {
            add_words(&command, shell_word(folder ? path.bytes : reply_text(item, "name")).text,
                      "");
        }
        buffer_free(&path);
        if (is_familiar) {
            break;
        }
    }
    add_amount(&command, "--bankroll", question->terms.bankroll);
    if (question->terms.goal > 0) {
        add_amount(&command, "--goal", question->terms.goal);
    }
    add_amount(&command, "--hours", question->hours);
    if (question->pace != DEFAULT_PACE) {
        add_amount(&command, "--pace", 100 * question->pace);
    }
    add_amount(&command, "--table-min", question->casino.minimum);
    add_amount(&command, "--table-max", question->casino.maximum);
    add_amount(&command, "--chip", question->casino.chip);
    for (int i = 0; i < arguments->flag_count; i++) {
        const struct given_flag *given = &arguments->flags[i];
        for (const struct parameter *row = house_parameters; row->field; row++) {
            if (row->kind != PARAMETER_MONEY && strcmp(row->flag.name, given->name) == 0) {
                add_words(&command, given->name,
                          row->flag.value ? shell_word(given->value).text : "");
            }
        }
    }
    printf("%s\n%s\n",
           folder ? "To go deeper:"
                  : "Add --card for a table of the bets, or --save PATH for files. To go deeper:",
           command.bytes);
    buffer_free(&command);
}

/* The empty lines that fit in 24 rows, with the next prompt. */
static int spare_rows(const struct arguments *arguments, const cJSON *items)
{
    enum { CARD_COLUMNS = 75, ROWS_FOR_CARDS = 8, FLAGS_IN_TWO_ROWS = 5 };
    int rows = arguments->flag_count > FLAGS_IN_TWO_ROWS;
    for (const cJSON *item = items->child; item; item = item->next) {
        struct buffer card = card_of(item);
        rows += (int)((card.length + CARD_COLUMNS - 1) / CARD_COLUMNS);
        buffer_free(&card);
    }
    return ROWS_FOR_CARDS - rows;
}

static void print_title(const struct trip_question *question)
{
    struct buffer title = {0};
    buffer_printf(&title, "%s for %s at a %s table with %s odds",
                  money_format_short(question->terms.bankroll).text,
                  cell_minutes(0.6 * (double)question->hours).text,
                  money_format_short(question->casino.minimum).text,
                  casino_odds_text(&question->casino).text);
    if (question->terms.goal > 0) {
        buffer_printf(&title, ", stopping at %s", money_format_short(question->terms.goal).text);
    }
    print_paragraph(0, INK_PLAIN, &title);
}

static void print_card_rows(const cJSON *rows)
{
    static const char *const paths[] = {"wealth", "bet", "odds.0", "odds.1", "odds.2"};
    struct sheet sheet = SHEET_HEADED("  With", "Bet", "Odds on 4, 10", "on 5, 9", "on 6, 8");
    putchar('\n');
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            int64_t cents = reply_whole(row, paths[i]);
            sheet_add(&sheet, cents > 0 ? cell_money(cents) : cell_printf("-"));
        }
    }
    sheet_print(&sheet);
}

static void print_pocket_cards(const struct trip_question *question, const cJSON *items)
{
    const cJSON *for_goal = json_field_is(items->child, "for", "goal") ? items->child : NULL;
    print_title(question);
    for (const cJSON *item = items->child; item && !json_field_is(item, "for", "familiar");
         item = item->next) {
        putchar('\n');
        if (item == for_goal) {
            print_for_goal(item);
        } else {
            print_for_time(item, for_goal, question);
        }
        if (reply_item(item, "card_rows")) {
            print_card_rows(reply_item(item, "card_rows"));
        }
    }
}

static void print_screen(const struct arguments *arguments, const struct trip_question *question,
                         const cJSON *report)
{
    const cJSON *items = reply_item(report, "recommendations");
    const cJSON *for_goal = json_field_is(items->child, "for", "goal") ? items->child : NULL;
    print_title(question);
    if (for_goal) {
        print_for_goal(for_goal);
    }
    print_for_time(for_goal ? for_goal->next : items->child, for_goal, question);
    int spare = spare_rows(arguments, items);
    fputs(spare > 0 ? "\n" : "", stdout);
    print_table(items, &question->terms);
    fputs(spare > 1 ? "\n" : "", stdout);
    print_warning(report, for_goal);
    print_command(arguments, question, items);
}

/* A file that says something else may be the user's own work, and is never replaced. */
static bool save_text(const char *path, const char *text, bool writes, struct refusal *why)
{
    struct buffer old = {0};
    struct stat status;
    if (stat(path, &status) == 0) {
        bool is_same = input_file_read(path, SAVED_MAX_BYTES, &old, why) &&
                       strcmp(buffer_string(&old), text) == 0;
        buffer_free(&old);
        return is_same ||
               REFUSE(why, REFUSAL_BAD_REQUEST,
                      "%s is there already, and differs: delete it, or save to another folder",
                      path);
    }
    FILE *file = writes ? fopen(path, "wx") : NULL;
    bool written = file && fputs(text, file) >= 0;
    written &= file && fclose(file) == 0;
    return !writes || written ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "cannot write %s: %s", path, strerror(errno));
}

/* Looks at every file before it writes any. */
static enum exit_status save(const char *folder, const cJSON *items)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return complain(STATUS_FAILED, "cannot make the folder %s: %s", folder, strerror(errno));
    }
    struct refusal why;
    bool saved = true;
    for (int writes = 0; writes < 2; writes++) {
        for (const cJSON *item = items->child; saved && item; item = item->next) {
            struct buffer path = {0};
            buffer_printf(&path, "%s/%s", folder, file_name(item).text);
            saved = save_text(path.bytes, reply_text(item, "text"), writes, &why);
            buffer_free(&path);
        }
    }
    return saved ? STATUS_DONE : complain(STATUS_FAILED, "%s", why.message);
}

static enum exit_status show(const struct arguments *arguments,
                             const struct trip_question *question, const cJSON *report)
{
    const cJSON *items = reply_item(report, "recommendations");
    const char *folder = options_value(arguments, "--save");
    if (!cJSON_IsArray(items) || cJSON_GetArraySize(items) < 2) {
        return complain(STATUS_FAILED, "the server's report has no recommendations in it");
    }
    if (options_value(arguments, "--json")) {
        reply_print_items(items, FORMAT_JSON, NULL);
    } else if (options_value(arguments, "--card")) {
        print_pocket_cards(question, items);
    } else {
        print_screen(arguments, question, report);
    }
    fflush(stdout);
    return folder ? save(folder, items) : STATUS_DONE;
}

static enum exit_status run(const struct arguments *arguments)
{
    cJSON *request = cJSON_CreateObject();
    struct trip_question question = {0};
    struct query_reply reply = {0};
    struct refusal why;
    cJSON_AddStringToObject(request, "type", "trip");
    bool valid = parameters_from_flags(trip_parameters, arguments, request, &why) &&
                 trip_question_read(request, &question, &why);
    if (!valid) {
        parameters_name_flags(trip_parameters, &why);
    }
    enum exit_status status = valid ? reply_ask(arguments, request, "trip_report", "steps", &reply)
                                    : complain(STATUS_USAGE, "%s", why.message);
    cJSON_Delete(request);
    if (status == STATUS_DONE) {
        status = show(arguments, &question, reply.message);
        query_reply_free(&reply);
    }
    return status;
}

static const struct flag flags[] = {
    {"--card", NULL, "print instead a table of what to bet with each sum of money"},
    {"--save", "PATH", "write each system as a strategy file, in this folder"},
    {"--json", NULL, "print a JSON object for each system"},
    SERVER_FLAG,
    {0},
};

const struct command trip_command = {
    .usage =
        {
            .name = "dice trip",
            .summary = "Ask what to play at craps, with this money for this long.",
            .flags = flags,
            .examples = "  dice trip --bankroll 500 --table-min 15 --hours 4 --goal 700\n"
                        "  dice trip --bankroll 300 --odds 2x --save tonight\n",
        },
    .parameters = trip_parameters,
    .run = run,
};
