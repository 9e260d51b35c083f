#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/craps/log/given_dice.h"
#include "common/lab/language/compiler.h"
#include "common/lab/language/program.h"
#include "tests/unit/strategy_runner.h"
#include "tests/unit/suite.h"

#include <stdio.h>

/* The replay of a strategy on some dice, from $1,000. Free it with cJSON_Delete. */
static cJSON *replay(const char *text, const char *dice, const char *house)
{
    struct refusal why;
    struct dice_list list;
    struct buffer fields = {0};
    ck_assert_msg(log_parse(dice, (struct log_options){0}, &list, &(struct log_reading){0}, &why),
                  "%s", why.message);
    buffer_printf(&fields, "\"house\":{%s}", house ? house : "");
    given_dice_write(&fields, &list);
    cJSON *reply = runner_play(text, fields.bytes, &why);
    ck_assert_msg(reply, "%s: %s", text, why.message);
    cJSON *page = cJSON_DetachItemFromObjectCaseSensitive(reply, "replay");
    cJSON_Delete(reply);
    buffer_free(&fields);
    dice_list_free(&list);
    return page;
}

/* What changes on the table before each roll: "pass 10|odds pass on 4 30, -field 5|". */
static void describe_moves(const cJSON *page, struct buffer *out)
{
    const cJSON *roll;
    const cJSON *move;
    cJSON_ArrayForEach (roll, json_field(page, "rolls")) {
        cJSON_ArrayForEach (move, json_field(roll, "moves")) {
            buffer_printf(out, "%s%s %g%s", json_field_is(move, "move", "taken_down") ? "-" : "",
                          json_field(move, "bet")->valuestring,
                          json_field(move, "cents")->valuedouble / 100, move->next ? ", " : "");
        }
        buffer_append_string(out, roll->next ? "|" : "");
    }
}

