#pragma once
#include "support.h"
#include "toolchain/scripts.h"

/// A script with one component and one system, which counts up by STEP.
#define COUNTER_SCRIPT                                                                                                 \
    "#include <retick/retick.h>\n"                                                                                     \
    "RK_COMPONENT(Counter) { RK_FIELD(default = 7) int32_t n; };\n"                                                    \
    "RK_SYSTEM() void count(Counter *counter) { counter->n += STEP; }\n"

typedef struct test_build {
    bool succeeded;
    rk_built_scripts scripts;
    const char *problems;
} test_build;

/// Builds the project in `folder`, inside the space, with the actions "jump" (a button) and "move x" (an axis).
test_build test_build_project(test_space *space, const char *folder, bool strict);
/// Loads a build of COUNTER_SCRIPT, runs its loop on 0 and returns the result.
int32_t test_run_counter(const test_build *build);

/// As `test_space_destroy`, and puts back the variables that tests of the build change.
int test_project_destroy(void **state);
#define TEST_PROJECT(test) cmocka_unit_test_setup_teardown(test, test_space_create, test_project_destroy)
