#include "client/visit/standings.h"

#include "client/terminal/console.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/money.h"

#include <inttypes.h>

enum {
    /* More members than this are set in two columns, so that all fit on 24 rows with the game. */
    MOST_ROWS = 8,
    TWO_COLUMNS_WIDTH = 80,
    NARROW_NAME_COLUMNS = 10,
    NAMES_IN_BRIEF = 3,
};

struct seat_name standings_name(const struct roster *roster, const struct roster_member *member,
                                bool starts)
{
    const struct roster_member *you = roster_you(roster);
    struct seat_name name = seat_name_given(member->name);
    if (member == you) {
        snprintf(name.text, sizeof name.text, starts ? "You" : "you");
    } else if (*member->name) {
        return name;
    } else if (member->seat != NOBODY && you->seat != NOBODY && roster->seats == 2) {
        snprintf(name.text, sizeof name.text, starts ? "Your opponent" : "your opponent");
    } else {
        snprintf(name.text, sizeof name.text, "Guest %d", (int)(member - roster->members) + 1);
    }
    return name;
}

static int64_t rank(const struct roster_member *member)
{
    return member->seat != NOBODY ? member->seat
           : member->place ? MAX_SEATS + (member->place < ROSTER_MAX ? member->place : ROSTER_MAX)
                           : MAX_SEATS + ROSTER_MAX + 1 + !member->present;
}

/* Leaves out whoever has gone with no part in the table. Returns how many there are. */
static int put_in_order(const struct roster *roster, const struct roster_member **order)
{
    int count = 0;
    for (int i = 0; i < roster->count; i++) {
        const struct roster_member *member = &roster->members[i];
        if (member->present || member->seat != NOBODY || member->place || member->wins ||
            member->cents) {
            int at = count++;
            for (; at > 0 && rank(order[at - 1]) > rank(member); at--) {
                order[at] = order[at - 1];
            }
            order[at] = member;
        }
    }
    return count;
}

static struct cell describe(const struct roster *roster, const struct roster_member *member,
                            bool briefly)
{
    if (!member->present && (briefly || (member->seat == NOBODY && !member->place))) {
        return cell_printf("away");
    }
    const char *away = member->present ? "" : ", away";
    if (member->seat != NOBODY) {
        return cell_printf("%s%s",
                           roster->playing ? "playing"
                           : member->ready ? "ready"
                                           : "seated",
                           away);
    }
    return !member->place       ? cell_printf("watching")
           : member->place == 1 ? cell_printf("next%s%s", briefly ? "" : " in line", away)
           : briefly            ? cell_printf("line %" PRId64, member->place)
                                : cell_printf("number %" PRId64 " in line%s", member->place, away);
}

enum { NAME, WINS, MONEY, PART, COLUMN_COUNT };

static void add_member(struct sheet *sheet, const struct roster *roster,
                       const struct roster_member *member, bool narrow)
{
    struct cell name = cell_text(standings_name(roster, member, true).text);
    if (narrow) {
        typeset_cut(name.text, NARROW_NAME_COLUMNS);
    }
    SHEET_ADD(sheet, cell_inked(name, member == roster_you(roster) ? INK_BOLD : INK_PLAIN),
              cell_text(counted(member->wins, "win").text), cell_gain(member->cents),
              describe(roster, member, narrow));
}

/* A narrow sheet has two members in a row, and its halves are set alike. */
static void set_columns(struct sheet *sheet, bool narrow)
{
    for (int i = 0; i < sheet->column_count; i++) {
        struct sheet_column *column = &sheet->columns[i];
        int twin = sheet->columns[(i + COLUMN_COUNT) % sheet->column_count].width;
        int kind = i % COLUMN_COUNT;
        column->width = twin > column->width ? twin : column->width;
        column->gap -= narrow && (kind == WINS || kind == MONEY);
        column->is_left = kind != MONEY;
    }
}

