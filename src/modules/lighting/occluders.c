// Finds the sides that face away from a light. Shadows start there, so whatever casts one is lit itself.
#include "modules/lighting/parts.h"

typedef struct search {
    rk_lighting *lighting;
    const rk_placed_light *light;
    bool has_too_many;
} search;

/// Cells from `min` up to `max`, which is left out.
typedef struct cell_block {
    int32_t min[2], max[2];
} cell_block;

static bool faces_away(const search *from, rk_vec2 start, rk_vec2 end) {
    const bool is_parallel = from->light->light.kind == RK_LIGHT_DIRECTIONAL;
    const rk_vec2 ray = is_parallel ? from->light->heading : rk_vec2_sub(start, from->light->position);
    return rk_vec2_cross(ray, rk_vec2_sub(end, start)) > 0;
}

static void offer(search *from, rk_vec2 start, rk_vec2 end) {
    if (!faces_away(from, start, end)) {
        return;
    }
    from->has_too_many |= from->lighting->occluders.count == RK_MAX_OCCLUDERS;
    if (!from->has_too_many) {
        rk_array_push(&from->lighting->occluders, (rk_occluder){start, end});
    }
}

static void offer_caster(search *from, const rk_placed_caster *caster) {
    static const rk_vec2 box[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const rk_vec2 octagon[] = {{0.97f, 0.4f},   {0.4f, 0.97f},   {-0.4f, 0.97f}, {-0.97f, 0.4f},
                                      {-0.97f, -0.4f}, {-0.4f, -0.97f}, {0.4f, -0.97f}, {0.97f, -0.4f}};
    const rk_vec2 *outline = caster->is_round ? octagon : box;
    const size_t count = caster->is_round ? RK_COUNT(octagon) : RK_COUNT(box);
    rk_vec2 corners[RK_COUNT(octagon)];
    for (size_t i = 0; i < count; i++) {
        corners[i] = rk_vec2_add(caster->center, rk_vec2_add(rk_vec2_scale(caster->across, outline[i].x),
                                                             rk_vec2_scale(caster->down, outline[i].y)));
    }
    const size_t before = from->lighting->occluders.count;
    for (size_t i = 0; i < count; i++) {
        offer(from, corners[i], corners[(i + 1) % count]);
    }
    // Every side faces away from a light that is inside.
    if (from->lighting->occluders.count - before == count) {
        from->lighting->occluders.count = before;
    }
}

static bool is_solid(const rk_tiles *tiles, int32_t column, int32_t row) {
    if (column < 0 || row < 0 || column >= tiles->columns || row >= tiles->rows) {
        return false;
    }
    const int32_t cell = row * tiles->columns + column;
    return tiles->bits[cell >> 5] >> (cell & 31) & 1;
}

/// `column` and `row` count cells.
static rk_vec2 point_in(const rk_tiles *tiles, float column, float row) {
    const rk_vec2 point = {tiles->origin.x + column * tiles->cell_size.x, tiles->origin.y + row * tiles->cell_size.y};
    return tiles->is_transposed ? (rk_vec2){point.y, point.x} : point;
}

/// 1 where only the cell after a line of the grid is solid, -1 where only the one before is, and otherwise 0.
static int wall_at(const rk_tiles *tiles, bool is_level, int32_t line, int32_t along) {
    return is_level ? is_solid(tiles, along, line) - is_solid(tiles, along, line - 1)
                    : is_solid(tiles, line, along) - is_solid(tiles, line - 1, along);
}

/// A straight wall is one occluder, however many cells long it is.
static void offer_walls(search *from, const rk_tiles *tiles, cell_block block, bool is_level) {
    const size_t across = is_level ? 1 : 0;
    const size_t along = 1 - across;
    for (int32_t line = block.min[across]; line <= block.max[across]; line++) {
        int wall = 0;
        int32_t start = 0;
        for (int32_t at = block.min[along]; at <= block.max[along]; at++) {
            const int next = at < block.max[along] ? wall_at(tiles, is_level, line, at) : 0;
            if (next != wall && wall != 0) {
                const rk_vec2 first =
                    is_level ? point_in(tiles, (float)start, (float)line) : point_in(tiles, (float)line, (float)start);
                const rk_vec2 last =
                    is_level ? point_in(tiles, (float)at, (float)line) : point_in(tiles, (float)line, (float)at);
                const bool runs_forward = (wall > 0) == is_level;
                offer(from, runs_forward ? first : last, runs_forward ? last : first);
            }
            start = next != wall ? at : start;
            wall = next;
        }
    }
}

/// For a hexagon, or a diamond, which is one whose upright sides have no length.
static void offer_shaped_cell(search *from, const rk_tiles *tiles, int32_t column, int32_t row) {
    const float left = (float)column + (float)(row & 1) * tiles->shift;
    // The first of the two cells that it touches in the row above, and in the row below.
    const int32_t beside = column - 1 + (row & 1);
    const float tip = tiles->tip;
    const rk_vec2 corners[] = {{0.5f, 0}, {1, tip}, {1, 1}, {0.5f, 1 + tip}, {0, 1}, {0, tip}};
    const int32_t neighbours[][2] = {{beside + 1, row - 1}, {column + 1, row}, {beside + 1, row + 1},
                                     {beside, row + 1},     {column - 1, row}, {beside, row - 1}};
    for (size_t i = 0; i < RK_COUNT(corners); i++) {
        if (!is_solid(tiles, neighbours[i][0], neighbours[i][1])) {
            const rk_vec2 next = corners[(i + 1) % RK_COUNT(corners)];
            const rk_vec2 start = point_in(tiles, left + corners[i].x, (float)row + corners[i].y);
            const rk_vec2 end = point_in(tiles, left + next.x, (float)row + next.y);
            offer(from, tiles->is_transposed ? end : start, tiles->is_transposed ? start : end);
        }
    }
}

/// `min`, `max` and `focus` count cells. Of a span that is too long, the part around `focus` is kept. Returns
/// whether it was too long.
static bool span_of(float min, float max, float focus, int32_t count, int32_t *first, int32_t *end) {
    // A cell to spare, since shifted and pointed ones reach beyond their place.
    const float low = rk_clamp(min - 1, 0, (float)count);
    const float high = rk_clamp(max + 2, 0, (float)count);
    const float start = rk_max(low, rk_min(focus - RK_MAX_CELLS_ACROSS / 2.0f, high - RK_MAX_CELLS_ACROSS));
    *first = (int32_t)start;
    *end = (int32_t)rk_min(high, start + RK_MAX_CELLS_ACROSS);
    return high - low > RK_MAX_CELLS_ACROSS;
}

/// The opposite of `point_in`.
static rk_vec2 cells_to(const rk_tiles *tiles, rk_vec2 point) {
    point = tiles->is_transposed ? (rk_vec2){point.y, point.x} : point;
    return (rk_vec2){(point.x - tiles->origin.x) / tiles->cell_size.x,
                     (point.y - tiles->origin.y) / tiles->cell_size.y};
}

static void offer_tiles(search *from, const rk_tiles *tiles, rk_rect area, rk_vec2 focus) {
    const rk_vec2 min = cells_to(tiles, area.min);
    const rk_vec2 max = cells_to(tiles, area.max);
    const rk_vec2 middle = cells_to(tiles, focus);
    cell_block block;
    const bool is_too_wide = span_of(min.x, max.x, middle.x, tiles->columns, &block.min[0], &block.max[0]);
    const bool is_too_tall = span_of(min.y, max.y, middle.y, tiles->rows, &block.min[1], &block.max[1]);
    from->lighting->tally.over[RK_LIMIT_CELLS] += is_too_wide || is_too_tall;
    if (tiles->shift == 0) {
        offer_walls(from, tiles, block, true);
        offer_walls(from, tiles, block, false);
        return;
    }
    for (int32_t row = block.min[1]; row < block.max[1]; row++) {
        for (int32_t column = block.min[0]; column < block.max[0]; column++) {
            if (is_solid(tiles, column, row)) {
                offer_shaped_cell(from, tiles, column, row);
            }
        }
    }
}

/// What lies between the area and the light can shade it too.
static rk_rect with_way_to_light(const rk_placed_light *light, rk_rect area) {
    const rk_vec2 back = rk_vec2_scale(light->heading, -light->light.radius);
    const bool is_parallel = light->light.kind == RK_LIGHT_DIRECTIONAL;
    const rk_rect other = is_parallel ? (rk_rect){rk_vec2_add(area.min, back), rk_vec2_add(area.max, back)}
                                      : (rk_rect){light->position, light->position};
    return (rk_rect){{rk_min(area.min.x, other.min.x), rk_min(area.min.y, other.min.y)},
                     {rk_max(area.max.x, other.max.x), rk_max(area.max.y, other.max.y)}};
}

void rk_find_occluders(rk_lighting *lighting, const rk_placed_light *light, const rk_tiles *tiles, rk_rect area) {
    search from = {lighting, light};
    const rk_vec2 focus = rk_vec2_lerp(area.min, area.max, 0.5f);
    area = with_way_to_light(light, area);
    lighting->occluders.count = 0;
    for (size_t i = 0; i < lighting->casters.count; i++) {
        const rk_placed_caster *caster = &lighting->casters.items[i];
        if (rk_rect_overlaps(area, rk_rect_around(caster->center, (rk_vec2){2 * caster->reach, 2 * caster->reach}))) {
            offer_caster(&from, caster);
        }
    }
    if (tiles != NULL && tiles->bits != NULL) {
        offer_tiles(&from, tiles, area, focus);
    }
    lighting->tally.over[RK_LIMIT_OCCLUDERS] += from.has_too_many;
}
