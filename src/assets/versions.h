#pragma once
#include "assets/manager.h"
#include "assets/problems.h"
#include "assets/watcher.h"
#include "base/os/thread.h"
#include <stdatomic.h>

// The manager's insides. One mutex guards all of them, and is never held while an importer or a report runs.

typedef RK_ARRAY(uint64_t) rk_asset_ids;
typedef struct rk_asset_version rk_asset_version;
typedef RK_ARRAY(rk_asset_version *) rk_asset_versions;

/// One for each file that any catalog has had.
typedef struct rk_asset_entry {
    rk_assets *assets;
    // These two are read without the mutex. They only change when a file that had no kind gets one.
    const rk_asset *_Atomic asset;
    const rk_importer *_Atomic importer; ///< May be NULL.
    /// The newest that was imported well. It lives while any version is held, so that a later failed reload has
    /// something to leave in place.
    rk_asset_version *current;
    rk_asset_version *pending; ///< Queued or running.
    rk_asset_versions alive;
    rk_asset_ids dependencies; ///< Those of `current`, and of every attempt since.
    uint32_t references;       ///< To all its versions together.
    uint32_t import_count;
    char *stand_in;         ///< May be NULL.
    bool has_failed;        ///< The last time.
    bool has_failed_reload; ///< Since it was last imported well.
} rk_asset_entry;

typedef enum rk_version_state {
    RK_VERSION_QUEUED,
    RK_VERSION_RUNNING,
    RK_VERSION_READY,
    RK_VERSION_FAILED
} rk_version_state;

struct rk_asset_version {
    rk_loaded_asset loaded;
    rk_asset_entry *entry;
    rk_version_state state;
    uint32_t references;
    rk_asset_version *earlier, *later; ///< In the queue.
    uint64_t thread;                   ///< That imports it.
    rk_asset_version *awaited;         ///< What its importer is waiting for. These links never form a circle.
    RK_ARRAY(rk_semaphore *) waiters;
    bool has_told_warnings;

    // Only the importing thread writes these, and nothing does once the import has ended.
    void *value;
    uint32_t depth; ///< Of the longest chain of inputs, itself included.
    RK_ARRAY(const rk_loaded_asset *) inputs;
    rk_problems problems;
    rk_asset_summary summary;
    rk_arena arena;
};

struct rk_assets {
    const rk_catalog *_Atomic catalog; ///< The newest.
    rk_importer *importers;
    size_t importer_count;
    const void *game;
    rk_report *report;

    rk_mutex *scan_lock; ///< Taken before `mutex`. For the next, and for changing `catalog`.
    /// A catalog never changes, and other threads may be reading any, so they all last as long as the manager.
    RK_ARRAY(rk_catalog *) own_catalogs;

    RK_ARRAY(rk_asset_entry *) entries;
    rk_map entry_by_id;
    rk_mutex *mutex;
    rk_asset_version *first_queued, *last_queued;
    rk_asset_versions running; ///< In the order in which they began.

    RK_ARRAY(rk_thread *) workers;
    uint32_t worker_limit;
    rk_semaphore *work;
    bool is_stopping;

    rk_asset_ids changed; ///< Waiting to be reloaded.
    rk_asset_ids added;   ///< Waiting to be announced, but for the first few.
    size_t announced_count;
    // Only the pump uses these.
    rk_asset_versions reloading;
    rk_watcher *watcher;
    rk_thread *scanner;
    atomic_bool is_scanning; ///< The scanner clears it, and until then has the next to itself.
    rk_problems scan_problems;
};

RK_INLINE bool rk_version_has_ended(const rk_asset_version *version) {
    return version->state >= RK_VERSION_READY;
}

/// NULL if no catalog has had the file.
rk_asset_entry *rk_assets_entry(const rk_assets *assets, uint64_t id);
/// Gives each of its files an entry, and makes it the newest.
void rk_assets_use_catalog(rk_assets *assets, const rk_catalog *catalog);
/// `rk_assets_rescan` on a thread of its own, as a large folder takes many frames to list.
void rk_assets_begin_rescan(rk_assets *assets, rk_report *report);
/// Waits for that thread, if there is one, and reports its problems.
void rk_assets_end_rescan(rk_assets *assets, rk_report *report);

/// Returns a reference to the version that a load gets, which may be yet to be imported. With `afresh` that is never
/// `current`. With `in_background` a worker takes it on.
rk_asset_version *rk_entry_acquire(rk_asset_entry *entry, bool afresh, bool in_background);
/// Waits for a version's import, or does it. If it failed, releases the reference and returns NULL. `place` is where
/// the asset is named.
const rk_loaded_asset *rk_version_await(rk_asset_version *version, rk_place place, rk_report *report);
/// Whether another thread is importing it, or is going to.
bool rk_version_would_wait(const rk_asset_version *version);
/// For the thread that imports `version`.
void rk_version_depend(rk_asset_version *version, const char *path);
/// Waits for the imports that have begun.
void rk_assets_stop_workers(rk_assets *assets);

/// `rk_assets_load` for a name that stands at `place`.
const rk_loaded_asset *rk_assets_load_at(rk_assets *assets, const char *name, const char *kind, rk_place place,
                                         rk_report *report);
