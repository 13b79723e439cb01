#pragma once
#include <retick/retick.h>

/// Moves 10 pixels in each tick, and is drawn as a red box of 2.
RK_BEHAVIOUR(Runner){};

/// In every 20th tick, draws a green circle whose radius is 2 more for each time, and 10 more while fire is held.
RK_TAG(Slow);

/// In every tick, draws that many blue lines, at the x of the tick's number.
RK_BEHAVIOUR(Quick) {
    RK_FIELD(default = 1) uint32_t lines;
};
