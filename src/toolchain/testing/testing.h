#pragma once
#include "base/os/file.h"
#include "runtime/status.h"

// Tests a project, as docs/testing.md describes. None of the project's code runs in this process, and any thread may
// call it.

typedef enum rk_test_outcome {
    RK_TEST_PASSED,
    RK_TEST_SKIPPED,
    RK_TEST_FAILED,
    RK_TEST_DIVERGED, ///< A hash differs.
} rk_test_outcome;

/// No string is NULL, but some may be empty.
typedef struct rk_test_result {
    const char *suite; ///< "build", "replays", "bots", "hash", or the name of a C file.
    const char *name;
    rk_test_outcome outcome;
    const char *message; ///< Why it failed or was skipped, or what there is to say of a pass.
    const char *output;  ///< The end of what a failed test printed.
    const char *replay;  ///< That shows the failure.
    uint64_t duration_ns;
} rk_test_result;

typedef struct rk_testing_desc {
    const char *project;
    const char *program; ///< The path of `retick`. NULL means this program.
    rk_strings filters;  ///< A test runs if `suite/name` holds any of them, or there are none.
    bool blesses;        ///< Records each replay that fails again, over its file.
    uint64_t seed;       ///< Of the first run of bots. The others count up.
    uint64_t runs;       ///< 0 means 4, or with `seconds`, no limit.
    uint64_t seconds;    ///< No run of bots starts after they have had so long. 0 means no limit.
    uint64_t ticks;      ///< Of each run. 0 means a minute's.
    uint64_t bots;       ///< 0 means one for each seat, up to 4.
    uint64_t timeout;    ///< In seconds, for a C test, or for a game to get on by 64 ticks. 0 means 20.
    /// Called as each test ends. May be NULL.
    void (*on_result)(void *user, const rk_test_result *result);
    void *user;
} rk_testing_desc;

typedef struct rk_test_results {
    RK_ARRAY(rk_test_result) all;
    size_t counts[RK_TEST_DIVERGED + 1]; ///< By outcome.
    rk_arena arena;
} rk_test_results;

/// What keeps the tests from running goes to `report`. Free `results` either way.
rk_status rk_test_project(const rk_testing_desc *desc, rk_test_results *results, rk_report *report);
void rk_test_results_free(rk_test_results *results);
/// Appends a whole JUnit XML document.
void rk_test_results_as_junit(const rk_test_results *results, rk_text *xml);

/// What the program must do when its first argument is this, with the others.
#define RK_TEST_WORKER_COMMAND "test-worker"
rk_status rk_test_worker(const char *const *arguments, rk_report *report);
