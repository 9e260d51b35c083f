#include "client/commands/commands.h"
#include "client/complain.h"
#include "client/game.h"
#include "client/net/server_choice.h"
#include "client/typeset.h"
#include "common/base/money.h"
#include "common/base/text.h"

static void print_table(const cJSON *table)
{
    const char *name = cJSON_GetStringValue(json_field(table, "table"));
    double round = cJSON_GetNumberValue(json_field(table, "round"));
    struct buffer line = {0};
    buffer_printf(&line, "%-14.32s", name ? name : "?");
    if (cJSON_GetNumberValue(json_field(table, "players")) == 1) {
        buffer_append_string(&line, "  waiting for a player");
    } else if (round >= 1) {
        buffer_printf(&line, "  in round %.0f", round);
    } else {
        buffer_append_string(&line, "  about to start");
    }
    int64_t ante;
    struct refusal why;
    const char *rules = cJSON_GetStringValue(json_field(table, "rules"));
    if (rules) {
        buffer_printf(&line, "  %.32s", rules);
    }
    if (json_read_integer(table, "ante", 1, ANTE_MAX, &ante, &why)) {
        buffer_printf(&line, ", ante %s", money_format(ante).text);
    }
    const cJSON *player;
    cJSON_ArrayForEach (player, json_field(table, "names")) {
        if (cJSON_IsString(player)) {
            buffer_printf(&line, "  \"%s\"", player->valuestring);
        }
    }
    text_defuse(line.bytes);
    typeset_print(stdout, line.bytes);
    putchar('\n');
    buffer_free(&line);
}

static bool print_tables(struct channel *channel, struct refusal *why)
{
    struct request request = {.type = REQUEST_TABLES, .rules = client_game_rules(RULES_CLASSIC)};
    size_t count = 0;
    for (bool more = true; more;) {
        cJSON *page = channel_ask(channel, request, why);
        if (!page) {
            return false;
        }
        const cJSON *table;
        cJSON_ArrayForEach (table, json_field(page, "tables")) {
            print_table(table);
            count++;
        }
        more = cJSON_IsTrue(json_field(page, "more")) &&
               json_read_integer(page, "after", request.after + 1, INT64_MAX, &request.after, why);
        cJSON_Delete(page);
    }
    if (count == 0) {
        remark("there are no public tables; \"dice\" opens one");
    }
    return true;
}

static enum exit_status run(const struct arguments *arguments)
{
    struct channel channel;
    enum exit_status status = server_choose_and_open(arguments, &channel);
    if (status != STATUS_DONE) {
        return status;
    }
    struct refusal why;
    status = print_tables(&channel, &why) ? STATUS_DONE : channel_complain(&why);
    channel_close(&channel);
    return status;
}

const struct command tables_command = {
    .usage = {.name = "dice tables",
              .summary = "List the public tables.",
              .flags = (const struct flag[]){SERVER_FLAG, {0}},
              .examples = "  dice tables --server example.org\n"},
    .run = run,
};
