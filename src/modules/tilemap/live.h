#pragma once
#include "ecs/carriers.h"
#include "modules/tilemap/change.h"
#include "modules/tilemap/layout.h"
#include "modules/tilemap/levels.h"

// A scene's maps as ticks see them: the files' cells, and over those an index of the world's `rk_tile_change`s. The
// index is only a cache. What it answers depends on the world alone, though its numbering depends on what came before.

typedef struct rk_live_brush {
    rk_map_brush brush;
    rk_tile tile;
    const rk_map_tile *data; ///< May be NULL.
    const rk_outline *outlines;
    bool is_solid, was_set;
    uint8_t cost; ///< 0 if the tile has none.
} rk_live_brush;

typedef struct rk_live_map {
    const rk_map_model *model;
    RK_ARRAY(rk_live_brush) brushes; ///< The model's, then others that have been set.
    rk_map brush_by_tile;
    RK_ARRAY(rk_tile) set_tiles; ///< Each that has ever been set. It only grows.
    struct rk_live_layer *layers;
    size_t layer_count;
    bool has_costs; ///< Some tile of its tilesets has one.
} rk_live_map;

/// A block in which some cell has been set, in any timeline.
typedef struct rk_live_block {
    uint64_t revision;                ///< Grows whenever one of its cells changes, by a rollback too.
    uint32_t changes[RK_BLOCK_CELLS]; ///< One more than the index of the cell's change, or 0.
} rk_live_block;

typedef struct rk_live_layer {
    struct rk_live_maps *owner;
    rk_live_map *map;
    const rk_map_layer *layer;
    uint32_t key;        ///< What an `rk_map_cell` calls it.
    uint32_t key_in_map; ///< As `rk_layer_key` gives it.
    rk_map_layout layout;
    rk_point origin;      ///< Of its point (0, 0), in the world.
    rk_cell_range extent; ///< The cells that can be set.
    bool is_all_solid, can_be_solid;
    rk_map block_index;
    RK_ARRAY(rk_live_block *) blocks;
    rk_cell_range changed; ///< Holds every cell that has ever been set.
} rk_live_layer;

typedef struct rk_live_change {
    rk_entity entity;
    rk_tile_change value;
    rk_live_layer *layer; ///< NULL if the maps have no such cell.
    uint32_t brush;
    uint32_t shadowed; ///< What the cell's entry in its block was before.
} rk_live_change;

typedef struct rk_live_maps {
    rk_live_map *maps;
    size_t map_count;
    rk_live_layer *layers;
    size_t layer_count;
    rk_map layer_by_key;
    RK_ARRAY(rk_live_change) changes; ///< In the world's order.
    rk_carriers carriers;
    rk_point grid_origin; ///< The view's `origin`, before it was rounded.
    uint64_t hash;
    /// Hears of each change to a cell that can be solid, by a rollback too. May be NULL.
    void (*after_change)(void *user, const rk_live_layer *layer, int32_t x, int32_t y);
    void *after_change_user;
    rk_arena arena;
} rk_live_maps;

/// The models must outlive every call but the next.
rk_live_maps *rk_live_maps_create(const rk_placed_map *maps, size_t count);
void rk_live_maps_destroy(rk_live_maps *live);
/// Covers all that ticks can read of the files, and is the same on every machine.
uint64_t rk_live_maps_hash(const rk_live_maps *live);

/// Names a tile layer within its map, in any version of that.
uint32_t rk_layer_key(const rk_map_model *model, const rk_map_layer *layer);
/// Returns NULL if there is no such layer, or `live` is NULL.
rk_live_layer *rk_live_find_layer(const rk_live_maps *live, uint32_t key);
/// Finds or adds a brush. Returns false if the map lacks the tile's tileset.
bool rk_live_find_brush(rk_live_maps *live, rk_live_map *map, rk_tile tile, uint32_t *brush);
/// Returns NULL if no cell of the block that holds this one has ever been set.
rk_live_block *rk_live_find_block(const rk_live_layer *layer, int32_t x, int32_t y);
/// What a cell holds now. It lasts until the next change.
const rk_live_brush *rk_live_cell(const rk_live_layer *layer, int32_t x, int32_t y);
/// Whether a cell holds something else than in the file.
bool rk_live_cell_differs(const rk_live_layer *layer, int32_t x, int32_t y);
/// The top-left corner of the box around a cell, in the world.
rk_point rk_live_cell_corner(const rk_live_layer *layer, int32_t x, int32_t y);
/// A property of a tile, or else of its tileset, the layer, its groups or the map. NULL if none has it.
const rk_property *rk_live_find_property(const rk_live_layer *layer, const rk_live_brush *brush, const char *path);
/// The cell that holds a point of the world.
rk_map_cell rk_live_cell_at(const rk_live_layer *layer, rk_point point);

RK_INLINE bool rk_live_is_solid(const rk_live_layer *layer, const rk_live_brush *brush) {
    return brush->is_solid || (layer->is_all_solid && brush->tile.tileset != 0);
}

RK_INLINE bool rk_tile_equal(rk_tile a, rk_tile b) {
    return a.tileset == b.tileset && a.id == b.id && a.flips == b.flips;
}
