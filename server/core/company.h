/* The people at a table: who has a seat, who waits for one, and their scores. At a table that does
 * not outlive its games, they are just its players. */
#pragma once

#include "common/base/json_reader.h"
#include "server/core/audience.h"
#include "server/deadline.h"

enum { COMPANY_SIZE = 16 };

/* How long a guest may be away between games, and keep a seat or a place in line. */
enum { KEPT_IF_WANTED_MS = 60 * 1000, KEPT_MS = 10 * 60 * 1000 };

/* What someone is ready to play next. */
enum wish { WISH_NOTHING, WISH_SAME_TERMS, WISH_PROPOSAL };

struct person {
    struct table *table;
    struct follower *follower;    /* NULL while away */
    struct fair_value guest_hash; /* empty for a bot, and for a player who is no guest */
    char name[NAME_SIZE];
    char bot[NAME_SIZE]; /* which one, or "" for a human */
    int seat;            /* at the table */
    int game_seat;       /* in the game on show, which they may have left */
    bool is_playing;     /* and has yet to be scored for it */
    enum wish wish;
    int64_t wins;
    int64_t cents;

    /* In ticks of the company's */
    int64_t arrived_at;
    int64_t sat_at;
    int64_t queued_at; /* 0 for one who does not wait */
    int64_t left_at;   /* 0 for one who has not been missed */

    int64_t away_since; /* by the server's clock, and below 0 if it was before that began */
    struct deadline absence;
    uint64_t chat_paid_until;
};

/* Starts zeroed. */
struct company {
    struct person *people[COMPANY_SIZE]; /* in order of arrival */
    int count;
    int64_t ticks; /* which only put things in order */
};

static inline bool person_is_guest(const struct person *person)
{
    return fair_present(&person->guest_hash);
}

static inline bool person_is_bot(const struct person *person)
{
    return person->bot[0] != '\0';
}

static inline bool person_is_present(const struct person *person)
{
    return person->follower || person_is_bot(person);
}

/* Whether they have been away for this long. */
bool person_is_away_for(const struct person *person, int64_t milliseconds, uint64_t now);

/* Each gives NULL if there is nobody. */
struct person *company_guest(const struct company *company, const struct fair_value *guest_hash);
struct person *company_in_seat(const struct company *company, int seat);
struct person *company_in_game_seat(const struct company *company, int seat);

/* What a newcomer comes for, which decides who makes room. */
enum claim { CLAIM_NAMELESS_WATCHER, CLAIM_WATCHER, CLAIM_PLAYER };

/* Adds someone who has no seat yet. NULL if nobody gives way. */
struct person *company_admit(struct company *company, struct table *table, enum claim claim);

/* Their connection, if they have one, stays as a watcher who is only counted. */
void company_dismiss(struct company *company, struct person *person);

void company_free(struct company *company);

/* The field `people` of the notice `table`. `kept_ms` is how long a seat is kept, or 0. */
void company_write_notice(const struct company *company, enum wish agreement, int64_t kept_ms,
                          uint64_t now, struct buffer *out);

/* As it is stored. Absences are measured up to `idle_since`, or if that is NULL only the long ones.
 */
void company_write_stored(const struct company *company, const int64_t *idle_since,
                          struct buffer *out);
bool company_read_stored(struct company *company, struct table *table, const cJSON *stored,
                         int64_t idle_since, struct refusal *why);
