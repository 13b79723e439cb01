#include "base/os/native.h"

#include "base/codes.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int rk_native_open(const char *path, rk_open_way way) {
    static const int flags[] = {[RK_OPEN_TO_READ] = O_RDONLY | O_NONBLOCK,
                                [RK_OPEN_TO_OVERWRITE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [RK_OPEN_TO_APPEND] = O_WRONLY | O_CREAT | O_APPEND,
                                [RK_OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [RK_OPEN_NEW_PRIVATE] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[way] | O_CLOEXEC, way == RK_OPEN_NEW_PRIVATE ? 0600 : 0666);
}

int rk_native_duplicate(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

ptrdiff_t rk_native_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    return pread(descriptor, bytes, size, (off_t)offset);
}

bool rk_native_settle(int descriptor, const char *model) {
    struct stat status;
    if (model != NULL && stat(model, &status) == 0) {
        fchmod(descriptor, status.st_mode & 0777);
    }
    return fdatasync(descriptor) == 0 || errno == EINVAL;
}

static bool translate(const struct stat *found, rk_native_status *status) {
    const rk_path_kind kind = S_ISDIR(found->st_mode)   ? RK_PATH_FOLDER
                              : S_ISREG(found->st_mode) ? RK_PATH_FILE
                                                        : RK_PATH_OTHER;
    *status = (rk_native_status){kind, (uint64_t)found->st_size, found->st_mtime, found->st_dev, found->st_ino};
    return true;
}

bool rk_native_status_of(const char *path, rk_native_status *status) {
    struct stat found;
    return stat(path, &found) == 0 && translate(&found, status);
}

bool rk_native_status_of_open(int descriptor, rk_native_status *status) {
    struct stat found;
    return fstat(descriptor, &found) == 0 && translate(&found, status);
}

bool rk_native_may_write(const char *path) {
    return access(path, rk_path_kind_of(path) == RK_PATH_FOLDER ? W_OK | X_OK : W_OK) == 0;
}

bool rk_native_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool rk_native_rename_if_free(const char *from, const char *to) {
    const bool is_linked = link(from, to) == 0;
    if (is_linked) {
        unlink(from);
    }
    return is_linked;
}

bool rk_native_remove_file(const char *path) {
    return unlink(path) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status;
    (void)kind;
    (void)position;
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

bool rk_native_remove_tree(const char *path) {
    const int most_open_folders = 16;
    return nftw(path, remove_entry, most_open_folders, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

bool rk_native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool rk_native_list(rk_arena *arena, const char *folder, rk_strings *names) {
    DIR *entries = opendir(folder);
    if (entries == NULL) {
        return false;
    }
    for (const struct dirent *entry = readdir(entries); entry != NULL; entry = readdir(entries)) {
        if (entry->d_name[0] != '.') {
            rk_array_push(names, rk_arena_string(arena, entry->d_name));
        }
    }
    closedir(entries);
    return true;
}

const char *rk_native_resolve(rk_arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? rk_arena_string(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

size_t rk_native_root_length(const char *path) {
    return path[0] == '/';
}

void rk_native_mend_slashes(char *path) { // NOLINT(readability-non-const-parameter)
    (void)path;
}

uint32_t rk_native_process_id(void) {
    return (uint32_t)getpid();
}

bool rk_swap_paths(const char *one, const char *other) {
    return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0;
}

bool rk_make_executable(const char *path, rk_error *err) {
    struct stat status;
    // For whoever may read it.
    return (stat(path, &status) == 0 && chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           rk_fail(err, RK_CODE_FILE_UNWRITABLE, (rk_place){path},
                   "cannot mark this as a program (%s); choose a disk that allows that", strerror(errno));
}

void rk_remove_empty_folder(const char *path) {
    rmdir(path);
}
