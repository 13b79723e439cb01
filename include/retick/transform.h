#pragma once
#include <retick/marks.h>
#include <retick/math.h>

/// Where an entity is. World units are pixels and y points down.
RK_COMPONENT(rk_transform) {
    RK_FIELD(unit = "px") rk_vec2 position;
    /// Clockwise.
    RK_FIELD(unit = "rad") float rotation;
    RK_FIELD(default = {1, 1}) rk_vec2 scale;
};
