/* That a bookmark is used at all shows in no result, so this takes the evening's start away. */
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/lab/answer/replay.h"
#include "tests/unit/suite.h"

/* With `lose_start`, the request's dice are other ones than those that it was read with. */
static cJSON *write_page(const char *bookmark, bool lose_start)
{
    struct buffer text = {0};
    struct refusal why;
    struct strategy_request request;
    buffer_printf(&text,
                  "{\"strategies\":[{\"name\":\"a\",\"text\":\"field 5\"}],\"seed\":\"1\","
                  "\"trial\":1,\"rolls\":20000,\"bankroll\":100000000,\"after\":%d,"
                  "\"bookmark\":\"%s\"}",
                  *bookmark ? 19990 : 0, bookmark);
    cJSON *message = json_parse(text.bytes, text.length, &why);
    ck_assert_msg(message && strategy_request_read(message, 0, &request, &why), "%s", why.message);
    request.seed += lose_start;
    buffer_free(&text);
    json_begin_message(&text, "page");
    replay_write(&request, &text);
    json_end_message(&text);
    cJSON *page = json_parse(text.bytes, text.length, &why);
    strategy_request_free(&request);
    cJSON_Delete(message);
    buffer_free(&text);
    return page;
}

START_TEST(a_page_goes_on_from_its_bookmark)
{
    cJSON *first = write_page("", false);
    const char *bookmark = json_field(json_field(first, "replay"), "bookmark")->valuestring;
    cJSON *pages[] = {write_page("none", false), write_page(bookmark, true),
                      write_page("none", true)};
    ck_assert(cJSON_Compare(pages[0], pages[1], true));
    ck_assert(!cJSON_Compare(pages[0], pages[2], true));
    for (int i = 0; i < 3; i++) {
        cJSON_Delete(pages[i]);
    }
    cJSON_Delete(first);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("strategy_bookmark");
    TCase *tests = tcase_create("bookmark");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, a_page_goes_on_from_its_bookmark);
    suite_add_tcase(suite, tests);
    return suite;
}
