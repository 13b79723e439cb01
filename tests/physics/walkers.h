#pragma once
#include "yard.h"

// Characters for tests. Each is 16 px wide and 32 px high, and is placed by its feet.

#define CHARACTER(place, entity) GET(place, entity, rk_character)

/// The roundings of a box and of a capsule.
static const float roundings[] = {0, 8};

static inline rk_entity add_walker(yard *place, rk_vec2 feet, float rounding, float speed) {
    return SPAWN(place, AT(feet.x, feet.y - 16), RK_VALUE(rk_character), RK_VALUE(Walker, .speed = speed),
                 RK_VALUE(rk_collider, .box = {16, 32}, .radius = rounding));
}

static inline rk_vec2 feet_of(const yard *place, rk_entity walker) {
    return rk_vec2_add(yard_position(place, walker), (rk_vec2){0, 16});
}

static inline void remove_entity(yard *place, rk_entity entity) {
    assert_true(rk_world_despawn(place->world, entity, NULL));
}

/// Runs on, and fails if it is ever off the ground.
static inline void keep_to_the_ground(yard *place, rk_entity walker, double seconds) {
    for (long tick = 0; tick < lround(seconds * RK_DEFAULT_TICK_RATE); tick++) {
        yard_tick(place, 1);
        if (!CHARACTER(place, walker).is_on_ground) {
            fail_msg("off the ground at (%g, %g)", (double)feet_of(place, walker).x, (double)feet_of(place, walker).y);
        }
    }
}
