#include "common/lab/bookmark.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    NONCE_BYTES = crypto_secretbox_NONCEBYTES,
    OVERHEAD_BYTES = NONCE_BYTES + crypto_secretbox_MACBYTES,
    BASE64 = sodium_base64_VARIANT_ORIGINAL,
};

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON_MAX_DEPTH */
static void hash_item(crypto_generichash_state *hash, const cJSON *item)
{
    const char *texts[] = {item->string, item->valuestring};
    const double shape[] = {item->type, item->valuedouble, cJSON_GetArraySize(item)};
    crypto_generichash_update(hash, (const void *)shape, sizeof shape);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = texts[i] ? texts[i] : "";
        crypto_generichash_update(hash, (const void *)text, strlen(text) + 1);
    }
    for (const cJSON *child = item->child; child; child = child->next) {
        hash_item(hash, child);
    }
}

static bool varies_by_page(const char *field)
{
    return strcmp(field, "id") == 0 || strcmp(field, "after") == 0 ||
           strcmp(field, "bookmark") == 0 || strcmp(field, "seed") == 0;
}

struct bookmark_subject bookmark_subject_of(const cJSON *request, uint64_t seed)
{
    struct bookmark_subject subject;
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof subject.hash);
    crypto_generichash_update(&hash, (const void *)&seed, sizeof seed);
    for (const cJSON *field = request->child; field; field = field->next) {
        if (!varies_by_page(field->string)) {
            hash_item(&hash, field);
        }
    }
    crypto_generichash_final(&hash, subject.hash, sizeof subject.hash);
    return subject;
}

/* The process's secret is drawn by whichever thread first needs it. */
static void derive_key(const struct bookmark_subject *subject,
                       unsigned char key[crypto_secretbox_KEYBYTES])
{
    static _Atomic uint32_t secret[8];
    uint32_t words[COUNT_OF(secret)];
    for (size_t i = 0; i < COUNT_OF(secret); i++) {
        atomic_compare_exchange_strong(&secret[i], &(uint32_t){0}, randombytes_random() | 1);
        words[i] = secret[i];
    }
    crypto_generichash(key, crypto_secretbox_KEYBYTES, subject->hash, sizeof subject->hash,
                       (const void *)words, sizeof words);
}

void bookmark_write(struct buffer *out, const struct bookmark_subject *subject, const void *place,
                    size_t size)
{
    unsigned char key[crypto_secretbox_KEYBYTES];
    size_t text_size = sodium_base64_encoded_len(OVERHEAD_BYTES + size, BASE64);
    unsigned char *sealed = memory_zeroed(OVERHEAD_BYTES + size, 1);
    char *text = memory_zeroed(text_size, 1);
    derive_key(subject, key);
    randombytes_buf(sealed, NONCE_BYTES);
    crypto_secretbox_easy(sealed + NONCE_BYTES, place, size, sealed, key);
    sodium_bin2base64(text, text_size, sealed, OVERHEAD_BYTES + size, BASE64);
    json_write_string(out, "bookmark", text);
    free(text);
    free(sealed);
}

bool bookmark_read(const char *text, const struct bookmark_subject *subject, void *place,
                   size_t size)
{
    unsigned char key[crypto_secretbox_KEYBYTES];
    unsigned char *sealed = memory_zeroed(OVERHEAD_BYTES + size, 1);
    size_t length = 0;
    derive_key(subject, key);
    bool sound = sodium_base642bin(sealed, OVERHEAD_BYTES + size, text, strlen(text), NULL, &length,
                                   NULL, BASE64) == 0 &&
                 length == OVERHEAD_BYTES + size &&
                 crypto_secretbox_open_easy(place, sealed + NONCE_BYTES, length - NONCE_BYTES,
                                            sealed, key) == 0;
    free(sealed);
    return sound;
}
