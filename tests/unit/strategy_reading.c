/* What texts are taken to mean: as in release 1.1, as players mean them, and as they are read back.
 */
#include "common/base/memory.h"
#include "tests/unit/strategy_sameness.h"
#include "tests/unit/strategy_samples.h"
#include "tests/unit/suite.h"

#include <stdlib.h>

enum { MOST_CELLS = 3, RANDOM_PROGRAMS = 300 };

/* Cuts the next row of a table into its cells, in which | is a new line. False at the end. */
static bool next_row(char **rest, char *cells[MOST_CELLS])
{
    char *row = strsep(rest, "\n");
    for (char *bar = row; (bar = strchr(bar, '|'));) {
        *bar = '\n';
    }
    for (int i = 0; i < MOST_CELLS; i++) {
        cells[i] = strsep(&row, "\t");
    }
    return cells[1] != NULL;
}

static void check_read_back(const struct explanation *found, const struct casino *casino)
{
    struct mistake mistake;
    struct program *again = program_compile(found->read_back.bytes, casino, &mistake);
    ck_assert_msg(again, "%s\n%s", found->read_back.bytes, mistake.why.message);
    ck_assert_msg(programs_are_same(found->program, again), "%s", found->read_back.bytes);
    program_free(again);
}

/* How a text plays, once its read-back is seen to be the same program; 0 if it is refused. */
static uint32_t digest_of(const char *text, struct buffer *warnings)
{
    struct casino casino = casino_default();
    struct explanation *found = program_explain(text, &casino);
    uint32_t digest = found->program ? program_digest(found->program) : 0;
    if (found->program) {
        check_read_back(found, &casino);
    }
    for (int i = 0; warnings && found->program && i < found->program->advice_count; i++) {
        buffer_append_string(warnings, found->program->advice[i].message);
    }
    explanation_free(found);
    return digest;
}

/* A row has the digest that release 1.1 gave, the text, and how it was misread, if it was. */
START_TEST(keeps_what_was_released)
{
    struct buffer record = test_read_case("release-1.1/strategies.tsv");
    char *rest = record.bytes;
    int count = 0;
    for (char *cells[MOST_CELLS]; next_row(&rest, cells); count++) {
        bool is_same = digest_of(cells[1], NULL) == strtoul(cells[0], NULL, 16);
        ck_assert_msg(is_same == !cells[2], "%s", cells[1]);
    }
    ck_assert_int_gt(count, 2000);
    buffer_free(&record);
}
END_TEST

/* A row has a system in a player's words and its long form. Where the manual promises another
 * reading, it also has the line that the warning must give. */
START_TEST(plays_systems_as_players_mean_them)
{
    struct buffer table = test_read_case("systems.tsv");
    char *rest = strchr(table.bytes, '\n') + 1;
    int count = 0;
    for (char *cells[MOST_CELLS]; next_row(&rest, cells); count++) {
        struct buffer warnings = {0};
        uint32_t said = digest_of(cells[0], &warnings);
        uint32_t meant = digest_of(cells[1], NULL);
        ck_assert_msg(said != 0 && meant != 0, "%s", cells[0]);
        ck_assert_msg(cells[2] ? strstr(buffer_string(&warnings), cells[2]) != NULL : said == meant,
                      "%s", cells[0]);
        buffer_free(&warnings);
    }
    ck_assert_int_ge(count, 27);
    buffer_free(&table);
}
END_TEST

/* A row has an example's meaning, and a long form that was written from those words. */
START_TEST(has_examples_that_do_what_they_say)
{
    struct buffer table = test_read_case("strategy-examples.tsv");
    char *rest = table.bytes;
    char *cells[MOST_CELLS];
    for (const struct example *example = strategy_examples; example->meaning; example++) {
        struct buffer warnings = {0};
        uint32_t said = digest_of(example->text, &warnings);
        ck_assert(next_row(&rest, cells));
        ck_assert_str_eq(example->meaning, cells[0]);
        ck_assert_msg(said != 0 && said == digest_of(cells[1], NULL), "%s", example->meaning);
        ck_assert_msg(warnings.length == 0, "%s", example->meaning);
    }
    buffer_free(&table);
}
END_TEST

static const struct {
    const char *text, *shown;
} hints[] = {
    {"place 6 12\npress it hard", "on each hit: press"},
    {"pass 10. After two losses switch to the don't.", "set side to 2"},
    {"field 5, then stop and wait for a fresh run", "reset run"},
    {"pass 10 with bigger odds depending on the point", "otherwise: take 2x odds"},
    {"place 6 12\nalternate collecting and pressing somehow", "every second hit"},
    {"Paroli on the field", "3 wins in a row"},
    {"Fibonacci on pass, $10 base bet", "two steps"},
    {"pass 10\nplace the sister number", "if the point is 6: place 8"},
    {"dont-come 10. No action on 6 or 8.", "take down dont-come"},
    {"pass 10\ncolor up at $700", "wealth reaches"},
    {"field 10\nAfter a win, go back to waiting.", "if run is 5"},
    {"zzz", "pass $10"},
};

