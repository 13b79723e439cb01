#include "toolchain/code.h"
#include "toolchain/build.h"
#include "toolchain/scripts.h"

bool rk_project_code_load(rk_project_code *code, const rk_project *project, bool strict, rk_report *report) {
    *code = (rk_project_code){0};
    const rk_scripts_desc desc = {project->folder, project->actions, project->action_count, &project->catalog, strict};
    rk_built_scripts built;
    if (!rk_scripts_build(&code->arena, &desc, &built, report)) {
        rk_project_code_unload(code);
        return false;
    }
    code->source_hash = built.source_hash;
    if (!built.library) {
        return true;
    }
    rk_error err;
    rk_library *library = rk_library_open(built.library, &err);
    if (!library) {
        rk_project_code_unload(code);
        return rk_report_add(report, &err);
    }
    rk_array_push(&code->libraries, library);
    code->scripts = rk_library_find(library, RK_SCRIPT_MODULE);
    return true;
}

void rk_project_code_unload(rk_project_code *code) {
    while (code->libraries.count > 0) {
        rk_library_close(code->libraries.items[--code->libraries.count]);
    }
    rk_array_free(&code->libraries);
    rk_array_free(&code->plugins);
    rk_arena_free(&code->arena);
    *code = (rk_project_code){0};
}
