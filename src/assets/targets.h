#pragma once
#include "assets/catalog.h"
#include "assets/mentions.h"

// Which file a mention means. Paths start from the assets folder, so the project's own files start with "../".

typedef struct rk_path_change {
    const char *from, *to;
} rk_path_change;

/// Each is of a file, or of a folder with all that is in it. A zeroed set is empty.
typedef struct rk_path_changes {
    RK_ARRAY(rk_path_change) all;
    rk_map index_by_from;
    rk_arena arena;
} rk_path_changes;

/// Both are copied.
void rk_path_changes_add(rk_path_changes *changes, const char *from, const char *to);
void rk_path_changes_free(rk_path_changes *changes);
/// `path` itself if none concerns it. `changes` may be NULL.
const char *rk_path_after(const rk_path_changes *changes, const char *path, rk_arena *arena);

/// The assets by the names that classes and scripts give them.
typedef struct rk_targets {
    const rk_catalog *catalog;
    rk_strings paths; ///< In the catalog's order.
    rk_map by_class, by_constant;
    rk_arena arena;
} rk_targets;

/// As they would be after `moves`, which may be NULL.
void rk_targets_init(rk_targets *targets, const rk_catalog *catalog, const rk_path_changes *moves);
void rk_targets_free(rk_targets *targets);
/// The path that a mention in the file at `source` leads to, which may be missing. NULL if it is no reference.
const char *rk_mention_target(const rk_targets *targets, const char *source, const rk_mention *mention,
                              rk_arena *arena);

/// The folder that a file's relative paths start from.
const char *rk_relative_base(const char *source, rk_arena *arena);
/// The name that scripts have for the asset at `path`.
const char *rk_asset_constant(const char *path, rk_arena *arena);
/// The path to open.
const char *rk_catalog_file(const rk_catalog *catalog, const char *path, rk_arena *arena);
/// Appends the files that may name assets: such assets, game.json and the scripts. `arena` owns their paths.
void rk_list_sources(const rk_catalog *catalog, const rk_importer *importers, size_t importer_count, rk_arena *arena,
                     rk_strings *paths);
