#include "client/terminal/key.h"

#include "client/terminal/reader.h"

#include <errno.h>
#include <unistd.h>
#include <wchar.h>

/* How long the rest of a key may take. A lone Esc must not stall the game. */
enum { NEXT_BYTE_MS = 100 };

static bool is_whole(const char *bytes, size_t length)
{
    if (bytes[0] != ESCAPE) {
        return mbrlen(bytes, length, &(mbstate_t){0}) != (size_t)-2;
    }
    if (length <= 2) { /* with Alt, Esc comes before the character */
        return length == 2 && bytes[1] != '[' && bytes[1] != 'O';
    }
    return bytes[length - 1] < ' ' || bytes[length - 1] >= '@';
}

bool key_read(struct key *key)
{
    *key = (struct key){0};
    size_t length = 0;
    do {
        ssize_t count = read(STDIN_FILENO, &key->bytes[length++], 1);
        if (count != 1) {
            return count < 0 && (errno == EINTR || errno == EAGAIN);
        }
    } while (!is_whole(key->bytes, length) && length < sizeof key->bytes - 1 &&
             reader_is_ready(NEXT_BYTE_MS));
    return true;
}
