#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/spelling.h"
#include "common/base/text.h"
#include "tests/unit/suite.h"

#include <ctype.h>
#include <stdlib.h>

/* `expected` is the cents, or words that the refusal must contain. */
static void check_amount(const char *typed, const char *expected)
{
    int64_t cents = -1;
    struct refusal why = {0};
    bool accepted = money_parse(typed, MONEY_MAX, &cents, &why);
    if (isdigit((unsigned char)expected[0])) {
        ck_assert_msg(accepted && cents == strtoll(expected, NULL, 10), "\"%s\" gave %lld: %s",
                      typed, (long long)cents, why.message);
    } else {
        ck_assert_msg(!accepted && strstr(why.message, expected), "\"%s\" gave %lld: %s", typed,
                      (long long)cents, why.message);
    }
}

START_TEST(amounts_follow_the_cases)
{
    struct buffer cases = test_read_case("amounts.tsv");
    char *rest = strchr(cases.bytes, '\n') + 1;
    int rows = 0;
    for (char *row; (row = strsep(&rest, "\n")) && *row; rows++) {
        const char *typed = strsep(&row, "\t");
        check_amount(typed, row);
    }
    ck_assert_int_gt(rows, 20);
    buffer_free(&cases);
}
END_TEST

START_TEST(amounts_of_the_same_kinds)
{
    static const char *const rows[][2] = {
        {"5$", "500"},
        {"5,5", "550"},
        {"1 000,25", "100025"},
        {"1'000.25", "100025"},
        {"1.000.000", "100000000"},
        {"\xEF\xBB\xBF"
         "5\r",
         "500"},
        {"-0", "0"},
        {"$-5", "negative"},
        {"-99999999999999999999", "negative"},
        {"25.000", "ambiguous: 25.00 or 25000"},
        {"0,125", "more than two decimals"},
        {"1,000.505", "more than two decimals"},
        {"1.2.3", "not an amount"},
        {"1,000,00", "not an amount"},
        {"1,000.000,00", "not an amount"},
        {"5 5", "not an amount"},
        {".", "not an amount"},
        {"$", "not an amount"},
        {"--5", "not an amount"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_amount(rows[i][0], rows[i][1]);
    }
}
END_TEST

START_TEST(a_printed_amount_reads_back)
{
    ck_assert_str_eq(money_format(-123450).text, "-$1,234.50");
    ck_assert_str_eq(money_format(INT64_MIN).text, "-$92,233,720,368,547,758.08");
    for (int64_t cents = 0; cents <= MONEY_MAX; cents += cents / 100 + 1) {
        int64_t read;
        struct refusal why;
        ck_assert(money_parse(money_format(cents).text, MONEY_MAX, &read, &why));
        ck_assert_int_eq(read, cents);
    }
}
END_TEST

START_TEST(counts_as_people_type_them)
{
    static const char *const millions[] = {"1000000", "1,000,000", "1_000_000",  "1e6",
                                           "1E+6",    "0.1e7",     " 1 000 000 "};
    static const char *const bad[] = {"",       "-1",  "1.5",  "1,00", "1e",
                                      "1.25e1", "ten", "1e-1", "1e99", "18446744073709551616"};
    uint64_t count;
    struct refusal why;
    for (size_t i = 0; i < COUNT_OF(millions); i++) {
        ck_assert(count_parse("n", millions[i], 0, UINT64_MAX, &count, &why));
        ck_assert_uint_eq(count, 1000000);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_msg(!count_parse("n", bad[i], 0, UINT64_MAX, &count, &why), "took %s", bad[i]);
    }
    ck_assert(count_parse("n", "18446744073709551615", 0, UINT64_MAX, &count, &why));
    ck_assert_uint_eq(count, UINT64_MAX);
}
END_TEST

START_TEST(json_refuses_what_cjson_lets_through)
{
    static const char *const lines[] = {
        "{} x",
        "[]",
        "{\"a\":1,\"a\":2}",
        "{\"a\":[{\"b\":1,\"b\":1}]}",
        "{\"a\":\"x\\u0000y\"}",
        "{\"a\":\"\\uZZZZ\"}",
        "{\"a\":\"\\ud800\"}",
        "{\"a\":\"\xC0\xAF\"}",
        "{\"a\":\"\xED\xA0\x80\"}",
        "{\"a\":\"\033\"}",
        "{\"a\":01}",
        "{\"a\":1.}",
        "{\x01}",
        "{\"a\":[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}",
    };
    struct refusal why;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert_msg(!json_parse(lines[i], strlen(lines[i]), &why), "took %s", lines[i]);
    }
    ck_assert_ptr_null(json_parse("{}\0x", 4, &why));
}
END_TEST

