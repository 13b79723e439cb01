#pragma once
#include "modules/camera/aim.h"
#include "modules/sprite/images.h"
#include "render/frame.h"
#include <retick/tilemap.h>

/// What a module draws with. It lasts for the call.
typedef struct rk_painting {
    rk_render_frame *frame; ///< Its `viewport` and `visible` are those of the view that is being added to.
    rk_world *world;
    const rk_motion *motion; ///< With `blend`, for `rk_motion_blend`.
    float blend;
    const rk_cameras *cameras;
    rk_sprite_images *images;
    const rk_tiles *tiles;
    uint32_t screen; ///< For `paint_world`.
    /// For `paint_overlay`: the view of the whole picture, whose world is the screen's units. Begin parts of it to
    /// clip.
    rk_render_view overlay;
} rk_painting;

/// Takes part in each picture of a scene. Either function may be NULL. They may run again with no frame in between.
typedef struct rk_painter {
    /// For each screen, once its maps and sprites are added.
    void (*paint_world)(void *user, const rk_painting *painting);
    /// Once, over all screens, in a view of its own.
    void (*paint_overlay)(void *user, const rk_painting *painting);
    void *user;
} rk_painter;

/// The per-scene service to which modules add their painters, in the order of painting.
typedef RK_ARRAY(rk_painter) rk_painters;
