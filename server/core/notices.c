#include "server/core/notices.h"

#include "common/base/json_writer.h"
#include "common/base/wire/requests.h"
#include "server/deadline.h"

void notice_write_welcome(struct buffer *out, const struct settings *settings)
{
    json_begin_message(out, "welcome");
    json_write_integer(out, "protocol", PROTOCOL_VERSION);
    json_write_boolean(out, "scripted_dice", settings->chance.script_length > 0);
    json_write_integer(out, "turn_ms", (int64_t)settings->turn_ms);
    json_write_integer(out, "reconnect_ms", (int64_t)settings->reconnect_ms);
    json_begin_array(out, "rules");
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        json_write_string(out, NULL, rules_names[rules]);
    }
    json_end_array(out);
    json_write_boolean(out, "guests", true);
    if (settings->on_demand) {
        json_write_boolean(out, "on_demand", true);
    }
    json_end_message(out);
}

void notice_write_rematch(struct buffer *out, int seat)
{
    json_begin_message(out, "rematch");
    json_write_integer(out, "seat", seat + 1);
    json_end_message(out);
}

void notice_write_presence(struct buffer *out, int seat, bool connected, uint64_t held_for)
{
    json_begin_message(out, "presence");
    json_write_integer(out, "seat", seat + 1);
    json_write_boolean(out, "connected", connected);
    if (!connected && held_for != DEADLINE_NEVER) {
        json_write_integer(out, "ms_left", (int64_t)held_for);
    }
    json_end_message(out);
}

void notice_write_warning(struct buffer *out, int seat, uint64_t time_left)
{
    json_begin_message(out, "warning");
    json_write_integer(out, "seat", seat + 1);
    json_write_integer(out, "ms_left", (int64_t)time_left);
    json_end_message(out);
}

void notice_write_progress(struct buffer *out, uint64_t done, uint64_t total)
{
    json_begin_message(out, "progress");
    json_write_integer(out, "done", (int64_t)done);
    json_write_integer(out, "total", (int64_t)total);
    json_end_message(out);
}

void notice_write_replaced(struct buffer *out)
{
    json_begin_message(out, "replaced");
    json_end_message(out);
}
