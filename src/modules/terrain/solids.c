// Gathers the shapes of the cells in and around a chunk.
#include "modules/terrain/chunk.h"

#include "base/hash.h"
#include "modules/terrain/outlines.h"

static double snapped(double coordinate, double cell_size) {
    const double border = round(coordinate / cell_size) * cell_size;
    return fabs(coordinate - border) < RK_WELD ? border : coordinate;
}

static void add_points(rk_chunk_work *work, const rk_cell_shape *shape, const rk_map_layout *layout, rk_point corner) {
    const bool snaps = layout->orientation == RK_ORIENTATION_ORTHOGONAL && !shape->is_round && !shape->is_whole_cell;
    const uint32_t count = shape->outline.point_count;
    const uint32_t total = shape->outline.kind == RK_OUTLINE_POLYLINE ? 2 * count - 2 : count;
    for (uint32_t i = 0; i < total; i++) {
        const rk_vec2 point = shape->outline.points[i < count ? i : total - i];
        rk_array_push(&work->points, (rk_point){corner.x + (snaps ? snapped(point.x, layout->cell_size.x) : point.x),
                                                corner.y + (snaps ? snapped(point.y, layout->cell_size.y) : point.y)});
    }
}

/// Makes its points go clockwise, and notes what follows from them.
static void settle(rk_chunk_work *work, rk_solid *solid) {
    rk_point *points = work->points.items + solid->first;
    double area = 0;
    solid->bounds = RK_NO_AREA;
    for (size_t i = 0; i < solid->count; i++) {
        area += rk_point_cross(rk_point_sub(points[i], points[0]),
                               rk_point_sub(rk_solid_point(work, solid, i + 1), points[0]));
        solid->bounds = rk_area_with_point(solid->bounds, points[i]);
    }
    for (size_t i = 0; area < -RK_HAIR && i < solid->count / 2; i++) {
        const rk_point kept = points[i];
        points[i] = points[solid->count - 1 - i];
        points[solid->count - 1 - i] = kept;
    }
    solid->hides = fabs(area) > RK_HAIR && !solid->material.is_one_way;
}

static void add_cell(rk_chunk_work *work, const rk_live_layer *layer, int32_t x, int32_t y, bool is_owned) {
    const rk_live_brush *brush = rk_live_cell(layer, x, y);
    const uint32_t count = rk_cell_shape_count(layer, brush);
    for (uint32_t i = 0; i < count; i++) {
        rk_made_points made;
        const rk_cell_shape shape = rk_cell_shape_at(layer, brush, i, &made);
        if (shape.outline.kind == RK_OUTLINE_NONE) {
            continue;
        }
        const uint32_t identity[] = {layer->key, (uint32_t)x, (uint32_t)y, i};
        rk_solid solid = {.first = work->points.count,
                          .material = rk_tile_material_of(layer, brush, shape.properties),
                          .map_layer = layer->key,
                          .rank = (uint32_t)work->solids.count,
                          .identity = rk_hash_bytes(identity, sizeof identity),
                          .is_owned = is_owned,
                          .is_whole_cell = shape.is_whole_cell,
                          .is_round = shape.is_round};
        add_points(work, &shape, &layer->layout, rk_point_sub(rk_live_cell_corner(layer, x, y), work->origin));
        solid.count = work->points.count - solid.first;
        settle(work, &solid);
        rk_array_push(&work->solids, solid);
    }
}

/// An area holds its top and left edges.
static bool holds(rk_area area, rk_point point) {
    return point.x >= area.min.x && point.x < area.max.x && point.y >= area.min.y && point.y < area.max.y;
}

static void gather(rk_chunk_work *work, const rk_solid_layers *layers, rk_area square, rk_area area) {
    for (size_t i = 0; i < layers->count; i++) {
        const rk_live_layer *layer = layers->items[i].live;
        const rk_cell_range cells = rk_cells_cornered_in(layer, area);
        for (int32_t y = cells.top; y < cells.bottom; y++) {
            for (int32_t x = cells.left; x < cells.right; x++) {
                const rk_point corner = rk_live_cell_corner(layer, x, y);
                if (holds(area, corner)) {
                    add_cell(work, layer, x, y, holds(square, corner));
                }
            }
        }
    }
}

void rk_chunk_gather(rk_chunk_work *work, const rk_solid_layers *layers, rk_area square, rk_area surroundings) {
    gather(work, layers, square, square);
    if (work->solids.count > 0) {
        work->solids.count = work->points.count = 0;
        gather(work, layers, square, surroundings);
    }
}
