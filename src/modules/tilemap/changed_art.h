#pragma once
#include "modules/tilemap/live.h"
#include "modules/tilemap/looks.h"

// A block that no tick has changed is drawn straight from the model. A changed one is drawn from a copy, which is made
// when it comes into view, replaced rather than altered, and dropped when it has been out of view for a while.

/// How many copies, of a kilobyte each, a map keeps beyond those in view.
#define RK_CHANGED_BLOCK_BUDGET 1024

/// A map's looks, and the copies of its changed blocks.
typedef struct rk_changed_art {
    const rk_map_model *model;
    rk_look_maker maker;
    rk_tile_look *looks; ///< For each of the model's brushes, then for tiles that ticks have set.
    uint32_t look_count, look_room;
    rk_map look_by_tile;
    rk_map tiles_seen; ///< By live map: how many of its `set_tiles` have a look.
    rk_area reach;     ///< Of those.
    RK_ARRAY(struct rk_block_copy *) copies;
    rk_map copy_index;
    uint64_t drawing, last_edition;
} rk_changed_art;

/// Makes the looks of the model's brushes. Editions count on from `edition`.
void rk_changed_art_init(rk_changed_art *art, const rk_map_model *model, rk_look_maker maker, uint64_t edition);
/// Makes those of the brushes that the model has gained since. No tile may have been set.
void rk_changed_art_add_brushes(rk_changed_art *art);
/// Frames keep the copies that they hold.
void rk_changed_art_free(rk_changed_art *art);
/// Call before each drawing of the map. `live` may be NULL.
void rk_changed_art_begin(rk_changed_art *art, const rk_live_map *live);
/// The cells to draw for the block of `layer` that holds a cell, and their edition. The frame holds them. Returns
/// NULL, and leaves `edition` alone, if nothing has been set there.
const uint32_t *rk_changed_art_cells(rk_changed_art *art, rk_render_frame *frame, const rk_map_layer *layer,
                                     const rk_live_layer *live, int32_t x, int32_t y, uint64_t *edition);
