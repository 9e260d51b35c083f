/* dice merge: the answer of a whole run, from the parts that its shards printed. */
#include "client/commands/commands.h"

#include "client/complain.h"
#include "client/craps/report_command.h"
#include "client/lab/views.h"
#include "client/shards/part_set.h"
#include "client/wording.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/report/simulation.h"
#include "common/lab/request.h"
#include "common/lab/simulation.h"

#include <stdlib.h>

/* Makes the reply that a server would have sent for the whole run. */
static bool merge_replies(const struct part_set *set, bool is_craps, struct query_reply *whole)
{
    const cJSON **replies = memory_zeroed(set->count, sizeof(const cJSON *));
    for (size_t i = 0; i < set->count; i++) {
        replies[i] = set->parts[i].file.reply;
    }
    size_t culprit = 0;
    struct refusal why;
    json_begin_message(&whole->line,
                       (is_craps ? craps_simulation : strategy_simulation).reply_type);
    if ((is_craps ? craps_merge : strategy_merge)(set->parts->file.request, replies, set->count,
                                                  &whole->line, &culprit, &why)) {
        json_end_object(&whole->line);
        whole->message = json_parse(whole->line.bytes, whole->line.length, &why);
    }
    free(replies);
    if (!whole->message) {
        remark("%s cannot be merged, and may be from another version of dice: %s",
               set->parts[culprit].place, why.message);
    }
    return whole->message;
}

static enum exit_status show_strategies(const cJSON *request, cJSON *report, enum format format)
{
    struct source sources[STRATEGY_MAX_COMPARED] = {0};
    int count = 0;
    for (const cJSON *item = json_field(request, "strategies")->child; item; item = item->next) {
        sources[count].place = reply_text(item, "name");
        buffer_append_string(&sources[count++].text, reply_text(item, "text"));
    }
    reply_defuse(report);
    enum exit_status status = answer_view(request, sources, report, format);
    while (count > 0) {
        buffer_free(&sources[--count].text);
    }
    return status;
}

static enum exit_status show(const struct part_set *set, enum format format)
{
    const cJSON *request = set->parts->file.request;
    bool is_craps = json_field_is(request, "type", craps_simulation.request_type);
    if (is_craps && format == FORMAT_CSV) {
        return complain(STATUS_USAGE, "--csv is for the parts of dice strategy, not of dice craps");
    }
    struct query_reply whole = {0};
    enum exit_status status = !merge_replies(set, is_craps, &whole) ? STATUS_FAILED
                              : is_craps ? craps_report_show(&whole, format == FORMAT_JSON)
                                         : show_strategies(request, whole.message, format);
    if (status == STATUS_DONE) {
        remark("seed %s: merged %s", reply_text(request, "seed"),
               counted((int64_t)set->count, "part").text);
    }
    query_reply_free(&whole);
    return status;
}

static enum exit_status run(const struct arguments *arguments)
{
    enum format format;
    struct refusal why;
    if (!reply_format(arguments, &format, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    struct part_set set = {0};
    enum exit_status status = part_set_read(&set, arguments->operands, arguments->operand_count)
                                  ? show(&set, format)
                                  : STATUS_FAILED;
    part_set_free(&set);
    return status;
}

static const struct flag flags[] = {
    {"--json", NULL, "print what the whole run would with --json"},
    {"--csv", NULL, "the same for --csv, which only strategies have"},
    SERVER_FLAG, /* unused, but a script may give it to every command */
    {0},
};

const struct command merge_command = {
    .usage =
        {
            .name = "dice merge",
            .operands = "FILE...",
            .min_operands = 1,
            .max_operands = ARGUMENTS_MAX,
            .summary = "Join the parts of a run that was played with --shard.",
            .flags = flags,
            .examples = "  dice craps --rounds 1e10 --seed 7 --shard 1/2 > 1.part\n"
                        "  dice craps --rounds 1e10 --seed 7 --shard 2/2 > 2.part\n"
                        "  dice merge 1.part 2.part\n",
        },
    .run = run,
};
