#pragma once
#include "support.h"
#include <sys/types.h>

/// A program that runs beside a test, and is killed if the test's process dies first.
typedef struct test_background {
    pid_t id;
    int output; ///< Its standard output and error.
} test_background;

/// `arguments` starts with the program's path and ends with NULL.
test_background test_background_start(const char *const *arguments);
/// Waits for its next line, which comes without the line feed. Fails after half a minute.
const char *test_background_read_line(const test_background *program, rk_arena *arena);
/// Sends a signal, or none for 0, and waits for the end. Returns the exit status, or 128 plus the signal that ended it.
/// What is left of the output goes to `rest`, unless that is NULL.
int test_background_stop(test_background *program, int signal_number, rk_text *rest);
