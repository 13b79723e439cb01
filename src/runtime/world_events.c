#include "runtime/world_events.h"

#include <retick/game.h>

static void keep_change(void *user, const rk_world *world, const rk_change *change) {
    rk_world_events *changes = user;
    (void)world;
    rk_array_push(&changes->waiting, *change);
}

void rk_world_events_follow_listeners(rk_world_events *changes, rk_world *world, const rk_events *events) {
    const bool is_heard = RK_HAS_LISTENERS(events, rk_world_changed);
    if (is_heard && !changes->is_observing) {
        rk_world_observe(world, keep_change, changes);
    } else if (!is_heard && changes->is_observing) {
        rk_world_unobserve(world, keep_change, changes);
    }
    changes->is_observing = is_heard;
}

void rk_world_events_publish(rk_world_events *changes, rk_events *events) {
    const size_t count = changes->waiting.count;
    for (size_t i = 0; i < count; i++) {
        RK_PUBLISH(events, rk_world_changed, &(rk_world_changed){changes->waiting.items[i]});
    }
    rk_array_remove(&changes->waiting, 0, count);
}
