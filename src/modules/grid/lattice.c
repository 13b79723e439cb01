#include "modules/grid/lattice.h"

static const rk_lattice four_ways = {4, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
static const rk_lattice six_ways = {6, {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
static const rk_lattice eight_ways = {8, {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

const rk_lattice *rk_lattice_of(const rk_grid *grid) {
    if (grid->shape == RK_GRID_HEX) {
        return &six_ways;
    }
    return grid->diagonals ? &eight_ways : &four_ways;
}

/// `whole * step / steps`, rounded. Halves go the same way whatever the sign, so both ends of a line agree on them.
static int32_t share(int32_t whole, int32_t step, int32_t steps, bool leans_back) {
    const int64_t dividend = 2 * (int64_t)whole * step + steps - leans_back;
    const int64_t divisor = 2 * (int64_t)steps;
    return (int32_t)(dividend / divisor - (dividend % divisor < 0));
}

rk_axial rk_lattice_line(const rk_lattice *lattice, rk_axial from, rk_axial to, int32_t step, bool leans_back) {
    const rk_axial way = rk_axial_sub(to, from);
    const int32_t steps = rk_lattice_length(lattice, way);
    if (step >= steps) {
        return to;
    }
    rk_axial gone = {share(way.q, step, steps, leans_back), share(way.r, step, steps, leans_back)};
    // Where each step goes along just one of the two axes, only one may be rounded.
    const bool takes_turns = lattice == &four_ways || (lattice == &six_ways && __builtin_abs(way.q + way.r) == steps);
    if (takes_turns) {
        gone.r = (step - __builtin_abs(gone.q)) * (way.r < 0 ? -1 : 1);
    }
    return rk_axial_add(from, gone);
}
