#include "editor/maps/terrain.h"

#include "modules/tilemap/tree/schema.h"
#include <math.h>

enum {
    MOST_COLORS = 255,
    FAR = 15,
    /// What it costs to miss a colour that a tile just laid has, and one that the maker has painted.
    LAID_COST = 1 << 8,
    PAINTED_COST = 1 << 16,
    /// For a set with gaps that no tiles bridge, whose mending could otherwise cross the map.
    MOST_MENDED = 1024,
};

const rk_coords rk_wang_directions[RK_WANG_POINTS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                      {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

uint32_t rk_wang_used_points(const json_t *set) {
    return rk_tiled_says(set, "type", "corner") ? RK_WANG_CORNERS
           : rk_tiled_says(set, "type", "edge") ? RK_WANG_EDGES
                                                : RK_WANG_CORNERS | RK_WANG_EDGES;
}

uint8_t rk_wang_color_at(const json_t *wang_tile, size_t point) {
    const double color = json_number_value(json_array_get(json_object_get(wang_tile, "wangid"), point));
    return (uint8_t)(color > 0 && color < MOST_COLORS ? color : 0);
}

double rk_tile_probability(const json_t *tileset, uint32_t tile_id) {
    const json_t *tiles = json_object_get(tileset, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *probability = json_object_get(json_array_get(tiles, i), "probability");
        if (probability != NULL && rk_tiled_whole(json_array_get(tiles, i), "id") == tile_id) {
            return fmax(json_number_value(probability), 0);
        }
    }
    return 1;
}

/// RK_WANG_POINTS for the middle, and for what lies outside the tile.
static size_t point_towards(rk_coords direction) {
    size_t point = 0;
    while (point < RK_WANG_POINTS &&
           (rk_wang_directions[point].x != direction.x || rk_wang_directions[point].y != direction.y)) {
        point++;
    }
    return point;
}

static bool allows_flips(const json_t *tileset, uint32_t flips) {
    const json_t *allowed = json_object_get(tileset, "transformations");
    const bool across = rk_tiled_flag(allowed, "hflip");
    const bool down = rk_tiled_flag(allowed, "vflip");
    if (rk_tiled_flag(allowed, "rotate")) {
        return across || down || __builtin_popcount(flips) % 2 == 0;
    }
    return !(flips & RK_FLIP_DIAGONAL) && (across || !(flips & RK_FLIP_X)) && (down || !(flips & RK_FLIP_Y));
}

static void add_flipped(rk_terrain_set *terrain, const json_t *tileset, const rk_wang_tile *plain, uint32_t flips) {
    const bool is_spare =
        flips != 0 && rk_tiled_flag(json_object_get(tileset, "transformations"), "preferuntransformed");
    rk_wang_tile tile = {plain->gid | flips << RK_TILED_FLIP_SHIFT, .weight = plain->weight * (is_spare ? 1e-9 : 1),
                         .may_be_chosen = allows_flips(tileset, flips)};
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        const rk_coords from = rk_wang_directions[i];
        const rk_coords to = flips & RK_FLIP_DIAGONAL ? (rk_coords){from.y, from.x} : from;
        tile.colors[point_towards((rk_coords){flips & RK_FLIP_X ? -to.x : to.x, flips & RK_FLIP_Y ? -to.y : to.y})] =
            plain->colors[i];
    }
    rk_map_put(&terrain->index_of, tile.gid, terrain->tiles.count);
    rk_array_push(&terrain->tiles, tile);
}

static void measure_distances(rk_terrain_set *terrain) {
    const size_t count = terrain->color_count;
    uint8_t *distances = memset(RK_NEW(uint8_t, count * count), FAR, count * count);
    terrain->distances = distances;
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        const uint8_t *colors = terrain->tiles.items[i].colors;
        for (size_t pair = 0; pair < (size_t)RK_WANG_POINTS * RK_WANG_POINTS; pair++) {
            const size_t a = pair / RK_WANG_POINTS;
            const size_t b = pair % RK_WANG_POINTS;
            if ((terrain->used_points >> a & terrain->used_points >> b & 1) != 0) {
                distances[colors[a] * count + colors[b]] = 1;
            }
        }
    }
    for (size_t via = 0; via < count; via++) {
        distances[via * count + via] = 0;
        for (size_t pair = 0; pair < count * count; pair++) {
            const int around = distances[pair / count * count + via] + distances[via * count + pair % count];
            distances[pair] = (uint8_t)rk_min_int(distances[pair], around);
        }
    }
}

