#include "modules/tilemap/solid.h"

#include "base/hash.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/layout.h"
#include <math.h>

/// A tile layer that has solid cells.
typedef struct solid_layer {
    const rk_map_model *model;
    const rk_map_layer *layer;
    bool is_all_solid;
    const bool *brush_is_solid;
    rk_point origin;     ///< Of its cell (0, 0), in the world.
    rk_cell_range cells; ///< Holds the solid ones.
} solid_layer;

typedef struct grid_builder {
    rk_report *report;
    rk_arena arena;
    RK_ARRAY(solid_layer) layers;
    rk_point anchor; ///< The first layer's origin. Every other is a whole number of pixels from it.
    int64_t cell_width, cell_height;
    rk_area area; ///< Around all solid cells, from `anchor`.
} grid_builder;

static bool is_true(const rk_property *property) {
    return property != NULL && property->kind == RK_PROPERTY_BOOL && property->flag;
}

static const bool *find_solid_brushes(rk_arena *arena, const rk_map_model *model) {
    bool *is_solid = RK_ARENA_NEW(arena, bool, model->brushes.count);
    for (size_t i = 1; i < model->brushes.count; i++) {
        const rk_map_brush *brush = &model->brushes.items[i];
        const rk_map_tile *tile = rk_tileset_find_tile(brush->tileset, brush->tile_id);
        is_solid[i] =
            tile != NULL && (tile->shapes.count > 0 || is_true(rk_properties_find(tile->properties, "solid")));
    }
    return is_solid;
}

/// Goes through a layer's solid cells. Start it zeroed.
typedef struct solid_cursor {
    size_t next;
    int32_t x, y;
} solid_cursor;

static bool next_solid_cell(const solid_layer *solid, solid_cursor *cursor) {
    const size_t block_cells = (size_t)RK_BLOCK_SIDE * RK_BLOCK_SIDE;
    while (cursor->next < solid->layer->blocks.count * block_cells) {
        const rk_map_block *block = solid->layer->blocks.items[cursor->next / block_cells];
        const int32_t cell = (int32_t)(cursor->next++ % block_cells);
        if (block->cells[cell] != 0 && (solid->is_all_solid || solid->brush_is_solid[block->cells[cell]])) {
            cursor->x = block->x + cell % RK_BLOCK_SIDE;
            cursor->y = block->y + cell / RK_BLOCK_SIDE;
            return true;
        }
    }
    return false;
}

static void collect_layers(grid_builder *builder, const rk_placed_map *map) {
    const rk_map_model *model = map->model;
    const bool *brush_is_solid = find_solid_brushes(&builder->arena, model);
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        solid_layer solid = {model,
                             layer,
                             is_true(rk_layer_find_property(layer, "solid")),
                             brush_is_solid,
                             {map->origin.x + layer->offset.x, map->origin.y + layer->offset.y}};
        for (solid_cursor at = {0}; next_solid_cell(&solid, &at);) {
            solid.cells = rk_cell_range_union(solid.cells, (rk_cell_range){at.x, at.y, at.x + 1, at.y + 1});
        }
        if (rk_cell_range_is_empty(solid.cells)) {
            continue;
        }
        if (model->orientation != RK_ORIENTATION_ORTHOGONAL) {
            rk_report_warning(builder->report, RK_CODE_MAP_NO_SOLID_CELLS, layer->place,
                              "layer \"%s\" has solid tiles, but only orthogonal maps give solid cells to systems; "
                              "put the walls in an orthogonal map",
                              layer->name);
            return;
        }
        rk_array_push(&builder->layers, solid);
    }
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/// From the anchor, in whole pixels.
static rk_area area_of(const grid_builder *builder, const solid_layer *solid, rk_cell_range cells) {
    const double width = solid->model->cell_width;
    const double height = solid->model->cell_height;
    const rk_point offset = {round(solid->origin.x - builder->anchor.x), round(solid->origin.y - builder->anchor.y)};
    return rk_area_moved(
        (rk_area){{cells.left * width, cells.top * height}, {cells.right * width, cells.bottom * height}}, offset);
}

static void choose_grid(grid_builder *builder) {
    builder->anchor = builder->layers.items[0].origin;
    for (size_t i = 0; i < builder->layers.count; i++) {
        const solid_layer *solid = &builder->layers.items[i];
        const rk_point offset = area_of(builder, solid, (rk_cell_range){0}).min;
        const double error = fmax(fabs(solid->origin.x - builder->anchor.x - offset.x),
                                  fabs(solid->origin.y - builder->anchor.y - offset.y));
        if (error > 0.01) {
            rk_report_warning(
                builder->report, RK_CODE_MAP_OFF_GRID, solid->layer->place,
                "the solid cells of layer \"%s\" are moved by a fraction of a pixel, to line up with those "
                "of layer \"%s\"; keep maps and layers a whole number of pixels apart",
                solid->layer->name, builder->layers.items[0].layer->name);
        }
        builder->cell_width =
            common_divisor(common_divisor(builder->cell_width, solid->model->cell_width), (int64_t)offset.x);
        builder->cell_height =
            common_divisor(common_divisor(builder->cell_height, solid->model->cell_height), (int64_t)offset.y);
        builder->area = rk_area_union(builder->area, area_of(builder, solid, solid->cells));
    }
}

