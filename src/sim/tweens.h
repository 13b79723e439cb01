#pragma once
#include "sim/tween_fields.h"

#define RK_TWEENS_BANK "tweens"

/// Runs a world's tweens. It holds only what can be worked out again.
typedef struct rk_tweens {
    const rk_layout *layout; ///< `rk_tween`. The rest starts zeroed.
    rk_carriers tables;
    RK_ARRAY(rk_tween_field) fields;
    rk_map field_by_name;
    // For the length of one step.
    rk_map newest; ///< The highest serial that claims each number of each entity.
    RK_ARRAY(uint64_t) claimed;
    rk_entities ended;
} rk_tweens;

void rk_tweens_free(rk_tweens *tweens);
/// Advances them by one tick of `rate` a second, and despawns those that end. Returns false, having done all that, if
/// one named a field that the game does not have.
bool rk_tweens_step(rk_tweens *tweens, rk_world *world, uint32_t rate, rk_error *err);