void rk_terrain_set_read(rk_terrain_set *terrain, const json_t *tileset, size_t set_index, uint32_t first_gid,
                         bool may_flip) {
    const json_t *set = json_array_get(json_object_get(tileset, "wangsets"), set_index);
    const json_t *colors = json_object_get(set, "colors");
    const json_t *tiles = json_object_get(set, "wangtiles");
    *terrain = (rk_terrain_set){.used_points = rk_wang_used_points(set),
                                .color_count =
                                    json_array_size(colors) < MOST_COLORS ? json_array_size(colors) + 1 : MOST_COLORS};
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const uint32_t id = (uint32_t)rk_tiled_whole(json_array_get(tiles, i), "tileid");
        rk_wang_tile tile = {(first_gid + id) & RK_TILED_MAX_ID, .weight = rk_tile_probability(tileset, id)};
        for (size_t point = 0; point < RK_WANG_POINTS; point++) {
            const uint8_t color = rk_wang_color_at(json_array_get(tiles, i), point);
            const bool is_used = (terrain->used_points >> point & 1) != 0;
            tile.colors[point] = is_used && color < terrain->color_count ? color : 0;
            terrain->has_gaps |= is_used && tile.colors[point] == 0;
            const json_t *probability =
                json_object_get(json_array_get(colors, tile.colors[point] - (size_t)1), "probability");
            tile.weight *= probability != NULL ? fmax(json_number_value(probability), 0) : 1;
        }
        for (uint32_t flips = 0; flips <= (may_flip ? RK_FLIP_X | RK_FLIP_Y | RK_FLIP_DIAGONAL : 0);
             flips += RK_FLIP_DIAGONAL) {
            add_flipped(terrain, tileset, &tile, flips);
        }
    }
    rk_array_push(&terrain->tiles, (rk_wang_tile){.weight = 1, .may_be_chosen = true});
    measure_distances(terrain);
}

void rk_terrain_set_free(rk_terrain_set *terrain) {
    rk_array_free(&terrain->tiles);
    rk_map_free(&terrain->index_of);
    free(terrain->distances);
    *terrain = (rk_terrain_set){0};
}

uint32_t rk_terrain_point_at(uint32_t used_points, const rk_map_layout *layout, rk_coords cell, rk_point at) {
    const rk_point center = rk_layout_cell_center(layout, cell.x, cell.y);
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        const rk_point way = rk_step_in_pixels(layout, rk_wang_directions[i]);
        const double distance = hypot((center.x + way.x / 2 - at.x) / layout->cell_size.x,
                                      (center.y + way.y / 2 - at.y) / layout->cell_size.y);
        if ((used_points >> i & 1) != 0 && distance < least) {
            least = distance;
            best = i;
        }
    }
    return 1U << best;
}

/// Cells are points of the lattice here. Corners and edges lie between them, at odd places of one that is twice as
/// fine.
typedef struct mending {
    rk_cell_painting *painting;
    const rk_terrain_set *terrain;
    uint8_t color;
    uint64_t seed;
    rk_map settled; ///< The colours that must not change, each with what it costs to miss it.
    rk_map queued;
    rk_coords_list queue;
} mending;

static uint64_t key_of(rk_coords at) {
    return (uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x;
}

static uint64_t key_of_point(rk_coords cell, size_t point) {
    return key_of((rk_coords){2 * cell.x + rk_wang_directions[point].x, 2 * cell.y + rk_wang_directions[point].y});
}

static uint32_t gid_at(mending *work, rk_coords at) {
    const rk_coords cell = rk_cell_of_lattice(&work->painting->layout, at);
    return rk_cell_range_holds(work->painting->limits, cell.x, cell.y)
               ? *rk_gids_edit_cell(&work->painting->cells, cell)
               : 0;
}

/// NULL for an empty cell, and for a tile that is not in the set.
static const rk_wang_tile *tile_at(mending *work, rk_coords at) {
    uint64_t index = 0;
    return rk_map_get(&work->terrain->index_of, gid_at(work, at), &index) ? &work->terrain->tiles.items[index] : NULL;
}

typedef struct sharer {
    rk_coords cell;
    size_t point;
} sharer;

/// The cells that have a point of `cell`, which comes first. Returns how many there are.
static size_t find_sharers(rk_coords cell, size_t point, sharer sharers[4]) {
    const rk_coords way = rk_wang_directions[point];
    size_t count = 0;
    for (int32_t down = 0; down <= abs(way.y); down++) {
        for (int32_t across = 0; across <= abs(way.x); across++) {
            sharers[count++] =
                (sharer){{cell.x + across * way.x, cell.y + down * way.y},
                         point_towards((rk_coords){way.x - 2 * across * way.x, way.y - 2 * down * way.y})};
        }
    }
    return count;
}

static uint8_t present_color(mending *work, rk_coords cell, size_t point) {
    sharer sharers[4];
    const size_t count = find_sharers(cell, point, sharers);
    for (size_t i = 0; i < count; i++) {
        const rk_wang_tile *tile = tile_at(work, sharers[i].cell);
        if (tile != NULL) {
            return tile->colors[sharers[i].point];
        }
    }
    return work->terrain->has_gaps ? 0 : work->color;
}

static void enqueue(mending *work, rk_coords cell) {
    if (!rk_map_get(&work->queued, key_of(cell), NULL) && work->queue.count < MOST_MENDED &&
        rk_painting_allows(work->painting, rk_cell_of_lattice(&work->painting->layout, cell))) {
        rk_map_put(&work->queued, key_of(cell), 0);
        rk_array_push(&work->queue, cell);
    }
}

/// Queues the cells that this leaves wrong.
static void settle(mending *work, rk_coords cell, size_t point, uint8_t color, uint32_t cost) {
    if ((work->terrain->used_points >> point & 1) == 0 || rk_map_get(&work->settled, key_of_point(cell, point), NULL)) {
        return;
    }
    rk_map_put(&work->settled, key_of_point(cell, point), cost | color);
    sharer sharers[4];
    const size_t count = find_sharers(cell, point, sharers);
    for (size_t i = 0; i < count; i++) {
        const rk_wang_tile *tile = tile_at(work, sharers[i].cell);
        const bool is_open = cost == PAINTED_COST || (work->terrain->has_gaps && gid_at(work, sharers[i].cell) == 0);
        if (tile != NULL ? tile->colors[sharers[i].point] != color : is_open && color != 0) {
            enqueue(work, sharers[i].cell);
        }
    }
}

typedef struct wish {
    uint8_t colors[RK_WANG_POINTS];
    uint32_t costs[RK_WANG_POINTS];
} wish;

static uint64_t cost_of(const rk_terrain_set *terrain, const rk_wang_tile *tile, const wish *wanted) {
    uint64_t cost = 0;
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        cost +=
            (uint64_t)wanted->costs[i] * terrain->distances[tile->colors[i] * terrain->color_count + wanted->colors[i]];
    }
    return cost;
}

