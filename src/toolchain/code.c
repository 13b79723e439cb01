#include "toolchain/code.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "runtime/codes.h"
#include "toolchain/build.h"
#include "toolchain/loading.h"

typedef struct code_loader {
    rk_project_code *code;
    const rk_project *project;
    bool strict, is_release;
    const char *windows_engine;
    rk_report *report;
    rk_text editor_commands;
    rk_text *inputs; ///< May be NULL.
} code_loader;

/// Returns the number of plugins if none has the id.
static size_t find_plugin(const rk_project_code *code, const char *id) {
    size_t at = 0;
    while (at < code->plugins.count && strcmp(code->plugins.items[at].id, id) != 0) {
        at++;
    }
    return at;
}

/// A plugin sees the headers of all that it depends on, directly or not. The game, for which `plugin` is NULL, sees
/// all.
static rk_strings list_borrowed_folders(rk_project_code *code, const rk_plugin_manifest *plugin) {
    bool *is_needed = RK_ARENA_NEW(&code->arena, bool, code->plugins.count);
    for (size_t i = 0; plugin && i < plugin->dependency_count; i++) {
        is_needed[find_plugin(code, plugin->dependencies[i].id)] = true;
    }
    rk_strings folders = {0};
    for (size_t i = code->plugins.count; i-- > 0;) {
        const rk_loaded_plugin *other = &code->plugins.items[i];
        if (plugin && !is_needed[i]) {
            continue;
        }
        for (const char *const *id = other->dependencies; *id; id++) {
            is_needed[find_plugin(code, *id)] = true;
        }
        rk_array_push(&folders, rk_arena_format(&code->arena, "plugins/%s/include", other->id));
    }
    return folders;
}

static bool build(code_loader *loader, const rk_plugin_manifest *plugin, rk_built_scripts *built) {
    const rk_project *project = loader->project;
    rk_scripts_desc desc = {.project_folder = project->folder,
                            .actions = project->actions,
                            .action_count = project->action_count,
                            .catalog = &project->catalog,
                            .strict = loader->strict,
                            .is_release = loader->is_release,
                            .windows_engine = loader->windows_engine,
                            .plugin = plugin,
                            .outside = plugin ? plugin->code : project->code,
                            .borrowed_folders = list_borrowed_folders(loader->code, plugin),
                            .editor_commands = &loader->editor_commands,
                            .inputs = loader->inputs};
    const bool is_built = rk_scripts_build(&loader->code->arena, &desc, built, loader->report);
    loader->code->breaks_determinism |= is_built && built->breaks_determinism;
    rk_array_free(&desc.borrowed_folders);
    return is_built;
}

static bool find_built_library(code_loader *loader, const rk_plugin_manifest *plugin, rk_built_scripts *built) {
    rk_arena *arena = &loader->code->arena;
    const rk_code_entry *entry = &plugin->library;
    *built = (rk_built_scripts){.library = rk_path_absolute(arena, rk_path_join(arena, plugin->folder, entry->text))};
    if (rk_path_kind_of(built->library) != RK_PATH_FILE) {
        return rk_report_error(loader->report, RK_CODE_OUTSIDE_MISSING, entry->place,
                               "'%s' is not a file; give the library's path from the folder of this file", entry->text);
    }
    return !rk_is_editor_part(arena, plugin, built->library) ||
           rk_report_error(loader->report, RK_CODE_PLUGIN_BAD_CODE, entry->place,
                           "'%s' is in the editor part, which games never load; move it out", entry->text);
}

/// Problems are reported at `place`, as a path in the cache would tell the maker nothing.
static const rk_module *load_module(code_loader *loader, const rk_built_scripts *built, const char *name,
                                    rk_place place) {
    rk_error err;
    rk_library *library =
        rk_load_module_library(loader->code, loader->project->folder, built->library, built->needed, &err);
    if (!library) {
        rk_report_error(loader->report, err.code, place, "%s", err.message);
        return NULL;
    }
    const rk_module *module = rk_library_find(library, name);
    if (!module || module->format != RK_MODULE_FORMAT) {
        rk_report_error(loader->report, RK_CODE_PLUGIN_BAD_LIBRARY, place,
                        "the library %s; build it with this engine's `retick-gen --module %s`",
                        module ? "was generated for another engine" : "exports no module", name);
        return NULL;
    }
    return rk_check_shared_types(loader->code, library, module, place, loader->report) ? module : NULL;
}

static void add_plugin(rk_project_code *code, const rk_plugin_manifest *plugin, const rk_module *module,
                       uint64_t source_hash) {
    rk_arena *arena = &code->arena;
    const char **dependencies = RK_ARENA_NEW(arena, const char *, plugin->dependency_count + 1);
    for (size_t i = 0; i < plugin->dependency_count; i++) {
        dependencies[i] = rk_arena_string(arena, plugin->dependencies[i].id);
    }
    const uint64_t identity = rk_hash_combine(rk_hash_name(plugin->id), rk_hash_name(plugin->version));
    const rk_loaded_plugin loaded = {.id = rk_arena_string(arena, plugin->id),
                                     .version = rk_arena_string(arena, plugin->version),
                                     .file = rk_arena_string(arena, plugin->file),
                                     .dependencies = dependencies,
                                     .module = module,
                                     .source_hash = rk_hash_combine(identity, source_hash)};
    rk_array_push(&code->plugins, loaded);
}

