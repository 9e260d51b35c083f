#include "client/query.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/net/server_choice.h"
#include "client/style.h"
#include "common/base/text.h"

enum { WIDEST_BAR = 30 };

static bool bar_is_shown;

static void write_figures(struct buffer *out, double share, double rate, const char *unit,
                          double seconds)
{
    static const char *const scales[] = {"", " thousand", " million", " billion"};
    size_t scale = 0;
    for (; rate >= 1000 && scale < 3; scale++) {
        rate /= 1000;
    }
    unsigned long left = (unsigned long)(seconds * (1 - share) / share + 0.5);
    buffer_printf(out, "%3d%%  %lu:%02lu left  %.1f%s %s/s", (int)(share * 100), left / 60,
                  left % 60, rate, scales[scale], unit);
}

/* On standard error, if that is a terminal. */
static void show_bar(uint64_t done, uint64_t total, const char *unit, double seconds)
{
    struct style style = style_of(stderr);
    if (!style.movable || done == 0 || done > total) {
        return;
    }
    double share = (double)done / (double)total;
    struct buffer figures = {0};
    struct buffer bar = {0};
    write_figures(&figures, share, (double)done / seconds, unit, seconds);
    int width = style.columns - (int)figures.length - 2;
    width = width > WIDEST_BAR ? WIDEST_BAR : width;
    for (int i = 0; i < width; i++) {
        bool filled = i < (int)(share * width);
        buffer_append_string(&bar, style.unicode ? (filled ? "█" : "░") : (filled ? "#" : "."));
    }
    fprintf(stderr, "\r%s%s%s%s%.*s\033[K", style_ink(&style, INK_CYAN), buffer_string(&bar),
            style_ink(&style, INK_PLAIN), width > 0 ? " " : "", style.columns - 1, figures.bytes);
    bar_is_shown = true;
    buffer_free(&bar);
    buffer_free(&figures);
}

static void clear_bar(void)
{
    if (bar_is_shown) {
        fputs("\r\033[K", stderr);
        bar_is_shown = false;
    }
}

static void show_progress(const cJSON *message, const char *unit, double seconds)
{
    struct notice notice;
    if (notice_read(message, &notice) && notice.type == NOTICE_PROGRESS) {
        show_bar((uint64_t)notice.done, (uint64_t)notice.total, unit, seconds);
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
    clear_bar();
    if (loop_stop_signal()) {
        channel_send(&channel, (struct request){.type = REQUEST_CANCEL});
    }
    bool is_older = !channel.greeting.guests; /* they came with release 1.2 */
    channel_close(&channel);
    if (answered) {
        return STATUS_DONE;
    }
    status = channel_complain(&why);
    if (is_older && (why.code == REFUSAL_BAD_REQUEST || why.code == REFUSAL_UNKNOWN_TYPE)) {
        remark("that server is of an older release, and may need an upgrade to answer this");
    }
    return status;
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
