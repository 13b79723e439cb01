#pragma once
#include "modules/camera/painters.h"

// What physics holds, as thin lines in front of the world. Drawing it changes nothing that a tick can see.

typedef enum rk_sketch_part {
    RK_SKETCH_AWAKE,
    RK_SKETCH_ASLEEP,
    RK_SKETCH_KINEMATIC,
    RK_SKETCH_STATIC,
    RK_SKETCH_TILES,
    RK_SKETCH_ONE_WAY,
    RK_SKETCH_TRIGGER,
    RK_SKETCH_CONTACT,
    RK_SKETCH_JOINT,
    RK_SKETCH_PART_COUNT,
} rk_sketch_part;

typedef struct rk_sketch_ink {
    const char *name;
    rk_color color;
} rk_sketch_ink;

extern const rk_sketch_ink rk_sketch_inks[RK_SKETCH_PART_COUNT];

/// Adds the tiles' outline, the colliders, the contacts and the joints that are in view, where their sprites would be.
void rk_physics_sketch(const rk_painting *painting);
