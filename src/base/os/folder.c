#include "base/os/file.h"

#include "base/codes.h"
#include "base/os/path.h"
#include "base/pack.h"
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/// A folder that is being listed, and those that led to it.
typedef struct visit {
    const struct visit *parent;
    const char *path;
    const char *relative_path;
    struct stat status;
} visit;

static bool leads_in_a_circle(const visit *folder) {
    for (const visit *outer = folder->parent; outer; outer = outer->parent) {
        if (outer->status.st_dev == folder->status.st_dev && outer->status.st_ino == folder->status.st_ino) {
            return true;
        }
    }
    return false;
}

static bool list_folder(rk_arena *arena, const visit *folder, rk_strings *paths, rk_error *err) {
    DIR *entries = opendir(folder->path);
    if (!entries) {
        return rk_fail(err, RK_CODE_FOLDER_UNREADABLE, (rk_place){folder->path},
                       "cannot list this folder (%s); check that it is a folder that you may read", strerror(errno));
    }
    bool succeeded = true;
    for (const struct dirent *entry = readdir(entries); entry && succeeded; entry = readdir(entries)) {
        visit inner = {.parent = folder, .path = rk_path_join(arena, folder->path, entry->d_name)};
        // stat fails on a link that leads nowhere, such as an editor's lock.
        if (entry->d_name[0] == '.' || stat(inner.path, &inner.status) != 0) {
            continue;
        }
        inner.relative_path = rk_path_join(arena, folder->relative_path, entry->d_name);
        if (S_ISREG(inner.status.st_mode)) {
            rk_array_push(paths, inner.relative_path);
        } else if (S_ISDIR(inner.status.st_mode) && !leads_in_a_circle(&inner)) {
            succeeded = list_folder(arena, &inner, paths, err);
        }
    }
    closedir(entries);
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
    if (stat(folder, &top.status) != 0 && errno == ENOENT) {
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
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, 0777);
        *slash = '/';
    }
    free(partial);
    const int reason = mkdir(path, 0777) == 0 ? 0 : errno;
    if (reason != 0 && rk_path_kind_of(path) != RK_PATH_FOLDER) {
        return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path},
                       "cannot make this folder (%s); check the permissions, or choose another path", strerror(reason));
    }
    return true;
}

bool rk_folder_is_writable(const char *path) {
    return rk_path_kind_of(path) == RK_PATH_FOLDER && access(path, W_OK | X_OK) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status;
    (void)kind;
    (void)position;
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

bool rk_remove_tree(const char *path, rk_error *err) {
    const int most_open_folders = 16;
    if (nftw(path, remove_entry, most_open_folders, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT) {
        return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path},
                       "cannot remove this (%s); check the permissions, or remove it by hand", strerror(errno));
    }
    return true;
}

void rk_remove_empty_folder(const char *path) {
    rmdir(path);
}
