/* Keeping the C library's heap close to what the server has in use. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

/* Call before any thread starts. From then on, running out of memory is logged. */
void heap_prepare(void);

/* Says that about this much has been freed. Now and then, free pages go back to the system. */
void heap_note_freed(size_t bytes);

/* What parsed JSON takes of the heap. */
size_t heap_bytes_of_json(const cJSON *item);
