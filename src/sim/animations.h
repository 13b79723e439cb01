#pragma once
#include "ecs/carriers.h"
#include <retick/sim.h>

/// A sim's part in `rk_animation`. It holds only what can be worked out again.
typedef struct rk_animations {
    const rk_layout *layout, *clip_event, *clip_ended;
    rk_carriers tables;
} rk_animations;

void rk_animations_start(rk_sim *sim);
/// Plays every clip for a tick at its entity's pace, and sends the events of the frames that they come to.
void rk_animations_advance(rk_sim *sim);