void standings_write(const struct visit *visit, struct buffer *out)
{
    const struct roster *roster = &visit->roster;
    struct style style = style_of(stdout);
    const struct roster_member *order[ROSTER_MAX];
    int count = put_in_order(roster, order);
    bool narrow = count > MOST_ROWS && style.columns >= TWO_COLUMNS_WIDTH;
    buffer_printf(out, "%s%s %s: %s", style_ink(&style, INK_BOLD), style.unicode ? "──" : "--",
                  visit->seats[0].player.details.table, table_terms_describe(&roster->terms).name);
    if (roster->watchers > 0) {
        buffer_printf(out, ", and %" PRId64 " more watching", roster->watchers);
    }
    buffer_printf(out, "%s\n", style_ink(&style, INK_PLAIN));
    int height = narrow ? (count + 1) / 2 : count;
    struct sheet sheet = sheet_new((1 + narrow) * COLUMN_COUNT);
    for (int line = 0; line < height; line++) {
        for (int i = line; i < count; i += height) {
            add_member(&sheet, roster, order[i], narrow);
        }
    }
    if (narrow && count % 2 == 1) {
        sheet_end_row(&sheet);
    }
    set_columns(&sheet, narrow);
    sheet_write(&sheet, out);
}

static void list_briefly(const struct roster *roster, bool waiting, int64_t more,
                         struct buffer *out)
{
    const struct roster_member *order[ROSTER_MAX];
    const char *label = waiting ? "Waiting: " : "Watching: ";
    int count = put_in_order(roster, order);
    int listed = 0;
    for (int i = 0; i < count; i++) {
        if (order[i]->seat != NOBODY ||
            (waiting ? !order[i]->place : order[i]->place || !order[i]->present)) {
            continue;
        }
        if (listed == NAMES_IN_BRIEF) {
            more++;
        } else {
            buffer_printf(out, "%s%s", listed++ ? ", " : label,
                          standings_name(roster, order[i], false).text);
        }
    }
    if (more > 0) {
        buffer_printf(out, "%s%" PRId64 " more", listed ? " and " : label, more);
    }
    buffer_append_string(out, listed || more ? ". " : "");
}

void standings_write_brief(const struct roster *roster, struct buffer *out)
{
    struct style style = style_of(stdout);
    struct buffer line = {0};
    list_briefly(roster, true, 0, &line);
    if (roster->last_round) {
        buffer_printf(&line, "At most %" PRId64 " rounds. ", roster->last_round);
    }
    list_briefly(roster, false, roster->watchers, &line);
    if (line.length > 0) {
        buffer_printf(out, "%s%.*s%s\n", style_ink(&style, INK_DIM), (int)line.length - 1,
                      line.bytes, style_ink(&style, INK_PLAIN));
    }
    buffer_free(&line);
}

const struct roster_member *standings_only_rival(const struct roster *roster)
{
    const struct roster_member *order[ROSTER_MAX];
    const struct roster_member *you = roster_you(roster);
    bool is_pair = put_in_order(roster, order) == 2 && (order[0] == you || order[1] == you) &&
                   order[0]->cents == -order[1]->cents;
    return is_pair ? order[order[0] == you] : NULL;
}

static void tell_score(const struct roster *roster)
{
    const struct roster_member *you = roster_you(roster);
    const struct roster_member *other = standings_only_rival(roster);
    if (!other) {
        return;
    }
    struct style style = style_of(stdout);
    struct buffer text = {0};
    buffer_printf(&text, "\n%sScore: you %" PRId64 ", %s %" PRId64 ".%s",
                  style_ink(&style, INK_BOLD), you->wins, standings_name(roster, other, false).text,
                  other->wins, style_ink(&style, INK_PLAIN));
    if (you->cents != 0) {
        buffer_printf(&text, " You are %s %s.", you->cents > 0 ? "up" : "down",
                      money_format(imaxabs(you->cents)).text);
    }
    buffer_append_string(&text, "\n");
    console_print(text.bytes);
    buffer_free(&text);
}

static void tell_of_you(struct visit *visit, const struct roster_member *was)
{
    const struct roster_member *you = roster_you(&visit->roster);
    if (you->seat != NOBODY && was->place) {
        console_note("It is your turn to play.");
        visit_call(visit);
    } else if (you->seat == NOBODY && was->seat != NOBODY) {
        console_note(you->place ? "The winner stays on, so you go to the back of the line."
                                : "You no longer have a seat, and are watching.");
    }
}

/* What has become of another member, or NULL. Their game tells of those who are in one. */
static const char *find_news(const struct visit *visit, const struct roster_member *was,
                             const struct roster_member *member)
{
    bool is_in_game = visit->roster.playing && member->seat != NOBODY;
    bool had_part = was->present || was->seat != NOBODY;
    if (member->seat == NOBODY && !member->present) {
        bool was_told = was->seat != NOBODY && visit->told_gone[was->seat];
        return had_part && !was_told && !member->place ? "has left" : NULL;
    }
    if (member->seat == NOBODY) {
        return was->seat != NOBODY
                   ? member->place ? "goes to the back of the line" : "has given up the seat"
               : member->place && !was->place                    ? "is waiting for a seat"
               : !member->place && (was->place || !was->present) ? "is watching"
                                                                 : NULL;
    }
    if (is_in_game) {
        return NULL;
    }
    return was->seat == NOBODY               ? "plays next"
           : member->present != was->present ? member->present ? "is back" : "is away"
                                             : NULL;
}

