#include "editor/maps/lattice.h"

#include "modules/tilemap/tiled/reader.h"
#include <math.h>

static bool is_staggered(const rk_map_layout *layout) {
    return layout->orientation >= RK_ORIENTATION_STAGGERED;
}

rk_coords rk_lattice_of_cell(const rk_map_layout *layout, rk_coords cell) {
    if (!is_staggered(layout)) {
        return cell;
    }
    const int32_t line = layout->stagger_x ? cell.x : cell.y;
    const int32_t halves = 2 * (layout->stagger_x ? cell.y : cell.x) + rk_layout_is_shifted(layout, line);
    const int32_t along = (halves - line - layout->stagger_even) / 2;
    return (rk_coords){line + along, layout->stagger_x ? along : -along};
}

rk_coords rk_cell_of_lattice(const rk_map_layout *layout, rk_coords point) {
    if (!is_staggered(layout)) {
        return point;
    }
    const int32_t along = layout->stagger_x ? point.y : -point.y;
    const int32_t line = point.x - along;
    const int32_t place = (2 * along + line + layout->stagger_even - rk_layout_is_shifted(layout, line)) / 2;
    return layout->stagger_x ? (rk_coords){line, place} : (rk_coords){place, line};
}

rk_coords rk_cell_stepped(const rk_map_layout *layout, rk_coords cell, rk_coords step) {
    const rk_coords point = rk_lattice_of_cell(layout, cell);
    return rk_cell_of_lattice(layout, (rk_coords){point.x + step.x, point.y + step.y});
}

rk_coords rk_step_between(const rk_map_layout *layout, rk_coords from, rk_coords to) {
    const rk_coords a = rk_lattice_of_cell(layout, from);
    const rk_coords b = rk_lattice_of_cell(layout, to);
    return (rk_coords){b.x - a.x, b.y - a.y};
}

rk_point rk_step_in_pixels(const rk_map_layout *layout, rk_coords step) {
    const rk_coords cell = rk_cell_stepped(layout, (rk_coords){0}, step);
    const rk_point from = rk_layout_cell_corner(layout, 0, 0);
    const rk_point to = rk_layout_cell_corner(layout, cell.x, cell.y);
    return (rk_point){to.x - from.x, to.y - from.y};
}

/// The y of the step with an x of 1 that a hexagon has beyond a diamond's, or 0.
static int32_t third_way(const rk_map_layout *layout) {
    return layout->orientation != RK_ORIENTATION_HEXAGONAL ? 0 : layout->stagger_x ? 1 : -1;
}

size_t rk_neighbour_steps(const rk_map_layout *layout, rk_coords steps[RK_MOST_NEIGHBOURS]) {
    const int32_t third = third_way(layout);
    const rk_coords all[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {1, third}, {-1, -third}};
    memcpy(steps, all, sizeof all);
    return third != 0 ? RK_MOST_NEIGHBOURS : 4;
}

/// The hexagon nearest to a point, whose coordinates and their difference `third` are rounded so that they agree.
static rk_coords nearest_hexagon(rk_point point, int32_t third) {
    const double exact[] = {point.x, point.y, point.x - third * point.y};
    double whole[3];
    size_t worst = 0;
    for (size_t i = 0; i < 3; i++) {
        whole[i] = round(exact[i]);
        worst = fabs(whole[i] - exact[i]) > fabs(whole[worst] - exact[worst]) ? i : worst;
    }
    return (rk_coords){(int32_t)(worst == 0 ? whole[2] + third * whole[1] : whole[0]),
                       (int32_t)(worst == 1 ? third * (whole[0] - whole[2]) : whole[1])};
}

void rk_cells_of_line(const rk_map_layout *layout, rk_coords from, rk_coords to, rk_coords_list *cells) {
    const rk_coords way = rk_step_between(layout, from, to);
    const int32_t third = third_way(layout);
    const int32_t length = rk_max_int(rk_max_int(abs(way.x), abs(way.y)), abs(way.x - third * way.y));
    rk_array_push(cells, from);
    for (int32_t i = 1; i <= length; i++) {
        // Nudged, so that a line along the cells' edges keeps to one side.
        const rk_point at = {(double)way.x * i / length + 1e-6, (double)way.y * i / length + 3e-6};
        const rk_coords step =
            third != 0 ? nearest_hexagon(at, third) : (rk_coords){(int32_t)lround(at.x), (int32_t)lround(at.y)};
        rk_array_push(cells, rk_cell_stepped(layout, from, step));
    }
}

