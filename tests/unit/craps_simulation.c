#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/report/report.h"
#include "common/craps/report/simulation.h"
#include "tests/unit/suite.h"

enum { FRESH_SEED = 42 };

static void *open_plan(const char *text, struct simulation_size *size, struct refusal *why)
{
    cJSON *request = json_parse(text, strlen(text), why);
    ck_assert_ptr_nonnull(request);
    void *plan = craps_simulation.open(request, FRESH_SEED, size, why);
    cJSON_Delete(request);
    return plan;
}

/* Runs the slices last first, since their order must not matter. */
static struct buffer answer(const char *request)
{
    struct refusal why;
    struct simulation_size size;
    void *plan = open_plan(request, &size, &why);
    ck_assert_msg(plan, "%s", why.message);
    for (uint64_t slice = size.slices; slice-- > 0;) {
        craps_simulation.merge(plan, craps_simulation.run(plan, slice));
    }
    struct buffer reply = {0};
    json_begin_message(&reply, craps_simulation.reply_type);
    craps_simulation.report(plan, 2, &reply);
    json_end_message(&reply);
    craps_simulation.close(plan);
    return reply;
}

static const char *const answers[][2] = {
    {"{}", "\"seed\":\"42\",\"engine\":1,\"rounds\":100000,\"wins\":49331,\"losses\":50669,"},
    {"{\"seed\":\"2024\",\"rounds\":17000123,\"show\":0,\"kernel\":\"Portable\"}",
     "\"wins\":8380144,\"losses\":8619979,\"rolls\":57402971,\"shown\":[],\"kernel\":\"portable\""},
    {"{\"dice\":[3,4,2,2,1,3,1,1,5,5,6,6],\"show\":2}",
     "\"seed\":null,\"engine\":1,\"rounds\":3,\"wins\":2,\"losses\":1,\"rolls\":4,"
     "\"unfinished_rolls\":2,\"shown\":[[[3,4]],[[2,2],[1,3]]],\"kernel\":null,\"threads\":2}"},
    {"{\"dice\":[2,2],\"stats\":true}",
     "\"rolls\":0,\"unfinished_rolls\":1,\"shown\":[],\"kernel\":null,\"threads\":2}"},
};

START_TEST(answers_a_request)
{
    struct buffer reply = answer(answers[_i][0]);
    ck_assert_msg(strstr(reply.bytes, answers[_i][1]), "%s", reply.bytes);
    buffer_free(&reply);
}
END_TEST

static const struct {
    const char *request;
    enum refusal_code code;
    const char *cause;
} refusals[] = {
    {"{\"rounds\":0}", REFUSAL_BAD_REQUEST, "rounds"},
    {"{\"rounds\":1.5}", REFUSAL_BAD_REQUEST, "rounds"},
    {"{\"rounds\":1000000000001}", REFUSAL_TOO_LARGE, "1,000,000,000,000"},
    {"{\"show\":-1}", REFUSAL_BAD_REQUEST, "show"},
    {"{\"show\":100001}", REFUSAL_TOO_LARGE, "100,000"},
    {"{\"seed\":7}", REFUSAL_BAD_REQUEST, "seed"},
    {"{\"seed\":\"18446744073709551616\"}", REFUSAL_BAD_REQUEST, "seed"},
    {"{\"stats\":1}", REFUSAL_BAD_REQUEST, "stats"},
    {"{\"kernel\":\"mmx\"}", REFUSAL_BAD_REQUEST, "portable"},
    {"{\"round\":5}", REFUSAL_BAD_REQUEST, "\"round\""},
    {"{\"dice\":[3,4],\"seed\":\"1\"}", REFUSAL_BAD_REQUEST, "replayed"},
    {"{\"dice\":[3,4],\"rounds\":1}", REFUSAL_BAD_REQUEST, "replayed"},
};

START_TEST(refuses_a_request_with_the_cause)
{
    struct refusal why;
    struct simulation_size size;
    ck_assert_ptr_null(open_plan(refusals[_i].request, &size, &why));
    ck_assert_int_eq(why.code, refusals[_i].code);
    ck_assert_msg(strstr(why.message, refusals[_i].cause), "%s", why.message);
}
END_TEST

START_TEST(plans_the_longest_run)
{
    struct refusal why;
    struct simulation_size size;
    void *plan = open_plan("{\"rounds\":1000000000000}", &size, &why);
    ck_assert_uint_eq(size.total, UINT64_C(1000000000000));
    ck_assert_uint_eq(size.slices, 125000);
    craps_simulation.merge(plan, craps_simulation.run(plan, size.slices - 1));
    craps_simulation.close(plan);
}
END_TEST

START_TEST(a_report_reads_back_as_it_was_written)
{
    struct buffer reply = answer(_i == 0 ? "{\"stats\":true}" : "{\"dice\":[3,4,5,5]}");
    struct refusal why;
    struct craps_report report;
    cJSON *message = json_parse(reply.bytes, reply.length, &why);
    ck_assert(craps_report_read(message, &report, &why));
    report.threads = 2;
    struct buffer again = {0};
    json_begin_message(&again, "craps_report");
    craps_report_write(&again, &report);
    json_end_message(&again);
    ck_assert(strcmp(again.bytes, reply.bytes) == 0);
    dice_list_free(&report.shown);
    cJSON_Delete(message);
    buffer_free(&again);
    buffer_free(&reply);
}
END_TEST

#define REPLAYED "{\"unfinished_rolls\":0,\"rounds\":1,\"rolls\":1,"

static const char *const senseless_reports[] = {
    "{}",
    REPLAYED "\"wins\":2,\"shown\":[]}",
    REPLAYED "\"wins\":1,\"shown\":[[[3,4]],[[3,7]]]}",
    REPLAYED "\"wins\":1,\"shown\":[[[13]]]}",
    REPLAYED "\"wins\":1,\"shown\":[],\"stats\":{\"come_out\":[]}}",
};

START_TEST(refuses_a_senseless_report)
{
    struct refusal why;
    struct craps_report report;
    cJSON *message = json_parse(senseless_reports[_i], strlen(senseless_reports[_i]), &why);
    ck_assert_ptr_nonnull(message);
    ck_assert(!craps_report_read(message, &report, &why));
    cJSON_Delete(message);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("simulation");
    tcase_add_loop_test(tests, answers_a_request, 0, COUNT_OF(answers));
    tcase_add_loop_test(tests, refuses_a_request_with_the_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, plans_the_longest_run);
    tcase_add_loop_test(tests, a_report_reads_back_as_it_was_written, 0, 2);
    tcase_add_loop_test(tests, refuses_a_senseless_report, 0, COUNT_OF(senseless_reports));
    Suite *suite = suite_create("craps simulation");
    suite_add_tcase(suite, tests);
    return suite;
}