/// A plugin may well have no code, but then it has no C files either.
static void warn_of_stray_source(code_loader *loader, const rk_plugin_manifest *plugin) {
    rk_arena *arena = &loader->code->arena;
    rk_strings names = {0};
    rk_list_files(arena, plugin->folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (rk_ends_with_ignoring_case(name, ".c") &&
            !rk_is_editor_part(arena, plugin, rk_path_join(arena, plugin->folder, name))) {
            rk_report_warning(loader->report, RK_CODE_PLUGIN_STRAY_SOURCE, plugin->place,
                              "the plugin '%s' has no code, as '%s' is not among its sources; move that into src/, or "
                              "list it under \"sources\"",
                              plugin->id, name);
            break;
        }
    }
    rk_array_free(&names);
}

static bool load_plugin(code_loader *loader, const rk_plugin_manifest *plugin) {
    rk_project_code *code = loader->code;
    for (size_t i = 0; i < plugin->dependency_count; i++) {
        if (find_plugin(code, plugin->dependencies[i].id) == code->plugins.count) {
            return rk_plugin_report_lost_dependency(plugin, &plugin->dependencies[i], loader->report);
        }
    }
    const size_t library_count = code->libraries.count;
    const bool is_prebuilt = plugin->library.text != NULL;
    rk_built_scripts built;
    const bool has_code = is_prebuilt ? find_built_library(loader, plugin, &built) : build(loader, plugin, &built);
    const rk_module *module = has_code ? &rk_codeless_module : NULL;
    if (has_code && built.library) {
        module = load_module(loader, &built, RK_PLUGIN_MODULE, is_prebuilt ? plugin->library.place : plugin->place);
    }
    if (!module) {
        rk_close_libraries(code, library_count);
        return rk_report_error(loader->report, RK_CODE_PLUGIN_BROKEN, plugin->place,
                               "the plugin '%s' is left out, as its code does not %s; mend the problems above",
                               plugin->id, has_code || is_prebuilt ? "load" : "build");
    }
    if (module == &rk_codeless_module) {
        warn_of_stray_source(loader, plugin);
    }
    add_plugin(code, plugin, module, built.source_hash);
    return true;
}

static bool load_scripts(code_loader *loader) {
    rk_built_scripts built;
    if (!build(loader, NULL, &built)) {
        return false;
    }
    loader->code->source_hash = built.source_hash;
    if (built.library) {
        loader->code->scripts =
            load_module(loader, &built, RK_SCRIPT_MODULE, (rk_place){.file = loader->project->file});
    }
    return !built.library || loader->code->scripts;
}

bool rk_project_code_load(rk_project_code *code, const rk_project *project, bool strict, rk_report *report) {
    return rk_project_code_load_noting(code, project, strict, NULL, report);
}

bool rk_project_code_load_noting(rk_project_code *code, const rk_project *project, bool strict, rk_text *inputs,
                                 rk_report *report) {
    rk_plugin_set set;
    rk_plugin_set_read(&set, project->folder, report);
    *code = (rk_project_code){.left_out_count = set.left_out_count};
    code_loader loader = {.code = code, .project = project, .strict = strict, .report = report, .inputs = inputs};
    for (size_t i = 0; i < set.plugins.count; i++) {
        code->left_out_count += !load_plugin(&loader, &set.plugins.items[i]);
    }
    const bool is_loaded = load_scripts(&loader);
    rk_scripts_write_editor_commands(project->folder, &loader.editor_commands);
    rk_array_free(&loader.editor_commands);
    rk_plugin_set_free(&set);
    if (!is_loaded) {
        rk_project_code_unload(code);
    }
    return is_loaded;
}

static bool build_plugin_for_release(code_loader *loader, const rk_plugin_manifest *plugin, rk_built_scripts *built) {
    if (plugin->library.text != NULL && loader->windows_engine != NULL) {
        return rk_report_error(loader->report, RK_CODE_PLUGIN_BAD_CODE, plugin->library.place,
                               "this library is for Linux; an export for Windows needs the plugin's sources");
    }
    return plugin->library.text != NULL ? find_built_library(loader, plugin, built) : build(loader, plugin, built);
}

const rk_built_scripts *rk_project_code_build_release(rk_project_code *code, const rk_project *project,
                                                      const char *windows_engine, rk_report *report) {
    rk_built_scripts *built = RK_ARENA_NEW(&code->arena, rk_built_scripts, code->plugins.count + 1);
    code_loader loader = {.code = code,
                          .project = project,
                          .strict = true,
                          .is_release = true,
                          .windows_engine = windows_engine,
                          .report = report};
    rk_plugin_set set;
    rk_plugin_set_read(&set, project->folder, report);
    size_t count = 0;
    for (size_t i = 0; i < set.plugins.count; i++) {
        const size_t at = find_plugin(code, set.plugins.items[i].id);
        count += at < code->plugins.count && build_plugin_for_release(&loader, &set.plugins.items[i], &built[at]);
    }
    const bool is_built = count == code->plugins.count && build(&loader, NULL, &built[count]);
    rk_array_free(&loader.editor_commands);
    rk_plugin_set_free(&set);
    return is_built ? built : NULL;
}

void rk_project_code_unload(rk_project_code *code) {
    rk_close_libraries(code, 0);
    rk_array_free(&code->libraries);
    rk_array_free(&code->plugins);
    rk_arena_free(&code->arena);
    *code = (rk_project_code){0};
}
