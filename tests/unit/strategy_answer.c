#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/house.h"
#include "common/craps/report/generator.h"
#include "common/lab/answer/distribution.h"
#include "common/lab/answer/moments.h"
#include "common/lab/answer/ranking.h"
#include "common/lab/request.h"
#include "tests/unit/strategy_runner.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static cJSON *summary_of(const char *text, const char *fields)
{
    struct refusal why;
    cJSON *reply = runner_play(text, fields, &why);
    ck_assert_msg(reply, "%s", why.message);
    cJSON *summary = cJSON_DetachItemFromArray(cJSON_GetObjectItem(reply, "strategies"), 0);
    cJSON_Delete(reply);
    return summary;
}

static double number(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(json_field(object, name));
}

static bool warns_of(const cJSON *summary, const char *reason)
{
    const cJSON *warning = json_field(summary, "warnings")->child;
    while (warning && !json_field_is(warning, "reason", reason)) {
        warning = warning->next;
    }
    return warning != NULL;
}

static int compare_values(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static const struct {
    int64_t from;
    int64_t range;
    int64_t within; /* this part of the value, or exact */
} spreads[] = {
    {-2048, 4096, 0},
    {-INT64_C(900000000000), 16000, 0}, /* close together, far from zero */
    {INT64_C(900000000000), 1000000, 1000000000},
    {-100000, 400000, 1000},
    {-(INT64_C(1) << 45), INT64_C(1) << 46, 1000},
};

START_TEST(percentiles_are_real_values_however_they_were_merged)
{
    enum { COUNT = 60000 };
    static int64_t values[COUNT];
    struct craps_generator random = craps_generator_open(1, (uint64_t)_i);
    struct distribution whole = {0};
    struct distribution parts[2] = {0};
    for (int i = 0; i < COUNT; i++) {
        values[i] =
            spreads[_i].from + (int64_t)(craps_generator_next(&random) >> 1) % spreads[_i].range;
        distribution_add(&whole, values[i]);
        distribution_add(&parts[i >= 50], values[i]);
    }
    distribution_merge(&parts[0], &parts[1]);
    distribution_sort(&parts[0]);
    distribution_sort(&whole);
    qsort(values, COUNT, sizeof *values, compare_values);
    for (int thousandths = 0; thousandths <= 1000; thousandths += 10) {
        int64_t exact = values[thousandths > 0 ? COUNT / 1000 * thousandths - 1 : 0];
        int64_t found = distribution_quantile(&whole, thousandths);
        ck_assert_int_le(llabs(found - exact),
                         spreads[_i].within ? llabs(exact) / spreads[_i].within : 0);
        ck_assert_ptr_nonnull(bsearch(&found, values, COUNT, sizeof *values, compare_values));
        ck_assert_int_eq(distribution_quantile(&parts[0], thousandths), found);
    }
    distribution_free(&whole);
    distribution_free(&parts[0]);
    distribution_free(&parts[1]);
}
END_TEST

START_TEST(sums_stay_exact_past_64_bits)
{
    struct moments moments = {0};
    for (int i = 0; i < 200000; i++) {
        moments_add(&moments, i % 2 ? -3 * VALUE_LIMIT / 2 : VALUE_LIMIT / 2);
    }
    struct estimate estimate = moments_estimate(&moments, 200000);
    ck_assert_double_eq(estimate.mean, -5e13);
    ck_assert_double_eq_tol(estimate.error, 1e14 / sqrt(199999), 1);
    ck_assert_double_eq_tol(moments_margin(1, 9), 2.306, 0.001);
    ck_assert_double_eq_tol(moments_margin(1, 31), 2.042, 0.001);
}
END_TEST

/* A billion evenings that lead by about 10^14 cents, give or take 10^9 in each group's mean. */
START_TEST(a_ranking_survives_sums_past_64_bits)
{
    const uint64_t group_size = 1000000000 / SCORE_GROUPS;
    struct ranked_answer answers[2] = {{.standing.value = 1e14}};
    for (int i = 0; i < SCORE_GROUPS; i++) {
        answers[0].standing.scores.groups[i] =
            group_size * (uint64_t)(VALUE_LIMIT + (i % 2 ? 1000000000 : -1000000000));
    }
    struct buffer out = {0};
    for (int is_close = 0; is_close < 2; is_close++) {
        answers[1].standing.value = is_close ? 1e14 - 1e8 : 1e14 - 2.4e12;
        for (int i = 0; i < SCORE_GROUPS; i++) {
            answers[1].standing.scores.groups[i] = group_size * (uint64_t)answers[1].standing.value;
        }
        ranking_write(&out, &(struct ranking){figure_at("mean"), group_size * SCORE_GROUPS, true,
                                              answers, 2, ""});
        ck_assert_int_eq(strstr(out.bytes, "\"within_noise\":true") != NULL, is_close);
        buffer_free(&out);
    }
}
END_TEST

/* A misspelt field in a row's `excludes` would exclude nothing. */
START_TEST(every_listed_conflict_is_refused)
{
    int pairs = 0;
    for (const struct parameter *row = strategy_parameters; row->field; row++) {
        char other[32];
        int length = 0;
        for (const char *list = row->excludes; list && sscanf(list, "%31s%n", other, &length) == 1;
             list += length, pairs++) {
            cJSON *message = cJSON_CreateObject();
            struct strategy_request request;
            struct refusal why;
            cJSON_AddTrueToObject(message, row->field);
            cJSON_AddTrueToObject(message, other);
            ck_assert(!strategy_request_read(message, 0, &request, &why));
            ck_assert_msg(strstr(why.message, "cannot be given together"), "%s", why.message);
            strategy_request_free(&request);
            cJSON_Delete(message);
        }
    }
    ck_assert_int_gt(pairs, 30);
}
END_TEST

static cJSON *house_written(const struct casino *casino)
{
    struct buffer text = {0};
    json_begin_object(&text, NULL);
    parameters_write(house_parameters, casino, &text);
    json_end_object(&text);
    cJSON *house = json_parse(text.bytes, text.length, &(struct refusal){0});
    buffer_free(&text);
    return house;
}

/* Gives a rule a value that is not its default. */
static cJSON *unusual(const struct parameter *row, const cJSON *usual)
{
    if (row->kind == PARAMETER_SWITCH) {
        return cJSON_CreateTrue();
    }
    if (row->kind != PARAMETER_COUNTS && row->kind != PARAMETER_NAMES) {
        return cJSON_CreateNumber((double)row->most);
    }
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; row->names ? row->names[i] != NULL : i < cJSON_GetArraySize(usual); i++) {
        cJSON_AddItemToArray(list, row->names ? cJSON_CreateString(row->names[i])
                                              : cJSON_CreateNumber((double)(row->most - i)));
    }
    return list;
}

