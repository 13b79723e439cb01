#pragma once
#include "render/view.h"
#include <math.h>

// Points in doubles, which hold a map's pixels exactly however far out they are.

RK_INLINE rk_point rk_point_sub(rk_point a, rk_point b) {
    return (rk_point){a.x - b.x, a.y - b.y};
}

RK_INLINE rk_point rk_point_along(rk_point from, rk_point way, double part) {
    return (rk_point){from.x + way.x * part, from.y + way.y * part};
}

RK_INLINE double rk_point_dot(rk_point a, rk_point b) {
    return a.x * b.x + a.y * b.y;
}

RK_INLINE double rk_point_cross(rk_point a, rk_point b) {
    return a.x * b.y - a.y * b.x;
}

RK_INLINE double rk_point_gap_squared(rk_point a, rk_point b) {
    return rk_point_dot(rk_point_sub(a, b), rk_point_sub(a, b));
}

/// `from` and `to` differ.
RK_INLINE rk_point rk_point_direction(rk_point from, rk_point to) {
    const double length = sqrt(rk_point_gap_squared(from, to));
    return (rk_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

RK_INLINE rk_point rk_nearest_on_side(rk_point from, rk_point to, rk_point point) {
    const rk_point way = rk_point_sub(to, from);
    const double along = rk_point_dot(rk_point_sub(point, from), way);
    if (along <= 0) {
        return from;
    }
    return along >= rk_point_dot(way, way) ? to : rk_point_along(from, way, along / rk_point_dot(way, way));
}

/// A polygon holds a point if this is true for an odd number of its sides.
RK_INLINE bool rk_side_passes_right_of(rk_point from, rk_point to, rk_point point) {
    return (from.y > point.y) != (to.y > point.y) &&
           (rk_point_cross(rk_point_sub(to, from), rk_point_sub(point, from)) > 0) == (to.y > from.y);
}

RK_INLINE rk_area rk_area_grown(rk_area area, double by) {
    return (rk_area){{area.min.x - by, area.min.y - by}, {area.max.x + by, area.max.y + by}};
}

RK_INLINE rk_area rk_area_with_point(rk_area area, rk_point point) {
    return (rk_area){{point.x < area.min.x ? point.x : area.min.x, point.y < area.min.y ? point.y : area.min.y},
                     {point.x > area.max.x ? point.x : area.max.x, point.y > area.max.y ? point.y : area.max.y}};
}

/// Unlike `rk_area_overlaps`, to touch is enough.
RK_INLINE bool rk_areas_meet(rk_area a, rk_area b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

#define RK_NO_AREA ((rk_area){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
