#include "loaded.h"
#include "base/os/process.h"

void test_write_game(test_space *space, const char *settings) {
    test_write(space, "game/assets/main.scene", "{}");
    test_write(
        space, "game/game.json",
        rk_arena_format(&space->arena, "{\"start_scene\": \"main.scene\"%s\n%s}", *settings ? "," : "", settings));
}

test_code test_load_code(test_space *space) {
    test_report problems;
    test_report_start(&problems);
    test_code loaded = {0};
    rk_project project;
    if (rk_project_load(&project, test_path(space, "game"), &problems.report)) {
        loaded.succeeded = rk_project_code_load(&loaded.code, &project, true, &problems.report);
        rk_project_free(&project);
    }
    loaded.problems = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    return loaded;
}

int32_t test_call_frame_system(const rk_module *module) {
    int32_t number = 0;
    module->frame_systems[0]->call((void *[]){&number});
    return number;
}

int32_t test_call_system(const rk_module *module) {
    int32_t number = 0;
    const uint32_t id = 1;
    module->systems[0]->baseline(
        &(rk_batch){.count = 1, .indices = &id, .generations = &id, .columns = (void *[]){&number}});
    return number;
}

void test_run_tool(const char *const *command) {
    rk_text output = {0};
    int status = 0;
    assert_true(rk_process_run(command, &output, &status, NULL));
    if (status != 0) {
        fail_msg("%s", rk_text_string(&output));
    }
    rk_array_free(&output);
}
