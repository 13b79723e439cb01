#include "toolchain/scripts.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/lock.h"
#include "base/os/path.h"
#include "toolchain/build.h"
#include <inttypes.h>

static void list_constants(rk_script_build *build, const rk_scripts_desc *desc) {
    for (size_t i = 0; i < desc->action_count; i++) {
        rk_constants_add_action(&build->constants, desc->actions[i].name, desc->actions[i].axis_steps > 0);
    }
    for (size_t i = 0; desc->catalog && i < desc->catalog->assets.count; i++) {
        const rk_asset *asset = &desc->catalog->assets.items[i];
        if (asset->kind) {
            rk_constants_add_asset(&build->constants, asset->path, asset->kind);
        }
    }
    rk_constants_write_header(&build->constants, &build->project_header);
}

static bool compute_key(rk_script_build *build, uint64_t *key) {
    *key = rk_hash_compiler(rk_hash_name(rk_text_string(&build->project_header)));
    *key = rk_hash_combine(*key, build->engine_hash);
    return rk_hash_inputs(build, key);
}

static bool prepare_folder(const char *folder) {
    return folder && rk_make_folder(folder, NULL) && rk_folder_is_writable(folder);
}

static const char *compile_into(rk_script_build *build, const char *cache, uint64_t key, bool *compiled) {
    // Of several processes that start one project together, the first builds and the rest find its library.
    rk_lock *lock = rk_lock_acquire(rk_path_join(&build->arena, cache, ".lock"));
    const char *library = rk_cache_find(build, cache, key);
    if (!library) {
        // A killed build's compiler may still be writing to its own folder.
        const char *work = rk_arena_format(&build->arena, "%s/" RK_WORK_FOLDER "/%" PRIx64, cache, rk_clock_ns());
        build->cache = cache;
        library = rk_compile_scripts(build, work);
        *compiled = true;
        // A script that was saved meanwhile would leave this library under the key of its earlier text.
        uint64_t key_now = 0;
        if (library && compute_key(build, &key_now)) {
            library = rk_cache_store(build, cache, key, library, key_now == key);
        }
        rk_remove_tree(work, NULL);
        if (lock) {
            rk_cache_prune(build, cache);
        }
    }
    rk_lock_release(lock);
    return library;
}

static const char *find_or_compile(rk_script_build *build, bool *compiled) {
    rk_arena *arena = &build->arena;
    uint64_t key = 0;
    if (!rk_find_engine(build, rk_usual_engine_places(arena)) || !rk_hash_engine(build, &build->engine_hash) ||
        !compute_key(build, &key)) {
        return NULL;
    }
    const char *own = rk_path_join(arena, build->project, ".retick");
    if (prepare_folder(own) && !build->desc->is_release) {
        rk_update_editor_support(build, own);
    }
    const char *shelf = build->desc->plugin ? rk_path_join(arena, "plugins", build->desc->plugin->id) : "scripts";
    if (build->desc->is_release) {
        shelf = rk_path_join(arena, build->desc->windows_engine ? "windows" : "release", shelf);
    }
    const char *cache = rk_path_join(arena, own, shelf);
    const char *library = rk_cache_find(build, cache, key);
    if (library) {
        return library;
    }
    if (!prepare_folder(cache)) {
        const char *users = rk_path_of_user_cache(arena);
        cache = users ? rk_path_join(arena, users, shelf) : NULL;
    }
    if (!prepare_folder(cache)) {
        rk_report_error(&build->report, RK_CODE_BUILD_NO_CACHE, (rk_place){.file = ".retick"},
                        "neither this folder nor the user's cache folder can be written; make one of them writable, "
                        "or set XDG_CACHE_HOME");
        return NULL;
    }
    return compile_into(build, cache, key, compiled);
}

