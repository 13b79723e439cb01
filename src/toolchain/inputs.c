#include "base/hash.h"
#include "base/os/path.h"
#include "base/text.h"
#include "runtime/codes.h"
#include "toolchain/build.h"

// Works out which files, folders and libraries one module is built from.

typedef struct lister {
    rk_script_build *build;
    const char *home; ///< Where the entries' paths start, relative to the project.
    rk_map seen;
} lister;

static bool is_source(const char *path) {
    return rk_ends_with_ignoring_case(path, ".c");
}

static const char *in_project(rk_script_build *build, const char *name) {
    return rk_path_join(&build->arena, build->project, name);
}

bool rk_is_editor_part(rk_arena *arena, const rk_plugin_manifest *plugin, const char *path) {
    if (!plugin) {
        return false;
    }
    const char *editor = rk_path_absolute(arena, rk_path_join(arena, plugin->folder, plugin->editor));
    path = rk_path_absolute(arena, path);
    return rk_starts_with(path, editor) && (path[strlen(editor)] == '/' || !path[strlen(editor)]);
}

static void add_file(lister *list, const char *name, bool is_compiled) {
    rk_script_build *build = list->build;
    const char *path = rk_path_absolute(&build->arena, in_project(build, name));
    if (rk_map_get(&list->seen, rk_hash_name(path), NULL) ||
        rk_is_editor_part(&build->arena, build->desc->plugin, path)) {
        return;
    }
    rk_map_put(&list->seen, rk_hash_name(path), 1);
    rk_array_push(&build->files, name);
    if (is_compiled) {
        rk_array_push(&build->sources, name);
    }
}

/// A plugin's public headers are compiled too, so that its module has their types whether or not it includes them.
static void add_folder(lister *list, const char *folder, bool compiles_headers) {
    rk_script_build *build = list->build;
    rk_strings names = {0};
    rk_error err = {0};
    if (!rk_list_files(&build->arena, in_project(build, folder), &names, &err)) {
        rk_report_add(&build->report, &err);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = rk_path_join(&build->arena, folder, names.items[i]);
        if (rk_ends_with_ignoring_case(name, ".h") || (is_source(name) && !compiles_headers)) {
            add_file(list, name, is_source(name) || compiles_headers);
        }
    }
    rk_array_free(&names);
}

static void refuse(const lister *list, const rk_code_entry *entry, uint32_t code, const char *problem) {
    rk_report_error(&list->build->report, code, rk_entry_place(list->build, entry), "'%s' %s", entry->text, problem);
}

/// Returns the entry's path from the project, or NULL after a problem.
static const char *locate(const lister *list, const rk_code_entry *entry, rk_path_kind *kind) {
    rk_script_build *build = list->build;
    const char *name = rk_path_join(&build->arena, list->home, entry->text);
    *kind = rk_path_kind_of(in_project(build, name));
    if (*kind == RK_PATH_MISSING) {
        refuse(list, entry, RK_CODE_OUTSIDE_MISSING, "does not exist; give its path from the folder of this file");
        return NULL;
    }
    if (rk_is_editor_part(&build->arena, build->desc->plugin, in_project(build, name))) {
        refuse(list, entry, RK_CODE_PLUGIN_BAD_CODE, "is in the editor part, which games never load; move it out");
        return NULL;
    }
    return name;
}

static void add_source(lister *list, const rk_code_entry *entry) {
    rk_path_kind kind;
    const char *name = locate(list, entry, &kind);
    if (name && kind == RK_PATH_FOLDER) {
        add_folder(list, name, false);
    } else if (name && is_source(name)) {
        add_file(list, name, true);
    } else if (name) {
        refuse(list, entry, RK_CODE_OUTSIDE_BAD_ENTRY, "is not C source; name a .c file or a folder");
    }
}

static void add_include_folder(const lister *list, const rk_code_entry *entry) {
    rk_path_kind kind;
    const char *name = locate(list, entry, &kind);
    if (name && kind == RK_PATH_FOLDER) {
        rk_array_push(&list->build->include_folders, in_project(list->build, name));
    } else if (name) {
        refuse(list, entry, RK_CODE_OUTSIDE_BAD_ENTRY, "is not a folder; name the folder that holds the headers");
    }
}

