#include "render/view.h"

#include <math.h>

rk_area rk_area_union(rk_area a, rk_area b) {
    if (rk_area_is_empty(a)) {
        return b;
    }
    if (rk_area_is_empty(b)) {
        return a;
    }
    return (rk_area){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)},
                     {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

static rk_point half_extent(const rk_viewport *viewport) {
    return (rk_point){viewport->width / viewport->zoom / 2, viewport->height / viewport->zoom / 2};
}

rk_area rk_viewport_area(const rk_viewport *viewport) {
    const rk_point half = half_extent(viewport);
    return rk_area_moved((rk_area){{-half.x, -half.y}, half}, viewport->center);
}

void rk_viewport_set_zoom(rk_viewport *viewport, double zoom) {
    viewport->zoom = zoom > 0 ? fmin(fmax(zoom, RK_MIN_ZOOM), RK_MAX_ZOOM) : 1;
}

void rk_viewport_fit(rk_viewport *viewport, rk_area area, double max_zoom) {
    viewport->center = rk_area_center(area);
    if (rk_area_is_empty(area)) {
        viewport->zoom = 1;
        return;
    }
    const double zoom = fmin(viewport->width / (area.max.x - area.min.x), viewport->height / (area.max.y - area.min.y));
    rk_viewport_set_zoom(viewport, zoom > 1 ? fmin(floor(zoom), max_zoom) : zoom);
}

static double confine(double center, double half, double min, double max) {
    return max - min <= 2 * half ? (min + max) / 2 : fmin(fmax(center, min + half), max - half);
}

void rk_viewport_confine(rk_viewport *viewport, rk_area area) {
    if (rk_area_is_empty(area)) {
        return;
    }
    const rk_point half = half_extent(viewport);
    viewport->center.x = confine(viewport->center.x, half.x, area.min.x, area.max.x);
    viewport->center.y = confine(viewport->center.y, half.y, area.min.y, area.max.y);
}
