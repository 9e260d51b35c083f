#include "client/log_file.h"

#include "client/complain.h"
#include "client/input_file.h"
#include "common/craps/log/rows.h"

static bool read_columns(const char *text, struct log_options *options)
{
    struct log_span rest = {text, .end = text + strlen(text)};
    int count = 0;
    for (struct log_span word; log_next_word(&rest, &word); count++) {
        int column = log_word_number(word);
        if (count == 2 || column < 1 || column > LOG_MAX_COLUMNS) {
            return false;
        }
        options->columns[count] = column;
    }
    return count > 0 && options->columns[0] != options->columns[1];
}

static enum exit_status read_file(const struct arguments *arguments, const char *path,
                                  bool any_order, struct dice_list *dice,
                                  struct log_reading *reading)
{
    *dice = (struct dice_list){0};
    const char *columns = options_value(arguments, "--columns");
    struct log_options options = {.totals = options_value(arguments, "--totals") != NULL,
                                  .any_order = any_order};
    if (!path) {
        return columns || options.totals
                   ? complain(STATUS_USAGE, "--totals and --columns describe a file: add --dice")
                   : STATUS_DONE;
    }
    if (columns && !read_columns(columns, &options)) {
        return complain(STATUS_USAGE,
                        "--columns takes one or two columns from 1 to %d, such as 2,3",
                        LOG_MAX_COLUMNS);
    }
    if (options.totals && options.columns[1] != 0) {
        return complain(STATUS_USAGE, "with --totals, --columns takes one column");
    }
    struct buffer text = {0};
    struct refusal why;
    if (!input_file_read(path, LOG_MAX_BYTES, &text, &why)) {
        return complain(STATUS_FAILED, "%s", why.message);
    }
    bool read = log_parse(buffer_string(&text), options, dice, reading, &why);
    buffer_free(&text);
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    if (!read) {
        return complain(STATUS_FAILED, "%s: %s", name, why.message);
    }
    if (reading->text[0] != '\0') {
        remark("%s: %s", name, reading->text);
    }
    return STATUS_DONE;
}

enum exit_status log_file_read(const struct arguments *arguments, const char *path,
                               struct dice_list *dice)
{
    return read_file(arguments, path, false, dice, &(struct log_reading){0});
}

enum exit_status log_file_read_any(const struct arguments *arguments, const char *path,
                                   struct dice_list *dice, struct log_reading *reading)
{
    return read_file(arguments, path, true, dice, reading);
}
