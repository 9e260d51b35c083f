#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/log/given_dice.h"
#include "tests/unit/suite.h"

static const char *const spellings[] = {
    "3 4\n6 1\n",
    "3,4,6,1",
    "3-4, 6-1",
    "34 61",
    "3.0,4.0\n6.0,1.0",
    "3\n4\n6\n1",
    "3\t4\r\n6;1\r\n",
    "3 - 4\r6 \u2013 1\r",
    "\ufeff\"3\",\"4\"\n\n,\n\"6\",\"1\"",
    "[[3, 4], [6, 1]]",
    "# 7 out\n34# again: 25\n 6\u00a01 # done",
};

static bool parse(const char *text, struct dice_list *list, struct refusal *why)
{
    struct log_reading reading;
    return log_parse(text, (struct log_options){0}, list, &reading, why);
}

static void assert_is_34_61(struct dice_list *list)
{
    ck_assert_uint_eq(list->count, 4);
    ck_assert_mem_eq(list->faces, "\3\4\6\1", 4);
    dice_list_free(list);
}

START_TEST(reads_rolls_however_they_are_written)
{
    struct dice_list list;
    struct refusal why;
    ck_assert_msg(parse(spellings[_i], &list, &why), "%s", why.message);
    assert_is_34_61(&list);
}
END_TEST

static const char *const mistakes[][2] = {
    {"3 4\r\n3 7\r\n", "line 2: \"7\" is not a face"},
    {"# none\n\n0 1", "line 3: \"0\" is not a face"},
    {"3 4\r10 2", "line 2: \"10\" is not a face"},
    {"3 -4", "line 1: \"-4\" is not a face"},
    {"3.5 1", "line 1: \"3.5\" is not a face"},
    {"3,4\n#N/A,5", "line 2: a spreadsheet's error"},
    {"345 1", "line 1: \"345\" is not a face"},
    {"3 \033[2J", "line 1: \"?\" is not"},
    {"111111111111111111111111111111", "line 1: \"111111111111111111111111...\" is not"},
    {"3 4\n5\n6 1\n", "line 2: a roll has only one die"},
    {"34 5 61 2", "line 1: the roll before the pair 61 has only one die"},
    {"", "no dice"},
    {"# 3 4\n", "no dice"},
};

START_TEST(names_each_mistake_and_its_line)
{
    struct dice_list list;
    struct refusal why;
    ck_assert(!parse(mistakes[_i][0], &list, &why));
    ck_assert_msg(strstr(why.message, mistakes[_i][1]), "%s", why.message);
    ck_assert_ptr_null(list.faces);
}
END_TEST

START_TEST(reads_an_odd_number_of_faces_on_request)
{
    struct dice_list list;
    struct refusal why;
    ck_assert(log_parse_faces("3,5,6", &list, &why));
    ck_assert_uint_eq(list.count, 3);
    dice_list_free(&list);
}
END_TEST

static bool read_request(const char *text, struct dice_list *list, struct refusal *why)
{
    cJSON *request = json_parse(text, strlen(text), why);
    ck_assert_ptr_nonnull(request);
    bool valid = given_dice_read(request, list, &(struct log_reading){0}, why);
    cJSON_Delete(request);
    return valid;
}

static bool send_and_read(const struct dice_list *sent, struct dice_list *read, struct refusal *why)
{
    struct buffer request = {0};
    json_begin_object(&request, NULL);
    given_dice_write(&request, sent);
    json_end_object(&request);
    bool valid = read_request(request.bytes, read, why);
    buffer_free(&request);
    return valid;
}

START_TEST(travels_in_a_request)
{
    struct dice_list list;
    struct refusal why;
    ck_assert(send_and_read(&(struct dice_list){(uint8_t[]){3, 4, 6, 1}, 4, false}, &list, &why));
    assert_is_34_61(&list);
}
END_TEST

static const char *const bad_requests[] = {
    "{\"dice\":[]}",     "{\"dice\":[3]}",     "{\"dice\":[3,7]}",         "{\"dice\":[0,1]}",
    "{\"dice\":\"34\"}", "{\"dice\":[3,1.5]}", "{\"dice\":[[3,4],[3,4]]}",
};

START_TEST(refuses_a_bad_request)
{
    struct dice_list list;
    struct refusal why;
    ck_assert(!read_request(bad_requests[_i], &list, &why));
    ck_assert_int_eq(why.code, REFUSAL_BAD_REQUEST);
}
END_TEST

START_TEST(holds_to_its_limit)
{
    bool within = _i == 0;
    struct buffer text = {0};
    struct buffer faces = {0};
    for (int roll = 0; roll < DICE_LIST_MAX_ROLLS + _i; roll++) {
        buffer_append_string(&text, "34\n");
        buffer_append_string(&faces, "\3\4");
    }
    struct dice_list list;
    struct refusal why;
    ck_assert(parse(text.bytes, &list, &why) == within);
    ck_assert(within || why.code == REFUSAL_TOO_LARGE);
    dice_list_free(&list);
    struct dice_list sent = {(uint8_t *)faces.bytes, faces.length, false};
    ck_assert(send_and_read(&sent, &list, &why) == within);
    ck_assert(within || why.code == REFUSAL_TOO_LARGE);
    dice_list_free(&list);
    buffer_free(&faces);
    buffer_free(&text);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("log");
    tcase_add_loop_test(tests, reads_rolls_however_they_are_written, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, names_each_mistake_and_its_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, reads_an_odd_number_of_faces_on_request);
    tcase_add_test(tests, travels_in_a_request);
    tcase_add_loop_test(tests, refuses_a_bad_request, 0, COUNT_OF(bad_requests));
    tcase_add_loop_test(tests, holds_to_its_limit, 0, 2);
    Suite *suite = suite_create("craps log");
    suite_add_tcase(suite, tests);
    return suite;
}
