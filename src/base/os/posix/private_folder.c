#include "base/os/private_folder.h"

#include "base/codes.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PARENT = 60 };
#define LOCK_NAME "in-use"

static bool is_abandoned(rk_arena *arena, const char *path) {
    struct stat status;
    const char *lock = rk_path_join(arena, path, LOCK_NAME);
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           rk_path_kind_of(lock) == RK_PATH_FILE && !rk_lock_is_held(lock);
}

static void remove_abandoned(rk_arena *arena, const char *parent, const char *prefix) {
    DIR *listing = opendir(parent);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (rk_starts_with(entry->d_name, prefix) && is_abandoned(arena, rk_path_join(arena, parent, entry->d_name))) {
            rk_remove_tree(rk_path_join(arena, parent, entry->d_name), NULL);
        }
    }
    closedir(listing);
}

bool rk_private_folder_open(rk_private_folder *folder, rk_arena *arena, const char *prefix, rk_error *err) {
    const char *const parents[] = {rk_environment("XDG_RUNTIME_DIR"), rk_environment("TMPDIR"), "/tmp"};
    *folder = (rk_private_folder){0};
    for (size_t i = 0; i < RK_COUNT(parents) && folder->path == NULL; i++) {
        const bool fits = parents[i] != NULL && parents[i][0] == '/' && strlen(parents[i]) <= LONGEST_PARENT;
        folder->path = fits ? mkdtemp(rk_arena_format(arena, "%s/%sXXXXXX", parents[i], prefix)) : NULL;
    }
    if (folder->path == NULL) {
        return rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){"/tmp"},
                       "cannot make a folder here (%s); make room, or set TMPDIR", strerror(errno));
    }
    // It gets its name once it is held, or another process could take this folder for an abandoned one.
    const char *new_lock = rk_path_join(arena, folder->path, "new");
    folder->lock = rk_lock_acquire(new_lock);
    if (folder->lock != NULL) {
        rk_rename(new_lock, rk_path_join(arena, folder->path, LOCK_NAME), NULL);
    }
    remove_abandoned(arena, rk_path_folder(arena, folder->path), prefix);
    return true;
}

void rk_private_folder_close(rk_private_folder *folder) {
    if (folder->path != NULL) {
        rk_remove_tree(folder->path, NULL);
    }
    rk_lock_release(folder->lock);
    *folder = (rk_private_folder){0};
}
