// A bit of the grid is set if its middle lies in a solid cell of any layer.
#include "modules/tilemap/solid.h"

#include "base/hash.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/ground.h"
#include <math.h>

/// In cells of the grid. Takes in a middle that rounding puts just outside a box.
#define SLACK 1e-6
/// In pixels.
#define MOST_MISALIGNMENT 0.01

/// From the world's axes to the grid's, or back.
static rk_point along_grid(const rk_tiles *tiles, rk_point point) {
    return tiles->is_transposed != 0 ? (rk_point){point.y, point.x} : point;
}

static rk_point middle_of_bit(const rk_tiles *tiles, int32_t column, int32_t row) {
    const rk_point origin = tiles->maps->grid_origin;
    return along_grid(tiles,
                      (rk_point){origin.x + (column + 0.5 + (row & 1) * (double)tiles->shift) * tiles->cell_size.x,
                                 origin.y + (row + (1.0 + tiles->tip) / 2) * tiles->cell_size.y});
}

static bool is_solid_at(const rk_live_maps *live, rk_point point) {
    for (const rk_live_layer *layer = live->layers; layer < live->layers + live->layer_count; layer++) {
        const rk_map_cell cell = rk_live_cell_at(layer, point);
        if (layer->can_be_solid && rk_cell_range_holds(layer->extent, cell.x, cell.y) &&
            rk_live_is_solid(layer, rk_live_cell(layer, cell.x, cell.y))) {
            return true;
        }
    }
    return false;
}

/// The bits whose middles may lie in a cell.
static rk_cell_range bits_near(const rk_tiles *tiles, const rk_live_layer *layer, int32_t x, int32_t y) {
    const rk_point own = rk_layout_cell_corner(&layer->layout, x, y);
    const rk_point corner = along_grid(tiles, (rk_point){layer->origin.x + own.x, layer->origin.y + own.y});
    const rk_point size = along_grid(tiles, layer->layout.cell_size);
    const rk_point first = along_grid(tiles, middle_of_bit(tiles, 0, 0));
    const rk_point from = {(corner.x - first.x) / tiles->cell_size.x, (corner.y - first.y) / tiles->cell_size.y};
    const rk_point to = {from.x + size.x / tiles->cell_size.x, from.y + size.y / tiles->cell_size.y};
    return (rk_cell_range){
        (int32_t)fmax(ceil(from.x - tiles->shift - SLACK), 0), (int32_t)fmax(ceil(from.y - SLACK), 0),
        (int32_t)fmin(floor(to.x + SLACK) + 1, tiles->columns), (int32_t)fmin(floor(to.y + SLACK) + 1, tiles->rows)};
}

static void mark_cell(const rk_tiles *tiles, const rk_live_layer *layer, int32_t x, int32_t y, bool is_solid) {
    uint32_t *bits = (uint32_t *)tiles->bits;
    const rk_cell_range near = bits_near(tiles, layer, x, y);
    for (int32_t row = near.top; row < near.bottom; row++) {
        for (int32_t column = near.left; column < near.right; column++) {
            const rk_point middle = middle_of_bit(tiles, column, row);
            const rk_map_cell cell = rk_live_cell_at(layer, middle);
            if (cell.x == x && cell.y == y) {
                const uint32_t bit = (uint32_t)(row * tiles->columns + column);
                const uint32_t is_set = is_solid || is_solid_at(tiles->maps, middle);
                bits[bit / 32] = (bits[bit / 32] & ~(1u << bit % 32)) | is_set << bit % 32;
            }
        }
    }
}

void rk_tiles_update_solid(const rk_tiles *tiles, const rk_live_layer *layer, int32_t x, int32_t y) {
    if (layer->can_be_solid) {
        mark_cell(tiles, layer, x, y, rk_live_is_solid(layer, rk_live_cell(layer, x, y)));
    }
}

/// Goes through the solid cells that a layer has in its file. Start it zeroed.
typedef struct solid_cursor {
    size_t next;
    int32_t x, y;
} solid_cursor;

static bool next_solid_cell(const rk_live_layer *layer, solid_cursor *cursor) {
    while (layer->can_be_solid && cursor->next < layer->layer->blocks.count * RK_BLOCK_CELLS) {
        const rk_map_block *block = layer->layer->blocks.items[cursor->next / RK_BLOCK_CELLS];
        const int32_t cell = (int32_t)(cursor->next++ % RK_BLOCK_CELLS);
        if (rk_live_is_solid(layer, &layer->map->brushes.items[block->cells[cell]])) {
            cursor->x = block->x + cell % RK_BLOCK_SIDE;
            cursor->y = block->y + cell / RK_BLOCK_SIDE;
            return true;
        }
    }
    return false;
}

