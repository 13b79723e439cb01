// Between cells and the world. It works in doubles, in the same steps as a map's layout, so the two agree on edges.
#include "modules/grid/lattice.h"

static int32_t whole_part(double cells) {
    if (!(cells > -RK_GRID_REACH)) {
        return -RK_GRID_REACH;
    }
    if (cells > RK_GRID_REACH) {
        return RK_GRID_REACH;
    }
    const int32_t whole = (int32_t)cells;
    return whole - (cells < whole);
}

static double shift_of(const rk_grid *grid, int32_t row) {
    return (row % 2 != 0) != grid->shifts_even ? 0.5 : 0;
}

/// `along` runs with the shifted rows, and `down` from one to the next.
static rk_map_cell shifted_cell_at(const rk_grid *grid, double along, double down) {
    const double width = grid->shifts_columns ? grid->cell_size.y : grid->cell_size.x;
    const double pitch = rk_grid_pitch(grid);
    const double tip = (grid->shifts_columns ? grid->cell_size.x : grid->cell_size.y) - pitch;
    int32_t row = whole_part(down / pitch);
    const double cells = along / width - shift_of(grid, row);
    // Beside a cell's tip lie the cells of the row above.
    row -= down - row * pitch < tip * __builtin_fabs(2 * (cells - whole_part(cells)) - 1);
    const int32_t column = whole_part(along / width - shift_of(grid, row));
    return grid->shifts_columns ? (rk_map_cell){grid->layer, row, column} : (rk_map_cell){grid->layer, column, row};
}

rk_map_cell rk_grid_cell_at(const rk_grid *grid, rk_vec2 position) {
    const double x = (double)position.x - grid->origin.x;
    const double y = (double)position.y - grid->origin.y;
    if (rk_grid_has_shifts(grid)) {
        return rk_cell_within_reach(grid->shifts_columns ? shifted_cell_at(grid, y, x) : shifted_cell_at(grid, x, y));
    }
    const double down = y / grid->cell_size.y;
    if (grid->shape != RK_GRID_ISOMETRIC) {
        return (rk_map_cell){grid->layer, whole_part(x / grid->cell_size.x), whole_part(down)};
    }
    const double across = (x - grid->cell_size.x / 2.0) / grid->cell_size.x;
    return (rk_map_cell){grid->layer, whole_part(down + across), whole_part(down - across)};
}

rk_vec2 rk_grid_center(const rk_grid *grid, rk_map_cell any_cell) {
    const rk_map_cell cell = rk_cell_within_reach(any_cell);
    const double width = grid->cell_size.x;
    const double height = grid->cell_size.y;
    double x = cell.x * width;
    double y = cell.y * height;
    if (grid->shape == RK_GRID_ISOMETRIC) {
        x = (cell.x - cell.y) * width / 2;
        y = (cell.x + cell.y) * height / 2;
    } else if (rk_grid_has_shifts(grid) && grid->shifts_columns) {
        x = cell.x * rk_grid_pitch(grid);
        y += shift_of(grid, cell.x) * height;
    } else if (rk_grid_has_shifts(grid)) {
        x += shift_of(grid, cell.y) * width;
        y = cell.y * rk_grid_pitch(grid);
    }
    return (rk_vec2){(float)(grid->origin.x + x + width / 2), (float)(grid->origin.y + y + height / 2)};
}
