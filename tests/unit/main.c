#include "tests/unit/suite.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

struct buffer test_read_case(const char *name)
{
    const char *source = getenv("DICE_SOURCE");
    struct buffer path = {0};
    buffer_printf(&path, "%s/tests/cases/%s", source ? source : ".", name);
    FILE *file = fopen(path.bytes, "rb");
    ck_assert_msg(file, "cannot open %s: set DICE_SOURCE to the source tree", path.bytes);
    struct buffer text = {0};
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        buffer_append(&text, block, length);
    }
    fclose(file);
    buffer_free(&path);
    return text;
}

int main(void)
{
    /* Check's own 4 seconds would fail a sanitized test on a busy machine. */
    if (sodium_init() < 0 || setenv("CK_DEFAULT_TIMEOUT", "300", 0) != 0) {
        return EXIT_FAILURE;
    }
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    /* A mistyped CK_RUN_CASE runs nothing, which is no pass. */
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