size_t rk_cell_outline(const rk_map_layout *layout, rk_coords cell, rk_point corners[RK_MOST_NEIGHBOURS]) {
    const double width = layout->cell_size.x;
    const double height = layout->cell_size.y;
    const rk_point tip = {width - layout->pitch.x, height - layout->pitch.y};
    const rk_point square[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    const rk_point diamond[] = {{width / 2, 0}, {width, height / 2}, {width / 2, height}, {0, height / 2}};
    const rk_point flat[] = {{tip.x, 0},      {width - tip.x, 0}, {width, height / 2}, {width - tip.x, height},
                             {tip.x, height}, {0, height / 2}};
    const rk_point pointed[] = {{width / 2, 0},      {width, tip.y},      {width, height - tip.y},
                                {width / 2, height}, {0, height - tip.y}, {0, tip.y}};
    const int32_t third = third_way(layout);
    const rk_point *shape = third > 0                                          ? flat
                            : third < 0                                        ? pointed
                            : layout->orientation == RK_ORIENTATION_ORTHOGONAL ? square
                                                                               : diamond;
    const size_t count = third != 0 ? RK_MOST_NEIGHBOURS : 4;
    const rk_point corner = rk_layout_cell_corner(layout, cell.x, cell.y);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (rk_point){corner.x + shape[i].x, corner.y + shape[i].y};
    }
    return count;
}

rk_cell_range rk_range_between(rk_coords a, rk_coords b) {
    return (rk_cell_range){rk_min_int(a.x, b.x), rk_min_int(a.y, b.y), rk_max_int(a.x, b.x) + 1,
                           rk_max_int(a.y, b.y) + 1};
}

rk_cell_range rk_range_within(rk_cell_range range, rk_cell_range limits) {
    const rk_cell_range part = {rk_max_int(range.left, limits.left), rk_max_int(range.top, limits.top),
                                rk_min_int(range.right, limits.right), rk_min_int(range.bottom, limits.bottom)};
    return rk_cell_range_is_empty(part) ? (rk_cell_range){0} : part;
}

/// How many turns to the right make one to the left.
static int turns_for_left(const rk_map_layout *layout) {
    return third_way(layout) != 0 ? 5 : 3;
}

rk_coords rk_turn_step(const rk_map_layout *layout, rk_coords step, rk_tile_turn turn) {
    const bool is_square = layout->orientation == RK_ORIENTATION_ORTHOGONAL;
    if (turn == RK_TURN_FLIP_X) {
        return is_square ? (rk_coords){-step.x, step.y} : (rk_coords){step.y, step.x};
    }
    if (turn == RK_TURN_FLIP_Y) {
        return is_square ? (rk_coords){step.x, -step.y} : (rk_coords){-step.y, -step.x};
    }
    const int32_t third = third_way(layout);
    for (int i = turn == RK_TURN_LEFT ? turns_for_left(layout) : 1; i > 0; i--) {
        step = (rk_coords){(third > 0 ? step.x : 0) - step.y, step.x + (third < 0 ? step.y : 0)};
    }
    return step;
}

/// A hexagon is mirrored and then turned by up to two sixths. Three are the same as mirroring both ways.
static uint32_t turn_hexagon(uint32_t flips, rk_tile_turn turn) {
    uint32_t sixths = ((flips & RK_FLIP_DIAGONAL) != 0) + 2U * ((flips & RK_FLIP_TURN_120) != 0);
    uint32_t mirrors = flips & (RK_FLIP_X | RK_FLIP_Y);
    if (turn <= RK_TURN_FLIP_Y) {
        mirrors ^= turn == RK_TURN_FLIP_X ? RK_FLIP_X : RK_FLIP_Y;
    }
    sixths = (turn <= RK_TURN_FLIP_Y ? 6 - sixths : turn == RK_TURN_RIGHT ? sixths + 1 : sixths + 5) % 6;
    mirrors ^= sixths >= 3 ? RK_FLIP_X | RK_FLIP_Y : 0;
    return mirrors | (sixths % 3 == 1 ? RK_FLIP_DIAGONAL : sixths % 3 == 2 ? RK_FLIP_TURN_120 : 0);
}

uint32_t rk_turn_gid(const rk_map_layout *layout, uint32_t gid, rk_tile_turn turn) {
    uint32_t flips = gid >> RK_TILED_FLIP_SHIFT;
    if (layout->orientation == RK_ORIENTATION_HEXAGONAL) {
        flips = turn_hexagon(flips, turn);
    } else if (turn <= RK_TURN_FLIP_Y) {
        flips ^= turn == RK_TURN_FLIP_X ? RK_FLIP_X : RK_FLIP_Y;
    } else if (layout->orientation == RK_ORIENTATION_ORTHOGONAL) {
        for (int i = turn == RK_TURN_LEFT ? turns_for_left(layout) : 1; i > 0; i--) {
            flips =
                (flips & RK_FLIP_Y ? 0 : RK_FLIP_X) | (flips & RK_FLIP_X ? RK_FLIP_Y : 0) | (~flips & RK_FLIP_DIAGONAL);
        }
    }
    return gid != 0 ? (gid & RK_TILED_MAX_ID) | flips << RK_TILED_FLIP_SHIFT : 0;
}
