#include "runtime/scene_plan.h"

#include "base/check.h"
#include "ecs/world.h"
#include "runtime/codes.h"
#include "runtime/prefab_import.h"

/// `{}` is two bytes of text but can stand for 64 KiB, so the file's size alone bounds nothing.
#define MOST_VALUE_GIB 4

const rk_node_codes rk_scene_codes = {
    .format = RK_CODE_SCENE_FORMAT,
    .wrong_type = RK_CODE_SCENE_WRONG_TYPE,
    .out_of_range = RK_CODE_SCENE_OUT_OF_RANGE,
    .unknown_key = RK_CODE_SCENE_UNKNOWN_KEY,
};

static bool fits(const rk_scene_plan *plan, uint32_t entity_count, uint64_t value_bytes) {
    const uint32_t used = plan->next_index > plan->next_local_index ? plan->next_index : plan->next_local_index;
    const bool is_prefab = plan->kind == RK_PLAN_PREFAB;
    return !plan->is_too_large &&
           (uint64_t)used + entity_count <= (is_prefab ? RK_MAX_PREFAB_PARTS : RK_MAX_ENTITIES) &&
           plan->value_bytes + value_bytes <=
               (is_prefab ? (uint64_t)RK_MAX_PREFAB_MIB << 20 : (uint64_t)MOST_VALUE_GIB << 30);
}

bool rk_plan_has_room_at(rk_scene_plan *plan, uint32_t entity_count, uint64_t value_bytes, rk_place place) {
    if (plan->is_too_large || fits(plan, entity_count, value_bytes)) {
        return !plan->is_too_large;
    }
    plan->is_too_large = true;
    if (plan->kind == RK_PLAN_PREFAB) {
        return rk_report_error(plan->report, RK_CODE_PREFAB_TOO_LARGE, place,
                               "here the prefab, with those inside it, passes %d entities or %d MiB of components; "
                               "make it smaller",
                               RK_MAX_PREFAB_PARTS, RK_MAX_PREFAB_MIB);
    }
    return rk_report_error(plan->report, RK_CODE_SCENE_TOO_LARGE, place,
                           "here the scene passes %u entities or %d GiB of components; split it", RK_MAX_ENTITIES,
                           MOST_VALUE_GIB);
}

bool rk_plan_has_room(rk_scene_plan *plan, uint32_t entity_count, uint64_t value_bytes, const rk_node *cause) {
    // Finding a position takes time, so it waits until there is something to report.
    return fits(plan, entity_count, value_bytes) ||
           rk_plan_has_room_at(plan, entity_count, value_bytes, rk_node_place(cause));
}

/// An empty world hands out indices in order, so every id is known before anything is spawned.
static rk_entity next_entity(rk_scene_plan *plan, bool is_local, rk_scene_label id) {
    if (plan->keeps_ids && !is_local && id.number > plan->next_index && id.number < RK_MAX_ENTITIES) {
        plan->next_index = (uint32_t)id.number;
    }
    const rk_entity predicted = {is_local ? plan->next_local_index++ | RK_ENTITY_LOCAL : plan->next_index++, 1};
    if (plan->kind == RK_PLAN_ADDITION) {
        return rk_store_reserve(is_local ? &plan->world->local : &plan->world->state->store);
    }
    return predicted;
}

uint32_t rk_plan_add_entity(rk_scene_plan *plan, bool is_local, rk_scene_label id, uint32_t line) {
    const rk_planned_entity entity = {.entity = next_entity(plan, is_local, id),
                                      .first_value = plan->values.count,
                                      .line = line,
                                      .parent = RK_NO_POSITION,
                                      .id_owner = RK_NO_POSITION};
    rk_array_push(&plan->entities, entity);
    return (uint32_t)plan->entities.count - 1;
}

static void copy_part_values(rk_scene_plan *plan, const rk_prefab_part *part, rk_planned_entity *entity) {
    entity->first_value = plan->values.count;
    entity->value_count = part->value_count;
    for (const rk_value *value = part->values; value < part->values + part->value_count; value++) {
        uint8_t *copy = NULL;
        if (value->data) {
            copy = memcpy(rk_arena_alloc(&plan->arena, 1, value->type->size), value->data, value->type->size);
            rk_prefab_bind(rk_registry_find_id(plan->registry, value->type->id), copy, plan->part_ids.items);
        }
        rk_array_push(&plan->values, (rk_value){value->type, copy});
    }
}

uint32_t rk_plan_add_instance(rk_scene_plan *plan, const rk_prefab *prefab, bool is_local, rk_scene_label id,
                              uint32_t line) {
    const uint32_t root = (uint32_t)plan->entities.count;
    plan->part_ids.count = 0;
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        const uint32_t position = rk_plan_add_entity(plan, is_local, i == 0 ? id : (rk_scene_label){0}, line);
        rk_array_push(&plan->part_ids, plan->entities.items[position].entity);
    }
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        const rk_prefab_part *part = &prefab->parts[i];
        rk_planned_entity *entity = &plan->entities.items[root + i];
        copy_part_values(plan, part, entity);
        entity->name = part->name;
        if (i > 0) {
            entity->text_id = part->id;
            entity->id_owner = root + part->id_owner;
            entity->parent = root + part->parent;
            rk_scene_add_steps(plan, root + i);
        }
    }
    plan->value_bytes += prefab->value_bytes;
    return root;
}

