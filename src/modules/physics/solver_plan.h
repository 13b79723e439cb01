#pragma once
#include "modules/physics/solver.h"

// What the solver's two widths share. Touches of one group have no yielding actor in common, so they can be solved in
// any number of lanes at once with the same result.

/// The touches of a group are also alike in their number of points and in their softness.
typedef struct rk_touch_group {
    uint32_t first, count; ///< In `order`.
    bool has_two_points, is_against_fixed;
} rk_touch_group;

struct rk_solver {
    RK_ARRAY(rk_touch_group) groups;
    rk_numbers order;
    rk_softness softness[2]; ///< By `is_against_fixed`.
    float most_push_speed, least_bounce_speed;

    rk_numbers colours_of; ///< By actor: a bit for each colour that has one of its touches.
    RK_ARRAY(uint8_t) class_of;
    void *batches;
    size_t batches_size;
};

/// Returns memory of at least `size` bytes that suits the widest lanes. It lasts until the next call.
void *rk_solver_room(rk_solver *solver, size_t size);

void rk_solve_narrowly(rk_step *step);
/// Only where the processor has AVX2.
void rk_solve_widely(rk_step *step);