static const struct {
    const char *text, *dice, *moves;
} stories[] = {
    {"come 10 while fewer than 2 come bets\nodds come 1x", "22 33 44 55 33 11",
     "|come 10|come 10, odds come on 6 10|odds come on 8 10||come 10"},
    {"while the point is on:\n place 5 10 except the point\n place 6 and 8 12 except the point\n"
     " field 5\nend",
     "33 33 44 11", "|place 5 10, place 8 12, field 5||place 6 12, -place 8 12, field 5"},
    {"place 6 12\nwhen place 6 wins:\n if at most 2 wins on place 6 this shooter: press place 6\n"
     " otherwise: take down place 6 until the next shooter\nend",
     "22 33 33 33 11 34 11", "place 6 12||place 6 24|place 6 48|-place 6 48||place 6 12"},
    {"place inside $44\nwhen place inside wins: regress place inside to $22", "22 33 33 34 11",
     "place 5 10, place 6 12, place 8 12, place 9 10||place 5 5, place 6 6, place 8 6, place 9 5||"
     "place 5 10, place 6 12, place 8 12, place 9 10"},
    {"stake starts at 10\ndont-pass stake\nfield 5\nwhen dont-pass loses: double stake\n"
     "when dont-pass wins: reset stake",
     "34 66 34 11 11",
     "dont-pass 10, field 5|dont-pass 20, field 5|dont-pass 20, field 5|dont-pass 40, field 5|"
     "dont-pass 10, field 5"},
    {"after 2 rolls by this shooter:\nfield 5\nend", "22 33 11 34 11 11 11",
     "||field 5|field 5|||field 5"},
    {"field 5 after 3 rolls without a field number", "33 34 44 23 11 33", "|||field 5|field 5|"},
    {"pass 100\nquit when $150 up or $200 down", "34 34 34", "pass 100|pass 100|"},
    {"pass 100\nquit when down by 200", "11 11 11", "pass 100|pass 100|"},
    {"place the point 10; hard point 1", "23 23 44 11", "|place 5 10||place 8 10, hard 8 1"},
    {"buy outside 80\nlay 6,8 12\nhop 3-2 1\nhop 66 1", "11",
     "buy 4 20, buy 5 20, buy 9 20, buy 10 20, lay 6 12, lay 8 12, hop 2 3 1, hop 6 6 1"},
    {"across 5 each except the point\nyo 1", "11",
     "place 4 5, place 5 5, place 6 5, place 8 5, place 9 5, place 10 5, eleven 1"},
    {"Bet Pass Line at 10 dollars\npass odds 3-4-5x", "23 11", "pass 10|odds pass on 5 40"},
    {"put 6 10\nput 8 10\nodds come on 8 2x", "22 11",
     "|come on 6 10, come on 8 10, odds come on 8 20"},
    {"dont-pass 10\nodds dont-pass 1x\nwhen a 5 is rolled: take down dont-pass for good",
     "22 23 34 11",
     "dont-pass 10|odds dont-pass on 4 10|-dont-pass on 4 10, -odds dont-pass on 4 10|"},
    {"pass 10\nbig 6 5\nwhen craps is rolled: take down everything until the next point",
     "22 11 22 23 11", "pass 10, big 6 5||-big 6 5||big 6 5"},
    {"place 6 12\nwhen place 6 wins: press place 6 by the winnings", "22 33 11",
     "place 6 12||place 6 26"},
    {"field 2.5% of the bankroll - (1 + 2) * 3 / 2", "11", "field 20.5"},
    {"place 6 and 8 for 10% of the cash", "11", "place 6 100, place 8 100"},
    {"field the larger of 5 and the cash divided by 100", "11", "field 10"},
    {"n steps through 10,20,160\nfield n\nwhen the field loses: step n forward\nwhen field wins: "
     "step n back",
     "33 33 12 33 33 12 33", "field 10|field 20|field 160|field 20|field 160|field 10|field 10"},
    {"steps starts at 8\nfield steps\nhalve steps", "33 33", "field 8|field 4"},
    {"field starts at 3\nmax starts at 4\nfield field\ntwo max", "33", "field 3, two 4"},
    {"if the last roll is 4: two 1\notherwise if point is not 4 or 10: three 1\notherwise:\ntwelve "
     "1\nend",
     "22 11 11", "three 1|two 1|twelve 1"},
    {"when a new shooter: two 1\nwhen the point is set: three 1\nwhen the point is made: eleven 1\n"
     "when the shooter sevens out: twelve 1",
     "22 13 22 34 11", "two 1|three 1|eleven 1|three 1|two 1, twelve 1"},
    {"pass 5\ntwo 1 after 2 losses in a row on pass\nthree 1 if 1 point made and no shooters",
     "11 11 22 22 23 34 11", "pass 5|pass 5|pass 5, two 1|two 1|pass 5, three 1|three 1|pass 5"},
    {"two 1 when a hard 8 is rolled\nthree 1 unless (big 6 is up or not rolls since 8 > 0)",
     "44 35 11 11", "|two 1||three 1"},
    {"stake starts at 5\nwhile the point is on:\n field stake\n when field loses: double stake\n"
     " when field wins: reset stake\nend",
     "33 23 23 23 23", "|field 5|field 10|field 20|field 40"},
    {"n starts at 5\nif coming out: two 1\notherwise:\n if cash is over 0:\n  field n\n"
     "  when field loses: double n\n end\nend",
     "33 23 23 23", "two 1|field 5|field 10|field 20"},
    {"n starts at 5\nwhile point is on:\n field n\n when field wins: reset n\nend\n"
     "when field loses: double n",
     "33 23 23 22 23", "|field 5|field 10|field 20|field 5"},
    {"n starts at 5\nwhen a 5 is rolled:\n field n\n when field loses: double n\nend",
     "23 23 23 23", "|field 5|field 10|field 20"},
    {"n starts at 0\nfield 5\nwhen field loses: add 1 to n; quit if n is 2", "33 33 33",
     "field 5|field 5|"},
    {"dont-pass 10\nif point is on: take down dont-pass; quit", "22 11",
     "dont-pass 10|-dont-pass on 4 10"},
    {"pass 10\nodds pass 3-4-5", "23 11", "pass 10|odds pass on 5 40"},
    {"pass 10\nodds pass 3x-4x-5x", "22 11", "pass 10|odds pass on 4 30"},
    {"pass 100\nodds pass 345", "33 11", "pass 100|odds pass on 6 345"},
    {"pass 100\nstop when down 200", "11 11 11", "pass 100|pass 100|"},
    {"pass 100\nleave when up 100\nwalk away when down 100\nwalk after 9 rolls", "11 11",
     "pass 100|"},
    {"$10 on the pass line", "11", "pass 10"},
    {"bet 10 on pass\n$5 on the field if coming out", "11", "pass 10, field 5"},
    {"n starts at 7\nbet n on the field", "11", "field 7"},
    {"$22 inside", "11", "place 5 5, place 6 6, place 8 6, place 9 5"},
    {"$5 each on buy outside", "11", "buy 4 5, buy 5 5, buy 9 5, buy 10 5"},
    {"field 200\nquit when bankroll is under 800", "33 33 33", "field 200|field 200|"},
    {"field 200\nquit when 800 > bankroll", "33 33 33", "field 200|field 200|"},
    {"field 5 when a 6 or 8 hits\nwhen the 7 rolls: quit", "33 34 11", "|field 5|"},
    {"hardways $1", "11", "hard 4 1, hard 6 1, hard 8 1, hard 10 1"},
    {"$8 in all on the hard ways", "11", "hard 4 2, hard 6 2, hard 8 2, hard 10 2"},
    {"big 6 5\nwhen a 4 is rolled: take down all for good", "22 11", "big 6 5|-big 6 5"},
    {"place 6 8", "11", "place 6 8"},
    {"hard 4, 6, 8 and 10 for $1 each", "11", "hard 4 1, hard 6 1, hard 8 1, hard 10 1"},
    {"field 200\nquit when wealth is under 800", "33 33 33", "field 200|field 200|"},
    {"field 5\ntwo 1 if wealth is under the bankroll", "33 33", "field 5|field 5, two 1"},
    {"place 6 6\ntwo 1 after 2 hits on place 6", "22 33 33 11", "place 6 6|||two 1"},
};

