#pragma once
#include "base/map.h"
#include "base/os/file.h"

/// One file under a project's assets folder.
typedef struct rk_asset {
    uint64_t id;      ///< What a reference holds: `rk_hash_name(path)`.
    const char *path; ///< Relative to the assets folder.
    const char *file; ///< The path to open.
    const char *kind; ///< "image", "map" or "scene", as `rk_type.asset_kind`. NULL for any other file.
} rk_asset;

/// The files that a project's scripts and scenes can refer to. A zeroed catalog is empty.
typedef struct rk_catalog {
    RK_ARRAY(rk_asset) assets; ///< Sorted by path.
    rk_map index_by_id;
    rk_arena arena;
} rk_catalog;

/// Overwrites `catalog`. A missing folder gives an empty one, and so does a failure.
bool rk_catalog_scan(rk_catalog *catalog, const char *assets_folder, rk_error *err);
void rk_catalog_free(rk_catalog *catalog);

/// Returns NULL for the zero reference, and for one whose file is gone.
const rk_asset *rk_catalog_find(const rk_catalog *catalog, uint64_t id);
/// Finds the asset of `kind` that a document names at `place`. Backslashes or another letter case give a warning.
/// Otherwise reports an error that suggests the nearest path, and returns NULL.
const rk_asset *rk_catalog_resolve(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                                   rk_report *report);
