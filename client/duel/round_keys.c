#include "client/duel/round_keys.h"

#include "client/saved/line_file.h"
#include "common/base/json_writer.h"
#include "common/base/wire/fields.h"

#include <stdio.h>
#include <stdlib.h>

/* About 100,000 rounds. */
enum { TAIL_BYTES = 16 * 1024 * 1024 };

struct round_key {
    struct fair_value share;
    struct fair_value key;
};

static const struct field fields[] = {
    {"share", FIELD_FAIR, .offset = offsetof(struct round_key, share)},
    {"key", FIELD_FAIR, .offset = offsetof(struct round_key, key)},
    {0},
};

struct key_file_name {
    char text[sizeof "keys/.jsonl" + FAIR_DIGITS];
};

/* Hashed, since the id is the server's to choose. */
static struct key_file_name name_file(const char *game)
{
    struct key_file_name name;
    snprintf(name.text, sizeof name.text, "keys/%.24s.jsonl", fair_hash(game).hex);
    return name;
}

void round_keys_save(const char *game, const struct fair_value *share, const struct fair_value *key)
{
    struct buffer line = {0};
    json_begin_message(&line, "key");
    fields_write(fields, &(struct round_key){*share, *key}, &line);
    json_end_message(&line);
    line_file_append(name_file(game).text, &line);
    buffer_free(&line);
}

static bool take_line(void *keys, const cJSON *entry)
{
    struct round_key key = {0};
    struct refusal why;
    bool sound = fields_read(fields, entry, &key, &why);
    buffer_append(keys, &key, sound ? sizeof key : 0);
    return sound;
}

static int by_share(const void *a, const void *b)
{
    return strcmp(((const struct fair_value *)a)->hex, ((const struct fair_value *)b)->hex);
}

void round_keys_load(struct round_keys *keys, const char *game)
{
    struct buffer *list = &keys->sorted;
    line_file_read(name_file(game).text, TAIL_BYTES, take_line, list);
    if (list->length > 0) {
        qsort(list->bytes, list->length / sizeof(struct round_key), sizeof(struct round_key),
              by_share);
    }
}

const struct fair_value *round_keys_find(const struct round_keys *keys,
                                         const struct fair_value *share)
{
    const struct round_key *found =
        bsearch(share, buffer_string(&keys->sorted), keys->sorted.length / sizeof *found,
                sizeof *found, by_share);
    return found ? &found->key : NULL;
}

void round_keys_free(struct round_keys *keys)
{
    buffer_free(&keys->sorted);
}
