#pragma once
#include <retick/paths.h>

/// What the maps charge at a point, solid or not: RK_BLOCKED outside them.
RK_INLINE uint32_t rk_tiles_open_cost(const rk_tiles *tiles, rk_vec2 point) {
    if (tiles->cost_at != NULL) {
        return tiles->cost_at(tiles, point);
    }
    return point.x >= tiles->min.x && point.x < tiles->max.x && point.y >= tiles->min.y && point.y < tiles->max.y;
}
