#pragma once
#include "base/array.h"
#include <retick/events.h>
#include <retick/world.h>

/// The structural changes of one scene that wait for the next frame. They are not on the bus's queue because they must
/// end with their scene: in the next one their ids would name other entities.
typedef struct rk_world_events {
    RK_ARRAY(rk_change) waiting;
    bool is_observing;
} rk_world_events;

/// Starts or stops gathering. An observer makes every structural change cost more, so there is one only while somebody
/// listens.
void rk_world_events_follow_listeners(rk_world_events *changes, rk_world *world, const rk_events *events);
/// Publishes an `rk_world_changed` for each. Changes that the handlers make wait for the next call.
void rk_world_events_publish(rk_world_events *changes, rk_events *events);
