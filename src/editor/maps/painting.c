#include "editor/maps/painting.h"

bool rk_painting_allows(const rk_cell_painting *painting, rk_coords cell) {
    return rk_cell_range_holds(painting->limits, cell.x, cell.y) &&
           (!json_is_array(painting->selection) || rk_gids_at(painting->selection, cell) != 0);
}

void rk_paint_cell(rk_cell_painting *painting, rk_coords cell, uint32_t gid) {
    if (rk_painting_allows(painting, cell)) {
        *rk_gids_edit_cell(&painting->cells, cell) = gid;
    }
}

void rk_paint_pattern(rk_cell_painting *painting, rk_coords cell, const rk_pattern *pattern) {
    if (rk_painting_allows(painting, cell)) {
        uint32_t *gid = rk_gids_edit_cell(&painting->cells, cell);
        *gid = rk_pattern_at(pattern, cell, *gid);
    }
}

void rk_paint_stamp(rk_cell_painting *painting, rk_coords cell, const rk_stamp *stamp, bool erases) {
    for (size_t i = 0; i < stamp->count; i++) {
        const rk_stamp_cell *part = &stamp->items[i];
        if (erases || part->gid != 0) {
            rk_paint_cell(painting, rk_cell_stepped(&painting->layout, cell, part->step), erases ? 0 : part->gid);
        }
    }
}

bool rk_paint_rectangle(rk_cell_painting *painting, rk_cell_range range, const rk_pattern *pattern) {
    range = rk_range_within(range, painting->limits);
    if ((int64_t)(range.right - range.left) * (range.bottom - range.top) > RK_MOST_CELLS_AT_ONCE) {
        return false;
    }
    for (int32_t y = range.top; y < range.bottom; y++) {
        for (int32_t x = range.left; x < range.right; x++) {
            rk_paint_pattern(painting, (rk_coords){x, y}, pattern);
        }
    }
    return true;
}

typedef struct flood {
    rk_cell_painting *painting;
    const rk_pattern *pattern;
    uint32_t target;
    /// The cells as they were, but for those that have been reached. The pattern may lay the very same tile.
    rk_gids_edit unreached;
    rk_coords_list waiting;
} flood;

static void reach(flood *work, rk_coords cell) {
    rk_cell_painting *painting = work->painting;
    if (!rk_cell_range_holds(painting->limits, cell.x, cell.y)) {
        return;
    }
    uint32_t *gid = rk_gids_edit_cell(&work->unreached, cell);
    if (*gid == work->target && rk_painting_allows(painting, cell)) {
        *gid = ~work->target;
        *rk_gids_edit_cell(&painting->cells, cell) = rk_pattern_at(work->pattern, cell, work->target);
        rk_array_push(&work->waiting, cell);
    }
}

bool rk_paint_flood(rk_cell_painting *painting, rk_coords start, const rk_pattern *pattern) {
    const rk_map_layout *layout = &painting->layout;
    json_t *base = painting->cells.base;
    flood work = {painting, pattern, rk_gids_at(base, start), {base}};
    rk_coords steps[RK_MOST_NEIGHBOURS];
    const size_t step_count = rk_neighbour_steps(layout, steps);
    const bool is_plain = layout->orientation <= RK_ORIENTATION_ISOMETRIC;
    reach(&work, start);
    for (size_t count = 0; work.waiting.count > 0 && count < RK_MOST_CELLS_AT_ONCE; count++) {
        const rk_coords cell = work.waiting.items[--work.waiting.count];
        for (size_t i = 0; i < step_count; i++) {
            reach(&work, is_plain ? (rk_coords){cell.x + steps[i].x, cell.y + steps[i].y}
                                  : rk_cell_stepped(layout, cell, steps[i]));
        }
    }
    const bool is_done = work.waiting.count == 0;
    if (!is_done) {
        rk_gids_edit_drop(&painting->cells);
        painting->cells = (rk_gids_edit){base};
    }
    rk_gids_edit_drop(&work.unreached);
    rk_array_free(&work.waiting);
    return is_done;
}

typedef struct lifting {
    rk_stamp *stamp;
    const rk_map_layout *layout;
    const json_t *gids;
} lifting;

static void lift_block(void *user, rk_coords corner, const uint32_t *selected) {
    const lifting *work = user;
    const uint32_t *gids = rk_gids_block(work->gids, corner.x, corner.y);
    for (int32_t i = 0; i < RK_BLOCK_CELLS; i++) {
        if (selected[i] != 0) {
            const rk_coords cell = {corner.x + i % RK_BLOCK_SIDE, corner.y + i / RK_BLOCK_SIDE};
            rk_array_push(work->stamp, (rk_stamp_cell){rk_step_between(work->layout, (rk_coords){0}, cell),
                                                       gids != NULL ? gids[i] : 0});
        }
    }
}

void rk_stamp_of_selection(rk_stamp *stamp, const rk_map_layout *layout, const json_t *gids, const json_t *selection) {
    stamp->count = 0;
    rk_gids_compare(NULL, selection, lift_block, &(lifting){stamp, layout, gids});
}

json_t *rk_selection_of_stamp(const rk_stamp *stamp, const rk_map_layout *layout, rk_coords cell,
                              rk_cell_range limits) {
    rk_cell_painting painting = {*layout, limits};
    for (size_t i = 0; i < stamp->count; i++) {
        rk_paint_cell(&painting, rk_cell_stepped(layout, cell, stamp->items[i].step), 1);
    }
    return rk_gids_edit_finish(&painting.cells);
}