START_TEST(every_house_rule_is_written_as_it_was_read)
{
    for (const struct parameter *row = house_parameters; row->field; row++) {
        struct casino casino = casino_default();
        struct refusal why;
        cJSON *usual = house_written(&casino);
        cJSON *given = cJSON_CreateObject();
        cJSON_AddItemToObject(given, row->field, unusual(row, json_field(usual, row->field)));
        ck_assert_msg(parameters_read(house_parameters, given, &casino, &why), "%s", why.message);
        cJSON *written = house_written(&casino);
        ck_assert_msg(cJSON_Compare(given->child, json_field(written, row->field), true), "%s",
                      row->field);
        cJSON_Delete(written);
        cJSON_Delete(given);
        cJSON_Delete(usual);
    }
}
END_TEST

START_TEST(the_order_of_slices_changes_nothing)
{
    struct buffer request = runner_request(
        "n starts at 5\nfield n\nwhen field loses: double n\nwhen field wins: reset n\nfire 1",
        "\"trials\":3000");
    struct buffer forwards = {0};
    struct buffer backwards = {0};
    struct refusal why;
    ck_assert(runner_run(&strategy_simulation, request.bytes, false, &forwards, &why));
    ck_assert(runner_run(&strategy_simulation, request.bytes, true, &backwards, &why));
    ck_assert(strcmp(forwards.bytes, backwards.bytes) == 0);
    buffer_free(&backwards);
    buffer_free(&forwards);
    buffer_free(&request);
}
END_TEST

/* One roll is one pass bet, played out. */
START_TEST(the_interval_covers_the_truth_19_times_in_20)
{
    int covered = 0;
    int shares_covered = 0;
    for (int seed = 0; seed < 400; seed++) {
        char fields[64];
        snprintf(fields, sizeof fields, "\"rolls\":1,\"trials\":500,\"seed\":\"%d\"", seed);
        cJSON *summary = summary_of("pass 10", fields);
        double miss = number(summary, "mean") - (100000 - 1000 * 7.0 / 495);
        covered += fabs(miss) < moments_margin(number(summary, "mean_error"), 500);
        double ahead = number(summary, "ahead");
        shares_covered += fabs(ahead - 244.0 / 495) < moments_share_margin(ahead, 500);
        ck_assert_double_eq_tol(number(summary, "ahead_error"), sqrt(0.25 / 500), 0.0005);
        ck_assert_double_eq(number(summary, "rolls"), 500);
        cJSON_Delete(summary);
    }
    ck_assert(covered >= 367 && covered <= 393);
    ck_assert(shares_covered >= 367 && shares_covered <= 393);
    ck_assert_double_eq_tol(moments_share_margin(0, 1000), 0.00383, 0.00001);
}
END_TEST

