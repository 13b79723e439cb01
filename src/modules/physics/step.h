#pragma once
#include "modules/physics/space.h"

// What lasts for one step, and is shared by its stages. Only its memory is kept for the next.

/// A motion: x, y and the turn. The fourth is 0.
typedef float rk_quad __attribute__((vector_size(16)));
typedef RK_ARRAY(rk_quad) rk_quads;

enum { RK_QUAD_X, RK_QUAD_Y, RK_QUAD_TURN };

/// A body that is awake. Actor 0 stands for every other, and never moves.
typedef struct rk_actor {
    rk_table *table;
    uint32_t row;
    uint32_t member;
    bool is_dynamic;
    bool is_restless;   ///< It keeps its island awake.
    float pace;         ///< As a part of the world's. The solver's velocities are the body's times this.
    rk_vec2 arm;        ///< From its position to its centre of mass, at the start.
    rk_body_pose start; ///< Where its own motion starts from.
    rk_quad first_velocity;
    float fraction;  ///< Of its motion, after which it runs into something.
    uint32_t leader; ///< On the way to the actor that stands for its island.
} rk_actor;

/// A pair, and for one with the terrain its edge, if that is still near.
typedef struct rk_live_pair {
    rk_pair pair;
    const rk_terrain_edge *edge;
} rk_live_pair;

typedef RK_ARRAY(rk_live_pair) rk_live_pairs;

/// The solver reads a touch four floats at a time.
typedef struct rk_touch_point {
    rk_vec2 arm_a, arm_b; ///< From each body's centre of mass.
    float separation, normal_impulse, tangent_impulse;
    float whole_impulse; ///< Along the normal, over the step.
} rk_touch_point;

/// A pair of solids that touch, or nearly. Touch 0 is all zeros, and fills the solver's spare lanes.
typedef struct rk_touch {
    rk_vec2 normal;
    float friction, restitution;
    rk_touch_point points[2];
    uint32_t actor_a, actor_b;
    uint32_t pair;
    uint32_t point_count;
} rk_touch;

/// A piece as it lies at the start of the step.
typedef struct rk_laid_piece {
    const rk_piece *piece;
    const rk_convex *convex; ///< Turned.
    rk_vec2 origin, arm;
    uint32_t actor;
    uint32_t laid_in, stirred_in; ///< A step's `serial`. It is stirred if it has looked for pairs.
    uint8_t listens;              ///< Of `rk_listening`.
} rk_laid_piece;

typedef struct rk_step {
    rk_space *space;
    uint32_t serial; ///< Counts every step that has been run, rolled back or not. Never 0.
    bool is_wide, has_passing_joints;
    float seconds, substep_seconds;
    uint32_t substeps;
    float warm_share; ///< Of the impulses that the last step left.
    rk_tolerances tolerances;

    RK_ARRAY(rk_actor) actors;
    rk_numbers actor_of; ///< By member. All 0 between steps.
    // By actor. The solver writes what it must discard after the last.
    rk_quads velocities, shifts;
    rk_quads gains, keeps; ///< What each substep adds to a velocity, and multiplies it by.
    rk_quads masses;       ///< The inverses of mass and inertia, as x and turn.

    rk_live_pairs pairs, fresh_pairs, spare_pairs;
    RK_ARRAY(rk_laid_piece) laid; ///< By piece.
    rk_convexes turned;
    RK_ARRAY(rk_touch) touches;

    struct rk_solver *solver;
    struct rk_meetings *meetings;
    struct rk_joints *joints;
} rk_step;

rk_step *rk_step_create(rk_space *space);
void rk_step_destroy(rk_step *step);
/// Moves everything on by `seconds`, which is `pace` times what a step usually lasts.
void rk_step_run(rk_step *step, float seconds, float pace);

RK_INLINE uint64_t rk_pair_key(const rk_pair *pair) {
    return (uint64_t)pair->a << 32 | pair->b;
}

RK_INLINE bool rk_pair_is_with_terrain(const rk_pair *pair) {
    return (pair->b & RK_PAIR_TERRAIN) != 0;
}

RK_INLINE rk_vec2 rk_quad_vector(rk_quad quad) {
    return (rk_vec2){quad[RK_QUAD_X], quad[RK_QUAD_Y]};
}

/// Of the point at `arm` from the centre of mass.
RK_INLINE rk_vec2 rk_velocity_at(rk_quad velocity, rk_vec2 arm) {
    return rk_vec2_add(rk_quad_vector(velocity), rk_vec2_scale(rk_vec2_perpendicular(arm), velocity[RK_QUAD_TURN]));
}

/// False for kinematic and frozen ones.
RK_INLINE bool rk_actor_yields(const rk_step *step, uint32_t actor) {
    return step->masses.items[actor][RK_QUAD_X] > 0;
}