START_TEST(shows_examples_of_what_a_refused_line_is_about)
{
    struct casino casino = casino_default();
    struct explanation *found = program_explain(hints[_i].text, &casino);
    bool is_shown = false;
    for (const struct example *const *example = found->examples[0]; *example; example++) {
        is_shown |= strstr((*example)->text, hints[_i].shown) != NULL;
    }
    ck_assert_msg(is_shown, "%s", hints[_i].text);
    explanation_free(found);
}
END_TEST

START_TEST(reads_back_random_programs_at_random_houses)
{
    for (uint64_t seed = 0; seed < RANDOM_PROGRAMS; seed++) {
        struct sample sample = sample_strategy(seed);
        struct explanation *found = program_explain(sample.text, &sample.program->layout.casino);
        check_read_back(found, &sample.program->layout.casino);
        explanation_free(found);
        program_free(sample.program);
    }
}
END_TEST

START_TEST(tells_programs_apart)
{
    static const char *const texts[] = {
        "place 6 12\non the first hit: press it",
        "place 6 12\non the second hit: press it",
        "place 6 12\non the first hit this point: press it",
        "place 6 12\non the first hit: double it",
        "place 6 12\non the first hit: press it, cap at 18",
        "place 6 12\non the first hit: quit\notherwise: press place 6",
    };
    struct casino casino = casino_default();
    struct mistake mistake;
    struct program *first = program_compile(texts[0], &casino, &mistake);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct program *other = program_compile(texts[i], &casino, &mistake);
        ck_assert_msg(other && programs_are_same(first, other) == (i == 0), "%s", texts[i]);
        program_free(other);
    }
    program_free(first);
}
END_TEST

static const struct {
    const char *text, *offered, *absent;
} completions[] = {
    {"", "1:pass", "1:wins"},
    {"pla", "1:place", "1:pass"},
    {"pass 10 w", "9:with", "9:wins"},
    {"pass 10\nwhen pass ", "11:wins", "11:press"},
    {"pass 10\nwhen the point is s", "10:point is set", "10:point is on"},
    {"stake starts at 5\npass st", "6:stake", "6:step"},
    {"place 6 12\n2nd hit: take it down until the n", "23:until the next shooter", "23:for good"},
};

START_TEST(completes_from_the_grammar)
{
    struct casino casino = casino_default();
    struct completions found;
    struct buffer all = {0};
    program_complete(completions[_i].text, &casino, &found);
    for (int i = 0; i < found.count; i++) {
        buffer_printf(&all, "%d:%s,", found.items[i].column, found.items[i].text);
    }
    ck_assert_msg(strstr(buffer_string(&all), completions[_i].offered), "%s", all.bytes);
    ck_assert_msg(!strstr(buffer_string(&all), completions[_i].absent), "%s", all.bytes);
    buffer_free(&all);
}
END_TEST

static const struct {
    const char *said, *read_back;
} orders[] = {
    {"press the 6", "press place 6"},
    {"odds max", "odds pass max"},
    {"max odds", "odds pass max"},
    {"odds 20", "odds pass $20"},
    {"bets off", "everything off"},
    {"bets on", "everything working"},
    {"take everything down", "take down everything"},
    {"move the 6 to the 8", "move place 6 to 8"},
    {"double the 6", "double place 6"},
};

START_TEST(takes_orders_about_the_bets_that_are_up)
{
    struct casino casino = casino_default();
    struct mistake mistake;
    struct program *table = program_compile("pass 5\nplace 6 6", &casino, &mistake);
    struct explanation *found = program_explain_order(orders[_i].said, &casino, table->made);
    ck_assert_msg(found->program, "%s", found->mistakes->why.message);
    ck_assert_ptr_eq(strstr(found->read_back.bytes, orders[_i].read_back), found->read_back.bytes);
    explanation_free(found);
    program_free(table);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("reading");
    tcase_set_timeout(tests, 300);
    tcase_add_test(tests, keeps_what_was_released);
    tcase_add_test(tests, plays_systems_as_players_mean_them);
    tcase_add_test(tests, has_examples_that_do_what_they_say);
    tcase_add_loop_test(tests, shows_examples_of_what_a_refused_line_is_about, 0, COUNT_OF(hints));
    tcase_add_test(tests, reads_back_random_programs_at_random_houses);
    tcase_add_test(tests, tells_programs_apart);
    tcase_add_loop_test(tests, completes_from_the_grammar, 0, COUNT_OF(completions));
    tcase_add_loop_test(tests, takes_orders_about_the_bets_that_are_up, 0, COUNT_OF(orders));
    Suite *suite = suite_create("strategy reading");
    suite_add_tcase(suite, tests);
    return suite;
}
