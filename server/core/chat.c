#include "server/core/chat.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

struct chat_line {
    STAILQ_ENTRY(chat_line) link;
    int64_t number;  /* 0 if it is not kept */
    int64_t speaker; /* when that person arrived, or 0 for a watcher who is only counted */
    char name[NAME_SIZE];
    char text[];
};

bool chat_may_say(struct chat *chat, const struct follower *speaker, uint64_t now,
                  struct refusal *why)
{
    /* Watchers share one allowance, or a crowd could drown the table. */
    struct person *person = speaker->person;
    uint64_t *allowance =
        person && person->seat != NOBODY ? &person->chat_paid_until : &chat->watchers_paid_until;
    uint64_t paid_until = *allowance > now ? *allowance : now;
    if (paid_until - now > (CHAT_BURST - 1) * (uint64_t)CHAT_INTERVAL_MS) {
        return REFUSE(why, REFUSAL_BUSY, "Chat is limited to %d at once, then one a second",
                      CHAT_BURST);
    }
    *allowance = paid_until + CHAT_INTERVAL_MS;
    return true;
}

static struct notice notice_of(const struct chat_line *line, int seat, bool is_own)
{
    return (struct notice){seat == NOBODY ? NOTICE_WATCHER_CHAT : NOTICE_CHAT,
                           seat,
                           .name = seat == NOBODY || line->number ? line->name : NULL,
                           .text = line->text,
                           .line = line->number,
                           .is_own = line->number && is_own};
}

static void keep(struct chat *chat, struct chat_line *line, fair_entropy *entropy)
{
    if (chat->count == 0) { /* numbers start anywhere, so that none recurs after a restart */
        uint32_t start;
        entropy(&start, sizeof start);
        chat->last_number = (int64_t)start << 16;
        STAILQ_INIT(&chat->lines);
    }
    line->number = ++chat->last_number;
    STAILQ_INSERT_TAIL(&chat->lines, line, link);
    if (chat->count < CHAT_KEPT_LINES) {
        chat->count++;
    } else {
        struct chat_line *oldest = STAILQ_FIRST(&chat->lines);
        STAILQ_REMOVE_HEAD(&chat->lines, link);
        free(oldest);
    }
}

void chat_say(struct chat *chat, struct audience *audience, const struct follower *speaker,
              const char *text, fair_entropy *entropy)
{
    size_t size = strlen(text) + 1;
    struct chat_line *line = memory_zeroed(1, sizeof *line + size);
    memcpy(line->text, text, size);
    text_defuse(line->text);
    const struct person *person = speaker->person;
    text_copy(line->name, NAME_SIZE, person ? person->name : speaker->name ? speaker->name : "");
    line->speaker = person ? person->arrived_at : 0;
    if (entropy) {
        keep(chat, line, entropy);
    }
    struct buffer notices[2] = {0};
    for (int is_own = 0; is_own < 2; is_own++) {
        notice_write(notice_of(line, speaker->seat, is_own), &notices[is_own]);
    }
    struct follower *follower;
    LIST_FOREACH (follower, &audience->all, link) {
        follower_send_notice(follower, &notices[follower == speaker]);
    }
    buffer_free(&notices[0]);
    buffer_free(&notices[1]);
    if (!entropy) {
        free(line);
    }
}

/* A line is given the seat that its speaker has now, since a client may name it by that. */
static int seat_of_speaker(const struct chat_line *line, const struct company *company)
{
    for (int i = 0; i < company->count; i++) {
        const struct person *person = company->people[i];
        if (person->arrived_at == line->speaker && person->seat == person->game_seat) {
            return person->seat;
        }
    }
    return NOBODY;
}

void chat_repeat(const struct chat *chat, const struct company *company, struct follower *follower)
{
    const struct chat_line *line;
    STAILQ_FOREACH (line, &chat->lines, link) {
        bool is_own = follower->person && follower->person->arrived_at == line->speaker;
        struct notice notice = notice_of(line, seat_of_speaker(line, company), is_own);
        notice.is_earlier = true;
        notice_write(notice, outbox_writer(follower->outbox));
    }
}

void chat_forget(struct chat *chat)
{
    for (struct chat_line *line; (line = STAILQ_FIRST(&chat->lines));) {
        STAILQ_REMOVE_HEAD(&chat->lines, link);
        free(line);
    }
    chat->count = 0;
}
