// Cuts each side where others meet it, and keeps the parts that no other solid hides.
#include "modules/terrain/chunk.h"

/// In pixels: how far to either hand of a side to look for another solid.
#define PROBE 1e-4
/// A one-way side must face up by more than this part of its length.
#define LEAST_UPWARD 0.01

typedef struct side_work {
    rk_chunk_work *chunk;
    RK_ARRAY(const rk_solid *) neighbours; ///< Those that can hide a side of the solid in hand.
    RK_ARRAY(double) cuts;                 ///< In pixels along the side in hand, in order.
} side_work;

static bool solid_holds(const rk_chunk_work *work, const rk_solid *solid, rk_point point) {
    bool holds = false;
    for (size_t i = 0; i < solid->count; i++) {
        holds ^= rk_side_passes_right_of(rk_solid_point(work, solid, i), rk_solid_point(work, solid, i + 1), point);
    }
    return holds;
}

static bool is_hidden(const side_work *work, const rk_stretch *side, rk_point point) {
    const rk_point normal = {side->direction.y, -side->direction.x};
    const rk_area near = rk_area_grown((rk_area){point, point}, RK_HAIR);
    for (size_t i = 0; i < work->neighbours.count; i++) {
        const rk_solid *other = work->neighbours.items[i];
        if (!rk_areas_meet(other->bounds, near)) {
            continue;
        }
        const bool gives_way = !side->solid->hides || side->solid->rank < other->rank;
        if (solid_holds(work->chunk, other, rk_point_along(point, normal, PROBE)) ||
            (gives_way && solid_holds(work->chunk, other, rk_point_along(point, normal, -PROBE)))) {
            return true;
        }
    }
    return false;
}

static void add_cut(side_work *work, double along, double length) {
    size_t at = work->cuts.count;
    while (at > 0 && work->cuts.items[at - 1] > along) {
        at--;
    }
    if (along > 0 && along < length && along - work->cuts.items[at - 1] > RK_HAIR &&
        work->cuts.items[at] - along > RK_HAIR) {
        rk_array_insert(&work->cuts, at, along);
    }
}

static void cut_by(side_work *work, const rk_stretch *side, double length, const rk_solid *other) {
    for (size_t i = 0; i < other->count; i++) {
        const rk_point from = rk_point_sub(rk_solid_point(work->chunk, other, i), side->from);
        const rk_point to = rk_point_sub(rk_solid_point(work->chunk, other, i + 1), side->from);
        const double from_aside = rk_point_cross(side->direction, from);
        const double to_aside = rk_point_cross(side->direction, to);
        if (fabs(from_aside) <= PROBE) {
            add_cut(work, rk_point_dot(side->direction, from), length);
        } else if (fabs(to_aside) > PROBE && (from_aside < 0) != (to_aside < 0)) {
            const rk_point crossing =
                rk_point_along(from, rk_point_sub(to, from), from_aside / (from_aside - to_aside));
            add_cut(work, rk_point_dot(side->direction, crossing), length);
        }
    }
}

static void add_side(side_work *work, const rk_solid *solid, rk_point from, rk_point to) {
    const double length = sqrt(rk_point_gap_squared(from, to));
    if (!(length > RK_HAIR) || (solid->material.is_one_way && to.x - from.x <= LEAST_UPWARD * length)) {
        return;
    }
    const rk_stretch side = {from, to, rk_point_direction(from, to), solid};
    const rk_area bounds = rk_area_grown(rk_area_with_point((rk_area){from, from}, to), RK_HAIR);
    work->cuts.count = 0;
    rk_array_push(&work->cuts, 0);
    rk_array_push(&work->cuts, length);
    for (size_t i = 0; i < work->neighbours.count; i++) {
        if (rk_areas_meet(work->neighbours.items[i]->bounds, bounds)) {
            cut_by(work, &side, length, work->neighbours.items[i]);
        }
    }
    for (size_t i = 1; i < work->cuts.count; i++) {
        const double *cut = &work->cuts.items[i];
        if (!is_hidden(work, &side, rk_point_along(from, side.direction, (cut[-1] + cut[0]) / 2))) {
            const rk_point end = i + 1 < work->cuts.count ? rk_point_along(from, side.direction, cut[0]) : to;
            rk_array_push(&work->chunk->stretches,
                          (rk_stretch){rk_point_along(from, side.direction, cut[-1]), end, side.direction, solid});
        }
    }
}

static void add_solid(side_work *work, const rk_solid *solid) {
    const rk_chunk_work *chunk = work->chunk;
    const rk_area near = rk_area_grown(solid->bounds, RK_HAIR);
    work->neighbours.count = 0;
    for (size_t i = 0; i < chunk->solids.count; i++) {
        const rk_solid *other = &chunk->solids.items[i];
        if (rk_areas_meet(other->bounds, near) && other != solid && other->hides &&
            other->material.layer == solid->material.layer) {
            rk_array_push(&work->neighbours, other);
        }
    }
    for (size_t i = 0; i < solid->count; i++) {
        add_side(work, solid, rk_solid_point(chunk, solid, i), rk_solid_point(chunk, solid, i + 1));
    }
}

void rk_chunk_find_boundary(rk_chunk_work *work) {
    rk_area owned = RK_NO_AREA;
    for (size_t i = 0; i < work->solids.count; i++) {
        const rk_solid *solid = &work->solids.items[i];
        if (solid->is_owned) {
            owned = rk_area_with_point(rk_area_with_point(owned, solid->bounds.min), solid->bounds.max);
        }
    }
    side_work sides = {.chunk = work};
    for (size_t i = 0; i < work->solids.count; i++) {
        if (rk_areas_meet(work->solids.items[i].bounds, rk_area_grown(owned, RK_FRINGE))) {
            add_solid(&sides, &work->solids.items[i]);
        }
    }
    rk_array_free(&sides.neighbours);
    rk_array_free(&sides.cuts);
}
