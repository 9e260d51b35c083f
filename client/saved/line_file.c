#include "client/saved/line_file.h"

#include "client/complain.h"
#include "client/wording.h"
#include "common/base/wire/lines.h"
#include "os/state_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

void line_file_append(const char *name, const struct buffer *line)
{
    struct refusal why;
    char *path = state_folder_path(name, &why);
    int file = path ? open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
    free(path);
    if (file < 0) {
        return;
    }
    /* A last line that was cut short must not spoil this one. */
    char last;
    bool is_cut = pread(file, &last, 1, lseek(file, 0, SEEK_END) - 1) == 1 && last != '\n';
    const struct iovec parts[] = {{(char[]){'\n'}, is_cut}, {line->bytes, line->length}};
    ssize_t ignored = writev(file, parts, 2);
    (void)ignored;
    close(file);
}

static bool read_tail(const char *path, size_t tail, struct lines *lines)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOENT;
    }
    bool is_cut = fseek(file, -(long)tail, SEEK_END) == 0;
    char block[BUFSIZ];
    for (size_t length; lines->bytes.length < tail && (length = fread(block, 1, BUFSIZ, file));) {
        lines_feed(lines, block, length);
    }
    lines_finish(lines);
    if (is_cut) {
        lines_take(lines, &(struct line){0});
    }
    bool sound = !ferror(file);
    fclose(file);
    return sound;
}

void line_file_read(const char *name, size_t tail, line_file_taker *take, void *context)
{
    struct refusal why;
    struct lines lines = {0};
    char *path = state_folder_path(name, &why);
    if (path && !read_tail(path, tail, &lines)) {
        remark("%s: %s", path, strerror(errno));
    }
    int64_t damaged = 0;
    for (struct line line; lines_take(&lines, &line);) {
        cJSON *entry = json_parse(line.text, line.length, &why);
        damaged += entry ? !take(context, entry) : !line_is_blank(line);
        cJSON_Delete(entry);
    }
    if (damaged > 0) {
        remark("%s is damaged: %s could not be read. It has been left as it is", path,
               counted(damaged, "line").text);
    }
    lines_free(&lines);
    free(path);
}
