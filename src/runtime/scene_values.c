// Reads a scene's components and resources, whose entity fields are filled in later.
#include "runtime/scene_plan.h"

#include "runtime/values.h"

typedef struct value_owner {
    rk_scene_plan *plan;
    bool is_simulated;
} value_owner;

static void plan_reference(void *user, const rk_node *node, unsigned char *field) {
    const value_owner *owner = user;
    rk_planned_reference reference = {.is_simulated = owner->is_simulated};
    reference.field = field;
    if (rk_scene_read_label(owner->plan, node, "an entity's id or name, or null", &reference.target)) {
        reference.place = rk_node_place(node);
        rk_array_push(&owner->plan->references, reference);
    }
}

rk_value rk_scene_read_value(rk_scene_plan *plan, const rk_node *node, const rk_type *type, bool is_simulated) {
    if (json_is_object(node->value) && json_object_size(node->value) == 0) {
        return (rk_value){type, NULL};
    }
    void *bytes = rk_arena_alloc(&plan->arena, 1, type->size);
    if (type->defaults) {
        memcpy(bytes, type->defaults, type->size);
    }
    // Messages name a field from its type on.
    rk_node top = *node;
    top.outer = NULL;
    value_owner owner = {plan, is_simulated};
    rk_read_value(&(rk_value_reader){plan->catalog, &plan->arena, plan_reference, &owner}, &top, type, bytes);
    return (rk_value){type, bytes};
}
