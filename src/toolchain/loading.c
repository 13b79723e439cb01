#include "toolchain/loading.h"
#include "base/os/clock.h"
#include "base/os/lock.h"
#include "base/os/path.h"
#include "runtime/codes.h"
#include <inttypes.h>

/// The system loads each file once, so a second game needs a second file.
static rk_library *open_copy(rk_arena *arena, const char *path, rk_error *err) {
    // Beside the original, it still finds what that finds through $ORIGIN.
    const char *folder = rk_path_folder(arena, path);
    const char *spare = rk_path_of_user_cache(arena);
    if (!rk_folder_is_writable(folder) && spare && rk_make_folder(spare, NULL)) {
        folder = spare;
    }
    const char *copy = rk_arena_format(arena, "%s/.%" PRIx64 "-%s", folder, rk_clock_ns(), rk_path_name(path));
    rk_text bytes = {0};
    const bool is_copied = rk_read_file(path, &bytes, err) && rk_write_file(copy, bytes.items, bytes.count, err);
    rk_library *library = is_copied ? rk_library_open(copy, err) : NULL;
    rk_remove_tree(copy, NULL);
    rk_array_free(&bytes);
    return library;
}

static rk_library *keep(rk_project_code *code, rk_library *library) {
    if (library) {
        rk_array_push(&code->libraries, library);
    }
    return library;
}

rk_library *rk_load_module_library(rk_project_code *code, const char *project_folder, const char *path,
                                   const char *const *needed, rk_error *err) {
    // Once loaded, they are found by name, so the module's library needs no search path.
    for (; needed && *needed; needed++) {
        if (!keep(code, rk_library_open(*needed, err))) {
            return NULL;
        }
    }
    // Two threads must not both find that it is not open yet.
    rk_lock *lock = rk_lock_acquire(rk_path_join(&code->arena, project_folder, ".retick/.lock"));
    rk_library *library = rk_library_is_open(path) ? open_copy(&code->arena, path, err) : rk_library_open(path, err);
    rk_lock_release(lock);
    return keep(code, library);
}

void rk_close_libraries(rk_project_code *code, size_t kept) {
    while (code->libraries.count > kept) {
        rk_library_close(code->libraries.items[--code->libraries.count]);
    }
}

/// The lists that the comparison is inside, as a struct may hold a list of its own kind.
typedef struct list_trail {
    const rk_type *list;
    const struct list_trail *outer;
} list_trail;

static bool is_laid_out_alike(const rk_type *a, const rk_type *b, const list_trail *trail) {
    if (a->kind != b->kind || a->role != b->role || a->purpose != b->purpose || a->tier != b->tier ||
        a->size != b->size || (a->count != b->count && a->kind != RK_KIND_ENUM)) {
        return false;
    }
    for (const list_trail *at = trail; at; at = at->outer) {
        if (at->list == a) {
            return true;
        }
    }
    for (uint32_t i = 0; a->kind == RK_KIND_STRUCT && i < a->count; i++) {
        if (strcmp(a->fields[i].name, b->fields[i].name) != 0 || a->fields[i].offset != b->fields[i].offset ||
            !is_laid_out_alike(a->fields[i].type, b->fields[i].type, trail)) {
            return false;
        }
    }
    return !a->element || is_laid_out_alike(a->element, b->element, &(list_trail){a, trail});
}

static const rk_type *find_listed(const rk_module *module, uint64_t id) {
    const rk_type *const *type = module->types;
    while (type && *type && (*type)->id != id) {
        type++;
    }
    return type ? *type : NULL;
}

bool rk_check_shared_types(const rk_project_code *code, rk_library *library, const rk_module *module, rk_place place,
                           rk_report *report) {
    const uint32_t errors_before = report->error_count;
    rk_arena arena = {0};
    for (size_t i = 0; i < code->plugins.count; i++) {
        const rk_loaded_plugin *owner = &code->plugins.items[i];
        for (const rk_type *const *type = owner->module->types; type && *type; type++) {
            const rk_type *twin = find_listed(module, (*type)->id);
            const rk_type *copy = rk_library_find(library, rk_arena_format(&arena, "rk_type_%s", (*type)->name));
            if (twin) {
                rk_report_error(report, RK_CODE_PLUGIN_TYPE_CLASH, place,
                                "`%s` at %s:%u is also a type of the plugin '%s'; rename it, or include that plugin's "
                                "header instead",
                                twin->name, twin->file, twin->line, owner->id);
            } else if (copy && !is_laid_out_alike(copy, *type, NULL)) {
                rk_report_error(report, RK_CODE_PLUGIN_TYPE_CLASH, place,
                                "`%s` at %s:%u has other fields than it had when the plugin '%s' was built; build both "
                                "from the same header and macros",
                                copy->name, copy->file, copy->line, owner->id);
            }
        }
    }
    rk_arena_free(&arena);
    return report->error_count == errors_before;
}