START_TEST(says_what_it_does)
{
    cJSON *page = replay(stories[_i].text, stories[_i].dice, NULL);
    struct buffer moves = {0};
    describe_moves(page, &moves);
    ck_assert_str_eq(buffer_string(&moves), stories[_i].moves);
    buffer_free(&moves);
    cJSON_Delete(page);
}
END_TEST

static const struct {
    const char *text, *dice, *house, *reason;
    int line;
} warnings[] = {
    {"field 600\nany-seven 600", "33", NULL, "no_cash", 2},
    {"pass 50", "34", "\"maximum\":2000", "table_maximum", 1},
    {"pass 5\ntwo 1", "34", "\"minimum\":1000", "table_minimum", 1},
    {"pass 10\nodds pass 4x", "22 11", NULL, "odds_limit", 2},
    {"pass 10\nodds pass max", "22 11", "\"odds\":[0]", "odds_limit", 2},
    {"pass profit", "34", NULL, "no_amount", 1},
    {"come 10\npass 10 if the point is on", "22 11", NULL, "wrong_moment", 2},
    {"field 1\nwhen a 4 is rolled: pass 10", "22 22 11", NULL, "wrong_moment", 2},
    {"pass 10\npress pass if the point is on", "22 11", NULL, "wrong_moment", 2},
    {"pass 10\ntake down pass if the point is on", "22 11", NULL, "contract", 2},
    {"pass 10\nchange pass to 5 if the point is on", "22 11", NULL, "contract", 2},
    {"big 6 5\nwhen a 4 is rolled: take down big 6", "22 11", NULL, "put_back", 2},
    {"field 5\ntake down the field", "22 11", NULL, "undid", 2},
    {"n starts at 1000000000\nset n to n * n\ntwo 1", "22", NULL, "value_limit", 2},
    {"place 2 and 6 12", "22", NULL, "not_offered", 1},
    {"dont-pass 10", "22", "\"crapless\":true", "not_offered", 1},
    {"pass 10\nfield 5 if the point is 5", "22 11", NULL, "never_reached", 2},
    {"pass 10\npass 20", "22 11", NULL, "already_up", 2},
    {"pass 10\nodds come 2x", "22 11", NULL, "no_flat_bet", 2},
    {"hard 4 1\nwhen hard 4 wins: press hard 4", "22 11", NULL, "never_up", 2},
};

START_TEST(never_does_nothing_silently)
{
    cJSON *page = replay(warnings[_i].text, warnings[_i].dice, warnings[_i].house);
    const cJSON *list = json_field(page, "warnings");
    ck_assert_int_eq(cJSON_GetArraySize(list), 1);
    ck_assert_str_eq(json_field(list->child, "reason")->valuestring, warnings[_i].reason);
    ck_assert_int_eq(json_field(list->child, "line")->valueint, warnings[_i].line);
    cJSON_Delete(page);
}
END_TEST

