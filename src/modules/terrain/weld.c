// Closes the cracks and steps between shapes that were drawn by hand.
#include "modules/terrain/chunk.h"

/// Whole cells stay where they are. Of two shapes, the later moves.
static bool is_anchor_for(const rk_solid *anchor, const rk_solid *solid) {
    return (anchor->is_whole_cell || anchor->rank < solid->rank) && !anchor->is_round &&
           anchor->material.layer == solid->material.layer;
}

/// The nearest point that has been offered.
typedef struct target {
    rk_point point;
    double gap_squared;
} target;

static void offer(target *best, rk_point point, rk_point candidate) {
    const double gap_squared = rk_point_gap_squared(point, candidate);
    if (gap_squared < best->gap_squared) {
        *best = (target){candidate, gap_squared};
    }
}

/// Where a point of `solid` belongs: at a corner nearby, or else on a side.
static rk_point welded(const rk_chunk_work *work, const rk_solid *solid, rk_point point) {
    const rk_area near = rk_area_grown((rk_area){point, point}, RK_WELD);
    target corner = {point, RK_WELD * RK_WELD};
    target side = corner;
    for (size_t i = 0; i < work->solids.count; i++) {
        const rk_solid *anchor = &work->solids.items[i];
        if (!rk_areas_meet(anchor->bounds, near) || !is_anchor_for(anchor, solid)) {
            continue;
        }
        for (size_t j = 0; j < anchor->count; j++) {
            const rk_point from = rk_solid_point(work, anchor, j);
            offer(&corner, point, from);
            offer(&side, point, rk_nearest_on_side(from, rk_solid_point(work, anchor, j + 1), point));
        }
    }
    return corner.gap_squared < RK_WELD * RK_WELD ? corner.point : side.point;
}

void rk_chunk_weld(rk_chunk_work *work) {
    for (size_t i = 0; i < work->solids.count; i++) {
        rk_solid *solid = &work->solids.items[i];
        for (size_t j = 0; j < solid->count && !solid->is_whole_cell && !solid->is_round; j++) {
            rk_point *point = &work->points.items[solid->first + j];
            *point = welded(work, solid, *point);
            solid->bounds = rk_area_with_point(solid->bounds, *point);
        }
    }
}
