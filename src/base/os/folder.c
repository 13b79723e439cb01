#include "base/os/file.h"

#include "base/codes.h"
#include "base/os/native.h"
#include "base/os/path.h"
#include "base/pack.h"
#include <errno.h>

/// A folder that is being listed, and those that led to it.
typedef struct visit {
    const struct visit *parent;
    const char *path;
    const char *relative_path;
    rk_native_status status;
} visit;

static bool leads_in_a_circle(const visit *folder) {
    for (const visit *outer = folder->parent; outer; outer = outer->parent) {
        if (outer->status.device == folder->status.device && outer->status.serial == folder->status.serial) {
            return true;
        }
    }
    return false;
}

static bool list_folder(rk_arena *arena, const visit *folder, rk_strings *paths, rk_error *err) {
    rk_strings names = {0};
    bool succeeded =
        rk_native_list(arena, folder->path, &names) ||
        rk_fail(err, RK_CODE_FOLDER_UNREADABLE, (rk_place){folder->path},
                "cannot list this folder (%s); check that it is a folder that you may read", strerror(errno));
    for (size_t i = 0; i < names.count && succeeded; i++) {
        visit inner = {.parent = folder, .path = rk_path_join(arena, folder->path, names.items[i])};
        // A link may lead nowhere, as an editor's lock does.
        if (!rk_native_status_of(inner.path, &inner.status)) {
            continue;
        }
        inner.relative_path = rk_path_join(arena, folder->relative_path, names.items[i]);
        if (inner.status.kind == RK_PATH_FILE) {
            rk_array_push(paths, inner.relative_path);
        } else if (inner.status.kind == RK_PATH_FOLDER && !leads_in_a_circle(&inner)) {
            succeeded = list_folder(arena, &inner, paths, err);
        }
    }
    rk_array_free(&names);
    return succeeded;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool rk_list_files(rk_arena *arena, const char *folder, rk_strings *paths, rk_error *err) {
    if (rk_path_is_packed(folder)) {
        return rk_pack_list(arena, folder, paths, err);
    }
    visit top = {.path = folder, .relative_path = ""};
    if (!rk_native_status_of(folder, &top.status) && errno == ENOENT) {
        return true;
    }
    const size_t first = paths->count;
    if (!list_folder(arena, &top, paths, err)) {
        paths->count = first;
        return false;
    }
    if (paths->count > first) {
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    }
    return true;
}

bool rk_make_folder(const char *path, rk_error *err) {
    char *partial = rk_copy_string(path);
    rk_native_mend_slashes(partial);
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        rk_native_make_folder(partial);
        *slash = '/';
    }
    free(partial);
    const int reason = rk_native_make_folder(path) ? 0 : errno;
    if (reason != 0 && rk_path_kind_of(path) != RK_PATH_FOLDER) {
        return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path},
                       "cannot make this folder (%s); check the permissions, or choose another path", strerror(reason));
    }
    return true;
}

bool rk_folder_is_writable(const char *path) {
    return rk_path_kind_of(path) == RK_PATH_FOLDER && rk_native_may_write(path);
}

bool rk_remove_tree(const char *path, rk_error *err) {
    if (!rk_native_remove_tree(path)) {
        return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path},
                       "cannot remove this (%s); check the permissions, or remove it by hand", strerror(errno));
    }
    return true;
}
