#pragma once
#include "modules/physics/step.h"

// Finds the actors' velocities and shifts. Each substep applies the last one's impulses, solves once with soft
// constraints that push overlaps apart, moves, and solves once more rigidly to take that push back out of the
// velocities.

typedef struct rk_solver rk_solver;

rk_solver *rk_solver_create(void);
void rk_solver_destroy(rk_solver *solver);
void rk_solver_run(rk_step *step);

/// A spring and damper, as the factors of an impulse that acts for one substep.
typedef struct rk_softness {
    float bias_rate, mass_scale, impulse_scale;
} rk_softness;

#define RK_RIGID ((rk_softness){.mass_scale = 1})

/// `hertz` is above 0.
RK_INLINE rk_softness rk_softness_of(float hertz, float damping_ratio, float seconds) {
    const float rate = RK_TAU * hertz;
    const float drag = 2 * damping_ratio + seconds * rate;
    const float firmness = seconds * rate * drag;
    return (rk_softness){rate / drag, firmness / (1 + firmness), 1 / (1 + firmness)};
}
