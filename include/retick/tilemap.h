#pragma once
#include <retick/assets.h>
#include <retick/marks.h>
#include <retick/math.h>

/// Shows a Tiled map and adds its solid cells to `rk_tiles`. Maps are placed when the scene loads: a map's point
/// (0, 0) goes to the position of the entity's `rk_transform`, if it has one, and stays there.
RK_COMPONENT(rk_tilemap, tier = static) {
    rk_map_ref map;
};

/// The solid cells of all the scene's maps, as one grid that never changes. A system takes it as
/// `const rk_tiles *tiles` and reads it through the functions below; the fields are the engine's.
RK_VIEW(rk_tiles) {
    const uint32_t *bits; ///< One for each cell, row by row.
    int32_t columns, rows;
    rk_vec2 origin, cell_size;
    rk_vec2 min, max;
};

/// Tells whether `position` is in a solid cell. A cell holds its top and left edges. What is outside every map is
/// not solid, nor is NaN.
RK_INLINE bool rk_tiles_solid_at(const rk_tiles *tiles, rk_vec2 position) {
    // No branches, so that a system's loop stays vectorised: a position that is outside reads cell 0 and ignores it.
    const float x = (position.x - tiles->origin.x) / tiles->cell_size.x;
    const float y = (position.y - tiles->origin.y) / tiles->cell_size.y;
    const int32_t inside = (x >= 0.0f) & (y >= 0.0f) & (x < (float)tiles->columns) & (y < (float)tiles->rows);
    const int32_t column = (int32_t)(inside ? x : 0.0f);
    const int32_t row = (int32_t)(inside ? y : 0.0f);
    const int32_t cell = row * tiles->columns + column;
    // A zeroed view has no bits, so it lends its own first word.
    const uint32_t *bits = tiles->bits != NULL ? tiles->bits : (const uint32_t *)&tiles->columns;
    return ((bits[cell >> 5] >> (cell & 31)) & (uint32_t)inside) != 0;
}

/// The top-left corner of the rectangle that the maps cover. With no map it is (0, 0), as is `rk_tiles_max`.
RK_INLINE rk_vec2 rk_tiles_min(const rk_tiles *tiles) {
    return tiles->min;
}

/// The bottom-right corner of the rectangle that the maps cover.
RK_INLINE rk_vec2 rk_tiles_max(const rk_tiles *tiles) {
    return tiles->max;
}
