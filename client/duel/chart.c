/* The equilibrium of bluff, as a chart for a player or as lines of JSON. */
#include "client/duel/duel.h"
#include "client/style.h"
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
    struct style style;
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

static void print_heading(const struct chart_half *chart, const struct tree_node *start)
{
    struct buffer title = {0};
    buffer_append_string(&title, start->roll == 1 ? "With one die" : "After ");
    if (start->roll == ROLLS) {
        size_t deal = strlen(start->history) - 1;
        history_describe(start->history, deal - 2, deal, chart->player, &title);
    }
    printf("\n%s%-*s", style_ink(&chart->style, INK_BOLD), SITUATION_WIDTH + ACTION_WIDTH,
           title.bytes);
    for (int total = start->roll; total <= start->roll * FACES; total++) {
        printf("%*d", CELL_WIDTH, total);
    }
    puts(style_ink(&chart->style, INK_PLAIN));
    buffer_free(&title);
}

static void print_row(const struct chart_half *chart, int index, const char *label,
                      enum action action)
{
    const struct tree_node *node = &chart->policy->tree.nodes[index];
    const struct by_hand *chance = &chart->policy->mixes[node->position].chance[action];
    printf("  %-*s%-*s", SITUATION_WIDTH - 2, label, ACTION_WIDTH,
           history_act_words(node->history, strlen(node->history), action)->plain);
    int width = 0;
    for (int hand = node->roll - 1; hand < node->roll * FACES; hand++) {
        long percent = lround(100.0 * chance->of[hand]);
        width += CELL_WIDTH;
        if (chart->ranges[index].of[hand] > 0) {
            if (percent > 0) {
                printf("%*ld", width, percent);
            } else {
                printf("%*s", width, ".");
            }
            width = 0;
        }
    }
    putchar('\n');
}

static void print_position(const struct chart_half *chart, int index, size_t start)
{
    const struct tree_node *node = &chart->policy->tree.nodes[index];
    size_t length = strlen(node->history);
    struct buffer label = {0};
    history_describe(node->history, length > start + 2 ? length - 2 : start, length, chart->player,
                     &label);
    const char *text = label.length > 0 ? label.bytes : "to begin";
    if (node->next[ACTION_FOLD]) {
        print_row(chart, index, text, ACTION_CALL);
        text = "";
    }
    if (node->next[ACTION_RAISE]) {
        print_row(chart, index, text, ACTION_RAISE);
    }
    buffer_free(&label);
}

/* `first` is where the betting starts. */
static void print_betting(const struct chart_half *chart, int first)
{
    const struct tree *tree = &chart->policy->tree;
    const struct tree_node *start = &tree->nodes[first];
    size_t length = strlen(start->history);
    print_heading(chart, start);
    for (int i = first; i < tree->node_count; i++) {
        const struct tree_node *node = &tree->nodes[i];
        if (node->kind == TREE_POSITION && node->player == chart->player &&
            node->roll == start->roll && strncmp(node->history, start->history, length) == 0 &&
            by_hand_sum(&chart->ranges[i]) > 0) {
            print_position(chart, i, length);
        }
    }
}

static void print_chart(const struct policy *policy)
{
    puts("Perfect play at bluff, while both players have 13 antes or more.\n\n"
         "Find your die or, under how the first betting ended, the total of your two.\n"
         "The number below says how often to bet, call or raise, in percent; a dot is\n"
         "never. The rest of the time check or, if there is a bet, fold. A blank is where\n"
         "perfect play never takes you.");
    for (int player = 0; player < SEATS; player++) {
        struct chart_half chart = {.policy = policy, .style = style_of(stdout), .player = player};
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
