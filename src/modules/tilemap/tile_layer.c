#include "modules/tilemap/tile_layer.h"

#include <math.h>

/// Indices from `first` up to, but not including, `end`.
typedef struct span {
    int32_t first, end;
} span;

/// Cells that lie side by side on the screen.
typedef struct cell_run {
    int32_t x, y;
    int32_t step_x, step_y;
    int32_t count;
} cell_run;

/// The indices within `limits` for which `index * pitch` lies strictly between `low` and `high`.
static span indices_between(double low, double high, double pitch, span limits) {
    const double first = fmin(fmax(floor(low / pitch) + 1, limits.first), limits.end);
    const double end = fmax(fmin(ceil(high / pitch), limits.end), first);
    return (span){(int32_t)first, (int32_t)end};
}

/// Where a cell's corner must lie for its tile to be seen, which for large tiles is well outside the view.
static rk_area corners_in_view(const rk_tile_pass *pass) {
    const rk_area view = rk_area_moved(pass->frame->visible, (rk_point){-pass->chunk.origin.x, -pass->chunk.origin.y});
    return (rk_area){{view.min.x - pass->reach.max.x, view.min.y - pass->reach.max.y},
                     {view.max.x - pass->reach.min.x, view.max.y - pass->reach.min.y}};
}

/// How many steps from `coordinate` on stay in its block, the first included.
static int32_t steps_in_block(int32_t coordinate, int32_t step) {
    const int32_t inside = coordinate - rk_block_start(coordinate);
    if (step == 0) {
        return INT32_MAX;
    }
    return (step > 0 ? (RK_BLOCK_SIDE - 1 - inside) / step : inside / -step) + 1;
}

/// Sets the chunk's cells to those from (x, y) on. Returns false if their block is empty.
static bool find_cells(const rk_tile_pass *pass, int32_t x, int32_t y, rk_tile_chunk *chunk) {
    chunk->edition = pass->chunk.edition;
    const uint32_t *cells = pass->live != NULL ? rk_changed_art_cells(pass->changed, pass->frame, pass->layer,
                                                                      pass->live, x, y, &chunk->edition)
                                               : NULL;
    if (cells == NULL && !pass->layer->shows_only_changes) {
        const rk_map_block *block = rk_layer_find_block(pass->layer, x, y);
        cells = block != NULL ? block->cells : NULL;
    }
    chunk->cells = cells != NULL ? cells + rk_block_offset(x, y) : NULL;
    return cells != NULL;
}

/// Adds `rows` rows that start as `run` does and stay within one row of blocks. Each chunk goes from one edge of its
/// block to another, so that it stays the same while the view moves and a renderer can keep it.
static void add_cells(const rk_tile_pass *pass, cell_run run, int32_t rows) {
    if (run.count <= 0) {
        return;
    }
    rk_tile_chunk chunk = pass->chunk;
    chunk.rows = (uint32_t)rows;
    chunk.column_stride = run.step_y * RK_BLOCK_SIDE + run.step_x;
    chunk.row_stride = RK_BLOCK_SIDE;
    chunk.step.x = (float)((run.step_x - run.step_y) * pass->layout->pitch.x);
    chunk.step.y = (float)pass->layout->pitch.y;
    const int32_t back = rk_min_int(steps_in_block(run.x, -run.step_x), steps_in_block(run.y, -run.step_y)) - 1;
    for (int32_t count = -back; run.count > 0; count = (int32_t)chunk.columns) {
        run.x += count * run.step_x;
        run.y += count * run.step_y;
        run.count -= count;
        chunk.columns = (uint32_t)rk_min_int(steps_in_block(run.x, run.step_x), steps_in_block(run.y, run.step_y));
        if (run.count > 0 && find_cells(pass, run.x, run.y, &chunk)) {
            chunk.first = rk_layout_cell_corner(pass->layout, run.x, run.y);
            rk_render_frame_add_chunk(pass->frame, &chunk, (rk_depth){pass->depth});
        }
    }
}

static void add_orthogonal(const rk_tile_pass *pass, span columns, span rows) {
    const rk_area reach = pass->reach;
    const rk_point cell = pass->layout->cell_size;
    cell_run run = {.x = columns.first, .step_x = 1, .count = columns.end - columns.first};
    if (reach.min.x >= 0 && reach.min.y >= 0 && reach.max.x <= cell.x && reach.max.y <= cell.y) {
        // No tile covers another, so the order is free and whole blocks will do.
        for (run.y = rk_block_start(rows.first); rows.first < rows.end && run.y < rows.end; run.y += RK_BLOCK_SIDE) {
            add_cells(pass, run, RK_BLOCK_SIDE);
        }
        return;
    }
    if (pass->model->draws_leftward) {
        run.x = columns.end - 1;
        run.step_x = -1;
    }
    for (int32_t i = 0; i < rows.end - rows.first; i++) {
        run.y = pass->model->draws_upward ? rows.end - 1 - i : rows.first + i;
        add_cells(pass, run, 1);
    }
}

static void add_staggered(const rk_tile_pass *pass, span columns, span rows) {
    for (int32_t y = rows.first; y < rows.end; y++) {
        if (!pass->layout->stagger_x) {
            add_cells(pass, (cell_run){columns.first, y, 1, 0, columns.end - columns.first}, 1);
            continue;
        }
        // The columns that are not shifted lie higher up, so they go behind.
        const int32_t skip = rk_layout_is_shifted(pass->layout, columns.first);
        const int32_t upper = columns.first + skip;
        const int32_t lower = columns.first + 1 - skip;
        add_cells(pass, (cell_run){upper, y, 2, 0, (columns.end - upper + 1) / 2}, 1);
        add_cells(pass, (cell_run){lower, y, 2, 0, (columns.end - lower + 1) / 2}, 1);
    }
}

/// A row on the screen is a diagonal of the grid: the cells for which x + y is the same.
static void add_isometric(const rk_tile_pass *pass, rk_area corners) {
    const rk_cell_range used = pass->used;
    const rk_point pitch = pass->layout->pitch;
    const span diagonals = indices_between(corners.min.y, corners.max.y, pitch.y,
                                           (span){used.left + used.top, used.right + used.bottom - 1});
    for (int32_t diagonal = diagonals.first; diagonal < diagonals.end; diagonal++) {
        const span limits = {rk_max_int(used.left, diagonal - used.bottom + 1),
                             rk_min_int(used.right, diagonal - used.top + 1)};
        const double left = pass->layout->left - diagonal * pitch.x;
        const span columns = indices_between(corners.min.x - left, corners.max.x - left, 2 * pitch.x, limits);
        add_cells(pass, (cell_run){columns.first, diagonal - columns.first, 1, -1, columns.end - columns.first}, 1);
    }
}

void rk_tile_pass_run(const rk_tile_pass *pass) {
    const rk_map_layout *layout = pass->layout;
    const rk_area corners = corners_in_view(pass);
    if (rk_area_is_empty(pass->reach) || rk_area_is_empty(corners)) {
        return;
    }
    if (layout->orientation == RK_ORIENTATION_ISOMETRIC) {
        add_isometric(pass, corners);
        return;
    }
    const rk_cell_range used = pass->used;
    const span columns = indices_between(corners.min.x - layout->stagger.x, corners.max.x, layout->pitch.x,
                                         (span){used.left, used.right});
    const span rows = indices_between(corners.min.y - layout->stagger.y, corners.max.y, layout->pitch.y,
                                      (span){used.top, used.bottom});
    (layout->orientation == RK_ORIENTATION_ORTHOGONAL ? add_orthogonal : add_staggered)(pass, columns, rows);
}
