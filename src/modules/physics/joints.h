#pragma once
#include "modules/physics/step.h"

// Joints, in the order in which a step calls on them.

typedef struct rk_joints rk_joints;

rk_joints *rk_joints_create(rk_space *space);
void rk_joints_destroy(rk_joints *joints);

/// Takes in changes to the components, and wakes the bodies that those, or a moving kinematic body, disturb.
void rk_joints_follow(rk_step *step);
/// Whether a joint has two bodies pass through each other. Only for a step whose `has_passing_joints` is set.
bool rk_joints_join(const rk_step *step, uint32_t body_a, uint32_t body_b);
/// Call once every awake body is an actor.
void rk_joints_prepare(rk_step *step);
void rk_joints_warm_start(rk_step *step);
/// Once over each joint. `corrects` also pushes its bodies back to where they belong.
void rk_joints_solve(rk_step *step, bool corrects);
/// Keeps the impulses for the next step.
void rk_joints_finish(rk_step *step);
/// Calls `rk_islands_tie` for each that was solved.
void rk_joints_tie_islands(rk_step *step);

RK_INLINE bool rk_joints_let_pass(const rk_step *step, uint32_t body_a, uint32_t body_b) {
    return step->has_passing_joints && rk_joints_join(step, body_a, body_b);
}
