#include "modules/terrain/source.h"

#include "modules/terrain/cells.h"
#include "modules/terrain/outlines.h"
#include <stdatomic.h>

/// How many of the smallest cells a chunk is across, unless that would make too many.
#define CHUNK_CELLS 8
#define MOST_CHUNKS (1 << 22)

typedef _Atomic(rk_terrain_chunk *) chunk_slot;

struct rk_terrain_source {
    rk_live_maps *maps;
    rk_solid_layers layers;
    rk_area cover;     ///< What any cell can cover, from its corner.
    rk_point surround; ///< How far apart the corners of two cells can be that bear on each other's edges.
    rk_point origin;
    double side;
    int32_t columns, rows;
    _Atomic(chunk_slot *) slots; ///< Row by row. NULL until the first visit.
};

static int32_t square_at(double offset, double side, int32_t low, int32_t high) {
    const double square = offset / side + 1;
    // Truncating rounds down from 0 on, and a NaN takes the first branch.
    return !(square >= low + 1) ? low : square >= high + 1 ? high : (int32_t)square - 1;
}

/// The chunks whose squares meet `area`.
static rk_cell_range chunks_in(const rk_terrain_source *source, rk_area area) {
    const rk_point min = rk_point_sub(area.min, source->origin);
    const rk_point max = rk_point_sub(area.max, source->origin);
    return (rk_cell_range){square_at(min.x, source->side, 0, source->columns),
                           square_at(min.y, source->side, 0, source->rows),
                           square_at(max.x, source->side, -1, source->columns - 1) + 1,
                           square_at(max.y, source->side, -1, source->rows - 1) + 1};
}

static rk_area surroundings_of(const rk_terrain_source *source, rk_area area) {
    return (rk_area){rk_point_sub(area.min, source->surround), rk_point_along(area.max, source->surround, 1)};
}

static rk_terrain_chunk *build(const rk_terrain_source *source, int32_t x, int32_t y) {
    const rk_point corner = rk_point_along(source->origin, (rk_point){x, y}, source->side);
    const rk_area square = {corner, {corner.x + source->side, corner.y + source->side}};
    rk_chunk_work work = {.origin = corner};
    rk_chunk_gather(&work, &source->layers, square, surroundings_of(source, square));
    rk_chunk_weld(&work);
    rk_chunk_find_boundary(&work);
    rk_terrain_chunk *chunk = rk_chunk_link(&work);
    rk_array_free(&work.solids);
    rk_array_free(&work.points);
    rk_array_free(&work.stretches);
    return chunk;
}

// Threads that ask at once each make their own. They are equal, so it does not matter whose is kept.

static chunk_slot *slots_of(rk_terrain_source *source) {
    chunk_slot *slots = atomic_load_explicit(&source->slots, memory_order_acquire);
    if (slots == NULL) {
        chunk_slot *made = RK_NEW(chunk_slot, (size_t)source->columns * (size_t)source->rows);
        if (atomic_compare_exchange_strong(&source->slots, &slots, made)) {
            return made;
        }
        free(made);
    }
    return slots;
}

static const rk_terrain_chunk *chunk_at(rk_terrain_source *source, int32_t x, int32_t y) {
    chunk_slot *slot = &slots_of(source)[y * source->columns + x];
    rk_terrain_chunk *chunk = atomic_load_explicit(slot, memory_order_acquire);
    if (chunk == NULL) {
        rk_terrain_chunk *made = build(source, x, y);
        if (atomic_compare_exchange_strong(slot, &chunk, made)) {
            return made;
        }
        free(made);
    }
    return chunk;
}

static void visit(rk_terrain_source *source, rk_rect area, rk_edge_visitor *visitor, void *user) {
    if (!(area.min.x <= area.max.x && area.min.y <= area.max.y)) {
        return;
    }
    const rk_area wanted = {{area.min.x, area.min.y}, {area.max.x, area.max.y}};
    const rk_cell_range chunks = chunks_in(source, rk_corners_reaching(source->cover, wanted));
    for (int32_t y = chunks.top; y < chunks.bottom; y++) {
        for (int32_t x = chunks.left; x < chunks.right; x++) {
            const rk_terrain_chunk *chunk = chunk_at(source, x, y);
            for (const rk_chunk_edge *found = chunk->edges; found < chunk->edges + chunk->count; found++) {
                const bool meets = (found->bounds.min.x <= area.max.x) & (found->bounds.max.x >= area.min.x) &
                                   (found->bounds.min.y <= area.max.y) & (found->bounds.max.y >= area.min.y);
                if (meets && !visitor(user, &found->edge)) {
                    return;
                }
            }
        }
    }
}

