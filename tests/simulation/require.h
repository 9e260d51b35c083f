#pragma once

#include <check.h>

/* Like ck_assert_msg, which makes a system call each time that it passes. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))
