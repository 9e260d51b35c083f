#include "client/saved/seat_file.h"

#include "client/complain.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "os/state_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* A file is one line of JSON, padded so that every save is one write of this size, which a kill
 * cannot leave half done. */
enum { SEAT_FORMAT_BYTES = 4096 };

enum { FORMAT = 2 };

/* The last field, which has the SHA-256 of all the text before it. */
#define CHECKSUM_FIELD ",\"checksum\":"

/* With the strings that are copied in and out around the description below. */
struct seat_fields {
    struct seat_record record;
    const char *server;
    const char *game;
    const char *token;
    const char *table;
    const char *terminal;
};

static const char *const opponents[] = {"remote", "keyboard", "bot"};

#define AT(member) .offset = offsetof(struct seat_fields, member)
static const struct field *const fields = (const struct field[]){
    {"server", FIELD_STRING, AT(server)},
    {"game", FIELD_STRING, AT(game)},
    {"token", FIELD_STRING, AT(token)},
    {"table", FIELD_STRING, AT(table)},
    {"terminal", FIELD_STRING, AT(terminal)},
    {"name", FIELD_NAME, AT(record.player.details.name)},
    {"seat", FIELD_SEAT, AT(record.player.details.seat), .min = 1, .max = MAX_SEATS},
    {"company", FIELD_CHOICE, AT(record.setup.opponent), .choices = opponents, .max = OPPONENT_BOT},
    {"any_table", FIELD_BOOLEAN, AT(record.player.details.any_table)},
    {"table_filled", FIELD_BOOLEAN, AT(record.player.details.table_filled)},
    {"scripted_dice", FIELD_BOOLEAN, AT(record.player.details.scripted_dice)},
    {"on_demand", FIELD_BOOLEAN, AT(record.setup.on_demand)},
    {"rules", FIELD_RULES, AT(record.player.details.rules), .optional = true,
     .choices = rules_names, .max = RULES_COUNT - 1},
    {"stands", FIELD_BOOLEAN, AT(record.player.details.stands), .optional = true},
    {"guest", FIELD_FAIR, AT(record.player.details.guest), .optional = true},
    {0},
};

/* False if it does not fit. */
static bool write_record(const struct seat_record *record, char page[SEAT_FORMAT_BYTES])
{
    const struct seat_details *details = &record->player.details;
    struct url_text server = endpoint_format(&record->setup.server);
    const struct seat_fields values = {*record,        server.text,    details->game,
                                       details->token, details->table, record->terminal};
    struct buffer text = {0};
    json_begin_message(&text, "seat");
    json_write_integer(&text, "format", FORMAT);
    fields_write(fields, &values, &text);
    if (*details->terms.text) {
        json_write_raw(&text, NULL, details->terms.text, strlen(details->terms.text));
    }
    if (*record->setup.server.ca) {
        json_write_string(&text, "ca", record->setup.server.ca);
    }
    record->player.game->write_seat(&record->player, &text);
    json_write_string(&text, "checksum", fair_hash(text.bytes).hex);
    json_end_message(&text);
    bool fits = text.length <= SEAT_FORMAT_BYTES;
    memset(page, ' ', SEAT_FORMAT_BYTES);
    memcpy(page, text.bytes, fits ? text.length : 0);
    buffer_free(&text);
    return fits;
}

static bool checksum_holds(const char *text, size_t length, const cJSON *json)
{
    const char *end = memmem(text, length, CHECKSUM_FIELD, strlen(CHECKSUM_FIELD));
    struct buffer covered = {0};
    buffer_append(&covered, text, end ? (size_t)(end - text) : 0);
    bool holds = json_field_is(json, "checksum", fair_hash(covered.bytes).hex);
    buffer_free(&covered);
    return holds;
}

static bool read_fields(const cJSON *json, int64_t format, struct seat_record *record,
                        struct refusal *why)
{
    struct seat_fields values = {.record.has_checksum = record->has_checksum};
    if (!fields_read(fields, json, &values, why)) {
        return false;
    }
    *record = values.record;
    struct seat_details *details = &record->player.details;
    text_copy(details->game, sizeof details->game, values.game);
    text_copy(details->token, sizeof details->token, values.token);
    text_copy(details->table, sizeof details->table, values.table);
    text_copy(record->terminal, sizeof record->terminal, values.terminal);
    const char *ca = cJSON_GetStringValue(json_field(json, "ca"));
    const struct client_game *game = client_game_for(details->rules.first);
    if (!game || details->seat >= game->seats ||
        !table_terms_take(details->rules.first, json, &details->terms, why) ||
        !endpoint_parse(values.server, ca, &record->setup.server, why)) {
        return false;
    }
    player_choose_game(&record->player, game);
    return game->read_seat(&record->player, json, format, why);
}

/* Reads formats 1 and 2. The refusal goes on from the file's name: "is damaged". */
static bool read_record(const char *text, size_t length, struct seat_record *record,
                        struct refusal *why)
{
    int64_t format = 0;
    cJSON *json = json_parse(text, length, why);
    bool sound = json && json_read_integer(json, "format", 1, INT64_MAX, &format, why);
    record->has_checksum = format > 1 || json_field(json, "checksum");
    sound = sound && (!record->has_checksum || checksum_holds(text, length, json));
    bool newer = sound && format > FORMAT;
    sound = sound && !newer && read_fields(json, format, record, why);
    cJSON_Delete(json);
    return sound ||
           REFUSE(why, REFUSAL_BAD_REQUEST, newer ? "was saved by a newer dice" : "is damaged");
}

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
    if (!write_record(&record, page)) {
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
                      : read_record(page, (size_t)length, &seat->record, why);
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
