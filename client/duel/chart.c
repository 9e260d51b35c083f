/* The equilibrium of bluff, as a chart for a player or as lines of JSON. */
#include "client/duel/duel.h"
#include "client/typeset.h"
#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/duel/bot/history_text.h"
#include "common/duel/bot/solver.h"

#include <math.h>

enum { SITUATION_WIDTH = 28, ACTION_WIDTH = 6, CELL_WIDTH = 4 };

/* In millionths, which add up exactly. */
static void write_chances(const struct mix *mix, int hand, struct buffer *out)
{
    double sum = 0;
    double all =
        (double)mix->chance[0].of[hand] + mix->chance[1].of[hand] + mix->chance[2].of[hand];
    for (int action = 0; action < ACTION_COUNT; action++) {
        double before = round(1e6 * sum / all);
        sum += mix->chance[action].of[hand];
        json_write_real(out, action_names[action], (round(1e6 * sum / all) - before) / 1e6);
    }
}

static void print_situations(const struct policy *policy, const struct tree_node *node)
{
    bool has_two = node->roll == ROLLS;
    for (int first = 1; first <= FACES; first++) {
        for (int second = has_two; second <= has_two * FACES; second++) {
            struct buffer line = {0};
            json_begin_object(&line, NULL);
            json_begin_array(&line, "dice");
            json_write_integer(&line, NULL, first);
            if (has_two) {
                json_write_integer(&line, NULL, second);
            }
            json_end_array(&line);
            json_write_string(&line, "history", node->history);
            write_chances(&policy->mixes[node->position], first + second - 1, &line);
            json_end_object(&line);
            puts(line.bytes);
            buffer_free(&line);
        }
    }
}

static void print_json(const struct policy *policy)
{
    for (int i = 0; i < policy->tree.node_count; i++) {
        if (policy->tree.nodes[i].kind == TREE_POSITION) {
            print_situations(policy, &policy->tree.nodes[i]);
        }
    }
}

/* One player's half of the chart. */
struct chart_half {
    const struct policy *policy;
    int player;
    struct by_hand ranges[TREE_MOST_NODES]; /* the player's own, at each node */
};

static void trace_ranges(struct chart_half *chart)
{
    const struct tree *tree = &chart->policy->tree;
    chart->ranges[0] = tree_first_range();
    for (int i = 0; i < tree->node_count; i++) {
        const struct tree_node *node = &tree->nodes[i];
        const struct mix *mix = &chart->policy->mixes[node->position];
        if (node->kind == TREE_DEAL) {
            chart->ranges[i + 1] = tree_range_after_deal(&chart->ranges[i]);
        }
        for (int action = 0; action < ACTION_COUNT; action++) {
            if (node->next[action]) {
                chart->ranges[node->next[action]] =
                    node->player == chart->player
                        ? by_hand_times(&chart->ranges[i], &mix->chance[action])
                        : chart->ranges[i];
            }
        }
    }
}

static struct sheet begin_betting(const struct chart_half *chart, const struct tree_node *start)
{
    struct buffer title = {0};
    buffer_append_string(&title, start->roll == 1 ? "With one die" : "After ");
    if (start->roll == ROLLS) {
        size_t deal = strlen(start->history) - 1;
        history_describe(start->history, deal - 2, deal, chart->player, &title);
    }
    struct sheet sheet = sheet_new(2 + start->roll * (FACES - 1));
    sheet.columns[0] = (struct sheet_column){0, SITUATION_WIDTH + ACTION_WIDTH, .is_left = true};
    sheet_end_row(&sheet);
    sheet_add(&sheet, cell_inked(cell_text(title.bytes), INK_BOLD));
    for (int total = start->roll; total <= start->roll * FACES; total++) {
        sheet.columns[1 + total - start->roll] = (struct sheet_column){.width = CELL_WIDTH};
        sheet_add(&sheet, cell_inked(cell_printf("%d", total), INK_BOLD));
    }
    buffer_free(&title);
    return sheet;
}