/// Only these decide the grid. A decorative layer that is a few pixels off would make it needlessly fine.
static bool is_meant_solid(const rk_live_layer *layer) {
    return layer->is_all_solid || next_solid_cell(layer, &(solid_cursor){0});
}

/// The layer whose kind of cells the grid has. NULL if nothing can ever be solid.
static const rk_live_layer *find_lead(const rk_live_maps *live) {
    const rk_live_layer *lead = NULL;
    for (const rk_live_layer *layer = live->layers; layer < live->layers + live->layer_count; layer++) {
        if (is_meant_solid(layer)) {
            return layer;
        }
        lead = lead == NULL && layer->can_be_solid ? layer : lead;
    }
    return lead;
}

static float common_divisor(double first, double second) {
    int64_t a = (int64_t)first;
    for (int64_t b = (int64_t)second; b != 0;) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return (float)(a < 0 ? -a : a);
}

static void take_shape(rk_tiles *tiles, const rk_map_layout *layout) {
    tiles->is_transposed = layout->stagger_x ? UINT32_MAX : 0;
    const rk_point size = along_grid(tiles, layout->cell_size);
    const double pitch = along_grid(tiles, layout->pitch).y;
    tiles->cell_size = (rk_vec2){(float)size.x, (float)pitch};
    tiles->shift = layout->orientation != RK_ORIENTATION_ORTHOGONAL ? 0.5f : 0;
    tiles->tip = (float)fmax((size.y - pitch) / pitch, 0);
}

static rk_point first_corner(const rk_tiles *tiles, const rk_live_layer *layer) {
    const rk_point corner = rk_layout_cell_corner(&layer->layout, 0, 0);
    return along_grid(tiles, (rk_point){layer->origin.x + corner.x, layer->origin.y + corner.y});
}

static void fit_layer(rk_tiles *tiles, const rk_live_layer *lead, const rk_live_layer *layer, rk_report *report) {
    rk_tiles own = {0};
    take_shape(&own, &layer->layout);
    const rk_point anchor = first_corner(tiles, lead);
    const rk_point corner = first_corner(tiles, layer);
    const rk_point offset = {corner.x - anchor.x, corner.y - anchor.y};
    rk_point nearest = {round(offset.x), round(offset.y)};
    if (tiles->shift == 0 && own.shift == 0) {
        tiles->cell_size.x = common_divisor(common_divisor(tiles->cell_size.x, own.cell_size.x), nearest.x);
        tiles->cell_size.y = common_divisor(common_divisor(tiles->cell_size.y, own.cell_size.y), nearest.y);
    } else if (own.shift == tiles->shift && own.tip == tiles->tip && own.is_transposed == tiles->is_transposed &&
               own.cell_size.x == tiles->cell_size.x && own.cell_size.y == tiles->cell_size.y) {
        const double rows = round(offset.y / own.cell_size.y);
        nearest = (rk_point){(round(offset.x / own.cell_size.x - rows / 2) + rows / 2) * own.cell_size.x,
                             rows * own.cell_size.y};
    } else {
        rk_report_warning(report, RK_CODE_MAP_NO_SOLID_CELLS, layer->layer->place,
                          "the solid cells of layer \"%s\" are only roughly placed, as those of layer \"%s\" have "
                          "another shape; give all solid layers one kind of grid",
                          layer->layer->name, lead->layer->name);
        return;
    }
    if (fmax(fabs(offset.x - nearest.x), fabs(offset.y - nearest.y)) > MOST_MISALIGNMENT) {
        rk_report_warning(report, RK_CODE_MAP_OFF_GRID, layer->layer->place,
                          "the solid cells of layer \"%s\" are moved a little, to line up with those of layer \"%s\"; "
                          "keep maps and layers a whole number of %s apart",
                          layer->layer->name, lead->layer->name, tiles->shift == 0 ? "pixels" : "cells");
    }
}

