#pragma once
#include <retick/error.h>

/// Tells which files under a folder have changed, once the writing has died down.
typedef struct rk_watcher rk_watcher;

/// How long the folder must be quiet. An editor saves in several steps, and often several files.
#define RK_WATCH_QUIET_NS 50000000u
/// How long a file that is written all the time can hold the others up.
#define RK_WATCH_PATIENCE_NS 1000000000u

typedef struct rk_file_changes {
    const char *const *paths; ///< Written, made, moved or removed. Relative to the folder, each once.
    size_t count;
    bool may_be_any; ///< A whole folder went, or the system lost count.
} rk_file_changes;

rk_watcher *rk_watcher_create(const char *folder);
/// Leaves out the folders in it.
rk_watcher *rk_watcher_create_shallow(const char *folder);
/// `watcher` may be NULL.
void rk_watcher_destroy(rk_watcher *watcher);
/// Never waits. `now` is in nanoseconds on any clock. The result lasts until the next call. Warns, once, if a folder
/// cannot be watched.
rk_file_changes rk_watcher_poll(rk_watcher *watcher, uint64_t now, rk_report *report);