static void tell_of_member(struct visit *visit, const struct roster *before,
                           const struct roster_member *was, const struct roster_member *member)
{
    const struct roster *roster = &visit->roster;
    const struct roster_member *you = roster_you(roster);
    struct seat_name name = standings_name(roster, member, true);
    const char *news = find_news(visit, was, member);
    bool concerns_you = you->seat != NOBODY && member->seat != NOBODY && visit->seat_count == 1;
    bool only_came_or_went = was->seat == member->seat && was->place == member->place;
    if (news && !(only_came_or_went && visit->seats[0].player.state != PLAYER_LIVE)) {
        console_note("%s %s.", name.text, news);
    }
    if (member->seat != NOBODY && you->place && was->place > roster_you(before)->place &&
        roster_you(before)->place) {
        console_note("You were away, so %s went first. You keep your place.",
                     standings_name(roster, member, false).text);
    } else if (concerns_you && was->seat == NOBODY) {
        visit_call(visit);
    } else if (concerns_you && member->ready && !was->ready && !you->ready && !member->is_bot &&
               !roster->has_proposal && !roster->playing) {
        console_note("%s %s.", name.text,
                     before->has_proposal             ? "declines the proposal"
                     : visit->seats[0].player.watches ? "is ready"
                                                      : "wants a rematch");
        visit_call(visit);
    }
}

static void tell_of_terms(const struct roster *roster, const struct roster *before)
{
    struct terms_words terms = table_terms_describe(&roster->terms);
    bool was_proposed =
        before->has_proposal && table_terms_meet(&roster->proposal, &before->proposal);
    if (!table_terms_meet(&roster->terms, &before->terms)) {
        console_note("The table now plays %s.", terms.whole);
    } else if (before->has_proposal && !roster->has_proposal) {
        console_note("The table stays with %s.", terms.name);
    } else if (roster->has_proposal && !was_proposed &&
               (roster_you(roster)->seat == NOBODY || roster->proposer == roster->you)) {
        console_note("%s propose%s %s.",
                     standings_name(roster, &roster->members[roster->proposer], true).text,
                     roster->proposer == roster->you ? "" : "s",
                     table_terms_describe(&roster->proposal).whole);
    }
    if (roster->last_round && !before->last_round && roster_you(roster)->seat != NOBODY) {
        console_note("Somebody is waiting, so this game ends after round %" PRId64
                     " at the latest.",
                     roster->last_round);
    }
}

void standings_tell_news(struct visit *visit, const struct roster *before)
{
    static const struct roster_member stranger = {.seat = NOBODY};
    const struct roster *roster = &visit->roster;
    if (roster->has_played && (!before->seats || (before->playing && !roster->playing))) {
        tell_score(roster);
    }
    if (!before->seats) {
        for (int i = 0; i < roster->count; i++) {
            const struct roster_member *member = &roster->members[i];
            if (member->seat != NOBODY && !member->present) {
                console_note("%s is away. The seat is being held.",
                             standings_name(roster, member, true).text);
            }
        }
        return;
    }
    tell_of_you(visit, roster_you(before));
    for (int i = 0; i < roster->count; i++) {
        /* Members keep their order, but one may go from the middle, or give a name. */
        const struct roster_member *member = &roster->members[i];
        const struct roster_member *was =
            i < before->count && !*before->members[i].name ? &before->members[i] : &stranger;
        for (int old = before->count; old-- > i;) {
            was =
                strcmp(before->members[old].name, member->name) == 0 ? &before->members[old] : was;
        }
        if (i != roster->you) {
            tell_of_member(visit, before, was, member);
        }
    }
    tell_of_terms(roster, before);
    const struct roster_member *you = roster_you(roster);
    if (you->seat == NOBODY || you->ready || roster->playing || !roster->lasting) {
        return;
    }
    if (roster->ms_left && !before->ms_left) {
        console_note("Somebody is waiting, so you lose the seat unless you are ready in time.");
    } else if (before->playing && !visit->terms_mentioned) {
        console_note("/terms changes the rules or the ante.");
        visit->terms_mentioned = true;
    }
}
