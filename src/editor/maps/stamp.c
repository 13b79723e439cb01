#include "editor/maps/stamp.h"

#include "base/hash.h"

rk_cell_range rk_stamp_range(const rk_stamp *stamp) {
    rk_cell_range range = {0};
    for (size_t i = 0; i < stamp->count; i++) {
        range = rk_cell_range_union(range, rk_range_between(stamp->items[i].step, stamp->items[i].step));
    }
    return range;
}

static void shift(rk_stamp *stamp, rk_coords by) {
    for (size_t i = 0; i < stamp->count; i++) {
        stamp->items[i].step = (rk_coords){stamp->items[i].step.x + by.x, stamp->items[i].step.y + by.y};
    }
}

rk_coords rk_stamp_center(rk_stamp *stamp) {
    const rk_cell_range range = rk_stamp_range(stamp);
    const rk_coords middle = {range.left + (range.right - range.left - 1) / 2,
                              range.top + (range.bottom - range.top - 1) / 2};
    shift(stamp, (rk_coords){-middle.x, -middle.y});
    return middle;
}

void rk_stamp_turn(rk_stamp *stamp, const rk_map_layout *layout, rk_tile_turn turn) {
    const rk_cell_range before = rk_stamp_range(stamp);
    for (size_t i = 0; i < stamp->count; i++) {
        rk_stamp_cell *cell = &stamp->items[i];
        *cell = (rk_stamp_cell){rk_turn_step(layout, cell->step, turn), rk_turn_gid(layout, cell->gid, turn)};
    }
    const rk_cell_range after = rk_stamp_range(stamp);
    shift(stamp, (rk_coords){before.left - after.left, before.top - after.top});
}

void rk_stamp_copy(rk_stamp *to, const rk_stamp *from) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++) {
        rk_array_push(to, from->items[i]);
    }
}

rk_pattern rk_pattern_of_stamp(const rk_stamp *stamp, const rk_map_layout *layout, rk_coords origin) {
    rk_cell_range range = {0};
    for (size_t i = 0; i < stamp->count; i++) {
        const rk_coords cell = rk_cell_stepped(layout, origin, stamp->items[i].step);
        range = rk_cell_range_union(range, rk_range_between(cell, cell));
    }
    rk_pattern pattern = {origin, {range.right - range.left, range.bottom - range.top}};
    const size_t count = (size_t)pattern.size.x * (size_t)pattern.size.y;
    if (count == 0 || count > RK_MAP_MAX_CELLS) {
        // Two tiles far apart are no pattern.
        return (rk_pattern){origin, {1, 1}, RK_NEW(uint32_t, 1)};
    }
    pattern.gids = RK_NEW(uint32_t, count);
    for (size_t i = 0; i < stamp->count; i++) {
        const rk_coords cell = rk_cell_stepped(layout, origin, stamp->items[i].step);
        pattern.gids[(cell.y - range.top) * pattern.size.x + cell.x - range.left] = stamp->items[i].gid;
    }
    return pattern;
}

rk_pattern rk_pattern_by_chance(const rk_stamp *stamp, const double *weights, uint64_t seed) {
    rk_pattern pattern = {.size = {0, 1},
                          .gids = RK_NEW(uint32_t, stamp->count + 1),
                          .chances = RK_NEW(double, stamp->count + 1),
                          .seed = seed};
    double sum = 0;
    for (size_t i = 0; i < stamp->count; i++) {
        if (stamp->items[i].gid != 0) {
            // If the tileset gives none of them a chance, all have the same.
            sum += weights[i] > 0 ? weights[i] : 1e-12;
            pattern.gids[pattern.size.x] = stamp->items[i].gid;
            pattern.chances[pattern.size.x++] = sum;
        }
    }
    pattern.size.x += pattern.size.x == 0;
    return pattern;
}

double rk_chance_at(uint64_t seed, rk_coords cell) {
    const uint64_t bits = rk_hash_combine(seed, (uint64_t)(uint32_t)cell.y << 32 | (uint32_t)cell.x);
    return (double)(bits >> 11) / (double)(UINT64_C(1) << 53);
}

static uint32_t draw_lot(const rk_pattern *pattern, rk_coords cell) {
    int32_t low = 0;
    int32_t high = pattern->size.x - 1;
    const double lot = rk_chance_at(pattern->seed, cell) * pattern->chances[high];
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        low = pattern->chances[middle] <= lot ? middle + 1 : low;
        high = pattern->chances[middle] <= lot ? high : middle;
    }
    return pattern->gids[low];
}

static int32_t wrapped(int32_t value, int32_t size) {
    const int32_t rest = size > 1 ? value % size : 0;
    return rest < 0 ? rest + size : rest;
}

uint32_t rk_pattern_at(const rk_pattern *pattern, rk_coords cell, uint32_t gid) {
    if (pattern->gids == NULL) {
        return 0;
    }
    const uint32_t own = pattern->chances != NULL
                             ? draw_lot(pattern, cell)
                             : pattern->gids[wrapped(cell.y - pattern->origin.y, pattern->size.y) * pattern->size.x +
                                             wrapped(cell.x - pattern->origin.x, pattern->size.x)];
    return own != 0 ? own : gid;
}

void rk_pattern_free(rk_pattern *pattern) {
    free(pattern->gids);
    free(pattern->chances);
    *pattern = (rk_pattern){0};
}
