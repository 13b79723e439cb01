#include "editor/plugins/building.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "editor/plugins/codes.h"
#include "toolchain/build.h"

static const char *const flags[] = {
#include <gtk_flags.inc>
    "-std=gnu11", "-O1",
    "-g",         "-shared",
    "-fPIC",      "-fvisibility=hidden",
    "-Wall",      "-Werror=implicit-function-declaration"};

/// Of the engine, and of every C file and header in the plugin's folder.
static bool hash_inputs(rk_script_build *build, const rk_plugin_manifest *plugin, uint64_t *hash) {
    rk_strings files = {0};
    rk_error err;
    bool ok = rk_list_files(&build->arena, plugin->folder, &files, &err);
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *as_compiled = rk_path_join(&build->arena, plugin->folder, files.items[i]);
        const char *file = rk_path_absolute(&build->arena, as_compiled);
        if (rk_ends_with_ignoring_case(file, ".c") || rk_ends_with_ignoring_case(file, ".h")) {
            // The compiler's messages get their places by these.
            rk_array_push(&build->outcome.inputs, as_compiled);
            *hash = rk_hash_combine(*hash, rk_hash_name(file));
            ok = rk_hash_file(build, file, hash, &err);
        }
    }
    rk_array_free(&files);
    return (ok || rk_report_add(&build->report, &err)) && rk_hash_engine(build, hash);
}

static bool compile(rk_script_build *build, const rk_plugin_manifest *plugin, const rk_strings *sources,
                    const char *library) {
    rk_arena *arena = &build->arena;
    const char *unfinished = rk_arena_format(arena, "%s.%llx", library, (unsigned long long)rk_clock_ns());
    rk_compiler compiler = {0};
    rk_strings *command = &compiler.command;
    rk_compiler_add_program(build, &compiler);
    for (size_t i = 0; i < RK_COUNT(flags); i++) {
        rk_array_push(command, flags[i]);
    }
    rk_array_push(command, rk_arena_format(arena, "-I%s", build->engine_folder));
    rk_array_push(command, rk_arena_format(arena, "-I%s/include", plugin->folder));
    for (size_t i = 0; i < sources->count; i++) {
        rk_array_push(command, sources->items[i]);
    }
    rk_array_push(command, rk_arena_format(arena, "-o%s", unfinished));
    rk_array_push(command, NULL);

    rk_text output = {0};
    int status = 1;
    rk_error err;
    const bool has_run = rk_process_run(command->items, &output, &status, &err);
    if (has_run) {
        rk_report_compiler_output(build, sources->items[0], rk_text_string(&output), status);
    }
    const bool ok = has_run && status == 0 && rk_rename(unfinished, library, &err);
    if (!ok && (!has_run || status == 0)) {
        rk_report_add(&build->report, &err);
    }
    rk_array_free(&output);
    rk_compiler_free(&compiler);
    return ok;
}

static const char *build_part(rk_script_build *build, const rk_plugin_manifest *plugin, const rk_strings *sources) {
    uint64_t hash = rk_hash_compiler(0);
    if (!rk_find_engine(build, rk_usual_engine_places(&build->arena)) || !hash_inputs(build, plugin, &hash)) {
        return NULL;
    }
    const char *folder = rk_arena_format(&build->arena, "%s/" RK_EDITOR_PARTS_FOLDER "/%s", build->project, plugin->id);
    const char *library = rk_arena_format(&build->arena, "%s/%016llx.so", folder, (unsigned long long)hash);
    if (rk_path_kind_of(library) == RK_PATH_FILE) {
        return library;
    }
    rk_error err;
    if (!rk_remove_tree(folder, &err) || !rk_make_folder(folder, &err)) {
        rk_report_add(&build->report, &err);
        return NULL;
    }
    return compile(build, plugin, sources, library) ? library : NULL;
}

const char *rk_editor_part_build(rk_arena *arena, const char *project_folder, const rk_plugin_manifest *plugin,
                                 rk_report *report) {
    const char *folder = rk_path_join(arena, plugin->folder, plugin->editor);
    rk_strings files = {0};
    rk_strings sources = {0};
    rk_list_files(arena, folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        if (rk_ends_with_ignoring_case(files.items[i], ".c")) {
            rk_array_push(&sources, rk_path_join(arena, folder, files.items[i]));
        }
    }
    rk_script_build build = {.desc = &(rk_scripts_desc){project_folder},
                             .project = project_folder,
                             .scripts_folder = folder,
                             .files = sources,
                             .sources = sources,
                             .report = {report->receive, report->user}};
    const char *library = sources.count > 0 ? build_part(&build, plugin, &sources) : NULL;
    if (sources.count > 0 && library == NULL) {
        rk_report_error(report, RK_CODE_EDITOR_PART_BROKEN, (rk_place){plugin->file},
                        "the editor part of the plugin '%s' does not build; mend what is reported above", plugin->id);
    }
    library = library != NULL ? rk_arena_string(arena, library) : NULL;
    rk_array_free(&build.outcome.inputs);
    rk_arena_free(&build.arena);
    rk_array_free(&sources);
    rk_array_free(&files);
    return library;
}