static const struct {
    const char *text, *place, *advice;
} mistakes[] = {
    {"", "1:1", "makes no bet"},
    {"pass", "1:5", "expected an amount"},
    {"pass -5", "1:6", "negative"},
    {"pass 5.505", "1:6", "more than two decimals"},
    {"pass 1.000", "1:6", "1000"},
    {"pass max", "1:6", "only odds"},
    {"pass (10", "1:9", "expected \")\""},
    {"\r\n\r\n  feild 5", "3:3", "did you mean \"field\"?"},
    {"\u00a0dont-pas 10", "1:7", "did you mean \"pass\"?"},
    {"any-sevn 1", "1:5", "did you mean \"seven\"?"},
    {"place 7 for 5", "1:7", "4, 5, 6, 8, 9 or 10"},
    {"place 6 for 6 and 7 for 5", "1:21", "unexpected \"for\""},
    {"place $5 on the 7", "1:17", "4, 5, 6, 8, 9 or 10"},
    {"buy 7 for 5", "1:5", "4, 5, 6, 8, 9 or 10"},
    {"place 7 10", "1:7", "4, 5, 6, 8, 9 or 10"},
    {"place 6 8 12", "1:11", "place 6 and 8"},
    {"hard 5 1", "1:6", "4, 6, 8 or 10"},
    {"hop 2 7 1", "1:7", "two faces"},
    {"field 5 off", "1:9", "can be off"},
    {"pass 10\nwhen pass winz: quit", "2:11", "did you mean \"wins\"?"},
    {"pass 10\nquit when 150", "2:14", "a comparison"},
    {"pass 10\nif point is on\nfield 5", "2:1", "never closed"},
    {"pass 10\nif point is on\nend", "2:1", "does nothing"},
    {"pass 10\nend", "2:1", "no rule to end"},
    {"pass 10\notherwise: field 5", "2:1", "needs a rule"},
    {"stake = 10", "1:7", "\"starts at\""},
    {"stake starts at 10\npass stak", "2:6", "did you mean \"stake\"?"},
    {"n starts at 1\nn starts at 2", "2:1", "set n to"},
    {"n starts at 1\nstep n forward", "2:6", "has no steps"},
    {"n steps through 1, 2\ndouble n", "2:8", "steps through a list"},
    {"n steps through 100,200,400", "1:17", "a space after each comma"},
    {"if point is on:\nn starts at 1", "2:1", "outside any rule"},
    {"pass 3-4-5", "1:6", "only odds"},
    {"$0 on pass", "1:1", "zero"},
    {"all 1\ntake down all", "2:11", "everything"},
    {"place 6 12 and 8 10", "1:18", "\"for\" and an amount"},
    {"hardways $4", "1:1", "\"each\" or \"in all\""},
    {"pass 10\nfield 5\ndouble after a loss", "3:20", "on pass\" or \"after a loss on field\""},
    {"field progression 5, 10, 20", "1:1", "\"on wins\" or \"on losses\""},
    {"place 6 12\nif it wins again, press it", "2:1", "no rule above"},
    {"place 6 12\nafter 1 hit press it\nthen after 2 hits quit", "3:6", "2 more hits"},
    {"place 6 12\non a hit press it\nthen field 5", "3:6", "may carry on the rule above"},
    {"place 5, 6 and 8 for $10/$12", "1:22", "one amount for each number"},
    {"pass 10\nwhen pass loses: field 5 every roll", "2:18", "one roll only"},
    {"Martingale\npass 10", "1:1", "not its rules"},
    {"Place Inside\npass 10", "1:1", "no line makes this bet"},
    {"pass 10\ncap at 40", "2:1", "nothing before this raises"},
    {"pass 10 (my usual)", "1:13", "A remark goes after #"},
    {"pass 10 five", "1:9", "after \"pass 10\": expected"},
    {"pass 10\ncolor up at $700", "2:13",
     "\"quit when up $700\" or \"quit when wealth reaches $700\""},
    {"place 6 12 (10 on the 6)", "1:13", "an exception to the first"},
    {"place 6 12\npress it hard", "2:10", "unexpected \"hard\""},
    {"place 6 12\npress it on each hit, then take it down", "2:28", "nothing comes after it"},
    {"place 6 12\nno place bets after 3 rolls", "2:28", "expected"},
    {"field 5\ntwo come bets", "2:14", "\"of\" and an amount"},
    {"$22 inside with $12 on the 6", "1:17", "an exception to the first"},
    {"after the point is set: field 5\nkeep the field up", "2:18", "does not keep it up"},
    {"pass progression 10, 20 on losses\nquit if level is 20", "2:9", "write \"the bet\""},
    {"place 6 12\nkeep alternating collect and press", "2:18", "unexpected"},
    {"odds 2x", "1:1", "\"odds pass 2x\""},
    {"odds max", "1:1", "\"odds pass 2x\""},
    {"take double odds", "1:1", "\"odds pass 2x\""},
    {"double odds", "1:1", "\"odds pass 2x\""},
    {"lay odds 30", "1:1", "\"odds dont-pass 30\""},
    {"odds pas 2x", "1:6", "did you mean \"pass\"?"},
    {"quit when down -200", "1:16", "\"down $200.00\""},
    {"quit when -$200 down", "1:11", "\"down $200.00\""},
};

