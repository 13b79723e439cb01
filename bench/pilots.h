#pragma once
#include <retick/retick.h>

/// Gives each player a body.
RK_BEHAVIOUR(Airfield){};

/// Moved by one stick and turned by the other.
RK_COMPONENT(Pilot) {
    uint32_t player;
    rk_vec2 aim;
};
