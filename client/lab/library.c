#include "client/lab/library.h"

#include "client/complain.h"
#include "client/input_file.h"
#include "client/style.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/base/text.h"
#include "common/lab/language/program.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <sys/stat.h>
#include <uv.h>

/* The limit is on the text, which takes twice the bytes when it is saved as UTF-16. */
enum { FILE_MAX_BYTES = 2 * PROGRAM_MAX_BYTES + 2 };

/* Beside the program in a build tree, then in the prefix that it is in, which may have moved. */
static bool find_ready(glob_t *found)
{
    char program[PATH_MAX] = "";
    size_t size = sizeof program;
    char *name = uv_exepath(program, &size) == 0 ? strrchr(program, '/') : NULL;
    *(name ? name : program) = '\0';
    const char *places[][2] = {{program, ""}, {program, "/../share/dice"}, {PKGDATADIR, ""}};

    bool any = false;
    for (size_t i = 0; i < COUNT_OF(places) && !any; i++) {
        struct buffer pattern = {0};
        for (const char *at = places[i][0]; *at != '\0'; at++) {
            buffer_printf(&pattern, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
        }
        buffer_printf(&pattern, "%s/strategies/*.craps", places[i][1]);
        any = glob(pattern.bytes, 0, NULL, found) == 0;
        buffer_free(&pattern);
    }
    return any;
}

/* The file's name, without its folder and extension. */
static void name_of(const char *path, char name[SOURCE_NAME_SIZE])
{
    const char *slash = strrchr(path, '/');
    text_copy(name, SOURCE_NAME_SIZE, strcmp(path, "-") == 0 ? "stdin" : slash ? slash + 1 : path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    text_defuse(name);
}

/* "Oscar's Grind" is oscars-grind. */
static bool same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " -_'");
        b += strspn(b, " -_'");
        if (*a == '\0' || tolower((unsigned char)*a) != *b) {
            return *a == *b;
        }
    }
}

static bool read_source(const char *path, struct source *source, struct refusal *why)
{
    name_of(path, source->name);
    return input_file_read(path, FILE_MAX_BYTES, &source->text, why);
}

static bool load_ready(const glob_t *ready, const char *typed, struct source *source,
                       struct refusal *why)
{
    char meant[SOURCE_NAME_SIZE] = "";
    struct spelling guess = {.typed = typed};
    for (size_t i = 0; i < ready->gl_pathc; i++) {
        char name[SOURCE_NAME_SIZE];
        name_of(ready->gl_pathv[i], name);
        if (same_name(typed, name)) {
            source->is_ready = true;
            return read_source(ready->gl_pathv[i], source, why);
        }
        guess.best = *meant ? meant : NULL;
        spelling_offer(&guess, name);
        if (guess.best == name || (!*meant && strlen(typed) > 3 && strcasestr(name, typed))) {
            guess.distance = guess.best == name ? guess.distance : SIZE_MAX;
            text_copy(meant, sizeof meant, name);
        }
    }
    return REFUSE(why, REFUSAL_NOT_FOUND, "%s: no such file or ready strategy: %s%s%s", typed,
                  *meant ? "did you mean " : "\"dice strategy\" lists them", meant,
                  *meant ? "?" : "");
}

bool library_load(const char *name_or_file, struct source *source, struct refusal *why)
{
    struct stat status;
    glob_t ready;
    *source = (struct source){.place = name_or_file};
    bool is_file = strcmp(name_or_file, "-") == 0 || strchr(name_or_file, '/') ||
                   (stat(name_or_file, &status) == 0 && !S_ISDIR(status.st_mode));
    if (is_file || !find_ready(&ready)) {
        return read_source(name_or_file, source, why);
    }
    bool loaded = load_ready(&ready, name_or_file, source, why);
    globfree(&ready);
    return loaded;
}

void library_line(const struct source *source, int line, struct buffer *out)
{
    const char *at = buffer_string(&source->text);
    for (; line > 1 && *at != '\0'; at++) {
        line -= *at == '\n';
    }
    size_t start = out->length;
    buffer_append(out, at, strcspn(at, "\n"));
    for (char *tab = out->bytes + start; (tab = strchr(tab, '\t'));) {
        *tab = ' ';
    }
    text_defuse(out->bytes + start);
    out->length = strlen(out->bytes);
}

/* A strategy's description is the comment on its first line. */
static void list_one(const char *path, const struct source *source, bool as_json)
{
    struct style style = style_of(stdout);
    struct buffer line = {0};
    struct buffer out = {0};
    library_line(source, 1, &line);
    const char *description = line.bytes[0] == '#' ? text_trim(line.bytes + 1) : "";
    if (as_json) {
        json_begin_object(&out, NULL);
        json_write_string(&out, "name", source->name);
        json_write_string(&out, "description", description);
        json_write_string(&out, "file", path);
        json_end_object(&out);
    } else {
        buffer_printf(&out, "  %s%-19s%s %s", style_ink(&style, INK_BOLD), source->name,
                      style_ink(&style, INK_PLAIN), description);
    }
    puts(out.bytes);
    buffer_free(&out);
    buffer_free(&line);
}

void library_names(struct buffer *lines)
{
    glob_t ready;
    if (find_ready(&ready)) {
        for (size_t i = 0; i < ready.gl_pathc; i++) {
            char name[SOURCE_NAME_SIZE];
            name_of(ready.gl_pathv[i], name);
            buffer_printf(lines, "%s\n", name);
        }
        globfree(&ready);
    }
}

enum exit_status library_list(bool as_json)
{
    glob_t ready;
    if (!find_ready(&ready)) {
        return complain(STATUS_FAILED, "the ready strategies are not in %s/strategies", PKGDATADIR);
    }
    enum exit_status status = STATUS_DONE;
    fputs(as_json ? "" : "Ready strategies:\n\n", stdout);
    for (size_t i = 0; i < ready.gl_pathc; i++) {
        struct source source = {0};
        struct refusal why;
        if (read_source(ready.gl_pathv[i], &source, &why)) {
            list_one(ready.gl_pathv[i], &source, as_json);
            buffer_free(&source.text);
        } else {
            status = complain(STATUS_FAILED, "%s", why.message);
        }
    }
    if (!as_json) {
        puts("\nCompare some:    dice strategy iron-cross three-point-molly\n"
             "Write your own:  dice strategy --print iron-cross > mine.craps");
    }
    globfree(&ready);
    return status;
}
