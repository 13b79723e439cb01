#pragma once
#include <retick/assets.h>
#include <retick/marks.h>
#include <retick/math.h>

/// Shows a Tiled map and adds its solid cells to `rk_tiles`. Maps are placed when the scene loads: a map's point
/// (0, 0) goes to the position of the entity's `rk_transform`, if it has one, and stays there.
RK_COMPONENT(rk_tilemap, tier = static) {
    rk_map_ref map;
};

/// The engine puts this on a map's entity once the map's objects have spawned their prefabs. A dump keeps it, so that
/// they are not spawned again.
RK_TAG(rk_objects_spawned);

/// The solid cells of all the scene's maps, as one grid that never changes. A system takes it as
/// `const rk_tiles *tiles` and reads it through the functions below; the fields are the engine's.
RK_VIEW(rk_tiles) {
    const uint32_t *bits; ///< One for each cell, row by row.
    int32_t columns, rows;
    rk_vec2 origin, cell_size;
    rk_vec2 min, max;
};

// The readers work on masks. A branch, or even a bool that gcc can carry over from one call to the next, would keep a
// system's loop scalar.

/// The cell's index along one axis, or -1 outside the grid. A float's bits order as it does unless it is negative or
/// NaN, and both of those fail the comparison.
RK_INLINE int32_t rk_tiles_index_(float offset, float cell_size, int32_t count) {
    const uint32_t cell = rk_float_bits_(offset / cell_size + 0.0f);
    const int32_t inside = (int32_t)((cell - rk_float_bits_((float)count)) & ~cell) >> 31;
    return (int32_t)rk_float_from_bits_(cell & (uint32_t)inside) | ~inside;
}

/// Tells whether `position` is in a solid cell. A cell holds its top and left edges. What is outside every map is
/// not solid, nor is NaN.
RK_INLINE bool rk_tiles_solid_at(const rk_tiles *tiles, rk_vec2 position) {
    const int32_t column = rk_tiles_index_(position.x - tiles->origin.x, tiles->cell_size.x, tiles->columns);
    const int32_t row = rk_tiles_index_(position.y - tiles->origin.y, tiles->cell_size.y, tiles->rows);
    const int32_t inside = ~(column | row) >> 31;
    // A position that is outside reads cell 0 and ignores it. A zeroed view has no cell 0, so it is read itself.
    const int32_t cell = (row * tiles->columns + column) & inside;
    const uintptr_t own = (uintptr_t)tiles & -(uintptr_t)(tiles->bits == NULL);
    const uint32_t *bits = (const uint32_t *)((uintptr_t)tiles->bits | own);
    return ((int32_t)(bits[cell >> 5] << (~cell & 31)) & inside) < 0;
}

/// The top-left corner of the rectangle that the maps cover. With no map it is (0, 0), as is `rk_tiles_max`.
RK_INLINE rk_vec2 rk_tiles_min(const rk_tiles *tiles) {
    return tiles->min;
}

/// The bottom-right corner of the rectangle that the maps cover.
RK_INLINE rk_vec2 rk_tiles_max(const rk_tiles *tiles) {
    return tiles->max;
}