static const rk_wang_tile *choose(mending *work, rk_coords cell) {
    const rk_terrain_set *terrain = work->terrain;
    wish wanted = {0};
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        uint64_t settled = 0;
        const bool is_settled = rk_map_get(&work->settled, key_of_point(cell, i), &settled);
        wanted.colors[i] = is_settled ? (uint8_t)settled : present_color(work, cell, i);
        wanted.costs[i] = is_settled ? (uint32_t)settled & ~0xffU : terrain->used_points >> i & 1;
    }
    const rk_wang_tile *best = &terrain->tiles.items[terrain->tiles.count - 1];
    uint64_t least = UINT64_MAX;
    double total = 0;
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        const rk_wang_tile *tile = &terrain->tiles.items[i];
        const uint64_t cost = tile->may_be_chosen ? cost_of(terrain, tile, &wanted) : UINT64_MAX;
        // One with no chance is still better than a wrong one.
        const double weight = fmax(tile->weight, 1e-30);
        if (cost <= least && tile->may_be_chosen) {
            total = (cost < least ? 0 : total) + weight;
            best = rk_chance_at(work->seed + i, cell) * total < weight ? tile : best;
            least = cost;
        }
    }
    const rk_wang_tile *present = tile_at(work, cell);
    return present != NULL && cost_of(terrain, present, &wanted) <= least ? present : best;
}

void rk_paint_terrain(rk_cell_painting *painting, const rk_terrain_set *terrain, rk_coords cell, uint32_t points,
                      uint8_t color, uint64_t seed) {
    mending work = {painting, terrain, color, seed};
    for (size_t i = 0; i < RK_WANG_POINTS && color < terrain->color_count; i++) {
        if ((points >> i & 1) != 0) {
            settle(&work, rk_lattice_of_cell(&painting->layout, cell), i, color, PAINTED_COST);
        }
    }
    for (size_t next = 0; next < work.queue.count; next++) {
        const rk_coords at = work.queue.items[next];
        const rk_wang_tile *tile = choose(&work, at);
        rk_paint_cell(painting, rk_cell_of_lattice(&painting->layout, at), tile->gid);
        // An emptied cell asks nothing of its neighbours, unless the set has tiles that border on nothing.
        for (size_t i = 0; i < RK_WANG_POINTS && (tile->gid != 0 || terrain->has_gaps); i++) {
            settle(&work, at, i, tile->colors[i], LAID_COST);
        }
    }
    rk_map_free(&work.settled);
    rk_map_free(&work.queued);
    rk_array_free(&work.queue);
}

void rk_paint_terrain_path(rk_cell_painting *painting, const rk_terrain_set *terrain, rk_coords from, rk_coords to,
                           uint8_t color, uint64_t seed) {
    const rk_coords way = rk_step_between(&painting->layout, from, to);
    const rk_coords length = {abs(way.x), abs(way.y)};
    for (rk_coords done = {0}; done.x < length.x || done.y < length.y;) {
        const bool goes_across = (2 * (int64_t)done.x + 1) * length.y < (2 * (int64_t)done.y + 1) * length.x;
        const rk_coords step = goes_across ? (rk_coords){way.x / length.x, 0} : (rk_coords){0, way.y / length.y};
        rk_paint_terrain(painting, terrain, from, 1U << point_towards(step), color, seed);
        from = rk_cell_stepped(&painting->layout, from, step);
        done = (rk_coords){done.x + goes_across, done.y + !goes_across};
    }
}
