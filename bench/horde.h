#pragma once
#include <retick/retick.h>

/// Counts the others whose circles touch its own.
RK_COMPONENT(Jostler) {
    uint32_t touching;
};

/// Asks flow field 0 for its way.
RK_COMPONENT(Seeker) {
    rk_vec2 way;
};

/// Asks whether it stands in a wall.
RK_COMPONENT(Prober) {
    uint32_t is_in_wall;
};
