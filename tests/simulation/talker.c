#include "tests/simulation/talker.h"

#include "common/base/memory.h"
#include "tests/unit/suite.h"

struct host talkers_host;
struct talker talkers[TALKERS];

static void swap(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from));) {
        *at = to;
    }
}

static void hear(struct cable *cable, struct line line)
{
    swap(line.text, '"', '\'');
    buffer_printf(&CONTAINER_OF(cable, struct talker, cable)->heard, "%s\n", line.text);
}

bool has_heard(const struct talker *talker, const char *text)
{
    return strstr(buffer_string(&talker->heard), text) != NULL;
}

void wait_for(uint64_t milliseconds)
{
    host_pass_time(&talkers_host, milliseconds);
    do {
        for (struct talker *talker = talkers; talker < talkers + COUNT_OF(talkers); talker++) {
            if (talker->cable.closed_by_server) {
                cable_unplug(&talker->cable);
            }
        }
        ck_assert(host_step(&talkers_host));
    } while (host_is_busy(&talkers_host));
}

void say(struct talker *talker, const char *line)
{
    if (!talker->cable.plugged) {
        cable_plug(&talker->cable, &talkers_host, hear);
    }
    buffer_printf(&talker->cable.unsent, "%s\n", line);
    swap(talker->cable.unsent.bytes, '\'', '"');
    cable_carry(&talker->cable, SIZE_MAX);
    wait_for(0);
}

void assert_heard_after(uint64_t milliseconds, const struct talker *talker, const char *text)
{
    wait_for(milliseconds - 1);
    ck_assert_msg(!has_heard(talker, text), "too early: %s", text);
    wait_for(1);
    ck_assert_msg(has_heard(talker, text), "no %s in:\n%s", text, talker->heard.bytes);
}

void talkers_set_up(void)
{
    talkers_host.path = ":memory:";
    ck_assert(host_start(&talkers_host, &(struct refusal){0}));
}

void talkers_tear_down(void)
{
    for (struct talker *talker = talkers; talker < talkers + COUNT_OF(talkers); talker++) {
        cable_unplug(&talker->cable);
        buffer_free(&talker->heard);
    }
    host_stop(&talkers_host);
}
