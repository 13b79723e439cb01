#pragma once
#include "modules/tilemap/model.h"
#include <jansson.h>

// A layer's cells as Tiled's global ids, in a JSON value that is never changed in place: a tree of lists with blocks of
// 16 by 16 cells for leaves. An edit shares all the blocks that it leaves alone, and equal cells make equal trees.
// JSON's null, and NULL, hold no tile.

typedef struct rk_coords {
    int32_t x, y;
} rk_coords;

/// The cells of the block that holds a cell, or NULL if they are all empty.
const uint32_t *rk_gids_block(const json_t *gids, int32_t x, int32_t y);
uint32_t rk_gids_at(const json_t *gids, rk_coords cell);
void rk_gids_copy_row(const json_t *gids, rk_coords first, int32_t count, uint32_t *row);

/// `cells` is never NULL.
typedef void rk_gids_visitor(void *user, rk_coords corner, const uint32_t *cells);
/// Visits each block of `after` that is not the very one of `before`, and looks at no others.
void rk_gids_compare(const json_t *before, const json_t *after, rk_gids_visitor *visit, void *user);
/// The smallest range that holds every tile.
rk_cell_range rk_gids_range(const json_t *gids);

/// Changes that are being gathered. Give it `base`, which must outlast it, and zero the rest.
typedef struct rk_gids_edit {
    json_t *base;
    RK_ARRAY(rk_map_block *) blocks;
    rk_map index;
    rk_map_block *recent[4]; ///< So that blocks which touch never take each other's place.
} rk_gids_edit;

/// The edit's own copy of the block that holds a cell.
rk_map_block *rk_gids_edit_block(rk_gids_edit *edit, rk_coords cell);

/// For reading and writing.
RK_INLINE uint32_t *rk_gids_edit_cell(rk_gids_edit *edit, rk_coords cell) {
    rk_map_block **recent = &edit->recent[(cell.x >> RK_BLOCK_SHIFT & 1) * 2 + (cell.y >> RK_BLOCK_SHIFT & 1)];
    if (*recent == NULL || (*recent)->x != rk_block_start(cell.x) || (*recent)->y != rk_block_start(cell.y)) {
        *recent = rk_gids_edit_block(edit, cell);
    }
    return &(*recent)->cells[rk_block_offset(cell.x, cell.y)];
}

void rk_gids_edit_drop(rk_gids_edit *edit);
/// Returns a new reference to the cells as they are now, and frees `edit`.
json_t *rk_gids_edit_finish(rk_gids_edit *edit);

/// Takes `gids`, and returns them with that block.
json_t *rk_gids_with_block(json_t *gids, const rk_map_block *block);
/// Returns a new reference, in which each tile is what `change` makes of it.
json_t *rk_gids_transform(json_t *gids, uint32_t (*change)(const void *user, rk_coords cell, uint32_t gid),
                          const void *user);