static bool size_grid(rk_tiles *tiles, const rk_live_layer *lead, rk_area area, rk_report *report) {
    const rk_point anchor = first_corner(tiles, lead);
    const rk_point cell = {tiles->cell_size.x, tiles->cell_size.y};
    const rk_point min = along_grid(tiles, area.min);
    const rk_point max = along_grid(tiles, area.max);
    // An even number of rows keeps the same ones shifted, and those need room beside them.
    const rk_point origin = {anchor.x + (floor((min.x - anchor.x) / cell.x) - 2 * tiles->shift) * cell.x,
                             anchor.y + floor((min.y - anchor.y) / cell.y / 2) * 2 * cell.y};
    const double columns = ceil((max.x - origin.x) / cell.x);
    const double rows = ceil((max.y - origin.y) / cell.y);
    if (columns > RK_MAX_SOLID_SIDE || rows > RK_MAX_SOLID_SIDE || columns * rows > RK_MAX_SOLID_CELLS) {
        return rk_report_error(
            report, RK_CODE_MAP_LIMIT, lead->map->model->place,
            "the scene's solid cells need a grid of %.0f by %.0f, with cells of %.0f by %.0f pixels, which "
            "is over the limit of %d; move them closer together, and line up their layers' grids",
            columns, rows, cell.x, cell.y, RK_MAX_SOLID_CELLS);
    }
    tiles->columns = (int32_t)fmax(columns, 1);
    tiles->rows = (int32_t)fmax(rows, 1);
    tiles->origin = (rk_vec2){(float)origin.x, (float)origin.y};
    tiles->maps->grid_origin = origin;
    return true;
}

static bool build_grid(rk_tiles *tiles, const rk_live_layer *lead, rk_report *report) {
    const rk_live_layer *layers = tiles->maps->layers;
    const rk_live_layer *end = layers + tiles->maps->layer_count;
    take_shape(tiles, &lead->layout);
    rk_area area = {0};
    for (const rk_live_layer *layer = layers; layer < end; layer++) {
        if (is_meant_solid(layer)) {
            fit_layer(tiles, lead, layer, report);
        }
        if (layer->can_be_solid) {
            area = rk_area_union(area, rk_area_moved(rk_layout_area(&layer->layout, layer->extent), layer->origin));
        }
    }
    if (!size_grid(tiles, lead, area, report)) {
        return false;
    }
    tiles->bits = RK_NEW(uint32_t, ((size_t)tiles->columns * (size_t)tiles->rows + 31) / 32);
    for (const rk_live_layer *layer = layers; layer < end; layer++) {
        for (solid_cursor at = {0}; next_solid_cell(layer, &at);) {
            mark_cell(tiles, layer, at.x, at.y, true);
        }
    }
    return true;
}

bool rk_tiles_build(rk_tiles *tiles, const rk_placed_map *maps, size_t count, rk_report *report) {
    rk_area bounds = {0};
    for (size_t i = 0; i < count; i++) {
        bounds = rk_area_union(bounds, rk_area_moved(rk_map_bounds(maps[i].model), maps[i].origin));
    }
    *tiles = (rk_tiles){.min = {(float)bounds.min.x, (float)bounds.min.y},
                        .max = {(float)bounds.max.x, (float)bounds.max.y},
                        .maps = count > 0 ? rk_live_maps_create(maps, count) : NULL};
    if (count == 0) {
        return true;
    }
    rk_tiles_choose_costs(tiles, report);
    const rk_live_layer *lead = find_lead(tiles->maps);
    if (lead == NULL && tiles->maps->layer_count > 0) {
        // There are no bits, but flow fields still need to know the cells.
        take_shape(tiles, &tiles->maps->layers->layout);
        const rk_point corner = first_corner(tiles, tiles->maps->layers);
        tiles->origin = (rk_vec2){(float)corner.x, (float)corner.y};
    }
    if (lead != NULL && !build_grid(tiles, lead, report)) {
        rk_tiles_free(tiles);
        return false;
    }
    return true;
}

void rk_tiles_free(rk_tiles *tiles) {
    free((uint32_t *)tiles->bits);
    rk_live_maps_destroy(tiles->maps);
    *tiles = (rk_tiles){0};
}

uint64_t rk_tiles_hash(const rk_tiles *tiles) {
    const rk_vec2 bounds[] = {tiles->min, tiles->max};
    return rk_hash_combine(rk_hash_bytes(bounds, sizeof bounds), tiles->maps != NULL ? tiles->maps->hash : 0);
}
