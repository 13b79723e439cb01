#pragma once
#include <retick/base.h>

#define RK_MIN_ZOOM (1.0 / 64)
#define RK_MAX_ZOOM 256.0

/// A position in the world. Doubles keep the edges of tiles exact however far out they lie.
typedef struct rk_point {
    double x, y;
} rk_point;

/// An upright rectangle in the world. It is empty unless `min` is below `max` on both axes.
typedef struct rk_area {
    rk_point min, max;
} rk_area;

/// Which part of the world a target shows.
typedef struct rk_viewport {
    rk_point center;
    double zoom;            ///< Target pixels for each world pixel, from RK_MIN_ZOOM to RK_MAX_ZOOM.
    uint32_t width, height; ///< The target's size in pixels.
} rk_viewport;

RK_INLINE bool rk_area_is_empty(rk_area area) {
    return !(area.min.x < area.max.x && area.min.y < area.max.y);
}

/// False if either holds a NaN.
RK_INLINE bool rk_area_overlaps(rk_area a, rk_area b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

RK_INLINE rk_area rk_area_moved(rk_area area, rk_point by) {
    return (rk_area){{area.min.x + by.x, area.min.y + by.y}, {area.max.x + by.x, area.max.y + by.y}};
}

RK_INLINE rk_point rk_area_center(rk_area area) {
    return (rk_point){(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2};
}

/// The smallest area that holds both. An empty one adds nothing.
rk_area rk_area_union(rk_area a, rk_area b);

/// What the viewport shows.
rk_area rk_viewport_area(const rk_viewport *viewport);
/// Sets the zoom to the nearest that is allowed. NaN and numbers that are not positive give 1.
void rk_viewport_set_zoom(rk_viewport *viewport, double zoom);
/// Centres `area` and zooms so that all of it shows. Enlarges only by whole numbers, up to `max_zoom`.
void rk_viewport_fit(rk_viewport *viewport, rk_area area, double max_zoom);
/// Moves the centre until nothing outside `area` shows. Along an axis where that cannot be, centres the area.
void rk_viewport_confine(rk_viewport *viewport, rk_area area);