/// For lib/libpaths.so that is lib/windows/libpaths.dll, and for lib/libpaths.a it is lib/windows/libpaths.a.
static void add_library_for_windows(const lister *list, const rk_code_entry *entry, const char *name) {
    rk_script_build *build = list->build;
    const char *file = rk_path_name(name);
    const bool is_archive = rk_ends_with_ignoring_case(file, ".a");
    const char *ending = is_archive ? strrchr(file, '.') : strstr(file, ".so");
    const char *twin =
        rk_arena_format(&build->arena, "%.*swindows/%.*s%s", (int)(file - name), name,
                        (int)(ending ? (size_t)(ending - file) : strlen(file)), file, is_archive ? ".a" : ".dll");
    if (rk_path_kind_of(in_project(build, twin)) == RK_PATH_FILE) {
        rk_array_push(&build->libraries, in_project(build, twin));
    } else {
        refuse(list, entry, RK_CODE_OUTSIDE_MISSING,
               rk_arena_format(&build->arena, "is for Linux; put its build for Windows at '%s'", twin));
    }
}

static void add_library(const lister *list, const rk_code_entry *entry) {
    rk_script_build *build = list->build;
    if (!rk_names_library_file(entry->text)) {
        rk_array_push(&build->libraries, rk_arena_format(&build->arena, "-l%s", entry->text));
        return;
    }
    rk_path_kind kind;
    const char *name = locate(list, entry, &kind);
    if (name && build->desc->windows_engine) {
        add_library_for_windows(list, entry, name);
    } else if (name) {
        rk_array_push(&build->libraries, in_project(build, name));
    }
}

static void add_own_folders(lister *list) {
    rk_script_build *build = list->build;
    const rk_plugin_manifest *plugin = build->desc->plugin;
    const char *own = rk_path_join(&build->arena, list->home, plugin ? "src" : "scripts");
    build->scripts_folder = in_project(build, own);
    if (plugin) {
        const char *headers = rk_path_join(&build->arena, list->home, "include");
        rk_array_push(&build->include_folders, in_project(build, headers));
        add_folder(list, headers, true);
    }
    if (!plugin || build->desc->outside.sources.count == 0) {
        add_folder(list, own, false);
    }
}

bool rk_list_inputs(rk_script_build *build) {
    const rk_scripts_desc *desc = build->desc;
    lister list = {.build = build,
                   .home = desc->plugin ? rk_path_join(&build->arena, "plugins", desc->plugin->id) : "."};
    add_own_folders(&list);
    for (size_t i = 0; i < desc->outside.sources.count; i++) {
        add_source(&list, &desc->outside.sources.items[i]);
    }
    for (size_t i = 0; i < desc->outside.include_folders.count; i++) {
        add_include_folder(&list, &desc->outside.include_folders.items[i]);
    }
    for (size_t i = 0; i < desc->outside.libraries.count; i++) {
        add_library(&list, &desc->outside.libraries.items[i]);
    }
    for (size_t i = 0; i < desc->borrowed_folders.count; i++) {
        rk_array_push(&build->include_folders, in_project(build, desc->borrowed_folders.items[i]));
    }
    rk_map_free(&list.seen);
    return build->report.error_count == 0;
}

/// The key must outlast a move of the project.
static uint64_t hash_folder(const rk_script_build *build, uint64_t hash, const char *folder) {
    const bool is_inside = strncmp(folder, build->project, strlen(build->project)) == 0;
    return rk_hash_combine(hash, rk_hash_name(folder + (is_inside ? strlen(build->project) : 0)));
}

bool rk_hash_inputs(rk_script_build *build, uint64_t *hash) {
    rk_error err = {0};
    bool is_read = true;
    *hash = rk_hash_combine(*hash, build->desc->borrowed_folders.count);
    for (size_t i = 0; i < build->include_folders.count; i++) {
        *hash = hash_folder(build, *hash, build->include_folders.items[i]);
    }
    for (size_t i = 0; is_read && i < build->files.count; i++) {
        *hash = rk_hash_combine(*hash, rk_hash_name(build->files.items[i]));
        is_read = rk_hash_file(build, build->files.items[i], hash, &err);
    }
    for (size_t i = 0; is_read && i < build->libraries.count; i++) {
        // The whole path counts, as the linker may record it.
        const char *library = build->libraries.items[i];
        *hash = rk_hash_combine(*hash, rk_hash_name(library));
        is_read = library[0] != '/' || rk_hash_file(build, library, hash, &err);
    }
    return is_read || rk_report_add(&build->report, &err);
}

rk_place rk_entry_place(rk_script_build *build, const rk_code_entry *entry) {
    const rk_plugin_manifest *plugin = build->desc->plugin;
    const char *file = plugin ? rk_arena_format(&build->arena, "plugins/%s/plugin.json", plugin->id) : "game.json";
    return (rk_place){file, entry->place.line, entry->place.column};
}
