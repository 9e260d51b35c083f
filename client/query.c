#include "client/query.h"

#include "client/loop.h"
#include "client/net/server_choice.h"
#include "client/terminal/progress.h"
#include "common/base/text.h"

static void show_progress(const cJSON *message, const char *unit, double seconds)
{
    int64_t done;
    int64_t total;
    struct refusal why;
    if (json_field_is(message, "type", "progress") &&
        json_read_integer(message, "done", 0, INT64_MAX, &done, &why) &&
        json_read_integer(message, "total", 0, INT64_MAX, &total, &why)) {
        progress_show((uint64_t)done, (uint64_t)total, unit, seconds);
    }
}

static bool await_reply(struct channel *channel, const char *reply_type, const char *unit,
                        struct query_reply *reply, struct refusal *why)
{
    uint64_t start = uv_hrtime();
    for (cJSON *message; (message = channel_await(channel, why));) {
        double seconds = (double)(uv_hrtime() - start) / 1e9;
        if (json_field_is(message, "type", reply_type)) {
            *reply = (struct query_reply){.message = message, .seconds = seconds};
            buffer_append(&reply->line, channel->line.text, channel->line.length);
            text_defuse(reply->line.bytes); /* an honest server has escaped all that this changes */
            reply->line.length = strlen(reply->line.bytes);
            return true;
        }
        show_progress(message, unit, seconds);
        bool refused = message_is_refusal(message, why);
        cJSON_Delete(message);
        if (refused) {
            break;
        }
    }
    return false;
}

enum exit_status query_server(const struct arguments *arguments, const struct buffer *request,
                              const char *reply_type, const char *unit, struct query_reply *reply)
{
    struct channel channel;
    enum exit_status status = server_choose_and_open(arguments, &channel);
    if (status != STATUS_DONE) {
        return status;
    }
    struct refusal why;
    channel_send_line(&channel, request);
    bool answered = await_reply(&channel, reply_type, unit, reply, &why);
    progress_clear();
    if (loop_stop_signal()) {
        channel_send(&channel, (struct request){.type = REQUEST_CANCEL});
    }
    channel_close(&channel);
    return answered ? STATUS_DONE : channel_complain(&why);
}

bool query_has_room(const struct buffer *request, size_t more)
{
    return request->length + more < REQUEST_LONG_BYTES;
}

void query_reply_free(struct query_reply *reply)
{
    cJSON_Delete(reply->message);
    buffer_free(&reply->line);
}
