#pragma once
#include "modules/sprite/images.h"
#include "modules/sprite/motion.h"
#include "render/frame.h"

/// Loads the image of every sprite, so that none is read in the middle of a frame.
void rk_sprites_load_images(rk_sprite_images *images, rk_world *world);
/// Returns the area that the visible sprites cover.
rk_area rk_sprites_bounds(rk_sprite_images *images, rk_world *world);
/// Hears of a visible sprite's shape and depth.
typedef void rk_sprite_measured(void *user, rk_entity entity, const rk_quad *quad, rk_depth depth);
/// Goes through those, in the order of their adding to a frame.
void rk_sprites_measure(rk_sprite_images *images, rk_world *world, rk_sprite_measured *measured, void *user);
/// Adds the simulated entities' sprites to a frame that has begun, and then the local ones.
void rk_sprites_draw(rk_sprite_images *images, rk_world *world, const rk_motion *motion, float blend,
                     rk_render_frame *frame);
