#include "common/base/web/http_head.h"

#include <strings.h>

/* Debian 12 has only llhttp's forerunner, which differs in little but its names. */
#ifdef HAVE_LLHTTP
#include <llhttp.h>
#else
#include <http_parser.h>
#define llhttp_t http_parser
#define llhttp_settings_t http_parser_settings
#define llhttp_method_name http_method_str
#define llhttp_should_keep_alive http_should_keep_alive
#endif

/* From on_headers_complete: what follows is not for the parser. */
enum { STOP_AFTER_HEAD = 2 };

static int on_target(llhttp_t *parser, const char *bytes, size_t length)
{
    struct http_head *head = parser->data;
    buffer_append(&head->target, bytes, length);
    return 0;
}

static void end_field(struct buffer *fields)
{
    while (fields->length > 0 && strchr(" \t", fields->bytes[fields->length - 1])) {
        fields->bytes[--fields->length] = '\0';
    }
}

static int on_name(llhttp_t *parser, const char *bytes, size_t length)
{
    struct http_head *head = parser->data;
    end_field(&head->fields);
    buffer_append(&head->fields, "", 1);
    buffer_append(&head->fields, bytes, length);
    buffer_append_string(&head->fields, ":");
    /* http-parser lets "Content-Length : 5" by, which a proxy and we might then read differently.
     */
    return memchr(bytes, ' ', length) ? -1 : 0;
}

static int on_value(llhttp_t *parser, const char *bytes, size_t length)
{
    struct http_head *head = parser->data;
    buffer_append(&head->fields, bytes, length);
    return memchr(bytes, '\0', length) ? -1 : 0;
}

static int on_head(llhttp_t *parser)
{
    struct http_head *head = parser->data;
    end_field(&head->fields);
    head->method = llhttp_method_name(parser->method);
    head->status = (int)parser->status_code;
    head->is_http_1_0 = parser->http_major == 1 && parser->http_minor == 0;
    head->keeps_alive = llhttp_should_keep_alive(parser);
    head->upgrades = parser->upgrade;
    return STOP_AFTER_HEAD;
}

/* Returns false for an error. Otherwise sets the head's length, if it has ended. */
static bool parse(bool is_request, const char *bytes, size_t length, struct http_head *head)
{
    static const llhttp_settings_t settings = {.on_url = on_target,
                                               .on_header_field = on_name,
                                               .on_header_value = on_value,
                                               .on_headers_complete = on_head};
    llhttp_t parser;
#ifdef HAVE_LLHTTP
    llhttp_init(&parser, is_request ? HTTP_REQUEST : HTTP_RESPONSE, &settings);
    parser.data = head;
    llhttp_errno_t error = llhttp_execute(&parser, bytes, length);
    if (error == HPE_PAUSED_UPGRADE) {
        head->length = (size_t)(llhttp_get_error_pos(&parser) - bytes);
    }
    return error == HPE_OK || error == HPE_PAUSED_UPGRADE;
#else
    http_parser_init(&parser, is_request ? HTTP_REQUEST : HTTP_RESPONSE);
    parser.data = head;
    size_t taken = http_parser_execute(&parser, &settings, bytes, length);
    head->length = head->method ? taken : 0;
    return parser.http_errno == HPE_OK;
#endif
}

enum http_head_state http_head_read(enum http_head_kind kind, const struct buffer *input,
                                    struct http_head *head)
{
    *head = (struct http_head){0};
    size_t length = input->length < HTTP_HEAD_MAX_BYTES ? input->length : HTTP_HEAD_MAX_BYTES;
    if (length > 0 && !parse(kind == HTTP_HEAD_REQUEST, input->bytes, length, head)) {
        return HTTP_HEAD_MALFORMED;
    }
    return head->length > 0               ? HTTP_HEAD_WHOLE
           : length < HTTP_HEAD_MAX_BYTES ? HTTP_HEAD_PARTIAL
                                          : HTTP_HEAD_TOO_LARGE;
}

const char *http_head_field(const struct http_head *head, const char *name)
{
    const char *value = NULL;
    size_t length = strlen(name);
    for (size_t at = 1; at < head->fields.length; at += strlen(head->fields.bytes + at) + 1) {
        const char *field = head->fields.bytes + at;
        if (strncasecmp(field, name, length) == 0 && field[length] == ':') {
            value = field + length + 1;
        }
    }
    return value;
}

void http_head_free(struct http_head *head)
{
    buffer_free(&head->target);
    buffer_free(&head->fields);
}
