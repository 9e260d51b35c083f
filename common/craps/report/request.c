#include "common/craps/report/request.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"

void craps_request_write(struct buffer *out, const struct craps_request *request)
{
    json_begin_message(out, "craps");
    if (request->dice.count > 0) {
        given_dice_write(out, &request->dice);
    } else {
        json_write_integer(out, "rounds", (int64_t)request->rounds);
    }
    if (request->has_seed) {
        json_write_seed(out, "seed", request->seed);
    }
    if (request->kernel) {
        json_write_string(out, "kernel", request->kernel);
    }
    json_write_integer(out, "show", (int64_t)request->show);
    json_write_boolean(out, "stats", request->stats);
    shard_write(out, request->shard);
    json_end_message(out);
}

static bool read_count(const cJSON *message, const char *name, int64_t min, int64_t limit,
                       uint64_t *count, struct refusal *why)
{
    int64_t value = (int64_t)*count;
    if (json_field(message, name) && !json_read_limited(message, name, min, limit, &value, why)) {
        return false;
    }
    *count = (uint64_t)value;
    return true;
}

static bool read_replay(const cJSON *message, struct craps_request *request, struct refusal *why)
{
    if (given_dice_field(message) &&
        (json_field(message, "rounds") || request->has_seed || request->kernel)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "Given dice are replayed as they are, with no \"rounds\", \"seed\" or "
                      "\"kernel\"");
    }
    return given_dice_read(message, &request->dice, &request->reading, why);
}

bool craps_request_read(const cJSON *message, struct craps_request *request, struct refusal *why)
{
    static const char *const fields[] = {
        "type",   "id",    "rounds",          "seed", "show", "stats",
        "kernel", "shard", GIVEN_DICE_FIELDS, NULL};
    *request = (struct craps_request){
        .rounds = CRAPS_DEFAULT_ROUNDS,
        .show = CRAPS_DEFAULT_SHOW,
        .has_seed = json_field(message, "seed") != NULL,
    };
    return json_only_fields(message, fields, why) &&
           (!request->has_seed || json_read_seed(message, "seed", &request->seed, why)) &&
           (!json_field(message, "stats") ||
            json_read_boolean(message, "stats", &request->stats, why)) &&
           (!json_field(message, "kernel") ||
            json_read_string(message, "kernel", &request->kernel, why)) &&
           read_count(message, "rounds", 1, CRAPS_MAX_ROUNDS, &request->rounds, why) &&
           read_count(message, "show", 0, CRAPS_MAX_SHOW, &request->show, why) &&
           shard_read(message, &request->shard, why) && read_replay(message, request, why);
}