static void add_row(struct sheet *sheet, const struct chart_half *chart, int index,
                    const char *label, enum action action)
{
    const struct tree_node *node = &chart->policy->tree.nodes[index];
    const struct by_hand *chance = &chart->policy->mixes[node->position].chance[action];
    sheet_add(sheet,
              cell_printf("  %-*s%s", SITUATION_WIDTH - 2, label,
                          history_act_words(node->history, strlen(node->history), action)->plain));
    for (int hand = node->roll - 1; hand < node->roll * FACES; hand++) {
        long percent = lround(100.0 * chance->of[hand]);
        sheet_add(sheet, chart->ranges[index].of[hand] > 0
                             ? cell_printf(percent > 0 ? "%ld" : ".", percent)
                             : cell_text(""));
    }
}

static void add_position(struct sheet *sheet, const struct chart_half *chart, int index,
                         size_t start)
{
    const struct tree_node *node = &chart->policy->tree.nodes[index];
    size_t length = strlen(node->history);
    struct buffer label = {0};
    history_describe(node->history, length > start + 2 ? length - 2 : start, length, chart->player,
                     &label);
    const char *text = label.length > 0 ? label.bytes : "to begin";
    if (node->next[ACTION_FOLD]) {
        add_row(sheet, chart, index, text, ACTION_CALL);
        text = "";
    }
    if (node->next[ACTION_RAISE]) {
        add_row(sheet, chart, index, text, ACTION_RAISE);
    }
    buffer_free(&label);
}

/* `first` is where the betting starts. */
static void print_betting(const struct chart_half *chart, int first)
{
    const struct tree *tree = &chart->policy->tree;
    const struct tree_node *start = &tree->nodes[first];
    size_t length = strlen(start->history);
    struct sheet sheet = begin_betting(chart, start);
    for (int i = first; i < tree->node_count; i++) {
        const struct tree_node *node = &tree->nodes[i];
        if (node->kind == TREE_POSITION && node->player == chart->player &&
            node->roll == start->roll && strncmp(node->history, start->history, length) == 0 &&
            by_hand_sum(&chart->ranges[i]) > 0) {
            add_position(&sheet, chart, i, length);
        }
    }
    sheet_print(&sheet);
}

static void print_chart(const struct policy *policy)
{
    puts("Perfect play at bluff, while both players have 13 antes or more.\n\n"
         "Find your die or, under how the first betting ended, the total of your two.\n"
         "The number below says how often to bet, call or raise, in percent; a dot is\n"
         "never. The rest of the time check or, if there is a bet, fold. A blank is where\n"
         "perfect play never takes you.");
    for (int player = 0; player < SEATS; player++) {
        struct chart_half chart = {.policy = policy, .player = player};
        trace_ranges(&chart);
        printf("\n\nWHEN YOU ACT %s\n", player == 0 ? "FIRST" : "SECOND");
        print_betting(&chart, 0);
        for (int i = 0; i < policy->tree.node_count; i++) {
            if (policy->tree.nodes[i].kind == TREE_DEAL && by_hand_sum(&chart.ranges[i]) > 0) {
                print_betting(&chart, i + 1);
            }
        }
    }
}

static enum exit_status run(const struct arguments *arguments)
{
    struct policy policy;
    solver_solve(&policy, 1, MONEY_MAX);
    if (options_value(arguments, "--json")) {
        print_json(&policy);
    } else {
        print_chart(&policy);
    }
    return STATUS_DONE;
}

const struct command chart_command = {
    .usage = {.name = "dice chart",
              .summary = "Show how to play bluff perfectly.",
              .flags =
                  (const struct flag[]){{"--json", NULL, "write a line for each situation"}, {0}},
              .examples = "  dice chart\n"
                          "  dice chart --json > equilibrium.jsonl\n"},
    .run = run,
};
