#pragma once
#include "modules/tilemap/tiled/reader.h"
#include "modules/tilemap/tree/tree.h"

/// The engine's model of a map's tree. Unlike a loaded one it changes, between frames, when cells are painted.
typedef struct rk_tiled_mirror {
    rk_map_model *model;
    json_t *root;
    rk_tiled_reader reader; ///< Numbers the brushes.
    rk_report quiet;
} rk_tiled_mirror;

/// `path` is the map's file, which its own paths start from. Returns NULL if the engine could not load it.
rk_tiled_mirror *rk_tiled_mirror_create(json_t *root, const char *path, rk_tiled_trees trees, rk_error *err);
void rk_tiled_mirror_destroy(rk_tiled_mirror *mirror);
bool rk_tiled_differs_only_in_cells(json_t *a, const json_t *b);
/// Takes in a tree that differs in its cells alone, at the cost of the blocks that do. After false, make a new mirror.
bool rk_tiled_mirror_follow(rk_tiled_mirror *mirror, json_t *root);

/// What the model has for an item of the map's "tilesets". NULL after the last.
const rk_map_tileset *rk_tiled_mirror_tileset(const rk_tiled_mirror *mirror, size_t index);
/// Has no tileset if the id belongs to none.
rk_map_brush rk_tiled_mirror_brush(const rk_tiled_mirror *mirror, uint32_t gid);
