// Reads a scene's components and resources, whose entity fields are filled in later.
#include "runtime/scene_plan.h"

#include "runtime/values.h"

typedef struct value_owner {
    rk_scene_plan *plan;
    bool is_simulated;
} value_owner;

static void plan_reference(void *user, const rk_node *node, unsigned char *field) {
    const value_owner *owner = user;
    rk_planned_reference reference = {.child = RK_NO_POSITION, .is_simulated = owner->is_simulated};
    reference.field = field;
    rk_scene_add_reference(owner->plan, node, reference);
}

rk_scene_target rk_scene_target_of(rk_scene_plan *plan, uint32_t position, rk_value *value) {
    const bool is_local = position != RK_NO_POSITION && rk_entity_is_local(plan->entities.items[position].entity);
    return (rk_scene_target){.type = value->type,
                             .bytes = rk_plan_edit_value(plan, value),
                             .position = position,
                             .is_simulated = !is_local && value->type->tier != RK_TIER_VOLATILE};
}

void rk_scene_read_value(rk_scene_plan *plan, const rk_node *node, rk_scene_target target) {
    // Messages name a field from its type on.
    rk_node top = *node;
    top.outer = NULL;
    value_owner owner = {plan, target.is_simulated};
    rk_value_reader reader = {plan->catalog, &plan->arena, plan_reference, &owner, .limits = target.limits};
    rk_read_value(&reader, &top, target.type, target.bytes);
}
