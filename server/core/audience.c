#include "server/core/audience.h"

#include "common/base/json_writer.h"

enum { WATCHERS_NAMED = 5 };

void audience_add(struct audience *audience, struct follower *follower)
{
    LIST_INSERT_HEAD(&audience->all, follower, link);
    follower->seat = NOBODY;
    audience->watchers++;
    audience->guests += follower_is_guest(follower);
}

void audience_set_seat(struct audience *audience, struct follower *follower, int seat)
{
    audience->watchers -= follower->seat == NOBODY;
    audience->watchers += seat == NOBODY;
    follower->seat = seat;
}

void audience_remove(struct audience *audience, struct follower *follower)
{
    LIST_REMOVE(follower, link);
    audience->watchers -= follower->seat == NOBODY;
    audience->guests -= follower_is_guest(follower);
}

void audience_send_events(struct audience *audience, int64_t game, const struct buffer *lines,
                          int64_t last_seq)
{
    struct follower *follower;
    LIST_FOREACH (follower, &audience->all, link) {
        if (follower->game != game) {
            continue;
        }
        follower->behind = follower->behind || outbox_is_full(follower->outbox);
        if (!follower->behind) {
            buffer_append(outbox_writer(follower->outbox), lines->bytes, lines->length);
            follower->seq = last_seq;
        }
    }
}

void follower_send_notice(struct follower *follower, const struct buffer *notice)
{
    if (!outbox_is_full(follower->outbox)) {
        buffer_append(outbox_writer(follower->outbox), notice->bytes, notice->length);
    }
}

void audience_send_notice(struct audience *audience, struct notice notice, int except_seat)
{
    struct buffer line = {0};
    notice_write(notice, &line);
    struct follower *follower;
    LIST_FOREACH (follower, &audience->all, link) {
        if (except_seat == NOBODY || follower->seat != except_seat) {
            follower_send_notice(follower, &line);
        }
    }
    buffer_free(&line);
}

void audience_write_watchers(const struct audience *audience, struct buffer *out)
{
    json_begin_message(out, "watchers");
    json_write_integer(out, "count", (int64_t)audience->watchers);
    json_begin_array(out, "names");
    int named = 0;
    const struct follower *follower;
    LIST_FOREACH (follower, &audience->all, link) {
        if (follower->name && follower->seat == NOBODY && named++ < WATCHERS_NAMED) {
            json_write_string(out, NULL, follower->name);
        }
    }
    json_end_array(out);
    json_end_message(out);
}

void audience_announce_watchers(struct audience *audience)
{
    struct buffer notice = {0};
    audience_write_watchers(audience, &notice);
    struct follower *follower;
    LIST_FOREACH (follower, &audience->all, link) {
        if (follower->stays && (follower->seat != NOBODY || audience->watchers <= FEW_WATCHERS)) {
            follower_send_notice(follower, &notice);
        }
    }
    buffer_free(&notice);
}
