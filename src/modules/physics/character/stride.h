#pragma once
#include "modules/physics/character/surroundings.h"

// One character's move in one tick. It changes nothing but itself.

typedef enum rk_side { RK_SIDE_GROUND, RK_SIDE_WALL, RK_SIDE_CEILING, RK_SIDE_COUNT } rk_side;

/// In metres: the farthest that a character is pushed out of things in one tick.
#define RK_MOST_PUSH_OUT 0.25f

typedef struct rk_stride {
    rk_surroundings *around; ///< Its `up` is zero for one that is seen from above.
    float seconds;
    float step_height, snap_distance;
    rk_vec2 fall; ///< What gravity adds to the velocity in this tick.
    bool was_on_ground, was_on_wall;
    rk_vec2 ground_normal; ///< If it was on the ground.

    rk_vec2 at; ///< From where it started.
    rk_vec2 velocity;
    rk_block met[RK_SIDE_COUNT];
    bool is_cornered; ///< By the last wall that it slid into.
    bool is_crushed;
} rk_stride;

/// Goes by `way` with the body that it stands on.
void rk_stride_ride(rk_stride *stride, uint32_t body, rk_vec2 way);
/// Gets out of what it is in, goes by its velocity, and finds its ground.
void rk_stride_go(rk_stride *stride);

RK_INLINE bool rk_stride_is_rising(const rk_stride *stride) {
    // Speeds that are level for a slanted `up` are so only to within rounding.
    const float level = 1e-5f;
    return rk_vec2_dot(stride->velocity, stride->around->up) > level * rk_vec2_length(stride->velocity);
}
