/* The web port's clocks at their real lengths, and URLs. */
#include "common/base/memory.h"
#include "tests/unit/suite.h"
#include "tests/unit/web_visit.h"

#define FETCH "GET / HTTP/1.1\r\nHost: x\r\n\r\n"
#define HANDSHAKE                                                                                  \
    "GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"                 \
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
#define MESSAGE "\x81\x81MASKx"
#define FRAGMENT "\x01\x81MASKx"
#define PING "\x89\x80MASK"

static struct web_visit visit;

static void say(const char *text)
{
    peer_received(&visit.peer, text, strlen(text));
    web_visit_read_all(&visit);
}

static void set_up(void)
{
    web_visit_begin(&visit);
}

static void tear_down(void)
{
    web_visit_end(&visit);
}

static const struct {
    const char *opening;
    const char *last_moment; /* which must not buy it more time */
    uint64_t milliseconds;
} dawdlers[] = {
    {"", "", PEER_FIRST_REQUEST_MS},
    {"GET / HT", "TP/1.1\r\nHost: x\r\n", PEER_FIRST_REQUEST_MS},
    {FETCH, "GET / HTTP/1.1\r\n", PEER_NEXT_REQUEST_MS},
    {HANDSHAKE, FRAGMENT, PEER_FIRST_REQUEST_MS},
    {FETCH HANDSHAKE, PING, PEER_FIRST_REQUEST_MS},
    {"POST / HTTP/1.1\r\n\r\n", FETCH, PEER_CLOSE_MS},
};

START_TEST(what_is_never_finished_is_cut_off)
{
    say(dawdlers[_i].opening);
    web_visit_pass_time(&visit, dawdlers[_i].milliseconds - 1);
    say(dawdlers[_i].last_moment);
    ck_assert(!visit.aborted);
    web_visit_pass_time(&visit, 1);
    ck_assert(visit.aborted);
}
END_TEST

START_TEST(a_whole_message_stops_the_clock)
{
    say(HANDSHAKE MESSAGE);
    ck_assert_ptr_nonnull(strstr(visit.sent.bytes, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")); /* RFC 6455 */
    web_visit_pass_time(&visit, 10 * PEER_FIRST_REQUEST_MS);
    ck_assert(!visit.closed);
}
END_TEST

START_TEST(a_slow_download_is_not_cut_short)
{
    peer_received(&visit.peer, FETCH, strlen(FETCH));
    web_visit_pass_time(&visit, PEER_NEXT_REQUEST_MS);
    ck_assert(visit.closed && !visit.aborted);
}
END_TEST

/* Each look at this clock finds that a third of the slice has gone. */
static uint64_t slow_clock(void)
{
    static uint64_t now;
    return now += CHORES_SLICE_NS / 3 + 1;
}

static int count_answers(void)
{
    int count = 0;
    for (const char *at = buffer_string(&visit.sent); (at = strstr(at, "HTTP/1.1 200")); at++) {
        count++;
    }
    return count;
}

START_TEST(a_pipeline_is_served_a_slice_at_a_turn)
{
    enum { FETCHES = 30, MOST_IN_A_SLICE = 3 };
    struct buffer pipeline = {0};
    for (int i = 0; i < FETCHES; i++) {
        buffer_append_string(&pipeline, "HEAD /t/friday/qr.svg HTTP/1.1\r\nHost: x\r\n\r\n");
    }
    visit.registry.chores.nanoseconds = slow_clock;
    say(pipeline.bytes);
    buffer_free(&pipeline);
    for (int before = 0; before < FETCHES;) {
        ck_assert_int_gt(count_answers(), before);
        ck_assert_int_le(count_answers(), before + 2 * MOST_IN_A_SLICE);
        before = count_answers();
        if (chores_are_waiting(&visit.registry.chores)) {
            ck_assert_uint_eq(registry_next_deadline(&visit.registry), 0);
            web_visit_pass_time(&visit, PEER_NEXT_REQUEST_MS); /* the wait is not its fault */
        }
        chores_run(&visit.registry.chores);
        web_visit_read_all(&visit);
    }
    ck_assert(!visit.closed && !visit.paused);
}
END_TEST

static const struct {
    const char *typed;
    const char *meant; /* NULL if it is refused */
} urls[] = {
    {"http://192.0.2.7:7712/t/friday", "http://192.0.2.7:7712/t/friday"},
    {" HTTPS://Example.ORG:443/Dice/?utm=1#x\r\n", "https://example.org/Dice"},
    {"http://example.org:443", "http://example.org:443"},
    {"http://[2001:DB8::1]/", "http://[2001:db8::1]"},
    {"http://[::1]:7712?x", "http://[::1]:7712"},
    {"http://", NULL},
    {"http://:7712", NULL},
    {"http://7712", NULL},
    {"http://[]:7712", NULL},
    {"http://example.org:99999", NULL},
    {"http://ada:secret@example.org", NULL},
    {"http://example.org/a b", NULL},
    {"ftp://example.org", NULL},
};

START_TEST(urls_are_read_as_meant_or_refused)
{
    struct url url;
    bool parsed = url_parse(urls[_i].typed, &url, &(struct refusal){0});
    const struct url_text text = url_format(&url);
    ck_assert_pstr_eq(parsed ? text.text : NULL, urls[_i].meant);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("web");
    TCase *tests = tcase_create("web");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, what_is_never_finished_is_cut_off, 0, COUNT_OF(dawdlers));
    tcase_add_test(tests, a_whole_message_stops_the_clock);
    tcase_add_test(tests, a_slow_download_is_not_cut_short);
    tcase_add_test(tests, a_pipeline_is_served_a_slice_at_a_turn);
    tcase_add_loop_test(tests, urls_are_read_as_meant_or_refused, 0, COUNT_OF(urls));
    suite_add_tcase(suite, tests);
    return suite;
}
