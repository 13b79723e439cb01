// What cells cost, and what can be seen across them.
#include "modules/grid/ground.h"

#include "modules/grid/lattice.h"

uint32_t rk_ground_cost(const rk_ground *ground, rk_map_cell cell) {
    const rk_grid *grid = &ground->grid;
    if (!rk_grid_holds(grid, cell) || !rk_cell_equal(cell, rk_cell_within_reach(cell))) {
        return RK_BLOCKED;
    }
    uint32_t cost = 1;
    if (ground->tiles != NULL) {
        const rk_vec2 middle = rk_grid_center(grid, cell);
        cost = rk_tiles_solid_at(ground->tiles, middle) ? RK_BLOCKED : rk_tiles_open_cost(ground->tiles, middle);
    }
    if (ground->costs != NULL && grid->columns > 0 && cost != RK_BLOCKED) {
        const uint32_t own = ground->costs[(int64_t)(cell.y - grid->top) * grid->columns + (cell.x - grid->left)];
        cost = own == RK_BLOCKED || own > cost ? own : cost;
    }
    if (ground->rule != NULL) {
        cost = ground->rule(ground->user, (rk_map_cell){grid->layer, cell.x, cell.y}, cost);
    }
    return cost < RK_MAX_CELL_COST ? cost : RK_MAX_CELL_COST;
}

static bool is_blocked(const rk_ground *ground, rk_axial at) {
    return rk_ground_cost(ground, rk_cell_of(&ground->grid, at)) == RK_BLOCKED;
}

static bool sees_over_hexes(const rk_ground *ground, rk_axial from, rk_axial to) {
    const rk_lattice *lattice = rk_lattice_of(&ground->grid);
    const int32_t steps = rk_lattice_length(lattice, rk_axial_sub(to, from));
    for (int32_t step = 1; step < steps; step++) {
        if (is_blocked(ground, rk_lattice_line(lattice, from, to, step, false)) &&
            is_blocked(ground, rk_lattice_line(lattice, from, to, step, true))) {
            return false;
        }
    }
    return true;
}

/// Visits every cell that the segment passes through.
static bool sees_over_squares(const rk_ground *ground, rk_axial from, rk_axial to) {
    const rk_axial way = rk_axial_sub(to, from);
    const rk_axial across = {way.q < 0 ? -1 : 1, 0};
    const rk_axial down = {0, way.r < 0 ? -1 : 1};
    const int32_t width = __builtin_abs(way.q);
    const int32_t height = __builtin_abs(way.r);
    // Positive if the segment leaves a cell across, negative if down, and 0 through the corner between.
    int32_t lean = width - height;
    for (rk_axial at = from; at.q != to.q || at.r != to.r;) {
        if (lean == 0 && is_blocked(ground, rk_axial_add(at, across)) && is_blocked(ground, rk_axial_add(at, down))) {
            return false;
        }
        const bool goes_across = lean >= 0;
        const bool goes_down = lean <= 0;
        at = (rk_axial){at.q + goes_across * across.q, at.r + goes_down * down.r};
        lean += 2 * (goes_down * width - goes_across * height);
        if ((at.q != to.q || at.r != to.r) && is_blocked(ground, at)) {
            return false;
        }
    }
    return true;
}

bool rk_line_of_sight(const rk_ground *ground, rk_map_cell from, rk_map_cell to) {
    const rk_grid *grid = &ground->grid;
    if (rk_grid_distance(grid, from, to) > RK_MAX_SIGHT) {
        return false;
    }
    const rk_axial start = rk_axial_of(grid, from);
    const rk_axial end = rk_axial_of(grid, to);
    return grid->shape == RK_GRID_HEX ? sees_over_hexes(ground, start, end) : sees_over_squares(ground, start, end);
}
