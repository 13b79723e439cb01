#include "modules/terrain/cells.h"

#include "modules/terrain/outlines.h"

/// In pixels: how far behind an edge, and how far from its ends, its cell is looked for.
#define INSET 0.05

typedef struct search {
    rk_point point;
    uint32_t physics_layers;
    bool takes_one_way;
    rk_map_cell cell;   ///< The nearest so far.
    double gap_squared; ///< To that cell's shape: 0 inside it.
} search;

static double gap_squared_to(const rk_outline *outline, rk_point point) {
    const bool is_line = outline->kind == RK_OUTLINE_POLYLINE;
    bool is_inside = false;
    double least = INFINITY;
    for (uint32_t i = 0; i + is_line < outline->point_count; i++) {
        const rk_vec2 next = outline->points[(i + 1) % outline->point_count];
        const rk_point from = {outline->points[i].x, outline->points[i].y};
        const rk_point to = {next.x, next.y};
        is_inside ^= rk_side_passes_right_of(from, to, point);
        least = fmin(least, rk_point_gap_squared(point, rk_nearest_on_side(from, to, point)));
    }
    // Only what is inside gets 0, so that a point between two cells is in one of them.
    return is_inside && !is_line ? 0 : least + RK_HAIR * RK_HAIR;
}

static void try_cell(search *found, const rk_live_layer *layer, int32_t x, int32_t y) {
    const rk_live_brush *brush = rk_live_cell(layer, x, y);
    const uint32_t count = rk_cell_shape_count(layer, brush);
    for (uint32_t i = 0; i < count; i++) {
        rk_made_points made;
        const rk_cell_shape shape = rk_cell_shape_at(layer, brush, i, &made);
        const double gap_squared =
            gap_squared_to(&shape.outline, rk_point_sub(found->point, rk_live_cell_corner(layer, x, y)));
        if (gap_squared <= found->gap_squared && gap_squared < INFINITY) {
            const rk_tile_material material = rk_tile_material_of(layer, brush, shape.properties);
            if ((found->physics_layers >> material.layer & 1) && (found->takes_one_way || !material.is_one_way)) {
                found->cell = (rk_map_cell){layer->key, x, y};
                found->gap_squared = gap_squared;
            }
        }
    }
}

static void try_layer(search *found, const rk_solid_layer *layer) {
    const rk_area corners = rk_corners_reaching(layer->cover, (rk_area){found->point, found->point});
    const rk_cell_range cells = rk_cells_cornered_in(layer->live, corners);
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            try_cell(found, layer->live, x, y);
        }
    }
}

rk_map_cell rk_cell_behind(const rk_solid_layers *layers, const rk_terrain_edge *edge, rk_vec2 point) {
    const rk_point origin = {edge->origin.x, edge->origin.y};
    const rk_point from = {origin.x + edge->from.x, origin.y + edge->from.y};
    const rk_point to = {origin.x + edge->to.x, origin.y + edge->to.y};
    const rk_point way = rk_point_direction(from, to);
    const rk_point on_edge = rk_nearest_on_side(rk_point_along(from, way, INSET), rk_point_along(to, way, -INSET),
                                                (rk_point){point.x, point.y});
    search found = {.point = rk_point_along(on_edge, (rk_point){-way.y, way.x}, INSET),
                    .physics_layers = 1u << edge->layer % 32,
                    .takes_one_way = edge->is_one_way,
                    .gap_squared = INFINITY};
    for (size_t i = 0; i < layers->count; i++) {
        if (layers->items[i].live->key == edge->map_layer) {
            try_layer(&found, &layers->items[i]);
        }
    }
    return found.cell;
}

rk_map_cell rk_cell_holding(const rk_solid_layers *layers, rk_vec2 point, uint32_t physics_layers) {
    search found = {.point = {point.x, point.y}, .physics_layers = physics_layers};
    for (size_t i = 0; i < layers->count && rk_is_finite(point.x) && rk_is_finite(point.y); i++) {
        try_layer(&found, &layers->items[i]);
    }
    return found.cell;
}
