#pragma once
#include "host/stage.h"
#include "modules/sprite/sprites.h"
#include "modules/tilemap/scene_maps.h"

// The inside of a stage, for stage.c and picture.c.

struct rk_stage {
    bool without_images;
    bool captures_all; ///< Rather than only what has a sprite.
    rk_scene_maps maps;
    rk_terrain terrain;
    rk_sprite_images images;
    rk_motion motion;
    rk_lighting lighting;
    rk_cameras own_cameras;
    rk_cameras *cameras;
    rk_area first_sprites; ///< Where sprites were when there first were any. Chasing them would make the view wander.
};
