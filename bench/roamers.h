#pragma once
#include <retick/retick.h>

/// Goes to and fro across the view.
RK_COMPONENT(Roamer) {
    RK_FIELD(unit = "px/s") rk_vec2 velocity;
};

/// The view is 1920 by 1080, with this corner.
enum { VIEW_LEFT = 200, VIEW_TOP = 200, VIEW_WIDTH = 1920, VIEW_HEIGHT = 1080 };
