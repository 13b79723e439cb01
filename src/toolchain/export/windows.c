// Stages a game's programs for Windows: its .exe, the engine, the game's code, and every DLL that those need.
#include "toolchain/export/job.h"

#include "base/os/path.h"
#include "host/backend_library.h"

#define ENGINE_DLL "retick.dll"

bool rk_export_find_windows_engine(rk_export_job *job) {
    job->windows_engine = rk_path_absolute(&job->arena, rk_engine_file(&job->arena, "windows"));
    return rk_path_kind_of(rk_path_join(&job->arena, job->windows_engine, ENGINE_DLL)) == RK_PATH_FILE ||
           rk_report_error(job->report, RK_CODE_EXPORT_ENGINE_INCOMPLETE, (rk_place){job->windows_engine},
                           "this Retick has no engine for Windows; run `make windows` in its source folder, once, and "
                           "install it again if it is installed");
}

/// Returns NULL if `folder` has no such file. Windows takes no notice of letter case.
static const char *find_in(rk_export_job *job, const char *folder, const char *name) {
    rk_strings names = {0};
    const char *found = NULL;
    rk_list_files(&job->arena, folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        found =
            rk_equal_ignoring_case(names.items[i], name) ? rk_path_join(&job->arena, folder, names.items[i]) : found;
    }
    rk_array_free(&names);
    return found;
}

/// What it needs and is neither beside it nor with the engine, is taken to be Windows' own.
static bool stage_dll(rk_export_job *job, const char *file, const char *name) {
    if (rk_path_kind_of(rk_export_staged_library(job, name)) == RK_PATH_FILE) {
        return true;
    }
    rk_strings needs = {0};
    bool is_staged = rk_export_copy(job, file, rk_export_staged_library(job, name)) &&
                     rk_export_read_tags(job, RK_WINDOWS_TOOL "objdump", file, "DLL Name:", &needs);
    for (size_t i = 0; is_staged && i < needs.count; i++) {
        const char *found = find_in(job, rk_path_folder(&job->arena, file), needs.items[i]);
        found = found != NULL ? found : find_in(job, job->windows_engine, needs.items[i]);
        is_staged = found == NULL || stage_dll(job, found, rk_path_name(found));
    }
    rk_array_free(&needs);
    return is_staged;
}

static bool stage_from_engine(rk_export_job *job, const char *name) {
    return stage_dll(job, rk_path_join(&job->arena, job->windows_engine, name), name);
}

static bool stage_engine(rk_export_job *job) {
    return stage_from_engine(job, ENGINE_DLL) && stage_from_engine(job, "librk_backend_sdl.dll") &&
           stage_from_engine(job, "librk_backend_vulkan.dll") && stage_from_engine(job, "librk_backend_enet.dll") &&
           (!rk_export_may_have_sounds(job) || (stage_from_engine(job, "librk_backend_openal.dll") &&
                                                stage_from_engine(job, "librk_backend_sndfile.dll")));
}

static bool stage_code(rk_export_job *job, const rk_built_scripts *builds) {
    const char *const *names = rk_export_name_code(job, builds, "dll");
    bool is_staged = true;
    for (size_t i = 0; is_staged && i <= job->code.plugins.count; i++) {
        if (builds[i].library == NULL) {
            continue;
        }
        is_staged = stage_dll(job, builds[i].library, names[i]);
        for (const char *const *needed = builds[i].needed; is_staged && *needed != NULL; needed++) {
            is_staged = stage_dll(job, *needed, rk_path_name(*needed));
        }
    }
    return is_staged;
}

static bool link_program(rk_export_job *job) {
    rk_arena *arena = &job->arena;
    // An .exe holds its own name, and the linker would read more than a name into some.
    const char *work = rk_path_join(arena, job->staging, ".work");
    const char *resources = rk_path_join(arena, work, "game.res");
    const char *object = rk_path_join(arena, work, "game.o");
    const char *program = rk_path_join(arena, work, "game.exe");
    const char *const converter = RK_WINDOWS_TOOL "windres";
    const char *const linker = RK_WINDOWS_COMPILER;
    rk_error err;
    rk_array_push(&job->top_files, job->program_name);
    return rk_export_write_resources(job, resources) &&
           rk_export_run_tool(job, RK_STRINGS(converter, "-J", "res", "-O", "coff", resources, object)) &&
           rk_export_run_tool(job, RK_STRINGS(linker, rk_path_join(arena, job->windows_engine, "launcher.o"), object,
                                              "-mwindows", "-static", "-s", "-Wl,--no-insert-timestamp,--stack,8388608",
                                              "-o", program)) &&
           (rk_rename(program, rk_path_join(arena, job->staging, job->program_name), &err) ||
            rk_report_add(job->report, &err));
}

bool rk_export_stage_for_windows(rk_export_job *job, const rk_built_scripts *builds) {
    return link_program(job) && stage_engine(job) && stage_code(job, builds);
}
