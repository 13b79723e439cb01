#pragma once
#include <retick/retick.h>

RK_COMPONENT(Hopper) {
    RK_FIELD(unit = "px/s") float speed;
    uint32_t jumps;
};
