// What grids, paths and flow fields take from the maps.
#include "modules/tilemap/ground.h"

#include "modules/tilemap/codes.h"
#include <retick/paths.h>

rk_grid rk_tiles_grid(const rk_tiles *tiles, const char *layer) {
    const rk_live_layer *found = rk_live_find_layer(tiles->maps, rk_key_of_name(layer, 0));
    if (found == NULL) {
        return (rk_grid){.rows = 1};
    }
    static const rk_grid_shape shapes[] = {[RK_ORIENTATION_ORTHOGONAL] = RK_GRID_SQUARE,
                                           [RK_ORIENTATION_ISOMETRIC] = RK_GRID_ISOMETRIC,
                                           [RK_ORIENTATION_STAGGERED] = RK_GRID_STAGGERED,
                                           [RK_ORIENTATION_HEXAGONAL] = RK_GRID_HEX};
    const rk_map_layout *layout = &found->layout;
    const rk_grid_shape shape = shapes[layout->orientation];
    const bool has_shifts = shape == RK_GRID_STAGGERED || shape == RK_GRID_HEX;
    const double pitch = layout->stagger_x ? layout->pitch.x : layout->pitch.y;
    const rk_cell_range extent = found->extent;
    return (rk_grid){.shape = shape,
                     .cell_size = {(float)layout->cell_size.x, (float)layout->cell_size.y},
                     .origin = {(float)(found->origin.x + layout->left), (float)found->origin.y},
                     .shifts_columns = has_shifts && layout->stagger_x,
                     .shifts_even = has_shifts && layout->stagger_even,
                     .pitch = shape == RK_GRID_HEX ? (float)pitch : 0,
                     .left = extent.left,
                     .top = extent.top,
                     .columns = extent.right - extent.left,
                     .rows = rk_max_int(extent.bottom - extent.top, 1),
                     .layer = found->key};
}

uint8_t rk_tile_cost(const rk_map_tile *tile) {
    const rk_property *cost = tile != NULL ? rk_properties_find(tile->properties, "cost") : NULL;
    if (cost == NULL || (cost->kind != RK_PROPERTY_INT && cost->kind != RK_PROPERTY_FLOAT)) {
        return 0;
    }
    return (uint8_t)rk_round(rk_min(RK_MAX_CELL_COST, rk_max(1, rk_property_value(cost).number)));
}

/// The frontmost tile that has a cost decides, so a bridge is cheap over a swamp.
static uint32_t cost_at(const rk_tiles *tiles, rk_vec2 position) {
    bool is_inside = false;
    for (size_t i = tiles->maps->layer_count; i-- > 0;) {
        const rk_live_layer *layer = &tiles->maps->layers[i];
        if (is_inside && !layer->map->has_costs) {
            continue;
        }
        const rk_map_cell cell = rk_live_cell_at(layer, (rk_point){position.x, position.y});
        if (!rk_cell_range_holds(layer->extent, cell.x, cell.y)) {
            continue;
        }
        is_inside = true;
        const uint32_t cost = layer->map->has_costs ? rk_live_cell(layer, cell.x, cell.y)->cost : 0;
        if (cost != 0) {
            return cost;
        }
    }
    return is_inside ? 1 : RK_BLOCKED;
}

static void check_cost(const rk_map_tile *tile, rk_report *report) {
    const rk_property *cost = rk_properties_find(tile->properties, "cost");
    if (cost == NULL) {
        return;
    }
    const float written = rk_property_value(cost).number;
    const int32_t taken = rk_tile_cost(tile);
    if (taken == 0) {
        rk_report_warning(report, RK_CODE_MAP_BAD_COST, cost->place,
                          "paths ignore this property 'cost', which is no number; make it an int, or rename it");
    } else if (written != (float)taken) {
        rk_report_warning(report, RK_CODE_MAP_BAD_COST, cost->place,
                          "paths take this cost of %g as %d; write a whole number from 1 to %d, or make the tile solid "
                          "to block it",
                          (double)written, taken, RK_MAX_CELL_COST);
    }
}

/// Returns whether any tile has a cost.
static bool check_costs(const rk_map_model *model, rk_report *report) {
    bool has_costs = false;
    for (size_t i = 0; i < model->tilesets.count; i++) {
        const rk_map_tileset *tileset = model->tilesets.items[i];
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            check_cost(&tileset->tiles[tile], report);
            has_costs |= rk_tile_cost(&tileset->tiles[tile]) != 0;
        }
    }
    return has_costs;
}

static bool fills_bounds(const rk_tiles *tiles, const rk_live_layer *layer) {
    const rk_area area = rk_area_moved(rk_layout_area(&layer->layout, layer->extent), layer->origin);
    return layer->layout.orientation == RK_ORIENTATION_ORTHOGONAL && area.min.x == tiles->min.x &&
           area.min.y == tiles->min.y && area.max.x == tiles->max.x && area.max.y == tiles->max.y;
}

void rk_tiles_choose_costs(rk_tiles *tiles, rk_report *report) {
    rk_live_maps *live = tiles->maps;
    bool is_plain = false;
    for (size_t i = 0; i < live->layer_count; i++) {
        is_plain |= fills_bounds(tiles, &live->layers[i]);
    }
    for (rk_live_map *map = live->maps; map < live->maps + live->map_count; map++) {
        map->has_costs = check_costs(map->model, report);
        is_plain &= !map->has_costs;
    }
    tiles->cost_at = is_plain ? NULL : cost_at;
}