static void drop(rk_terrain_source *source, rk_cell_range chunks) {
    chunk_slot *slots = atomic_load(&source->slots);
    for (int32_t y = chunks.top; slots != NULL && y < chunks.bottom; y++) {
        for (int32_t x = chunks.left; x < chunks.right; x++) {
            chunk_slot *slot = &slots[y * source->columns + x];
            if (atomic_load_explicit(slot, memory_order_relaxed) != NULL) {
                free(atomic_exchange(slot, NULL));
            }
        }
    }
}

static void drop_caches(rk_terrain_source *source) {
    drop(source, (rk_cell_range){0, 0, source->columns, source->rows});
}

static void after_change(void *user, const rk_live_layer *layer, int32_t x, int32_t y) {
    rk_terrain_source *source = user;
    const rk_point corner = rk_live_cell_corner(layer, x, y);
    drop(source, chunks_in(source, rk_area_grown(surroundings_of(source, (rk_area){corner, corner}), RK_HAIR)));
}

static rk_map_cell cell_behind(rk_terrain_source *source, const rk_terrain_edge *edge, rk_vec2 point) {
    return rk_cell_behind(&source->layers, edge, point);
}

static rk_map_cell cell_holding(rk_terrain_source *source, rk_vec2 point, uint32_t layers) {
    return rk_cell_holding(&source->layers, point, layers);
}

static void add_map(rk_terrain_source *source, const rk_live_map *map, rk_report *report) {
    bool is_used = false;
    const rk_area shapes = rk_map_shapes_cover(map->model);
    for (const rk_live_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        const rk_point pitch = layer->layout.pitch;
        if (layer->can_be_solid && !rk_cell_range_is_empty(layer->extent) && pitch.x > 0 && pitch.y > 0) {
            // Snapping and welding can each move a point.
            const rk_area cover = rk_area_grown(rk_area_with_point(shapes, layer->layout.cell_size), 2 * RK_WELD);
            rk_array_push(&source->layers, (rk_solid_layer){layer, cover});
            is_used = true;
        }
    }
    if (is_used) {
        rk_map_check_materials(map->model, report);
    }
}

static void lay_out_chunks(rk_terrain_source *source) {
    rk_area cells = {0};
    double least_cell = INFINITY;
    for (size_t i = 0; i < source->layers.count; i++) {
        const rk_live_layer *layer = source->layers.items[i].live;
        cells = rk_area_union(cells, rk_area_moved(rk_layout_area(&layer->layout, layer->extent), layer->origin));
        source->cover = rk_area_union(source->cover, source->layers.items[i].cover);
        least_cell = fmin(least_cell, fmax(layer->layout.pitch.x, layer->layout.pitch.y));
    }
    // A neighbour's own neighbours are needed too, for where its far points are welded to.
    const rk_point span = rk_point_sub(source->cover.max, source->cover.min);
    source->surround = (rk_point){2 * span.x + RK_FRINGE, 2 * span.y + RK_FRINGE};
    // Whole numbers, so that one square ends exactly where the next begins.
    source->origin = (rk_point){floor(cells.min.x), floor(cells.min.y)};
    source->side = ceil(fmax(CHUNK_CELLS * least_cell, 2 * fmax(span.x, span.y)));
    const rk_point size = rk_point_sub(cells.max, source->origin);
    while (ceil(size.x / source->side) * ceil(size.y / source->side) > MOST_CHUNKS) {
        source->side *= 2;
    }
    source->columns = (int32_t)fmax(ceil(size.x / source->side), 1);
    source->rows = (int32_t)fmax(ceil(size.y / source->side), 1);
}

rk_terrain rk_terrain_create(const rk_tiles *tiles, rk_report *report) {
    rk_terrain_source *source = RK_NEW(rk_terrain_source, 1);
    source->maps = tiles->maps;
    for (size_t i = 0; tiles->maps != NULL && i < tiles->maps->map_count; i++) {
        add_map(source, &tiles->maps->maps[i], report);
    }
    if (tiles->maps == NULL || source->layers.count == 0) {
        free(source);
        return (rk_terrain){0};
    }
    lay_out_chunks(source);
    source->maps->after_change = after_change;
    source->maps->after_change_user = source;
    return (rk_terrain){source, visit, cell_behind, cell_holding, drop_caches};
}

void rk_terrain_free(rk_terrain *terrain) {
    rk_terrain_source *source = terrain->source;
    if (source != NULL) {
        source->maps->after_change = NULL;
        drop_caches(source);
        free(atomic_load(&source->slots));
        rk_array_free(&source->layers);
        free(source);
    }
    *terrain = (rk_terrain){0};
}
