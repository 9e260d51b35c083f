/* Any bytes from a peer: the lines do not depend on how the bytes were split, a request that is
 * read survives being written and read again, and a refusal makes a valid reply. */
#include "common/base/wire/requests.h"
#include "common/base/wire/lines.h"
#include "common/craps/report/simulation.h"
#include "common/duel/wire/events.h"
#include "tests/fuzz/property.h"

static void check_refusal(const struct refusal *why, struct request_id id)
{
    HOLDS(explains(why));
    struct buffer line = {0};
    reply_refusal(&line, why, id);
    HOLDS(strchr(line.bytes, '\n') == line.bytes + line.length - 1);
    cJSON *reply = json_parse(line.bytes, line.length, &(struct refusal){0});
    HOLDS(reply && json_field_is(reply, "message", why->message));
    HOLDS(!id.given || (int64_t)cJSON_GetNumberValue(json_field(reply, "id")) == id.value);
    cJSON_Delete(reply);
    buffer_free(&line);
}

static void check_round_trip(const struct request *request)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct request again;
    struct refusal why;
    request_write(request, &first);
    cJSON *message = json_parse(first.bytes, first.length, &why);
    HOLDS(message && request_read(&message, &again, &why));
    request_write(&again, &second);
    HOLDS(strcmp(first.bytes, second.bytes) == 0);
    HOLDS(again.ante == request->ante && is_printable(request->name));
    cJSON_Delete(message);
    buffer_free(&first);
    buffer_free(&second);
}

static void check_move(const cJSON *message, struct request_id id)
{
    struct duel_event move;
    struct duel_event again;
    struct refusal why = {0};
    if (!move_read(message, &move, &why)) {
        check_refusal(&why, id);
        return;
    }
    struct buffer first = {0};
    struct buffer second = {0};
    move_write(&move, id, NULL, &first);
    cJSON *written = json_parse(first.bytes, first.length, &why);
    HOLDS(written && move_read(written, &again, &why));
    move_write(&again, id, NULL, &second);
    HOLDS(strcmp(first.bytes, second.bytes) == 0 && again.cents == move.cents);
    cJSON_Delete(written);
    buffer_free(&first);
    buffer_free(&second);
}

static void check_simulation(const cJSON *message, struct request_id id)
{
    struct simulation_size size;
    struct refusal why = {0};
    void *plan = craps_simulation.open(message, 1, &size, &why);
    if (plan) {
        craps_simulation.close(plan);
    } else {
        check_refusal(&why, id);
    }
}

static void check_line(struct line line)
{
    struct request request = {0};
    struct refusal why = {0};
    cJSON *message = json_parse(line.text, line.length, &why);
    HOLDS(!message || strlen(line.text) == line.length);
    if (!message || !request_read(&message, &request, &why)) {
        check_refusal(&why, request.id);
    } else if (request.type == REQUEST_MOVE) {
        check_move(message, request.id);
    } else {
        check_round_trip(&request);
        bool is_long = request_size_limit(line.text, line.length) == REQUEST_LONG_BYTES;
        if (request.type == REQUEST_CRAPS) {
            HOLDS(is_long && request_size_limit(line.text, line.length / 2) == REQUEST_LONG_BYTES);
            check_simulation(message, request.id);
        }
    }
    cJSON_Delete(message);
}

/* Cuts the next line off the whole input the plain way, and compares. */
static const char *check_framing(struct line line, const char *at, const char *end)
{
    HOLDS(at < end);
    const char *line_feed = memchr(at, '\n', (size_t)(end - at));
    size_t length = (size_t)((line_feed ? line_feed : end) - at);
    length -= length > 0 && at[length - 1] == '\r';
    HOLDS(line.length == length && memcmp(line.text, at, length) == 0 && !line.text[length]);
    return line_feed ? line_feed + 1 : end;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    const char *next_line = text;
    struct lines lines = {0};
    for (size_t at = 0, piece; at < size; at += piece) {
        piece = 1 + data[at] % (size - at);
        lines_feed(&lines, text + at, piece);
        if (at + piece == size) {
            lines_finish(&lines);
        }
        for (struct line line; lines_take(&lines, &line);) {
            next_line = check_framing(line, next_line, text + size);
            check_line(line);
        }
    }
    HOLDS(next_line == text + size);
    lines_free(&lines);
    return 0;
}
