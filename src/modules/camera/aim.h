#pragma once
#include "modules/sprite/motion.h"
#include "render/view.h"

/// What a camera keeps from one frame to the next. Start it zeroed.
typedef struct rk_camera_memory {
    bool has_followed;
    rk_point followed_at; ///< Where the entity that it follows was last seen.
} rk_camera_memory;

/// Adds what the camera looks at to a capture that has begun.
void rk_camera_capture(rk_motion *motion, rk_world *world);
/// Sets the centre and zoom of `viewport` from the world's camera. Returns false if there is none.
bool rk_camera_aim(rk_camera_memory *memory, rk_world *world, const rk_motion *motion, float blend, rk_area map_bounds,
                   rk_viewport *viewport);
