/* What the server holds for one peer, and for all of them. */
#pragma once

#include "common/base/wire/lines.h"
#include "common/base/wire/requests.h"
#include "server/core/lobby.h"

/* For a peer that neither follows a game nor waits for a simulation. */
enum { SESSION_IDLE_MS = 10 * 60 * 1000 };

enum silence { SILENCE_IDLE, SILENCE_HEARTBEAT, SILENCE_COUNT };

struct core {
    struct settings settings;
    struct journal journal;
    struct outboxes outboxes;
    struct lobby lobby;
    struct jobs *jobs;
    struct deadline_queue silences[SILENCE_COUNT];
    int long_lines; /* sessions in the middle of one */
    struct {
        uint64_t moves;
        uint64_t refusals[REFUSAL_CODE_COUNT];
    } counters;
};

struct session {
    struct core *core;
    struct lines inbox;
    struct outbox outbox;
    struct follower follower;
    struct deadline silence;
    struct lookup *lookup; /* further requests wait until the store has answered it */
    struct request held;   /* the request that it is for, if any */
    cJSON *held_message;
    struct bulk_line *bulk_line; /* further requests wait until it is parsed */
    struct job *job;
    struct request_id job_id;
    int requests_this_batch;
    bool has_spoken;
    bool heartbeat;
    bool was_occupied; /* when this silence began, so that it has not all been idle */
    bool long_line;
    bool paused;
    bool input_ended;
    bool closing;
};

/* Replies, now or later; or changes nothing and returns false. */
typedef bool request_handler(struct session *session, const struct request *request,
                             struct refusal *why);

/* The buffer to append messages for this peer to. */
struct buffer *session_writer(struct session *session);

/* That of its address. */
struct quota *session_quota(const struct session *session);

/* A reply with no fields. */
void session_reply(struct session *session, const char *type, const struct request *request);

void session_refuse(struct session *session, const struct refusal *why, struct request_id id);

void session_set_long_line(struct session *session, bool long_line);

/* Stops its simulation, if it has one, without a reply. */
void session_cancel_job(struct session *session);

/* Queues a lookup, for the caller to fill in, and holds the session's further requests back until
 * `done` has called session_take_answer. `request`, unless NULL, is kept as `held`. */
struct lookup *session_look_up(struct session *session, enum lookup_queue queue,
                               const struct request *request,
                               void (*done)(void *session, const struct lookup *lookup));
void session_take_answer(struct session *session, const struct lookup *lookup);

/* Refuses the held request, since its lookup did not find `what`. */
void session_refuse_lookup(struct session *session, const struct lookup *lookup, const char *what);

/* Whether its address may take a seat in a new game. */
bool session_may_begin_game(const struct session *session, struct refusal *why);

/* Whether it has a seat at a game that goes on. */
bool session_is_playing(const struct session *session);

/* As by a lost connection: a seat is held. */
void session_leave_table(struct session *session);

/* Gives up its lookup, its simulation and its table, and takes no more requests. */
void session_let_go(struct session *session);

/* Lets go, and closes once the output so far is sent. */
void session_end(struct session *session);
