/* All that the client knows of a game. The player, the saved seat, the game loop, "dice history"
 * and "dice verify" reach one only through this, so a new game fills one in and is listed in
 * client/game_list.c. */
#pragma once

#include "common/base/parameters.h"
#include "common/base/wire/fields.h"

struct game_type;
struct player;
struct record_checker;
struct table_terms;
struct visit;

/* How far a player has seen and checked a game. */
struct game_progress {
    int64_t seq;
    int64_t seen;        /* the furthest event, which is beyond `seq` while it catches up */
    int64_t round;       /* 0 before the first */
    bool is_owed_events; /* that it has seen, and must be shown again */
    bool is_over;
};

/* What may be typed at any time. `text` is what follows the name. */
struct slash_command {
    const char *name; /* with its slash; NULL ends a list */
    const char *help;
    void (*run)(struct visit *visit, const char *text);
};

struct client_game {
    unsigned rules; /* that it plays: a set of `1 << rules` */
    int seats;
    bool is_joined_midway; /* so a newcomer is first sent what happened before */

    /* Its terms. The type reads them from a message, as it does for the server. */
    const struct game_type *type;
    const struct parameter *parameters; /* the flags of its own, or NULL */

    /* These two fill in the text for `terms->rules`: from a command's flags, and from what follows
     * the name of the rules in /terms. `binds` is false if the flags only say what to open a new
     * table with. */
    bool (*take_flags)(const struct arguments *arguments, struct table_terms *terms, bool *binds,
                       struct refusal *why);
    bool (*take_typed_terms)(const char *text, struct table_terms *terms, struct refusal *why);

    /* Goes on from the name of the rules, and leaves nothing out. What is too long for a heading
     * comes after a colon. */
    void (*describe_terms)(const struct table_terms *terms, struct buffer *out);

    /* A player's side of it. These are pure, and keep what they know in `player->side`, which
     * starts zeroed and holds no pointer to be freed. */
    size_t side_size;

    /* The player has a place at a game, whose events will follow. */
    void (*begin)(struct player *player);

    /* The player asks for its place over a new connection. Returns the seq to ask after. */
    int64_t (*reconnect)(struct player *player);

    /* Checks an event, and calls player_report_event or player_accuse. */
    void (*take_event)(struct player *player, const cJSON *message);

    /* False unless it is the reply to the player's own move. */
    bool (*take_reply)(struct player *player, const cJSON *message);

    /* The player has caught up: sends the move that no event has borne out, if there is one. */
    void (*go_on)(struct player *player);

    /* Makes the moves that take no decision. `alarm` if the player's has gone off. */
    void (*tick)(struct player *player, bool alarm);

    struct game_progress (*progress)(const struct player *player);

    /* What to add when the server goes away: "", unless it may be dodging dice that it knows. */
    const char *(*suspicion)(const struct player *player);

    /* A saved seat's fields. `vouch` comes first, and binds the server to all that was seen. */
    void (*vouch)(struct player *player);
    void (*write_seat)(const struct player *player, struct buffer *out);
    bool (*read_seat)(struct player *player, const cJSON *seat, int64_t format,
                      struct refusal *why);

    /* The screen, which keeps what it knows in `visit->screen`. It is opened again for each game
     * that a player of the visit comes to, and closed only at the end, or for another game's. */
    void (*open_screen)(struct visit *visit, const struct player *player);
    void (*close_screen)(struct visit *visit);

    /* `event` is as it was reported, by either of the visit's players. */
    void (*tell_event)(struct visit *visit, const struct player *player, const void *event);

    /* What needs no typing, such as the moves of seats that the keyboard does not play. */
    void (*play_unattended)(struct visit *visit);

    /* These two may be NULL: the lines that stay above the prompt, and what Tab offers. */
    void (*write_panel)(const struct visit *visit, struct buffer *out);
    void (*complete)(const struct visit *visit, const char *typed, struct buffer *lines);

    /* Asks one question with keyboard_ask, and acts on the answer. False if there is none. It is
     * not called while the player is idle, as between_games_is_idle has it. */
    bool (*take_turn)(struct visit *visit);

    /* Whom the player is waiting for, and for what, unless it is only the server. */
    void (*write_waiting)(const struct visit *visit, struct buffer *out);

    /* What /help says below the commands. */
    void (*write_help)(const struct visit *visit, struct buffer *out);
    const struct slash_command *commands;

    /* On standard error, as the client ends. */
    void (*tell_end)(const struct visit *visit);

    /* A record of it, which keeps what it knows in `checker->record`. */
    bool (*knows_event)(const cJSON *message);
    bool (*check_event)(struct record_checker *checker, const cJSON *message, struct refusal *why);
    void (*tell_verified)(const struct record_checker *checker);
    void (*close_record)(struct record_checker *checker);
};

/* The game that has these rules, or NULL if this client has none. */
const struct client_game *client_game_for(enum rules_id rules);

/* The game of a message's `rules`, which are classic if absent. NULL likewise. */
const struct client_game *client_game_named_in(const cJSON *message);

/* Every set of rules that this client has a game for. */
struct rules_list client_game_rules(enum rules_id first);
