#pragma once
#include "modules/physics/probes.h"

// What one character may run into in one tick. Places are from where the character starts.

typedef struct rk_obstacle {
    rk_target target;
    rk_rect bounds;
    uint32_t body; ///< 0 for tiles.
    bool is_dynamic, is_kinematic;
} rk_obstacle;

typedef struct rk_own_shape {
    rk_convex convex; ///< Turned.
    rk_rect bounds;
    uint32_t piece;
} rk_own_shape;

typedef struct rk_surroundings {
    const rk_space *space;
    rk_tolerances tolerances;
    uint32_t member;
    rk_vec2 origin; ///< In the world.
    RK_ARRAY(rk_own_shape) own;
    RK_ARRAY(rk_obstacle) obstacles; ///< In an order that depends on the state alone.
    rk_numbers found;

    // What the character lets by.
    uint32_t passed_body; ///< 0 for none.
    bool passes_one_way, passes_dynamic;
    /// One-way obstacles stop it only with a normal that has at least `least_rise` along `up`.
    rk_vec2 up;
    float least_rise;
} rk_surroundings;

/// Where the character meets an obstacle.
typedef struct rk_block {
    const rk_obstacle *obstacle; ///< NULL if it meets none.
    uint32_t own_piece;
    float fraction; ///< Casts: of the way.
    float depth;    ///< Overlaps.
    rk_vec2 point;
    rk_vec2 normal; ///< Out of the obstacle.
} rk_block;

/// The distance that a character keeps. It is under the slop, so that steps see it touch.
RK_INLINE float rk_surroundings_skin(const rk_surroundings *around) {
    return around->tolerances.slop / 2;
}

/// A body's pose as it is drawn in this tick, between the ends of its last step. Characters meet bodies there, so that
/// they move with them in every tick.
rk_body_pose rk_shown_pose(const rk_space *space, uint32_t body);

/// Lists what is within `reach` of a character.
void rk_surroundings_gather(rk_surroundings *around, const rk_space *space, uint32_t member, float reach);
void rk_surroundings_free(rk_surroundings *around);

/// The first obstacle on the way. One that it is already in stops it only from going deeper. Of those that are met at
/// all but the same place, it is the one that faces the way most.
rk_block rk_surroundings_cast(const rk_surroundings *around, rk_vec2 from, rk_vec2 way);
/// The obstacle that it is deepest in, of those that push it out. `is_rising` lets it out of one-way ones by itself.
rk_block rk_surroundings_deepest(const rk_surroundings *around, rk_vec2 at, bool is_rising);
/// Whether some one-way obstacle would hold it up here, if it were not passed.
bool rk_surroundings_hold_one_way(const rk_surroundings *around, rk_vec2 at);
/// The normal of the first surface on a ray, or zero.
rk_vec2 rk_surroundings_surface(const rk_surroundings *around, rk_vec2 from, rk_vec2 way);
/// How far the character's lowest part is along `up`, from its own position.
float rk_surroundings_feet(const rk_surroundings *around);
