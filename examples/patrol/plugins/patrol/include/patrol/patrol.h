#pragma once
#include <retick/retick.h>

/// Walks from stop to stop, and from the last back to the first.
RK_COMPONENT(Patrol) {
    RK_FIELD(default = 120, unit = "px/s", min = 0) float speed;
    /// In the world.
    RK_BOUNDED_LIST(rk_vec2, 32) stops;
    /// The stop that it is making for.
    uint32_t next;
};
