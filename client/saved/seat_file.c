#include "client/saved/seat_file.h"

#include "client/complain.h"
#include "common/base/memory.h"
#include "os/state_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* With the session's id, since a terminal's name is given out again. Empty if there is none. */
static void name_terminal(char name[ID_SIZE])
{
    const char *device = ttyname(STDIN_FILENO);
    name[0] = '\0';
    if (device) {
        snprintf(name, ID_SIZE, "%s %ld", device, (long)getsid(0));
    }
}

bool saved_seat_is_of_this_terminal(const struct saved_seat *seat)
{
    char terminal[ID_SIZE];
    name_terminal(terminal);
    return terminal[0] && strcmp(terminal, seat->record.terminal) == 0;
}

/* Not named after the game, whose id is the server's to choose. The folder is locked meanwhile, or
 * another client could find the file still empty and unlocked, and call it damaged. */
static bool create_file(struct seat_file *file, const char *name, struct refusal *why)
{
    char *folder = state_folder_path(name, why);
    if (!folder) {
        return false;
    }
    struct buffer path = {0};
    buffer_printf(&path, "%sXXXXXX.json", folder);
    int guard = open(folder, O_RDONLY | O_CLOEXEC);
    flock(guard, LOCK_SH);
    int descriptor = mkostemps(path.bytes, (int)strlen(".json"), O_CLOEXEC);
    if (descriptor < 0) {
        refusal_set(why, REFUSAL_BUSY, "%s: %s", folder, strerror(errno));
        buffer_free(&path);
    } else {
        flock(descriptor, LOCK_EX);
    }
    *file = (struct seat_file){path.bytes, descriptor};
    close(guard);
    free(folder);
    return descriptor >= 0;
}

static bool write_page(const struct seat_file *file, const char *page, struct refusal *why)
{
    /* After a short write, only the next one says why. */
    for (size_t done = 0; done < SEAT_FORMAT_BYTES;) {
        ssize_t count =
            pwrite(file->descriptor, page + done, SEAT_FORMAT_BYTES - done, (off_t)done);
        if (count <= 0) {
            return REFUSE(why, REFUSAL_BUSY, "%s: %s", file->path, strerror(errno));
        }
        done += (size_t)count;
    }
    /* libuv knows what each system needs to reach the disk itself. */
    int error = uv_fs_fdatasync(NULL, &(uv_fs_t){0}, file->descriptor, NULL);
    return error == 0 || REFUSE(why, REFUSAL_BUSY, "%s: %s", file->path, strerror(-error));
}

bool seat_file_save(struct seat_file *file, const char *folder, const struct seat_setup *setup,
                    const struct player *player, struct refusal *why)
{
    struct seat_record record = {.setup = *setup, .player = *player};
    char page[SEAT_FORMAT_BYTES];
    name_terminal(record.terminal);
    if (!seat_format_write(&record, page)) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "the server's address is too long to save");
    }
    return (file->path || create_file(file, folder, why)) && write_page(file, page, why);
}

void seat_file_close(struct seat_file *file, bool keep)
{
    if (file->path) {
        if (!keep) {
            unlink(file->path);
        }
        close(file->descriptor);
        free(file->path);
        file->path = NULL;
    }
}

static bool read_seat(struct saved_seat *seat, struct refusal *why)
{
    char page[SEAT_FORMAT_BYTES];
    ssize_t length =
        seat->file.descriptor < 0 ? -1 : read(seat->file.descriptor, page, sizeof page);
    return length < 0 ? REFUSE(why, REFUSAL_BUSY, "cannot be read (%s)", strerror(errno))
                      : seat_format_read(page, (size_t)length, &seat->record, why);
}

static void claim_seat(struct saved_seats *saved, const char *folder, const char *name,
                       bool quietly)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s%s", folder, name);
    struct saved_seat seat = {.file = {path.bytes, open(path.bytes, O_RDWR | O_CLOEXEC)}};
    struct stat status = {0};
    struct refusal why;
    bool unheld = seat.file.descriptor < 0
                      ? errno != ENOENT
                      : flock(seat.file.descriptor, LOCK_EX | LOCK_NB) == 0 &&
                            fstat(seat.file.descriptor, &status) == 0 && status.st_nlink > 0;
    if (unheld && read_seat(&seat, &why)) {
        seat.saved_at = status.st_mtime;
        saved->seats[saved->count++] = seat;
        saved->seats = memory_resize(saved->seats, saved->count + 1, sizeof seat);
        return;
    }
    saved->unreadable += unheld;
    if (unheld && !quietly) {
        remark("%s %s, so its seat cannot be resumed. It has been left as it is", path.bytes,
               why.message);
    }
    seat_file_close(&seat.file, true);
    player_free(&seat.record.player);
}

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const struct saved_seat *)a)->saved_at;
    time_t second = ((const struct saved_seat *)b)->saved_at;
    return (first < second) - (first > second);
}

struct saved_seats saved_seats_claim(const char *folder, bool quietly)
{
    struct refusal why;
    char *path = state_folder_path(folder, &why);
    struct saved_seats saved = {.seats = memory_zeroed(1, sizeof *saved.seats),
                                .folder = path ? opendir(path) : NULL};
    if (saved.folder) {
        flock(dirfd(saved.folder), LOCK_EX);
        for (const struct dirent *entry; (entry = readdir(saved.folder));) {
            const char *suffix = strrchr(entry->d_name, '.');
            if (suffix && strcmp(suffix, ".json") == 0) {
                claim_seat(&saved, path, entry->d_name, quietly);
            }
        }
    }
    free(path);
    qsort(saved.seats, saved.count, sizeof *saved.seats, newest_first);
    return saved;
}

void saved_seats_release(struct saved_seats *saved)
{
    for (size_t i = 0; i < saved->count; i++) {
        seat_file_close(&saved->seats[i].file, true);
        player_free(&saved->seats[i].record.player);
    }
    if (saved->folder) {
        closedir(saved->folder);
    }
    free(saved->seats);
}
