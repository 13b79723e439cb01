#include "workspace.h"

#include "base/check.h"
#include "runtime/options.h"
#include "toolchain/scripts.h"

bool workspace_open(workspace *space, const char *path, rk_report *report) {
    *space = (workspace){.content.project = &space->project};
    if (!rk_project_load(&space->project, path, report)) {
        return false;
    }
    space->options = rk_options_create(&(rk_options_desc){.project = &space->project}, report);
    if (space->options != NULL) {
        space->content.settings = rk_engine_settings_from(space->options);
    }
    return space->options != NULL;
}

bool workspace_load_scripts(workspace *space, bool strict, rk_report *report) {
    const rk_scripts_desc desc = {.project_folder = space->project.folder,
                                  .actions = space->project.actions,
                                  .action_count = space->project.action_count,
                                  .catalog = &space->project.catalog,
                                  .strict = strict};
    rk_built_scripts built;
    if (!rk_scripts_build(&space->arena, &desc, &built, report)) {
        return false;
    }
    space->content.source_hash = built.source_hash;
    if (built.library == NULL) {
        return true;
    }
    rk_error err;
    space->library = rk_library_open(built.library, &err);
    if (space->library == NULL) {
        return rk_report_add(report, &err);
    }
    space->content.scripts = rk_library_find(space->library, "rk_game_module");
    RK_ASSERT(space->content.scripts != NULL);
    return true;
}

void workspace_close(workspace *space) {
    if (space->library != NULL) {
        rk_library_close(space->library);
    }
    rk_options_destroy(space->options);
    rk_project_free(&space->project);
    rk_arena_free(&space->arena);
}
