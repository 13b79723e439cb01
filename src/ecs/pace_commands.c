// Freezes and slows, as errands. They start the timers, and `rk_paces_fix` acts on those in the next tick.
#include "ecs/codes.h"
#include "ecs/world.h"

typedef struct pace_order {
    const rk_type *group;
    rk_pace_reach_ reach;
    bool freezes;
    float scale, seconds;
} pace_order;

static void follow(rk_pace *pace, const pace_order *order) {
    if (!order->freezes) {
        rk_cooldown_start(&pace->slow, order->seconds);
        pace->scale = order->scale;
    } else if (order->seconds == 0 || order->seconds > pace->freeze.left) {
        rk_cooldown_start(&pace->freeze, order->seconds);
    }
}

static bool pace_entity(rk_world *world, rk_entity entity, const pace_order *order, rk_error *err) {
    if (rk_store_find(&world->state->store, entity) == NULL) {
        return true;
    }
    const rk_type *type = world->paces.own->type;
    rk_pace pace = RK_NORMAL_PACE;
    if (!rk_world_get(world, entity, type, &pace) && order->seconds == 0) {
        return true;
    }
    follow(&pace, order);
    return rk_world_add(world, entity, (rk_value){type, &pace}, err);
}

static bool pace_group(rk_world *world, const pace_order *order, rk_error *err) {
    const rk_layout *group = order->group != NULL ? rk_registry_find_component(&world->registry, order->group) : NULL;
    if (group == NULL || group->type->tier == RK_TIER_VOLATILE) {
        return rk_fail(err, RK_CODE_PACE_BAD_GROUP, (rk_place){0},
                       "%s is no group that can be frozen or slowed; name a simulated component or tag",
                       order->group != NULL ? order->group->name : "NULL");
    }
    const rk_shared_pace *shared = rk_shared_paces(&world->paces);
    size_t row = 1;
    while (row < RK_SHARED_PACE_COUNT && shared[row].group != 0 && shared[row].group != group->type->id) {
        row++;
    }
    if (row == RK_SHARED_PACE_COUNT) {
        return order->seconds == 0 ||
               rk_fail(err, RK_CODE_PACE_BAD_GROUP, (rk_place){0},
                       "%d groups are frozen or slowed already, so %s is not; give several of them one tag",
                       RK_MAX_PACED_GROUPS, group->type->name);
    }
    rk_shared_pace *paced = &rk_shared_paces_to_write(&world->paces)[row];
    paced->group = group->type->id;
    follow(&paced->pace, order);
    return true;
}

static bool run_order(rk_world *world, const rk_errand *errand, rk_error *err) {
    const pace_order *order = errand->body;
    if (!(order->seconds >= 0)) {
        return rk_fail(err, RK_CODE_PACE_BAD_NUMBER, (rk_place){0},
                       "a freeze or slow cannot last %g seconds; give 0 to end one, more, or RK_FOREVER",
                       (double)order->seconds);
    }
    if (!(order->scale >= 0 && order->scale <= RK_MAX_SLOW_SCALE)) {
        return rk_fail(err, RK_CODE_PACE_BAD_NUMBER, (rk_place){0},
                       "time cannot run %g times as fast; give a scale from 0 to %d", (double)order->scale,
                       RK_MAX_SLOW_SCALE);
    }
    if (order->reach == RK_PACE_WORLD_) {
        follow(&rk_shared_paces_to_write(&world->paces)->pace, order);
        return true;
    }
    return order->reach == RK_PACE_GROUP_ ? pace_group(world, order, err)
                                          : pace_entity(world, errand->entity, order, err);
}

void rk_outbox_pace_(rk_outbox *outbox, rk_pace_reach_ reach, rk_entity entity, const rk_type *group, bool freezes,
                     float scale, float seconds) {
    const pace_order order = {.group = group, .reach = reach, .freezes = freezes, .scale = scale, .seconds = seconds};
    rk_outbox_errand(outbox, run_order, &(rk_errand){.entity = entity, .body = &order}, sizeof order);
}