START_TEST(json_integers_are_exact_or_refused)
{
    const char *line = "{\"big\":5000000000000001,\"half\":1.5,\"huge\":1e999,\"text\":\"1\","
                       "\"rounded\":9007199254740993}";
    static const char *const refused[] = {"half", "huge", "text", "rounded", "BIG"};
    struct refusal why;
    int64_t value;
    cJSON *object = json_parse(line, strlen(line), &why);
    ck_assert(json_read_integer(object, "big", 0, INT64_MAX, &value, &why));
    ck_assert_int_eq(value, 5000000000000001);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert(!json_read_integer(object, refused[i], 0, INT64_MAX, &value, &why));
    }
    cJSON_Delete(object);
}
END_TEST

START_TEST(json_is_written_exactly)
{
    struct buffer out = {0};
    json_begin_message(&out, "t");
    json_begin_array(&out, "a");
    json_write_integer(&out, NULL, INT64_MIN);
    json_write_integer(&out, NULL, 1000000000000000);
    json_write_real(&out, NULL, 0.1);
    json_end_array(&out);
    json_write_string(&out, "s", "\"\\\n\033\xC2\x9B\xC3\xA9\xFF");
    json_end_message(&out);
    ck_assert_str_eq(out.bytes, "{\"type\":\"t\",\"a\":[-9223372036854775808,1000000000000000,0.1],"
                                "\"s\":\"\\\"\\\\\\n\\u001b\\u009b\xC3\xA9?\"}\n");
    buffer_free(&out);
}
END_TEST

START_TEST(defused_text_keeps_languages_and_loses_controls)
{
    /* NOLINTNEXTLINE(misc-misleading-bidirectional): the override is what is tested */
    char text[] = "é日本\033[2J\r\n\xC2\x9B\xE2\x80\xAE\xFF.";
    text_defuse(text);
    ck_assert_str_eq(text, "é日本?[2J?????.");
    char cut[5];
    text_copy(cut, sizeof cut, text);
    ck_assert_str_eq(cut, "é");
}
END_TEST

START_TEST(saved_files_become_utf8)
{
    static const struct {
        const char *bytes;
        size_t length;
    } files[] = {
        {"\xEF\xBB\xBF\xC3\xA9\r\nx\r", 9},
        {"\xE9\nx\n", 4},
        {"\xFF\xFE\xE9\0\r\0\n\0x\0\n\0", 12},
        {"\xFE\xFF\0\xE9\0\n\0x\0\n", 10},
    };
    struct buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        buffer_append(&text, files[i].bytes, files[i].length);
        ck_assert(text_normalize(&text));
        ck_assert_str_eq(text.bytes, "é\nx\n");
        buffer_free(&text);
    }
    buffer_append(&text, "a\0b", 3);
    ck_assert(!text_normalize(&text));
    buffer_free(&text);
}
END_TEST

START_TEST(only_near_misses_get_a_suggestion)
{
    struct spelling near = {.typed = "Carps"};
    struct spelling far = {.typed = "poker"};
    static const char *const words[] = {"play", "craps", "odds"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        spelling_offer(&near, words[i]);
        spelling_offer(&far, words[i]);
    }
    ck_assert_pstr_eq(near.best, "craps");
    ck_assert_ptr_null(far.best);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("base");
    tcase_add_test(tests, amounts_follow_the_cases);
    tcase_add_test(tests, amounts_of_the_same_kinds);
    tcase_add_test(tests, a_printed_amount_reads_back);
    tcase_add_test(tests, counts_as_people_type_them);
    tcase_add_test(tests, json_refuses_what_cjson_lets_through);
    tcase_add_test(tests, json_integers_are_exact_or_refused);
    tcase_add_test(tests, json_is_written_exactly);
    tcase_add_test(tests, defused_text_keeps_languages_and_loses_controls);
    tcase_add_test(tests, saved_files_become_utf8);
    tcase_add_test(tests, only_near_misses_get_a_suggestion);
    Suite *suite = suite_create("base");
    suite_add_tcase(suite, tests);
    return suite;
}