const rk_type *rk_plan_core_type(const rk_scene_plan *plan, const char *name) {
    const rk_layout *layout = rk_registry_find_name(plan->registry, name);
    RK_ASSERT(layout != NULL);
    return layout->type;
}

rk_value *rk_plan_find_value(const rk_scene_plan *plan, uint32_t position, const rk_type *type) {
    const rk_planned_entity *entity = &plan->entities.items[position];
    for (size_t i = entity->first_value; i < entity->first_value + entity->value_count; i++) {
        if (plan->values.items[i].type->id == type->id) {
            return &plan->values.items[i];
        }
    }
    return NULL;
}

rk_value *rk_plan_add_value(rk_scene_plan *plan, uint32_t position, const rk_type *type) {
    rk_value *found = rk_plan_find_value(plan, position, type);
    if (found) {
        return found;
    }
    rk_planned_entity *entity = &plan->entities.items[position];
    // An entity's values lie side by side, so they move to the end to grow.
    if (entity->first_value + entity->value_count != plan->values.count) {
        const size_t old_first = entity->first_value;
        entity->first_value = plan->values.count;
        for (size_t i = 0; i < entity->value_count; i++) {
            const rk_value moved = plan->values.items[old_first + i];
            rk_array_push(&plan->values, moved);
        }
    }
    rk_array_push(&plan->values, (rk_value){.type = type});
    entity->value_count++;
    plan->value_bytes += type->size;
    return &plan->values.items[plan->values.count - 1];
}

void *rk_plan_edit_value(rk_scene_plan *plan, rk_value *value) {
    if (!value->data) {
        void *bytes = rk_arena_alloc(&plan->arena, 1, value->type->size);
        value->data = value->type->defaults ? memcpy(bytes, value->type->defaults, value->type->size) : bytes;
    }
    // All data in a plan is the plan's own.
    return (void *)value->data;
}

void rk_plan_set_active(rk_scene_plan *plan, uint32_t position, bool is_active) {
    rk_value *tag = rk_plan_add_value(plan, position, rk_plan_core_type(plan, "rk_inactive"));
    if (is_active) {
        rk_planned_entity *entity = &plan->entities.items[position];
        *tag = plan->values.items[entity->first_value + --entity->value_count];
    }
}

static bool spawn_entity(const rk_scene_plan *plan, const rk_planned_entity *planned, rk_error *err) {
    const rk_value *values = planned->value_count > 0 ? &plan->values.items[planned->first_value] : NULL;
    if (plan->kind == RK_PLAN_ADDITION) {
        return rk_world_spawn_reserved(plan->world, planned->entity, 0, values, planned->value_count, err);
    }
    const rk_entity entity = rk_entity_is_local(planned->entity)
                                 ? rk_world_spawn_local(plan->world, values, planned->value_count, err)
                                 : rk_world_spawn(plan->world, values, planned->value_count, err);
    RK_ASSERT(rk_entity_is_none(entity) || rk_entity_equal(entity, planned->entity));
    return !rk_entity_is_none(entity);
}

/// `stand_ins` gets the entities that hold the indices which the plan skips.
static bool spawn_entities(const rk_scene_plan *plan, rk_entities *stand_ins, rk_error *err) {
    uint32_t next_index = 0;
    for (size_t i = 0; i < plan->entities.count; i++) {
        const rk_planned_entity *planned = &plan->entities.items[i];
        while (plan->keeps_ids && !rk_entity_is_local(planned->entity) && next_index++ < planned->entity.index) {
            rk_array_push(stand_ins, rk_world_spawn(plan->world, NULL, 0, err));
        }
        if (!spawn_entity(plan, planned, err)) {
            err->line = planned->line;
            return false;
        }
        if (planned->name) {
            rk_world_set_name(plan->world, planned->entity, planned->name);
        }
    }
    return true;
}

bool rk_plan_carry_out(const rk_scene_plan *plan, const char *path) {
    rk_error err = {0};
    rk_entities stand_ins = {0};
    bool succeeded = spawn_entities(plan, &stand_ins, &err);
    while (succeeded && stand_ins.count > 0) {
        succeeded = rk_world_despawn(plan->world, stand_ins.items[--stand_ins.count], &err);
    }
    rk_array_free(&stand_ins);
    for (size_t i = 0; succeeded && i < plan->resources.count; i++) {
        succeeded = rk_world_set_resource(plan->world, plan->resources.items[i], &err);
    }
    // A circle that is left by now is in `rk_parent`s, as a dump may have it. The first tick reports that.
    rk_world_update_hierarchy(plan->world, NULL);
    return succeeded || rk_report_error(plan->report, err.code, (rk_place){path, err.line}, "%s", err.message);
}

void rk_scene_plan_free(rk_scene_plan *plan) {
    rk_array_free(&plan->resources);
    rk_array_free(&plan->values);
    rk_array_free(&plan->entities);
    rk_array_free(&plan->references);
    rk_array_free(&plan->part_ids);
    rk_map_free(&plan->by_number_id);
    rk_map_free(&plan->by_text_id);
    rk_map_free(&plan->by_step);
    rk_arena_free(&plan->arena);
}
