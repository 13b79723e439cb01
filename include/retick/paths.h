#pragma once
#include <retick/grid.h>

// Sight and paths over a grid. Any thread may call these, from ticks and from frames. They allocate nothing.

/// A cell costs from 1 to RK_MAX_CELL_COST to enter, unless it is blocked.
enum { RK_BLOCKED = 0, RK_MAX_CELL_COST = 255 };
/// A step costs one of these, times the cost of the cell that it enters.
enum { RK_STEP_COST = 10, RK_DIAGONAL_COST = 14 };
enum { RK_PATH_CAPACITY = 64, RK_DEFAULT_SEARCH_LIMIT = 4096, RK_MAX_SEARCH_LIMIT = 65535, RK_MAX_SIGHT = 65536 };

/// Has the last word on a cell within the grid's edges, given what it would cost otherwise. It must give the same
/// answer each time within one search.
typedef uint32_t rk_cost_rule(const void *user, rk_map_cell cell, uint32_t cost);

/// A grid, and what its cells cost. With nothing but the grid, each costs 1.
typedef struct rk_ground {
    rk_grid grid;
    /// Blocks a cell whose middle is solid or outside every map, and charges the `cost` property of the tile there.
    const rk_tiles *tiles;
    /// A byte for each cell within the grid's edges, row by row. With `tiles`, either blocks and the dearer counts.
    const uint8_t *costs;
    rk_cost_rule *rule;
    const void *user; ///< For `rule`.
    /// The most cells that a search looks at. 0 means RK_DEFAULT_SEARCH_LIMIT.
    uint32_t search_limit;
} rk_ground;

/// RK_BLOCKED beyond the grid's edges.
RK_API RK_TICK_SAFE uint32_t rk_ground_cost(const rk_ground *ground, rk_map_cell cell);

/// Whether no blocked cell lies between the middles of two cells, which may themselves be blocked. Sight grazes one
/// blocked cell, but does not pass between two that touch. It is the same both ways, and ends at RK_MAX_SIGHT cells.
RK_API RK_TICK_SAFE bool rk_line_of_sight(const rk_ground *ground, rk_map_cell from, rk_map_cell to);

typedef enum rk_path_outcome {
    RK_PATH_NO_WAY,  ///< No cell was found that is nearer to the goal than the start.
    RK_PATH_NEAREST, ///< The goal was not reached. The path leads to the nearest cell that was.
    RK_PATH_REACHED,
} rk_path_outcome;

/// It may be kept in a component.
typedef struct rk_path {
    rk_path_outcome outcome;
    /// The search stopped at its limit, so there may be a way that it did not find.
    bool hit_limit;
    /// Of the whole way. If it has more steps than `cells` holds, search again from the last of those.
    uint32_t length, cost;
    /// How many of `cells` `rk_path_follow` has left behind.
    uint32_t passed;
    /// From the first step on: the start is not among them.
    RK_BOUNDED_LIST(rk_map_cell, RK_PATH_CAPACITY) cells;
} rk_path;

/// The cheapest way, and the same one of equals on every machine. It may start in a blocked cell. A diagonal step needs
/// both cells beside it open.
RK_API RK_TICK_SAFE rk_path rk_find_path(const rk_ground *ground, rk_map_cell from, rk_map_cell to);

/// Moves `position` along a path by `distance`, from the middle of one cell to that of the next, and returns where
/// that ends. The path is used up when `passed` is `cells.count`.
RK_API RK_TICK_SAFE rk_vec2 rk_path_follow(rk_path *path, const rk_grid *grid, rk_vec2 position, float distance);

RK_API RK_TICK_SAFE void rk_debug_path_(const rk_tick *tick, const rk_grid *grid, const rk_path *path, rk_color color);

/// Draws what is left of a path, on the terms of `rk_debug_line`.
RK_INLINE void rk_debug_path(const rk_tick *tick, const rk_grid *grid, const rk_path *path, rk_color color) {
    if (tick->engine.draws_debug) {
        rk_debug_path_(tick, grid, path, color);
    }
}
