#include "client/visit/sitting.h"

#include "client/complain.h"
#include "client/net/hosting.h"
#include "client/visit/held_seats.h"
#include "client/visit/keyboard.h"
#include "common/base/text.h"

#include <sodium.h>
#include <strings.h>

static const char *find_flag(const struct arguments *arguments, const struct parameter *table)
{
    const char *found = NULL;
    for (const struct parameter *row = table; row && row->field && !found; row++) {
        found = row->flag.name && options_value(arguments, row->flag.name)
                    ? row->flag.name
                    : find_flag(arguments, row->group);
    }
    return found;
}

/* Leaves the rules zeroed if no flag tells of them. */
static bool read_rules(const struct arguments *arguments, struct seat_details *details,
                       struct refusal *why)
{
    const char *name = options_value(arguments, "--rules");
    const char *ante = options_value(arguments, "--ante");
    const char *craps_flag = find_flag(arguments, client_game_for(RULES_CRAPS)->parameters);
    enum rules_id rules = name ? RULES_CLASSIC : craps_flag ? RULES_CRAPS : RULES_BLUFF;
    while (name && rules < RULES_COUNT && strcasecmp(name, rules_names[rules]) != 0) {
        rules++;
    }
    if (rules == RULES_COUNT || !client_game_for(rules)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "--rules is classic, bluff or craps, not \"%s\"",
                      name);
    }
    if (ante && rules != RULES_BLUFF) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "the %s rules have no ante: try --rules bluff",
                      rules_names[rules]);
    }
    if (craps_flag && rules != RULES_CRAPS) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s is for --rules craps", craps_flag);
    }
    if (!name && !ante && !craps_flag) {
        return true;
    }
    bool binds = false;
    details->rules = (struct rules_list){1U << rules, rules};
    details->terms.rules = rules;
    bool valid = client_game_for(rules)->take_flags(arguments, &details->terms, &binds, why);
    details->takes_any_terms = !binds;
    return valid;
}

static enum exit_status name_table(struct server_choice *server, const char *table)
{
    struct refusal why;
    if (!field_check_table_name(table, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    if (*server->table && strcasecmp(server->table, table) != 0) {
        return complain(STATUS_USAGE, "the link is to the table %s, not %s", server->table, table);
    }
    text_copy(server->table, sizeof server->table, table);
    return STATUS_DONE;
}

enum exit_status sitting_find_table(const struct arguments *arguments, struct server_choice *server)
{
    const char *url = arguments->operands[0];
    const char *table = options_value(arguments, "--table");
    enum exit_status status =
        url ? server_choose_url(arguments, url, server) : server_choose(arguments, server);
    return status == STATUS_DONE && table ? name_table(server, table) : status;
}

enum exit_status sitting_find_watched_table(const struct arguments *arguments,
                                            struct server_choice *server)
{
    const char *operand = arguments->operands[0];
    if (url_is_meant(operand)) {
        enum exit_status status = server_choose_url(arguments, operand, server);
        return status == STATUS_DONE && !*server->table
                   ? complain(STATUS_USAGE, "the link names no table")
                   : status;
    }
    enum exit_status status = server_choose(arguments, server);
    return status == STATUS_DONE ? name_table(server, operand) : status;
}

static enum exit_status read_flags(const struct arguments *arguments, struct sitting_wish wish,
                                   struct seat_details *details)
{
    const char *name = options_value(arguments, "--name");
    struct refusal why;
    if ((name && !field_take_name(name, details->name, &why)) ||
        !read_rules(arguments, details, &why)) {
        return complain(STATUS_USAGE, "%s", why.message);
    }
    enum rules_id rules = details->rules.first;
    if (wish.opponent == OPPONENT_KEYBOARD && rules == RULES_BLUFF) {
        return complain(STATUS_USAGE, "bluff needs each player's dice hidden from the other, which "
                                      "one screen cannot do: use \"dice play\" in two terminals");
    }
    return !wish.rules || wish.rules >> rules & 1
               ? STATUS_DONE
               : complain(STATUS_USAGE, "craps is played with \"dice play --rules craps\", where "
                                        "--rival SYSTEM seats a computer player");
}

static void set_seats(struct visit *visit, struct sitting_wish wish, struct seat_details details)
{
    struct server_choice *server = &visit->server;
    bool is_remote = wish.opponent == OPPONENT_REMOTE;
    details.any_table = !*server->table && is_remote;
    if (*server->table && is_remote && !details.rules.set) {
        details.rules.set = wish.rules ? wish.rules : client_game_rules(RULES_CLASSIC).set;
    }
    if (!*server->table && !is_remote) {
        snprintf(server->table, sizeof server->table, "local-%.12s",
                 fair_draw(randombytes_buf).hex);
    }
    text_copy(details.table, sizeof details.table, server->table);
    visit->seat_count = is_remote ? 1 : VISIT_SEATS;
    for (int i = 0; i < visit->seat_count; i++) {
        details.seat = i;
        visit->seats[i] = (struct client_seat){
            .player = {.details = details, .watches = wish.watches, .joins_again = is_remote},
            .setup = {.on_demand = !server->named, .opponent = wish.opponent},
            .is_bot = i == 0 ? wish.is_bot : wish.opponent == OPPONENT_BOT,
            .saves = !wish.is_bot};
        player_choose_game(&visit->seats[i].player, client_game_for(details.rules.first));
    }
}

enum exit_status sitting_prepare(struct visit *visit, const struct arguments *arguments,
                                 struct sitting_wish wish)
{
    struct seat_details details = {0};
    enum exit_status status = read_flags(arguments, wish, &details);
    if (status == STATUS_DONE) {
        status = wish.find(arguments, &visit->server);
    }
    const char *table = *visit->server.table ? visit->server.table : NULL;
    if (status == STATUS_DONE && !wish.is_bot && !wish.watches &&
        wish.opponent != OPPONENT_KEYBOARD) {
        status = held_seats_offer(
            visit, (struct seat_filter){
                       .table = hosting_public_url() ? options_value(arguments, "--table") : table,
                       .name = options_value(arguments, "--name"),
                       .server = visit->server.named ? &visit->server.endpoint : NULL,
                       .against_bot = wish.opponent == OPPONENT_BOT});
    }
    if (status == STATUS_DONE && visit->seat_count == 0) {
        visit->arguments = arguments;
        set_seats(visit, wish, details);
    }
    return status;
}

enum exit_status sitting_play(const struct arguments *arguments, struct sitting_wish wish)
{
    struct visit visit = {0};
    enum exit_status status = sitting_prepare(&visit, arguments, wish);
    return status == STATUS_DONE ? keyboard_play(&visit) : status;
}
