/* Who sits where, and when the next game begins. These change a table's people and its game, and
 * leave it to lobby_settle to draw the consequences and tell everyone. */
#pragma once

#include "server/core/table.h"

enum {
    /* Once somebody waits, the players' clients stop after this many more. */
    ROUNDS_WHILE_OTHERS_WAIT = 10,
    /* And between games, the players have this long to be ready. */
    READINESS_MS = 2 * 60 * 1000,
};

/* Whether there is a seat for this person, who is NULL for a newcomer. */
bool seating_has_vacancy(const struct table *table, const struct person *person);

/* Gives them the vacancy. Between games, this begins one. */
void seating_sit(struct table *table, struct person *person);

/* In the second seat of a new table. */
void seating_add_bot(struct table *table, const char *bot);

void seating_queue(struct table *table, struct person *person);

/* Gives up their game, and at a lasting table their seat or their place in line. */
void seating_stand(struct table *table, struct person *person, bool timed_out);

/* A seated person is ready to play under these terms: the table's, the proposal, or a new one. */
void seating_wish(struct table *table, struct person *person, const struct terms *terms);

/* Whether all who have a seat want the same next game, and may have it. */
bool seating_is_agreed(const struct table *table);

void seating_begin_game(struct table *table);

/* For when their time to be ready has run out. */
void seating_remove_unready(struct table *table);

/* Scores, frees and fills seats, and begins a game, as far as any of it is due. */
void seating_update(struct table *table);
