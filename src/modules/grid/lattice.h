#pragma once
#include <retick/paths.h>

// With its shifted rows straightened out, each grid is one of three lattices, in which a step is the same sum from
// every cell. Diamonds are then squares, and hexagons have the coordinates that are known as axial.

typedef struct rk_axial {
    int32_t q, r;
} rk_axial;

enum { RK_MOST_STEPS = 8 };

typedef struct rk_lattice {
    uint32_t step_count;
    rk_axial steps[RK_MOST_STEPS]; ///< Round a cell. Of eight, the odd ones are diagonal.
} rk_lattice;

const rk_lattice *rk_lattice_of(const rk_grid *grid);

RK_INLINE bool rk_lattice_is_hex(const rk_lattice *lattice) {
    return lattice->step_count == 6;
}

RK_INLINE bool rk_lattice_is_diagonal(const rk_lattice *lattice, uint32_t step) {
    return lattice->step_count == RK_MOST_STEPS && step % 2 == 1;
}

/// `open` has a bit for each step that leads to an open cell. Gives those of them that cut no corner.
RK_INLINE uint32_t rk_lattice_allowed_steps(const rk_lattice *lattice, uint32_t open) {
    const uint32_t straight = 0x55;
    const uint32_t between_open = open << 1 & (open >> 1 | open << (RK_MOST_STEPS - 1));
    return lattice->step_count == RK_MOST_STEPS ? open & (straight | between_open) : open;
}

RK_INLINE uint32_t rk_lattice_step_cost(const rk_lattice *lattice, uint32_t step) {
    return rk_lattice_is_diagonal(lattice, step) ? RK_DIAGONAL_COST : RK_STEP_COST;
}

RK_INLINE rk_axial rk_axial_add(rk_axial a, rk_axial b) {
    return (rk_axial){a.q + b.q, a.r + b.r};
}

RK_INLINE rk_axial rk_axial_sub(rk_axial a, rk_axial b) {
    return (rk_axial){a.q - b.q, a.r - b.r};
}

RK_INLINE int32_t rk_lattice_length(const rk_lattice *lattice, rk_axial way) {
    const int32_t q = __builtin_abs(way.q);
    const int32_t r = __builtin_abs(way.r);
    if (rk_lattice_is_hex(lattice)) {
        return (q + r + __builtin_abs(way.q + way.r)) / 2;
    }
    return lattice->step_count == RK_MOST_STEPS ? rk_max_int(q, r) : q + r;
}

/// The cell of a line after `step` of its steps. Where the line runs between two cells, `leans_back` takes the other.
rk_axial rk_lattice_line(const rk_lattice *lattice, rk_axial from, rk_axial to, int32_t step, bool leans_back);

RK_INLINE bool rk_grid_has_shifts(const rk_grid *grid) {
    return grid->shape == RK_GRID_STAGGERED || grid->shape == RK_GRID_HEX;
}

RK_INLINE rk_map_cell rk_cell_within_reach(rk_map_cell cell) {
    return (rk_map_cell){cell.layer, rk_clamp_int(cell.x, -RK_GRID_REACH, RK_GRID_REACH),
                         rk_clamp_int(cell.y, -RK_GRID_REACH, RK_GRID_REACH)};
}

RK_INLINE rk_axial rk_axial_of(const rk_grid *grid, rk_map_cell any_cell) {
    const rk_map_cell cell = rk_cell_within_reach(any_cell);
    if (!rk_grid_has_shifts(grid)) {
        return (rk_axial){cell.x, cell.y};
    }
    const int32_t row = grid->shifts_columns ? cell.x : cell.y;
    const int32_t along = (grid->shifts_columns ? cell.y : cell.x) - ((row + (grid->shifts_even ? 1 : 0)) >> 1);
    return grid->shape == RK_GRID_HEX ? (rk_axial){along, row} : (rk_axial){along + row, -along};
}

RK_INLINE rk_map_cell rk_cell_of(const rk_grid *grid, rk_axial at) {
    if (!rk_grid_has_shifts(grid)) {
        return (rk_map_cell){grid->layer, at.q, at.r};
    }
    const int32_t row = grid->shape == RK_GRID_HEX ? at.r : at.q + at.r;
    const int32_t column = (grid->shape == RK_GRID_HEX ? at.q : -at.r) + ((row + (grid->shifts_even ? 1 : 0)) >> 1);
    return grid->shifts_columns ? (rk_map_cell){grid->layer, row, column} : (rk_map_cell){grid->layer, column, row};
}

/// From one shifted row to the next, or column if those are shifted.
RK_INLINE double rk_grid_pitch(const rk_grid *grid) {
    const double size = grid->shifts_columns ? grid->cell_size.x : grid->cell_size.y;
    if (grid->shape != RK_GRID_HEX) {
        return size / 2;
    }
    return grid->pitch > 0 ? grid->pitch : size * 0.75;
}
