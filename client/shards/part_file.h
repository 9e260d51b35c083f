/* A shard's partial result: a line of JSON with its request, the server's reply, and a checksum. */
#pragma once

#include "client/query.h"
#include "common/craps/report/shard.h"

#include <cJSON.h>

/* The whole, if there is no --shard. */
bool shard_flag_read(const struct arguments *arguments, struct shard *shard, struct refusal *why);

struct part_file {
    cJSON *json;
    cJSON *request; /* these two point into it; the request is that of the whole run */
    const cJSON *reply;
    struct shard shard;
};

void part_file_print(const cJSON *request, const struct query_reply *reply);

/* Takes the JSON over. Free it with cJSON_Delete, even if it is refused. */
bool part_file_read(cJSON *json, struct part_file *part, struct refusal *why);