static void mark_layer(const grid_builder *builder, const solid_layer *solid, uint32_t *bits, int64_t columns) {
    const int64_t across = solid->model->cell_width / builder->cell_width;
    const int64_t down = solid->model->cell_height / builder->cell_height;
    const rk_point offset = area_of(builder, solid, (rk_cell_range){0}).min;
    const int64_t left = (int64_t)(offset.x - builder->area.min.x) / builder->cell_width;
    const int64_t top = (int64_t)(offset.y - builder->area.min.y) / builder->cell_height;
    for (solid_cursor at = {0}; next_solid_cell(solid, &at);) {
        for (int64_t row = top + at.y * down; row < top + (at.y + 1) * down; row++) {
            const int64_t first = row * columns + left + at.x * across;
            for (int64_t cell = first; cell < first + across; cell++) {
                bits[cell / 32] |= 1u << cell % 32;
            }
        }
    }
}

static size_t word_count(const rk_tiles *tiles) {
    return ((size_t)tiles->columns * (size_t)tiles->rows + 31) / 32;
}

static bool fill_grid(const grid_builder *builder, rk_tiles *tiles) {
    const double columns = (builder->area.max.x - builder->area.min.x) / (double)builder->cell_width;
    const double rows = (builder->area.max.y - builder->area.min.y) / (double)builder->cell_height;
    if (columns > RK_MAX_SOLID_SIDE || rows > RK_MAX_SOLID_SIDE || columns * rows > RK_MAX_SOLID_CELLS) {
        return rk_report_error(
            builder->report, RK_CODE_MAP_LIMIT, builder->layers.items[0].model->place,
            "the scene's solid cells need a grid of %.0f by %.0f, with cells of %d by %d pixels, which "
            "is over the limit of %d; move them closer together, and line up their layers' grids",
            columns, rows, (int)builder->cell_width, (int)builder->cell_height, RK_MAX_SOLID_CELLS);
    }
    tiles->columns = (int32_t)columns;
    tiles->rows = (int32_t)rows;
    tiles->cell_size = (rk_vec2){(float)builder->cell_width, (float)builder->cell_height};
    tiles->origin =
        (rk_vec2){(float)(builder->anchor.x + builder->area.min.x), (float)(builder->anchor.y + builder->area.min.y)};
    uint32_t *bits = RK_NEW(uint32_t, word_count(tiles));
    for (size_t i = 0; i < builder->layers.count; i++) {
        mark_layer(builder, &builder->layers.items[i], bits, tiles->columns);
    }
    tiles->bits = bits;
    return true;
}

bool rk_tiles_build(rk_tiles *tiles, const rk_placed_map *maps, size_t count, rk_report *report) {
    grid_builder builder = {.report = report};
    rk_area bounds = {0};
    for (size_t i = 0; i < count; i++) {
        collect_layers(&builder, &maps[i]);
        bounds = rk_area_union(bounds, rk_area_moved(rk_map_bounds(maps[i].model), maps[i].origin));
    }
    *tiles = (rk_tiles){.min = {(float)bounds.min.x, (float)bounds.min.y},
                        .max = {(float)bounds.max.x, (float)bounds.max.y}};
    bool built = true;
    if (builder.layers.count > 0) {
        choose_grid(&builder);
        built = fill_grid(&builder, tiles);
    }
    rk_array_free(&builder.layers);
    rk_arena_free(&builder.arena);
    return built;
}

void rk_tiles_free(rk_tiles *tiles) {
    free((uint32_t *)tiles->bits);
    *tiles = (rk_tiles){0};
}

uint64_t rk_tiles_hash(const rk_tiles *tiles) {
    const rk_vec2 geometry[] = {tiles->origin, tiles->cell_size, tiles->min, tiles->max};
    uint64_t hash = rk_hash_bytes(geometry, sizeof geometry);
    hash = rk_hash_combine(hash, (uint64_t)tiles->columns << 32 | (uint32_t)tiles->rows);
    return tiles->bits == NULL
               ? hash
               : rk_hash_combine(hash, rk_hash_bytes(tiles->bits, word_count(tiles) * sizeof(uint32_t)));
}