static struct mistake mistake_in(const char *text)
{
    struct casino casino = casino_default();
    struct mistake mistake;
    ck_assert_ptr_null(program_compile(text, &casino, &mistake));
    return mistake;
}

START_TEST(places_each_mistake_and_gives_advice)
{
    struct mistake mistake = mistake_in(mistakes[_i].text);
    char place[32];
    snprintf(place, sizeof place, "%d:%d", mistake.line, mistake.column);
    ck_assert_msg(strstr(mistake.why.message, mistakes[_i].advice), "%s", mistake.why.message);
    ck_assert_str_eq(place, mistakes[_i].place);
}
END_TEST

/* A strategy is `before`, then `open` and `close` each repeated around `middle`. */
static const struct {
    const char *before, *open, *middle, *close;
    int most;
} limits[] = {
    {"", "field 5\n", "", "", PROGRAM_MAX_STATEMENTS},
    {"", "if coming out:\n", "field 5\n", "end\n", PROGRAM_MAX_DEPTH},
    {"field ", "(", "5", ")", PROGRAM_MAX_DEPTH},
    {"field 5 if ", "not ", "coming out", "", PROGRAM_MAX_DEPTH},
    {"field 5", " ", ";", "", PROGRAM_MAX_LINE - 8},
    {"field 5", "#", "", "", PROGRAM_MAX_BYTES - 7},
    {"n steps through ", "1 ", "\nfield n", "", PROGRAM_MAX_STEPS},
    {"", "field 1+1+1\n", "", "", PROGRAM_MAX_EXPRESSIONS / 5},
};

START_TEST(holds_to_its_limits)
{
    for (int count = limits[_i].most; count <= limits[_i].most + 1; count++) {
        struct buffer text = {0};
        buffer_append_string(&text, limits[_i].before);
        for (int i = 0; i <= 2 * count; i++) {
            buffer_append_string(&text, i < count    ? limits[_i].open
                                        : i == count ? limits[_i].middle
                                                     : limits[_i].close);
        }
        if (count == limits[_i].most) {
            cJSON_Delete(replay(text.bytes, "11", NULL));
        } else {
            ck_assert_int_eq(mistake_in(text.bytes).why.code, REFUSAL_TOO_LARGE);
        }
        buffer_free(&text);
    }
}
END_TEST

START_TEST(limits_its_counters)
{
    struct buffer text = {0};
    for (int i = 0; i < PROGRAM_MAX_COUNTERS; i++) {
        buffer_printf(&text, "n%d starts at %d\nfield n%d\n", i, i, i);
    }
    cJSON_Delete(replay(text.bytes, "11", NULL));
    buffer_append_string(&text, "quit after 3 rolls");
    ck_assert_int_eq(mistake_in(text.bytes).why.code, REFUSAL_TOO_LARGE);
    buffer_free(&text);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("language");
    tcase_add_loop_test(tests, says_what_it_does, 0, COUNT_OF(stories));
    tcase_add_loop_test(tests, never_does_nothing_silently, 0, COUNT_OF(warnings));
    tcase_add_loop_test(tests, places_each_mistake_and_gives_advice, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, holds_to_its_limits, 0, COUNT_OF(limits));
    tcase_add_test(tests, limits_its_counters);
    Suite *suite = suite_create("strategy language");
    suite_add_tcase(suite, tests);
    return suite;
}
