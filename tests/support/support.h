#pragma once
// cmocka needs these four before its own header.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/os/file.h"

// TEST_SOURCE_DIR and TEST_BUILD_DIR name the checkout and its build folder.

/// What a test works in: a fresh folder, with a space and an accent in its name, and memory that lasts as long.
typedef struct test_space {
    rk_arena arena;
    const char *folder;
} test_space;

/// cmocka set-up and tear-down. `*state` is a `test_space`.
int test_space_create(void **state);
int test_space_destroy(void **state);
#define TEST_IN_SPACE(test) cmocka_unit_test_setup_teardown(test, test_space_create, test_space_destroy)

/// The path of `name` inside the space.
const char *test_path(test_space *space, const char *name);
/// Writes a file, making its folders, and returns its path.
const char *test_write(test_space *space, const char *name, const char *text);
/// The same, with each ' made a ", so that JSON needs no backslashes.
const char *test_write_quoted(test_space *space, const char *name, const char *text);
bool test_exists(test_space *space, const char *name);
/// Returns a file's contents. `path` is absolute or inside the space.
const char *test_read(test_space *space, const char *path);
/// The path of `name` in ../shared, beside the checkout. Skips the test if it is not there.
const char *test_shared_path(test_space *space, const char *name);

/// A report that keeps its problems as lines of text. Release `lines` with `rk_array_free`.
typedef struct test_report {
    rk_report report;
    rk_text lines;
} test_report;
void test_report_start(test_report *problems);

/// Fails, showing both, unless `text` holds `part`.
#define assert_contains(text, part) test_check_contains((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) test_check_contains((text), (part), false, __FILE__, __LINE__)
void test_check_contains(const char *text, const char *part, bool expected, const char *file, int line);
