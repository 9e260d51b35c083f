#include "server/jobs/bulk_parser.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* About a millisecond's worth. */
enum { MOST_VALUES_ON_THE_LOOP = 4096 };

struct bulk_line {
    uv_work_t work;
    struct bulk_parser *parser;
    TAILQ_ENTRY(bulk_line) link;
    bulk_parsed *parsed;
    void *owner; /* NULL once it is cancelled */
    cJSON *message;
    struct refusal why;
    size_t length;
    char text[];
};

bool line_is_bulk(struct line line)
{
    if (line.length <= MOST_VALUES_ON_THE_LOOP) {
        return false;
    }
    size_t values = 0; /* or more, since strings may hold these too */
    for (size_t i = 0; i < line.length; i++) {
        values += line.text[i] == ',' || line.text[i] == '[' || line.text[i] == '{';
    }
    return values > MOST_VALUES_ON_THE_LOOP;
}

static void parse(uv_work_t *work)
{
    struct bulk_line *line = work->data;
    line->message = json_parse(line->text, line->length, &line->why);
}

static void free_message(uv_work_t *work)
{
    const struct bulk_line *line = work->data;
    cJSON_Delete(line->message);
}

static void start_next(struct bulk_parser *parser);

static void after_freeing(uv_work_t *work, int status)
{
    (void)status;
    struct bulk_line *line = work->data;
    struct bulk_parser *parser = line->parser;
    free(line);
    start_next(parser);
}

static void after_parsing(uv_work_t *work, int status)
{
    (void)status;
    struct bulk_line *line = work->data;
    if (line->owner) {
        line->parsed(line->owner, &line->message, &line->why);
    }
    uv_queue_work(work->loop, work, free_message, after_freeing);
}

static void start_next(struct bulk_parser *parser)
{
    struct bulk_line *line = parser->current = TAILQ_FIRST(&parser->waiting);
    if (line) {
        TAILQ_REMOVE(&parser->waiting, line, link);
        uv_queue_work(uv_default_loop(), &line->work, parse, after_parsing);
    }
}

struct bulk_line *bulk_parser_add(struct bulk_parser *parser, struct line line, bulk_parsed *parsed,
                                  void *owner)
{
    struct bulk_line *copy = memory_resize(NULL, 1, sizeof *copy + line.length + 1);
    *copy = (struct bulk_line){.work.data = copy,
                               .parser = parser,
                               .parsed = parsed,
                               .owner = owner,
                               .length = line.length};
    memcpy(copy->text, line.text, line.length + 1);
    TAILQ_INSERT_TAIL(&parser->waiting, copy, link);
    if (!parser->current) {
        start_next(parser);
    }
    return copy;
}

void bulk_line_cancel(struct bulk_line *line)
{
    if (line == line->parser->current) {
        line->owner = NULL;
    } else {
        TAILQ_REMOVE(&line->parser->waiting, line, link);
        free(line);
    }
}
