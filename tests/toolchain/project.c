#include "project.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include <retick/module.h>

test_build test_build_project(test_space *space, const char *folder, bool strict) {
    static const rk_action_desc actions[] = {{"jump", 0}, {"move x", 127}};
    const char *project = test_path(space, folder);
    rk_catalog catalog = {0};
    assert_true(rk_catalog_scan(&catalog, rk_path_join(&space->arena, project, "assets"), NULL));
    const rk_scripts_desc desc = {.project_folder = project,
                                  .actions = actions,
                                  .action_count = RK_COUNT(actions),
                                  .catalog = &catalog,
                                  .strict = strict};
    test_report problems;
    test_report_start(&problems);
    test_build build = {0};
    build.succeeded = rk_scripts_build(&space->arena, &desc, &build.scripts, &problems.report);
    build.problems = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    rk_catalog_free(&catalog);
    return build;
}

int32_t test_run_counter(const test_build *build) {
    if (!build->succeeded) {
        fail_msg("%s", build->problems);
    }
    rk_library *library = rk_library_open(build->scripts.library, NULL);
    assert_non_null(library);
    const rk_module *module = rk_library_find(library, "rk_game_module");
    assert_non_null(module);
    int32_t counter = 0;
    const uint32_t id = 1;
    module->systems[0]->baseline(
        &(rk_batch){.count = 1, .indices = &id, .generations = &id, .columns = (void *[]){&counter}});
    rk_library_close(library);
    return counter;
}

int test_project_destroy(void **state) {
    unsetenv("CC");
    unsetenv("CFLAGS");
    unsetenv("XDG_CACHE_HOME");
    return test_space_destroy(state);
}
