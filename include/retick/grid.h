#pragma once
#include <retick/draw.h>
#include <retick/tilemap.h>

// The geometry of cells. Any thread may call these, from ticks and from frames. They pass over the `layer` of a cell
// that they are given, and give cells the grid's.

typedef enum rk_grid_shape {
    RK_GRID_SQUARE,
    RK_GRID_ISOMETRIC, ///< Diamonds. x runs down to the right, and y down to the left.
    RK_GRID_STAGGERED, ///< Diamonds in rows, of which every other one is shifted.
    RK_GRID_HEX,
} rk_grid_shape;

/// How far from cell (0, 0) a grid goes. Coordinates beyond it count as that far, and NaN as the least.
#define RK_GRID_REACH (1 << 22)

/// Cells, numbered as Tiled does. Write one by hand, or ask `rk_tiles_grid`. It may be kept in a component.
typedef struct rk_grid {
    rk_grid_shape shape;
    /// Of the upright box around a cell.
    RK_FIELD(unit = "px") rk_vec2 cell_size;
    /// The top-left corner of that box for cell (0, 0), before any shift.
    RK_FIELD(unit = "px") rk_vec2 origin;
    /// Squares and diamonds have 8 neighbours rather than 4.
    bool diagonals;
    /// Staggered and hex: columns are shifted down rather than rows to the right, so hexagons have flat tops.
    bool shifts_columns;
    /// Staggered and hex: the even ones are shifted rather than the odd.
    bool shifts_even;
    /// Hex: from one row to the next, or column if those are shifted. 0 means three quarters of a cell.
    RK_FIELD(unit = "px") float pitch;
    /// The cells that paths and sight keep to. With no columns and no rows, the grid has no edge.
    int32_t left, top, columns, rows;
    /// As in `rk_map_cell`. 0 in a grid that is no map's.
    uint32_t layer;
} rk_grid;

/// The grid of the first tile layer with that name, without diagonals. If there is none, it holds no cell.
RK_API RK_TICK_SAFE rk_grid rk_tiles_grid(const rk_tiles *tiles, const char *layer);

RK_INLINE bool rk_cell_equal(rk_map_cell a, rk_map_cell b) {
    return a.x == b.x && a.y == b.y;
}

/// Whether a cell is within the grid's edges. The functions below give cells on either side of those.
RK_INLINE bool rk_grid_holds(const rk_grid *grid, rk_map_cell cell) {
    const int64_t column = (int64_t)cell.x - grid->left;
    const int64_t row = (int64_t)cell.y - grid->top;
    return (grid->columns == 0 && grid->rows == 0) ||
           (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows);
}

RK_API RK_TICK_SAFE rk_map_cell rk_grid_cell_at(const rk_grid *grid, rk_vec2 position);
RK_API RK_TICK_SAFE rk_vec2 rk_grid_center(const rk_grid *grid, rk_map_cell cell);
/// The fewest steps from neighbour to neighbour.
RK_API RK_TICK_SAFE uint32_t rk_grid_distance(const rk_grid *grid, rk_map_cell from, rk_map_cell to);

/// 4, 6 or 8.
RK_API RK_TICK_SAFE uint32_t rk_grid_neighbour_count(const rk_grid *grid);
/// Directions count round a cell, and wrap. Each points the same way from every cell.
RK_API RK_TICK_SAFE rk_map_cell rk_grid_neighbour(const rk_grid *grid, rk_map_cell cell, uint32_t direction);

/// The cell that a straight line has reached after `step` steps: `from` at 0, and `to` from their distance on. The line
/// back has the same cells.
RK_API RK_TICK_SAFE rk_map_cell rk_grid_line(const rk_grid *grid, rk_map_cell from, rk_map_cell to, uint32_t step);

/// A greater radius counts as this.
#define RK_GRID_MAX_RADIUS 16384

/// How many cells are exactly `radius` steps from another.
RK_API RK_TICK_SAFE uint32_t rk_grid_ring_size(const rk_grid *grid, uint32_t radius);
/// One of those. `index` counts round the ring, and wraps.
RK_API RK_TICK_SAFE rk_map_cell rk_grid_ring(const rk_grid *grid, rk_map_cell center, uint32_t radius, uint32_t index);
/// How many cells are at most `radius` steps from another, which is among them.
RK_API RK_TICK_SAFE uint32_t rk_grid_range_size(const rk_grid *grid, uint32_t radius);
/// One of those: `center` at 0, and then ring after ring.
RK_API RK_TICK_SAFE rk_map_cell rk_grid_range(const rk_grid *grid, rk_map_cell center, uint32_t index);

RK_API RK_TICK_SAFE void rk_debug_cell_(const rk_tick *tick, const rk_grid *grid, rk_map_cell cell, rk_color color);

/// Outlines a cell, on the terms of `rk_debug_line`.
RK_INLINE void rk_debug_cell(const rk_tick *tick, const rk_grid *grid, rk_map_cell cell, rk_color color) {
    if (tick->engine.draws_debug) {
        rk_debug_cell_(tick, grid, cell, color);
    }
}