/* All bet the pass line alone, whose edge is 7/495 however the stakes are chosen. */
static const struct {
    const char *text;
    const char *terms;
    int most_covered; /* of 200; where a few evenings do all the wagering, it errs on the wide side
                       */
} staking[] = {
    {"pass 10", "\"rolls\":20", 198},
    {"pass cash", "\"bankroll\":30000,\"goal\":240000", 198},
    {"pass 10", "\"bankroll\":2000,\"rolls\":100", 198},
    {"pass cash", "\"bankroll\":30000", 200},
    {"n starts at 1\npass n\nwhen pass loses: double n\nwhen pass wins: reset n",
     "\"bankroll\":100000000,\"rolls\":20", 200},
};

START_TEST(the_interval_of_the_edge_covers_the_truth)
{
    int covered = 0;
    for (int seed = 0; seed < 200; seed++) {
        char fields[128];
        snprintf(fields, sizeof fields, "%s,\"trials\":400,\"seed\":\"%d\"", staking[_i].terms,
                 seed);
        cJSON *summary = summary_of(staking[_i].text, fields);
        covered += fabs(number(summary, "edge") - 7.0 / 495) <
                   moments_margin(number(summary, "edge_error"), 400);
        cJSON_Delete(summary);
    }
    ck_assert_int_ge(covered, 182);
    ck_assert_int_le(covered, staking[_i].most_covered);
}
END_TEST

/* The classic gambler's ruin, from five stakes to ten. */
START_TEST(ruin_has_its_exact_chance)
{
    cJSON *summary = summary_of("pass 10\nquit when 50 up",
                                "\"bankroll\":5000,\"rolls\":100000,\"trials\":2000");
    double exact = 1 - 1 / (1 + pow(251.0 / 244, 5));
    ck_assert_double_eq_tol(number(summary, "ruined"), exact, 0.035);
    ck_assert_double_eq(number(summary, "ahead"), number(summary, "quit"));
    ck_assert_double_eq_tol(number(summary, "ruined") + number(summary, "quit"), 1, 1e-12);
    cJSON_Delete(summary);
}
END_TEST

START_TEST(the_bankroll_needed_survives_95_evenings_in_100)
{
    cJSON *poor = summary_of("field 25", "\"bankroll\":10000,\"trials\":4000");
    char fields[64];
    for (int less = 0; less <= 2500; less += 2500) {
        snprintf(fields, sizeof fields, "\"bankroll\":%.0f,\"trials\":4000",
                 number(poor, "bankroll_needed") - less);
        cJSON *summary = summary_of("field 25", fields);
        ck_assert((number(summary, "ruined") <= 0.05) == (less == 0));
        cJSON_Delete(summary);
    }
    cJSON_Delete(poor);
}
END_TEST

START_TEST(a_runaway_progression_meets_the_limits)
{
    cJSON *summary = summary_of("n starts at 1\nfield n\nhop 1 2 n\nset n to n * 1000",
                                "\"bankroll\":100000000000,\"rolls\":5000,\"trials\":20,"
                                "\"house\":{\"hop\":[10000,10000]}");
    ck_assert(warns_of(summary, "bet_limit") && warns_of(summary, "value_limit"));
    ck_assert(number(summary, "broke_bank") > 0.5);
    ck_assert(number(summary, "best") < 1.2 * VALUE_LIMIT && number(summary, "worst") >= 0);
    cJSON_Delete(summary);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("answer");
    tcase_add_loop_test(tests, percentiles_are_real_values_however_they_were_merged, 0,
                        COUNT_OF(spreads));
    tcase_add_test(tests, sums_stay_exact_past_64_bits);
    tcase_add_test(tests, a_ranking_survives_sums_past_64_bits);
    tcase_add_test(tests, every_listed_conflict_is_refused);
    tcase_add_test(tests, every_house_rule_is_written_as_it_was_read);
    tcase_add_test(tests, the_order_of_slices_changes_nothing);
    tcase_add_test(tests, the_interval_covers_the_truth_19_times_in_20);
    tcase_add_loop_test(tests, the_interval_of_the_edge_covers_the_truth, 0, COUNT_OF(staking));
    tcase_add_test(tests, ruin_has_its_exact_chance);
    tcase_add_test(tests, the_bankroll_needed_survives_95_evenings_in_100);
    tcase_add_test(tests, a_runaway_progression_meets_the_limits);
    Suite *suite = suite_create("strategy answer");
    suite_add_tcase(suite, tests);
    return suite;
}
