#pragma once
#include "modules/physics/solver.h"
#include <retick/joints.h>

/// A joint in a step. Side `a` is its `other`, and `b` its `body`.
typedef struct rk_live_joint {
    rk_joint joint;
    rk_entity entity;
    uint32_t actor_a, actor_b;
    // At the start of the step, in the world's directions.
    rk_vec2 arm_a, arm_b; ///< From each centre of mass to its anchor.
    rk_vec2 gap;          ///< From one centre of mass to the other.
    rk_vec2 axis;
    float angle;
    // For one substep.
    rk_softness lock, spring;
    float motor_speed, motor_impulse;
} rk_live_joint;

void rk_joint_warm_start(rk_step *step, rk_live_joint *live);
void rk_joint_solve(rk_step *step, rk_live_joint *live, bool corrects);
/// Sets `position` and `load`.
void rk_joint_measure(const rk_step *step, rk_live_joint *live);
