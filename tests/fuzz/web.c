/* Any bytes as what a client sends to the web port, as what a server answers, and as a URL. */
#include "client/net/web_stream.h"
#include "tests/fuzz/property.h"
#include "tests/unit/web_visit.h"

#include <sodium.h>

static void visit_in_pieces(struct web_visit *visit, const struct buffer *input, size_t piece)
{
    web_visit_begin(visit);
    for (size_t at = 0; at < input->length; at += piece) {
        size_t left = input->length - at;
        peer_received(&visit->peer, input->bytes + at, left < piece ? left : piece);
        web_visit_read_all(visit);
        HOLDS(!visit->paused || visit->closed);
    }
    peer_input_ended(&visit->peer);
    HOLDS(visit->closed);
    HOLDS(visit->sent.length == 0 ||
          strncmp(visit->sent.bytes, "HTTP/1.1 ", strlen("HTTP/1.1 ")) == 0);
}

static size_t whole_lines_length(const struct buffer *lines)
{
    const char *last = memrchr(buffer_string(lines), '\n', lines->length);
    return last ? (size_t)(last + 1 - lines->bytes) : 0;
}

/* How the bytes were cut up changes nothing that the service is asked. */
static void check_server(const struct buffer *input)
{
    static struct web_visit whole;
    static struct web_visit cut;
    visit_in_pieces(&whole, input, input->length);
    visit_in_pieces(&cut, input, 1 + input->length % 13);
    size_t length = whole_lines_length(&whole.lines);
    HOLDS(length == whole_lines_length(&cut.lines) &&
          memcmp(buffer_string(&whole.lines), buffer_string(&cut.lines), length) == 0);
    web_visit_end(&whole);
    web_visit_end(&cut);
    HOLDS(!whole.registry.quotas.by_address && whole.registry.queued_bytes == 0);
}

/* A real server's handshake goes first, if `greeted`, since no fuzzer would guess its key. */
static void check_client(const struct buffer *input, bool greeted)
{
    static const struct url url = {.address = {"example.org", 80}};
    static struct web_visit server;
    struct buffer lines = {0};
    struct buffer out = {0};
    struct refusal why = {0};
    struct web_stream *stream = web_stream_open(&url, "t", NULL, &out);
    if (greeted) {
        web_visit_begin(&server);
        peer_received(&server.peer, out.bytes, out.length);
        HOLDS(web_stream_read(stream, server.sent.bytes, server.sent.length, &lines, &out, &why));
        web_visit_end(&server);
    }
    HOLDS(web_stream_read(stream, input->bytes, input->length, &lines, &out, &why) ||
          explains(&why));
    HOLDS(lines.length <= input->length);
    web_stream_free(stream);
    buffer_free(&lines);
    buffer_free(&out);
}

static void check_url(const char *text)
{
    struct url url;
    struct url again;
    struct refusal why = {0};
    if (!url_parse(text, &url, &why)) {
        HOLDS(explains(&why));
        return;
    }
    const struct url_text printed = url_format(&url);
    HOLDS(is_printable(printed.text) && !strpbrk(printed.text, "\"'<>& "));
    HOLDS(url_parse(printed.text, &again, &why) && url_same_origin(&url, &again) &&
          strcmp(url.path, again.path) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer input = {0};
    buffer_append(&input, data, size);
    HOLDS(sodium_init() >= 0);
    check_server(&input);
    check_client(&input, false);
    check_client(&input, true);
    check_url(input.bytes);
    buffer_free(&input);
    return 0;
}
