#include "common/lab/language/explain_request.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/craps/house.h"
#include "common/lab/language/compiler.h"

#include <stdlib.h>

struct explain_plan {
    struct casino casino;
    int64_t line, column; /* of the caret; 0 if there is none */
    struct explanation *explanation;
    struct completions completions;
};

static const struct parameter parameters[] = {
    {"type", .kind = PARAMETER_OWN},
    {"id", .kind = PARAMETER_OWN},
    {"text", .kind = PARAMETER_OWN},
    {"line", .kind = PARAMETER_COUNT, offsetof(struct explain_plan, line), 1, PROGRAM_MAX_BYTES},
    {"column", .kind = PARAMETER_COUNT, offsetof(struct explain_plan, column), 1,
     PROGRAM_MAX_BYTES},
    HOUSE_PARAMETER(offsetof(struct explain_plan, casino)),
    {0},
};

/* A caret past the end of its line, or of the text, is at that end. */
static size_t bytes_before(const char *text, int64_t line, int64_t column)
{
    const char *at = text;
    for (; line > 1 && strchr(at, '\n'); line--) {
        at = strchr(at, '\n') + 1;
    }
    const char *end = at + strcspn(at, "\r\n");
    for (uint32_t character; column > 1 && at < end; column--) {
        size_t size = text_decode(at, (size_t)(end - at), &character);
        at += size > 0 ? size : 1;
    }
    return (size_t)(at - text);
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    (void)fresh_seed;
    struct explain_plan *plan = memory_zeroed(1, sizeof *plan);
    const char *text;
    plan->casino = casino_default();
    if (!parameters_read(parameters, message, plan, why) ||
        !json_read_string(message, "text", &text, why) ||
        ((plan->line == 0) != (plan->column == 0) &&
         !REFUSE(why, REFUSAL_BAD_REQUEST, "\"line\" and \"column\" go together"))) {
        free(plan);
        return NULL;
    }
    struct explanation *found = plan->explanation = program_explain(text, &plan->casino);
    if (plan->line > 0) {
        struct buffer before = {0};
        buffer_append(&before, text, bytes_before(text, plan->line, plan->column));
        program_complete(before.bytes, &plan->casino, &plan->completions);
        buffer_free(&before);
    }
    *size = (struct simulation_size){.bytes = SIMULATION_BASE_BYTES + 3 * found->read_back.length +
                                              (found->program ? program_bytes(found->program) : 0)};
    return plan;
}

static void begin_remark(struct buffer *out, int line, int column, const char *message)
{
    json_begin_object(out, NULL);
    json_write_integer(out, "line", line);
    json_write_integer(out, "column", column);
    json_write_string(out, "message", message);
}

static void write_completions(struct buffer *reply, const struct completions *found)
{
    json_begin_array(reply, "completions");
    for (int i = 0; i < found->count; i++) {
        json_begin_object(reply, NULL);
        json_write_integer(reply, "column", found->items[i].column);
        json_write_string(reply, "text", found->items[i].text);
        json_end_object(reply);
    }
    json_end_array(reply);
    json_begin_array(reply, "expected");
    for (int i = 0; found->expected[i]; i++) {
        json_write_string(reply, NULL, found->expected[i]);
    }
    json_end_array(reply);
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct explain_plan *plan = opaque;
    const struct explanation *found = plan->explanation;
    (void)threads;
    if (found->program) {
        json_write_string(reply, "read_back", buffer_string(&found->read_back));
    }
    json_write_boolean(reply, "says_more", found->says_more);
    json_begin_array(reply, "warnings");
    for (int i = 0; found->program && i < found->program->advice_count; i++) {
        const struct advice *advice = &found->program->advice[i];
        begin_remark(reply, advice->line, advice->column, advice->message);
        json_write_string(reply, "reason", advice_reason(advice));
        json_end_object(reply);
    }
    json_end_array(reply);
    json_begin_array(reply, "mistakes");
    for (int i = 0; i < found->mistake_count; i++) {
        const struct mistake *mistake = &found->mistakes[i];
        begin_remark(reply, mistake->line, mistake->column, mistake->why.message);
        if (found->suggestions[i].length > 0) {
            json_write_string(reply, "suggestion", found->suggestions[i].bytes);
        }
        json_begin_array(reply, "examples");
        for (const struct example *const *example = found->examples[i]; *example; example++) {
            json_begin_object(reply, NULL);
            json_write_string(reply, "meaning", (*example)->meaning);
            json_write_string(reply, "text", (*example)->text);
            json_end_object(reply);
        }
        json_end_array(reply);
        json_end_object(reply);
    }
    json_end_array(reply);
    if (plan->line > 0) {
        write_completions(reply, &plan->completions);
    }
}

static void close_plan(void *opaque)
{
    struct explain_plan *plan = opaque;
    explanation_free(plan->explanation);
    free(plan);
}

/* It has no slices: all its work is done on opening. */
const struct simulation explain_simulation = {
    "explain", "explanation", open_plan, .report = report, .close = close_plan,
};
