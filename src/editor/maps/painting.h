#pragma once
#include "editor/maps/stamp.h"

/// The most that one rectangle, fill or selection covers.
#define RK_MOST_CELLS_AT_ONCE (1 << 24)

/// Changes to the cells of one layer. A selection is cells too, which are 1 where it lies.
typedef struct rk_cell_painting {
    rk_map_layout layout;
    rk_cell_range limits;
    const json_t *selection; ///< Unless it is empty, nothing outside it changes.
    rk_gids_edit cells;      ///< Finish it, or drop it.
} rk_cell_painting;

bool rk_painting_allows(const rk_cell_painting *painting, rk_coords cell);
void rk_paint_cell(rk_cell_painting *painting, rk_coords cell, uint32_t gid);
void rk_paint_pattern(rk_cell_painting *painting, rk_coords cell, const rk_pattern *pattern);
/// With `erases`, it empties every cell that the stamp covers.
void rk_paint_stamp(rk_cell_painting *painting, rk_coords cell, const rk_stamp *stamp, bool erases);
/// Both return false, and change nothing, if that would take more than RK_MOST_CELLS_AT_ONCE.
bool rk_paint_rectangle(rk_cell_painting *painting, rk_cell_range range, const rk_pattern *pattern);
/// Fills the cells that have the tile of `start` and are joined to it by their edges.
bool rk_paint_flood(rk_cell_painting *painting, rk_coords start, const rk_pattern *pattern);

/// Replaces `stamp` with the selected cells, empty ones too, as steps from cell (0, 0).
void rk_stamp_of_selection(rk_stamp *stamp, const rk_map_layout *layout, const json_t *gids, const json_t *selection);
/// Returns the cells that a stamp covers, as a new selection.
json_t *rk_selection_of_stamp(const rk_stamp *stamp, const rk_map_layout *layout, rk_coords cell, rk_cell_range limits);
