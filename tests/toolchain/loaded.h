#pragma once
#include "support.h"
#include "toolchain/code.h"

typedef struct test_code {
    bool succeeded;
    rk_project_code code;
    const char *problems;
} test_code;

/// Writes game/game.json, with `settings` on its second line, and a start scene.
void test_write_game(test_space *space, const char *settings);
/// Loads the code of the project in game/, strictly.
test_code test_load_code(test_space *space);
/// Calls a module's first frame system, whose one parameter points at an `int32_t`, on 0.
int32_t test_call_frame_system(const rk_module *module);
/// Runs a module's first system, whose one column is an `int32_t`, on 0.
int32_t test_call_system(const rk_module *module);
/// Runs a program, which must succeed. `command` ends with NULL.
void test_run_tool(const char *const *command);
