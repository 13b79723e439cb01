#pragma once
#include "editor/maps/lattice.h"

typedef struct rk_stamp_cell {
    rk_coords step; ///< From the cell under the pointer, in the lattice.
    uint32_t gid;   ///< 0 leaves a cell as it is.
} rk_stamp_cell;

/// The tiles that are painted at one go.
typedef RK_ARRAY(rk_stamp_cell) rk_stamp;

/// The smallest range that holds its steps.
rk_cell_range rk_stamp_range(const rk_stamp *stamp);
/// Puts its middle under the pointer. Returns the step that this was.
rk_coords rk_stamp_center(rk_stamp *stamp);
/// Keeps the corner of its range where it is.
void rk_stamp_turn(rk_stamp *stamp, const rk_map_layout *layout, rk_tile_turn turn);
void rk_stamp_copy(rk_stamp *to, const rk_stamp *from);

/// What is laid into each cell of an area: a stamp repeated, or one of its tiles by chance. A zeroed one erases.
typedef struct rk_pattern {
    rk_coords origin, size; ///< In cells.
    uint32_t *gids;
    double *chances; ///< Summed up, for each of `gids`. NULL unless it is random.
    uint64_t seed;
} rk_pattern;

/// Its copies line up with one whose first cell is at `origin`.
rk_pattern rk_pattern_of_stamp(const rk_stamp *stamp, const rk_map_layout *layout, rk_coords origin);
/// `weights` has one for each cell of the stamp.
rk_pattern rk_pattern_by_chance(const rk_stamp *stamp, const double *weights, uint64_t seed);
/// What a cell that holds `gid` is to hold.
uint32_t rk_pattern_at(const rk_pattern *pattern, rk_coords cell, uint32_t gid);
void rk_pattern_free(rk_pattern *pattern);
/// From 0 up to 1, and always the same for a seed and a cell.
double rk_chance_at(uint64_t seed, rk_coords cell);
