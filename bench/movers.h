#pragma once
#include <retick/retick.h>

RK_COMPONENT(Mover) {
    RK_FIELD(default = {3, 4}) rk_vec2 velocity;
};

RK_COMPONENT(Cooled) {
    rk_cooldown reload;
};

RK_COMPONENT(Watched) {
    rk_stopwatch age;
};

/// A timer that its own system counts down.
RK_COMPONENT(Counted) {
    float left;
};

RK_COMPONENT(Turning) {
    float angle, heading;
};

RK_TAG(Together);
RK_TAG(InTurn);
