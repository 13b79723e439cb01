#pragma once
#include "ecs/layout.h"
#include <retick/profile.h>

/// What a tick has asked of a profile. It leaves the sim as an effect that waits to be confirmed.
typedef struct rk_profile_change {
    const rk_type *profile, *scalar;
    uint32_t offset, player;
    rk_profile_op_ op;
    uint8_t value[8];
} rk_profile_change;

/// NULL for any other effect.
const rk_profile_change *rk_profile_change_in(rk_value effect);
/// `profile` is a value of `change->profile`.
void rk_profile_change_apply(const rk_profile_change *change, uint8_t *profile);
