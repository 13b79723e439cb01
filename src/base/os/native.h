#pragma once
#include "base/os/file.h"

// What each system has to give the files of this folder that all systems share. A failure is false or -1, with `errno`.

typedef enum rk_open_way {
    RK_OPEN_TO_READ, ///< It never waits, not even for a pipe's writer.
    RK_OPEN_TO_OVERWRITE,
    RK_OPEN_TO_APPEND,
    RK_OPEN_NEW,         ///< Fails with EEXIST if there is one.
    RK_OPEN_NEW_PRIVATE, ///< The same, and only its owner can read it.
} rk_open_way;

/// Returns a descriptor for the C library's `read`, `write` and `close`, which no child process inherits.
int rk_native_open(const char *path, rk_open_way way);
int rk_native_duplicate(int descriptor);
/// As `pread`.
ptrdiff_t rk_native_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);
/// Waits until it is on the disk. `model`, which may be NULL, is a file whose permissions it takes.
bool rk_native_settle(int descriptor, const char *model);

typedef struct rk_native_status {
    rk_path_kind kind;
    uint64_t size;
    int64_t changed_at;
    uint64_t device, serial; ///< Together they tell it from every other file.
} rk_native_status;

/// Through links.
bool rk_native_status_of(const char *path, rk_native_status *status);
bool rk_native_status_of_open(int descriptor, rk_native_status *status);
bool rk_native_may_write(const char *path);

/// In one step, in place of any file at `to`.
bool rk_native_rename(const char *from, const char *to);
/// The same, but it replaces nothing.
bool rk_native_rename_if_free(const char *from, const char *to);
bool rk_native_remove_file(const char *path);
/// Never follows a link. A missing path is no failure.
bool rk_native_remove_tree(const char *path);
bool rk_native_make_folder(const char *path);
/// Appends the names in a folder, in no order, but for those that start with a dot.
bool rk_native_list(rk_arena *arena, const char *folder, rk_strings *names);
/// Absolute and without links. NULL if it does not exist.
const char *rk_native_resolve(rk_arena *arena, const char *path);

/// How much of `path` is its root, such as "/", "C:/" or the "//" before a server's name. 0 if it is relative.
size_t rk_native_root_length(const char *path);
/// Turns what else this system takes for a slash into one.
void rk_native_mend_slashes(char *path);
uint32_t rk_native_process_id(void);
