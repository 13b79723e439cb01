#pragma once
#include "assets/meta.h"
#include "base/map.h"
#include "base/os/file.h"
#include <retick/asset_manager.h>

/// The kind of a data asset is this and its type's name.
#define RK_DATA_KIND_PREFIX "data:"

/// One file under a project's assets folder.
typedef struct rk_asset {
    uint64_t id;      ///< What a reference holds: `rk_hash_name(path)`.
    const char *path; ///< Relative to the assets folder.
    const char *file; ///< The path to open.
    /// As `rk_type.asset_kind`: "image", "map", "scene", "prefab", "data:TYPE" or an importer's name. NULL for any
    /// other file, and for a .data file that names no type.
    const char *kind;
    bool has_meta;
    uint32_t meta_problem; ///< The code of what is wrong with it, or 0.
    rk_meta meta;          ///< As much of it as could be read.
} rk_asset;

/// The files that a project's scripts and scenes can refer to. A zeroed catalog is empty.
typedef struct rk_catalog {
    const char *folder;
    RK_ARRAY(rk_asset) assets; ///< Sorted by path. Metas are not among them.
    rk_strings orphans;        ///< The paths of assets that have a meta and no file.
    rk_map index_by_id, index_by_guid;
    rk_arena arena;
} rk_catalog;

/// Overwrites `catalog`. A missing folder gives an empty one, and so does a failure.
bool rk_catalog_scan(rk_catalog *catalog, const char *assets_folder, rk_error *err);
/// Overwrites `copy`.
void rk_catalog_copy(rk_catalog *copy, const rk_catalog *catalog);
void rk_catalog_free(rk_catalog *catalog);
/// Gives each file that has no kind the name of its importer. Call it before other threads share the catalog.
void rk_catalog_add_kinds(rk_catalog *catalog, const rk_importer *importers, size_t count);

bool rk_asset_has_kind(const rk_asset *asset, const char *kind);
/// `extension` is such as ".png". A Tiled map that was saved as .json counts as ".tmj".
bool rk_asset_has_extension(const rk_asset *asset, const char *extension);
/// The last of `importers` that takes the file, or NULL.
const rk_importer *rk_asset_importer(const rk_asset *asset, const rk_importer *importers, size_t count);

/// Returns NULL for the zero reference, and for one whose file is gone.
const rk_asset *rk_catalog_find(const rk_catalog *catalog, uint64_t id);
/// Of several with one guid, returns the one that a repair would leave it with.
const rk_asset *rk_catalog_find_guid(const rk_catalog *catalog, rk_guid guid);
/// Finds a path or a guid as `rk_catalog_resolve` does, but says nothing.
const rk_asset *rk_catalog_find_name(const rk_catalog *catalog, const char *name);
/// The path to open for the meta of the asset at `path`.
const char *rk_catalog_meta_file(const rk_catalog *catalog, rk_arena *arena, const char *path);
/// Turns a path that can be opened into one relative to the assets folder. NULL if it lies outside.
const char *rk_catalog_path_of_file(const rk_catalog *catalog, rk_arena *arena, const char *file);
/// Finds the asset that a path which can be opened means. Another letter case gives a warning at `place`. Returns NULL,
/// and says nothing, if there is none.
const rk_asset *rk_catalog_resolve_file(const rk_catalog *catalog, const char *file, rk_place place, rk_report *report);
/// Finds the asset of `kind` that a document names at `place`, by its path or by RK_GUID_PREFIX and its guid.
/// Backslashes or another letter case give a warning. Otherwise reports an error that suggests the nearest path, and
/// returns NULL.
const rk_asset *rk_catalog_resolve(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                                   rk_report *report);
