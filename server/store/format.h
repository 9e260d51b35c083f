/* The tables in the database, in each format that has been released. */
#pragma once

enum { DATABASE_FORMAT = 3 };

/* SQL that turns format N into N + 1, where 0 is an empty file. A new file takes every step. */
extern const char *const format_steps[DATABASE_FORMAT];

/* SQL that lets a file of format N be read as the newest without changing it, and that ends that.
 */
extern const char *const format_views[DATABASE_FORMAT];
extern const char format_drop_views[];
