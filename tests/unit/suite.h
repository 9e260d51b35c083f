/* What every Check program shares. */
#pragma once

#include "common/base/buffer.h"

#include <check.h>

/* Each program defines this. */
Suite *test_suite(void);

/* The contents of a file in tests/cases. */
struct buffer test_read_case(const char *name);
