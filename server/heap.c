#include "server/heap.h"

#include "common/base/memory.h"
#include "server/server_log.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MIB = 1024 * 1024, TRIM_EVERY = 8 * MIB, BLOCK_OVERHEAD = 32 };

static void on_exhausted(size_t bytes)
{
    server_log_fatal("out of memory: the system refused %zu more bytes", bytes);
    _Exit(EXIT_FAILURE);
}

void heap_prepare(void)
{
    memory_on_exhaustion(on_exhausted);
#ifdef __GLIBC__
    /* Left alone, glibc reserves 64 MiB of addresses for each thread, and soon stops mapping large
     * blocks on their own, where freeing them gives them back. */
    mallopt(M_ARENA_MAX, 2);
    mallopt(M_MMAP_THRESHOLD, MIB);
    mallopt(M_TRIM_THRESHOLD, 4 * MIB);
#endif
}

void heap_note_freed(size_t bytes)
{
    static atomic_size_t freed;
    if (atomic_fetch_add(&freed, bytes) + bytes >= TRIM_EVERY) {
        atomic_store(&freed, 0);
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    }
}

static size_t bytes_of_string(const char *text)
{
    return text ? strlen(text) + BLOCK_OVERHEAD : 0;
}

size_t heap_bytes_of_json(const cJSON *item)
{
    size_t bytes = sizeof *item + BLOCK_OVERHEAD / 2 + bytes_of_string(item->string) +
                   bytes_of_string(item->valuestring);
    for (const cJSON *child = item->child; child; child = child->next) {
        bytes += heap_bytes_of_json(child);
    }
    return bytes;
}
