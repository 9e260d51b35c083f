#include "client/wording.h"

#include "common/base/count.h"

#include <stdio.h>

struct counted_text counted(int64_t count, const char *noun)
{
    struct counted_text result;
    snprintf(result.text, sizeof result.text, "%s %s%s", count_format((uint64_t)count).text, noun,
             count == 1 ? "" : "s");
    return result;
}