static uint64_t hash_source(rk_script_build *build, const char *name) {
    rk_text text = {0};
    rk_read_text_file(rk_path_join(&build->arena, build->project, name), &text, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < text.count; i++) {
        if (text.items[i] != '\r') {
            text.items[kept++] = text.items[i];
        } else if (text.items[i + 1] != '\n') {
            text.items[kept++] = '\n';
        }
    }
    const uint64_t hash = rk_hash_bytes(rk_text_string(&text), kept);
    rk_array_free(&text);
    // Where a file outside the project lies differs between machines.
    return rk_hash_combine(rk_hash_name(name[0] == '/' ? rk_path_name(name) : name), hash);
}

/// Covers the files that were compiled. It is a sum, so the order in which they were included does not matter.
static uint64_t hash_sources(rk_script_build *build) {
    uint64_t hash = 0;
    for (size_t i = 0; i < build->outcome.inputs.count; i++) {
        hash += hash_source(build, build->outcome.inputs.items[i]);
    }
    return hash;
}

static const char *const *list_needed(const rk_script_build *build, rk_arena *arena) {
    const char **needed = RK_ARENA_NEW(arena, const char *, build->libraries.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < build->libraries.count; i++) {
        const char *library = build->libraries.items[i];
        if (library[0] == '/' && !rk_ends_with_ignoring_case(library, ".a")) {
            needed[count++] = rk_arena_string(arena, library);
        }
    }
    return needed;
}

static void note_inputs(rk_script_build *build, const rk_strings *names) {
    for (size_t i = 0; build->desc->inputs && i < names->count; i++) {
        const char *path =
            rk_path_absolute(&build->arena, rk_path_join(&build->arena, build->project, names->items[i]));
        rk_text_append_bytes(build->desc->inputs, path, strlen(path) + 1);
    }
}

/// False if any problem is an error.
static bool pass_on_problems(rk_script_build *build, rk_built_scripts *built, rk_report *report) {
    const rk_scripts_desc *desc = build->desc;
    const uint32_t errors_before = report->error_count;
    for (size_t i = 0; i < build->outcome.problems.count; i++) {
        rk_error *found = &build->outcome.problems.items[i];
        rk_constants_explain(&build->constants, found);
        const char *file = found->file[0] ? rk_path_join(&build->arena, desc->project_folder, found->file) : NULL;
        rk_error problem = {0};
        rk_fail(&problem, found->code, (rk_place){file, found->line, found->column}, "%s", found->message);
        problem.severity = desc->strict && RK_IS_DETERMINISM_CODE(found->code) ? RK_SEVERITY_ERROR : found->severity;
        built->breaks_determinism |= RK_IS_DETERMINISM_CODE(found->code);
        rk_report_add(report, &problem);
    }
    return report->error_count == errors_before;
}

bool rk_scripts_build(rk_arena *arena, const rk_scripts_desc *desc, rk_built_scripts *built, rk_report *report) {
    rk_script_build build = {.desc = desc, .module = desc->plugin ? RK_PLUGIN_MODULE : RK_SCRIPT_MODULE};
    build.report = rk_outcome_report(&build.outcome);
    build.project = rk_path_absolute(&build.arena, desc->project_folder);
    *built = (rk_built_scripts){0};
    const char *library = NULL;
    if (rk_list_inputs(&build) && build.sources.count > 0) {
        list_constants(&build, desc);
        library = find_or_compile(&build, &built->compiled);
    }
    note_inputs(&build, &build.files);
    note_inputs(&build, &build.libraries);
    note_inputs(&build, &build.outcome.inputs);
    const bool is_built = pass_on_problems(&build, built, report);
    if (is_built && library) {
        built->library = rk_arena_string(arena, library);
        built->needed = list_needed(&build, arena);
        built->source_hash = hash_sources(&build);
    }
    rk_array_free(&build.files);
    rk_array_free(&build.sources);
    rk_array_free(&build.include_folders);
    rk_array_free(&build.libraries);
    rk_array_free(&build.project_header);
    rk_constants_free(&build.constants);
    rk_outcome_free(&build.outcome);
    rk_arena_free(&build.arena);
    return is_built;
}
