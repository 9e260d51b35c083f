#include "common/craps/report/shard.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { TEXT_SIZE = 48 };

bool shard_parse(const char *what, const char *text, struct shard *shard, struct refusal *why)
{
    char copy[TEXT_SIZE];
    text_copy(copy, sizeof copy, text);
    char *slash = strchr(copy, '/');
    if (slash) {
        *slash = '\0';
    }
    if (!slash || strlen(text) >= sizeof copy ||
        !count_parse_digits(text_trim(copy), ",_", &shard->part) ||
        !count_parse_digits(text_trim(slash + 1), ",_", &shard->parts)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "%s takes a part and the number of parts, such as 2/8, not \"%.40s\"", what,
                      text);
    }
    if (shard->parts > SHARD_MAX_PARTS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "%s %s: a run has at most %s parts", what, text,
                      count_format(SHARD_MAX_PARTS).text);
    }
    return (shard->part >= 1 && shard->part <= shard->parts) ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "%s %s: in K/N, the part K runs from 1 to N", what,
                  text);
}

bool shard_read(const cJSON *request, struct shard *shard, struct refusal *why)
{
    const char *text;
    *shard = (struct shard){0};
    if (!json_field(request, "shard")) {
        return true;
    }
    if (!json_field(request, "seed")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"shard\" needs \"seed\"");
    }
    return json_read_string(request, "shard", &text, why) &&
           shard_parse("\"shard\"", text, shard, why);
}

void shard_write(struct buffer *request, struct shard shard)
{
    if (shard.parts > 0) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, "%" PRIu64 "/%" PRIu64, shard.part, shard.parts);
        json_write_string(request, "shard", text);
    }
}

uint64_t shard_first(struct shard shard, uint64_t total)
{
    return shard.parts > 0 ? total * (shard.part - 1) / shard.parts : 0;
}

uint64_t shard_end(struct shard shard, uint64_t total)
{
    return shard.parts > 0 ? total * shard.part / shard.parts : total;
}
