// Neighbours, lines, rings and ranges.
#include "modules/grid/lattice.h"

static uint32_t distance_on(const rk_lattice *lattice, rk_axial from, rk_axial to) {
    return (uint32_t)rk_lattice_length(lattice, rk_axial_sub(to, from));
}

uint32_t rk_grid_distance(const rk_grid *grid, rk_map_cell from, rk_map_cell to) {
    return distance_on(rk_lattice_of(grid), rk_axial_of(grid, from), rk_axial_of(grid, to));
}

uint32_t rk_grid_neighbour_count(const rk_grid *grid) {
    return rk_lattice_of(grid)->step_count;
}

rk_map_cell rk_grid_neighbour(const rk_grid *grid, rk_map_cell cell, uint32_t direction) {
    return rk_grid_ring(grid, cell, 1, direction);
}

rk_map_cell rk_grid_line(const rk_grid *grid, rk_map_cell from, rk_map_cell to, uint32_t step) {
    const int32_t steps = step < INT32_MAX ? (int32_t)step : INT32_MAX;
    return rk_cell_of(
        grid, rk_lattice_line(rk_lattice_of(grid), rk_axial_of(grid, from), rk_axial_of(grid, to), steps, false));
}

static uint32_t within_limit(uint32_t radius) {
    return radius < RK_GRID_MAX_RADIUS ? radius : RK_GRID_MAX_RADIUS;
}

uint32_t rk_grid_ring_size(const rk_grid *grid, uint32_t radius) {
    return radius > 0 ? rk_grid_neighbour_count(grid) * within_limit(radius) : 1;
}

// A ring has a corner in each direction, and runs straight from each to the next.
rk_map_cell rk_grid_ring(const rk_grid *grid, rk_map_cell center, uint32_t radius, uint32_t index) {
    const rk_lattice *lattice = rk_lattice_of(grid);
    const rk_axial middle = rk_axial_of(grid, center);
    if (radius == 0) {
        return rk_cell_of(grid, middle);
    }
    const uint32_t side_length = within_limit(radius);
    const uint32_t side = index / side_length % lattice->step_count;
    const rk_axial start = lattice->steps[side];
    const rk_axial end = lattice->steps[(side + 1) % lattice->step_count];
    const int32_t gone = (int32_t)(index % side_length);
    const int32_t left = (int32_t)side_length - gone;
    return rk_cell_of(grid,
                      rk_axial_add(middle, (rk_axial){start.q * left + end.q * gone, start.r * left + end.r * gone}));
}

uint32_t rk_grid_range_size(const rk_grid *grid, uint32_t radius) {
    const uint32_t rings = within_limit(radius);
    return 1 + rk_grid_neighbour_count(grid) * (rings * (rings + 1) / 2);
}

rk_map_cell rk_grid_range(const rk_grid *grid, rk_map_cell center, uint32_t index) {
    if (index == 0) {
        return rk_grid_ring(grid, center, 0, 0);
    }
    // The inverse of the triangular number above. A double's root is exact enough for all 32 bits.
    const uint32_t triangle = (index - 1) / rk_grid_neighbour_count(grid);
    const uint32_t inner_rings = (uint32_t)((__builtin_sqrt(8.0 * triangle + 1) - 1) / 2);
    return rk_grid_ring(grid, center, inner_rings + 1, index - rk_grid_range_size(grid, inner_rings));
}
