#pragma once
#include "assets/catalog.h"
#include <retick/asset_manager.h>
#include <retick/reflect.h>

// The engine's side of <retick/asset_manager.h>.

/// How deep imports may load one another on one thread.
#define RK_MAX_IMPORT_DEPTH 64

typedef struct rk_manager_desc {
    const rk_catalog *catalog;    ///< Must outlive the manager.
    const rk_importer *importers; ///< The array is copied. Later ones win.
    size_t importer_count;
    uint32_t worker_count; ///< They start with the first background load. 0 means one for each core, up to 8.
    bool watch;            ///< Reload files when they change on disk, and take in new ones.
    const void *game;      ///< Whose importers they are. May be NULL, as may the next.
    rk_report *report;     ///< For `rk_assets_destroy`.
} rk_manager_desc;

/// Never fails. If the folder cannot be watched, the first pump warns of it.
rk_assets *rk_assets_open(const rk_manager_desc *desc);
/// The same with a catalog of its own, in place of that of `desc`.
rk_assets *rk_assets_open_folder(const char *folder, rk_manager_desc desc, rk_error *err);
/// Waits for the imports that have begun, and destroys every value. Each asset that is still held is an error in
/// `report`. No other thread may be using the manager. Both may be NULL.
void rk_assets_close(rk_assets *assets, rk_report *report);

const void *rk_assets_game(const rk_assets *assets);
/// The newest. It never changes, and lasts as long as the manager.
const rk_catalog *rk_assets_catalog(const rk_assets *assets);
/// Whether an importer takes this file.
bool rk_assets_can_import(const rk_assets *assets, const rk_asset *asset);

/// `asset` is the new version, lent for the call.
typedef void rk_reload_listener(void *user, const rk_loaded_asset *asset);
/// Once a frame, from one thread; never waits. Starts the reloads that were asked for or that the watcher found. Of
/// those that have ended, it reports the problems and passes the successes to `listener`, which may be NULL. Returns
/// true while reloads are under way.
bool rk_assets_pump(rk_assets *assets, rk_reload_listener *listener, void *user, rk_report *report);
/// For an editor's unsaved text: `rk_import_read` gives a copy of `text` in place of the file, or for NULL the file
/// again. Imports it at once, announces nothing, and returns a reference to the new version, or NULL if that failed.
const rk_loaded_asset *rk_assets_stand_in(rk_assets *assets, const char *path, const char *text, rk_report *report);
/// Lists the folder again. If files have come or gone, or their guids have changed, that makes a new catalog.
void rk_assets_rescan(rk_assets *assets, rk_report *report);
/// An error for each file whose last reload failed, and which is still there.
void rk_assets_report_unmended(rk_assets *assets, rk_report *report);
/// Returns each file that was not in the catalog before, once, and then NULL.
const rk_asset *rk_assets_take_added(rk_assets *assets);

/// What an importer says of a value that ticks can read.
typedef struct rk_asset_summary {
    const rk_type *type; ///< An RK_DATA type, or NULL.
    uint64_t hash;       ///< Of the value alone: equal on every machine.
} rk_asset_summary;

void rk_import_summarise(rk_import *import, rk_asset_summary summary);
/// Zeroed if the importer gave none.
rk_asset_summary rk_asset_summary_of(const rk_loaded_asset *asset);

const rk_catalog *rk_import_catalog(const rk_import *import);
/// The arena behind `rk_import_alloc`.
rk_arena *rk_import_arena(rk_import *import);
/// As `rk_import_depend`, for a path that can be opened. One outside the assets folder is ignored.
void rk_import_depend_on_file(rk_import *import, const char *file);
