#pragma once
#include <retick/entity.h>
#include <retick/marks.h>
#include <retick/math/vec2.h>

/// The most parts that the window is split into.
#define RK_MAX_SCREENS 8
#define RK_ALL_SCREENS UINT32_MAX

/// Chooses what a screen shows. It belongs on a local entity, and looks at that entity's `rk_transform` unless it
/// follows another.
RK_COMPONENT(rk_camera) {
    /// Screen units for each world pixel.
    RK_FIELD(default = 1, min = 0.015625, max = 256) float zoom;

    /// The entity to keep in the centre. If it is despawned the view stays where it was.
    RK_FIELD(header = "Following") rk_entity follow;
    /// From what it looks at to the centre of the view.
    RK_FIELD(unit = "px") rk_vec2 offset;
    /// The size of a box about the centre, in which what it looks at can move without moving the view.
    RK_FIELD(unit = "px", min = 0) rk_vec2 dead_zone;
    /// How long it takes to make up about two thirds of the way. 0 keeps up exactly.
    RK_FIELD(unit = "s", min = 0) float lag;

    /// Stops the view at the edges of the scene's maps, and centres a map that is smaller than the view.
    RK_FIELD(header = "Bounds") bool keep_in_map;
    /// The same for a rectangle of your own, unless it is empty.
    RK_FIELD(unit = "px") rk_vec2 bounds_min;
    RK_FIELD(unit = "px") rk_vec2 bounds_max;

    /// Of a screen's cameras the highest is used. Of equals the first is, local ones before simulated ones.
    RK_FIELD(header = "Screens") int32_t priority;
    /// How long the view takes to glide over when this camera takes over from another. 0 cuts.
    RK_FIELD(unit = "s", min = 0) float blend_seconds;
    /// Cameras with different numbers split the window between them.
    RK_FIELD(max = RK_MAX_SCREENS - 1) uint32_t screen;
    /// With a size, the screen takes no share of the split, but lies there, over those of lower numbers: [1, 1] is all.
    RK_FIELD(min = 0, max = 1) rk_vec2 inset_corner;
    RK_FIELD(min = 0, max = 1) rk_vec2 inset_size;
};

/// The service that knows what the last frame showed where. One for each scene; use it on the game thread.
///
/// Screen units count from the top-left corner of the picture. They are pixels, unless the option `view.scaling` fixes
/// the picture's size, or the display is scaled.
typedef struct rk_cameras rk_cameras;

/// One screen, as it was last shown.
typedef struct rk_camera_view {
    rk_vec2 center; ///< In the world.
    float zoom;
    rk_vec2 corner, size; ///< In screen units. The size is 0 for a screen that is not shown.
} rk_camera_view;

RK_API rk_camera_view rk_cameras_view(const rk_cameras *cameras, uint32_t screen);
/// Of the whole picture, in screen units.
RK_API rk_vec2 rk_cameras_screen_size(const rk_cameras *cameras);
/// Turns a position in the window's pixels, such as the mouse's, into screen units.
RK_API rk_vec2 rk_cameras_from_window(const rk_cameras *cameras, rk_vec2 pixels);
/// The point of the world that shows at `position`, through the topmost screen there, or else the first.
RK_API rk_vec2 rk_cameras_to_world(const rk_cameras *cameras, rk_vec2 position);
/// Where a screen shows a point of the world. That may be outside it.
RK_API rk_vec2 rk_cameras_to_screen(const rk_cameras *cameras, uint32_t screen, rk_vec2 point);

/// Shakes a screen, or RK_ALL_SCREENS, by up to that many world pixels, dying away. A weaker shake leaves a stronger
/// one.
RK_API void rk_cameras_shake(rk_cameras *cameras, uint32_t screen, float pixels, float seconds);
