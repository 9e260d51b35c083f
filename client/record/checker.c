#include "client/record/checker.h"

#include "client/complain.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <inttypes.h>

/* The fields by which the known events decide a game. */
static const char *const decisive_fields[] = {"cents",  "balances", "winner",  "dice",
                                              "totals", "commit",   "secret",  "shares",
                                              "keys",   "action",   "continue"};

static bool pass_over(struct record_checker *checker, const cJSON *message, const char *type,
                      struct refusal *why)
{
    int64_t due = checker->seq + 1;
    int64_t seq;
    if (!json_read_integer(message, "seq", due, due, &seq, why)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "event %" PRId64 " is missing: a \"%.40s\" stands in its place", due, type);
    }
    for (size_t i = 0; i < COUNT_OF(decisive_fields); i++) {
        if (json_field(message, decisive_fields[i])) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "event %" PRId64 " is wrong, or newer than this dice, which knows no "
                          "\"%.40s\" and cannot pass over one that has \"%s\"",
                          seq, type, decisive_fields[i]);
        }
    }
    checker->seq = checker->unknown_seq = seq;
    checker->passed_over++;
    text_copy(checker->unknown_type, sizeof checker->unknown_type, type);
    return true;
}

bool record_checker_take(struct record_checker *checker, const cJSON *message, struct refusal *why)
{
    int64_t seq = checker->seq + 1;
    const char *type;
    if (!checker->game && !(checker->game = client_game_named_in(message))) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "it names rules that this dice does not know");
    } else if (json_read_string(message, "type", &type, why)) {
        if (!checker->game->knows_event(message)) {
            return pass_over(checker, message, type, why);
        }
        if (checker->game->check_event(checker, message, why)) {
            checker->seq = seq;
            return true;
        }
    }
    if (checker->passed_over > 0) {
        refusal_set(why, why->code,
                    "event %" PRId64 " is wrong, unless it follows from the \"%s\" of event "
                    "%" PRId64 ", which this dice does not know: %s",
                    seq, checker->unknown_type, checker->unknown_seq, why->message);
    } else {
        refusal_set(why, why->code, "event %" PRId64 " is wrong: %s", seq, why->message);
    }
    return false;
}

void record_checker_remark(const struct record_checker *checker)
{
    if (checker->passed_over > 0) {
        remark("passed over %s of a type that this dice does not know (%s\"%s\"); the game follows "
               "the rules without %s",
               counted(checker->passed_over, "event").text,
               checker->passed_over > 1 ? "such as " : "", checker->unknown_type,
               checker->passed_over > 1 ? "them" : "it");
    }
}

void record_checker_close(struct record_checker *checker)
{
    if (checker->record) {
        checker->game->close_record(checker);
    }
}
