#pragma once
#include "base/array.h"
#include "render/texture.h"
#include <retick/sprite.h>

typedef RK_ARRAY(rk_region) rk_regions;

/// How to cut a picture into frames. All is in pixels.
typedef struct rk_slicing {
    bool is_by_transparency;
    uint32_t width, height, margin, spacing; ///< Of a grid.
    uint32_t gap;                            ///< Pieces that are no further apart than this make one frame.
    uint32_t least_side;                     ///< A frame that is smaller both ways is a speck, and is left out.
} rk_slicing;

/// Appends the frames row by row, each row from the left. Returns false, with none, if a sheet cannot have so many.
bool rk_slice(const rk_texture *texture, const rk_slicing *slicing, rk_regions *frames);
/// How many whole cells of the grid fit the picture.
uint64_t rk_grid_cell_count(const rk_texture *texture, const rk_slicing *grid);
/// The smallest cells that divide the picture evenly and cut through nothing in it, or else usual ones.
rk_slicing rk_guess_grid(const rk_texture *texture);
