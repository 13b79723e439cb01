#pragma once
#include "base/memory.h"
#include "base/os/lock.h"
#include <retick/error.h>

/// A new folder that only this user can enter, with a path short enough for sockets. A zeroed one is closed.
typedef struct rk_private_folder {
    const char *path;
    rk_lock *lock;
} rk_private_folder;

/// `arena` owns its path. It also removes those with the same `prefix` whose makers were killed.
bool rk_private_folder_open(rk_private_folder *folder, rk_arena *arena, const char *prefix, rk_error *err);
/// Removes it, with all that is in it.
void rk_private_folder_close(rk_private_folder *folder);
