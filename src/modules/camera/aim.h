#pragma once
#include "modules/camera/framing.h"
#include "modules/sprite/motion.h"
#include <retick/camera.h>

/// Where a camera is looking.
typedef struct rk_gaze {
    rk_point center;
    double zoom;
} rk_gaze;

/// What a screen keeps from one frame to the next.
typedef struct rk_screen_memory {
    bool is_shown;
    rk_area part; ///< In screen units.
    rk_gaze shown;

    uint64_t camera; ///< Its id and stamp. 0 if the screen has had none.
    bool has_followed;
    rk_point followed_at; ///< Where the entity that it follows was last seen.
    rk_point anchor;      ///< The centre of the dead zone.
    rk_gaze own;          ///< Of the camera alone.
    rk_gaze unshaken, blend_from;
    double blend_progress;
    double shake_pixels, shake_seconds, shake_left;
} rk_screen_memory;

/// A zeroed one is ready.
struct rk_cameras {
    rk_framing framing;
    rk_screen_memory screens[RK_MAX_SCREENS];
    double clock;
};

typedef struct rk_aiming {
    rk_world *world;
    const rk_motion *motion;
    float blend;
    float dt; ///< Seconds since the last frame.
    rk_area map_bounds;
} rk_aiming;

/// Adds what the cameras look at to a capture that has begun.
void rk_camera_capture(rk_motion *motion, rk_world *world);
/// Splits the picture that `framing` gives, and moves each screen's view on. False, showing none, if there is no
/// camera.
bool rk_cameras_aim(rk_cameras *cameras, const rk_aiming *aiming);
/// For that case: shows the first screen alone.
void rk_cameras_show_whole(rk_cameras *cameras, rk_gaze gaze);
