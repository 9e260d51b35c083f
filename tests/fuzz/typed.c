/* Anything that a person types: an amount, a count or an address is within its bounds and reads the
 * same once printed, or is refused with a reason; so is a command line; and text can be made safe.
 */
#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/options.h"
#include "os/address.h"
#include "tests/fuzz/property.h"

static void check_amount(const char *text)
{
    int64_t cents;
    int64_t again;
    struct refusal why = {0};
    if (!money_parse(text, MONEY_MAX, &cents, &why)) {
        HOLDS(explains(&why));
        return;
    }
    HOLDS(cents >= 0 && cents <= MONEY_MAX && strpbrk(text, "0123456789"));
    HOLDS(cents == 0 || !strchr(text, '-'));
    HOLDS(money_parse(money_format(cents).text, MONEY_MAX, &again, &why) && again == cents);
    HOLDS(!money_parse(text, cents - 1, &again, &why));
}

static void check_count(const char *text)
{
    uint64_t count;
    uint64_t again;
    struct refusal why = {0};
    if (!count_parse("--rounds", text, 1, UINT64_MAX, &count, &why)) {
        HOLDS(explains(&why));
        return;
    }
    HOLDS(count >= 1 && !strchr(text, '-'));
    HOLDS(text[strspn(text, "0123456789")] || count == strtoull(text, NULL, 10));
    HOLDS(count_parse("", count_format(count).text, count, count, &again, &why));
}

static void check_address(const char *text)
{
    struct address address;
    struct address again;
    struct refusal why = {0};
    if (!address_parse(text, &address, &why)) {
        HOLDS(explains(&why));
        return;
    }
    HOLDS(address.host[0] != '\0' && is_printable(address.host));
    /* With its port written out, the longest may no longer fit. */
    struct address_text printed = address_format(&address);
    HOLDS(strlen(printed.text) >= sizeof address.host ||
          (address_parse(printed.text, &again, &why) && again.port == address.port &&
           strcmp(again.host, address.host) == 0));
}

static void check_text(const char *text)
{
    char *safe = memory_copy_string(text);
    text_defuse(safe);
    HOLDS(is_printable(safe) && strlen(safe) <= strlen(text));
    HOLDS(!is_printable(text) || strcmp(safe, text) == 0);

    char start[8];
    text_copy(start, sizeof start, safe);
    HOLDS(is_printable(start) && strncmp(start, safe, strlen(start)) == 0);
    HOLDS(strcmp(start, safe) == 0 || strlen(start) >= sizeof start - 4);

    char *trimmed = text_trim(safe);
    size_t length = strlen(trimmed);
    HOLDS(is_printable(trimmed) && *trimmed != ' ' && strlen(text_trim(trimmed)) == length);
    free(safe);
}

static void check_command_line(const char *text)
{
    static const struct flag flags[] = {{"--wait", "S", ""}, {"--json", NULL, ""}, {0}};
    static const struct usage usage = {
        .name = "dice", .operands = "GAME", .max_operands = 2, .flags = flags};
    char *copy = memory_copy_string(text);
    char *words[2 * ARGUMENTS_MAX];
    int count = 0;
    for (char *rest = copy; rest && count < (int)COUNT_OF(words);) {
        words[count++] = strsep(&rest, " ");
    }
    struct arguments arguments;
    struct refusal why = {0};
    uint64_t milliseconds = 0;
    if (options_parse(&usage, count, words, &arguments, &why) &&
        options_seconds(&arguments, "--wait", &milliseconds, &why)) {
        HOLDS(arguments.operand_count + arguments.flag_count <= count);
        HOLDS(milliseconds <= UINT64_C(366) * 24 * 3600 * 1000);
        HOLDS(!options_value(&arguments, "--json") || strstr(text, "--json"));
    } else {
        HOLDS(explains(&why));
    }
    free(copy);
}

static void check_file(struct buffer *file)
{
    if (text_normalize(file)) {
        char *once = memory_copy_string(buffer_string(file));
        HOLDS(strlen(once) == file->length && !strchr(once, '\r'));
        HOLDS(text_normalize(file) && strcmp(buffer_string(file), once) == 0);
        free(once);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    buffer_append(&text, data, size);
    check_amount(text.bytes);
    check_count(text.bytes);
    check_address(text.bytes);
    check_command_line(text.bytes);
    check_text(text.bytes);
    check_file(&text);
    buffer_free(&text);
    return 0;
}
