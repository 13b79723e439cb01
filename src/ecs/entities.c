// The checked operations on single entities.
#include "base/hash.h"
#include "ecs/codes.h"
#include "ecs/world.h"

bool rk_world_check_not_in_frame(const rk_world *world, rk_error *err) {
    return !world->is_in_frame || rk_fail(err, RK_CODE_CHANGE_FROM_FRAME, (rk_place){0},
                                          "a frame cannot change simulated entities or resources; do it in a system, "
                                          "or use a local entity or a volatile component");
}

static bool may_edit(const rk_world *world, const rk_store *store, rk_error *err) {
    return store == &world->local || rk_world_check_not_in_frame(world, err);
}

bool rk_world_may_restructure(const rk_world *world, const rk_store *store, rk_error *err) {
    return may_edit(world, store, err) && rk_world_check_not_iterating(store->iterations, err);
}

static void note_edit(rk_world *world, rk_entity entity) {
    world->is_edited |= !world->is_ticking && !rk_entity_is_local(entity);
}

static void note_value(rk_world *world, rk_entity entity, const rk_layout *layout) {
    if (world->hierarchy.has_links && layout == world->hierarchy.parent) {
        rk_hierarchy_link(world, entity);
    }
}

static void notify(rk_world *world, rk_change_kind kind, rk_entity entity, const rk_type *type) {
    if (world->watchers.count > 0) {
        rk_world_notify(world, kind, entity, type);
    }
}

static void notify_each_type(rk_world *world, rk_change_kind kind, rk_entity entity, const rk_table *table) {
    for (uint32_t i = 0; world->watchers.count > 0 && i < table->layout_count; i++) {
        rk_world_notify(world, kind, entity, table->layouts[i]->type);
    }
}

bool rk_world_check_not_iterating(uint32_t iterations, rk_error *err) {
    return iterations == 0 || rk_fail(err, RK_CODE_CHANGE_WHILE_ITERATING, (rk_place){0},
                                      "entities cannot be made, removed or given other components while a query "
                                      "iterates over them; record the change with rk_world_commands and flush it "
                                      "after the loop");
}

static const rk_layout *find_component(const rk_world *world, const rk_type *type, rk_error *err) {
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    if (layout == NULL) {
        rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0},
                "%s is not a component or tag of this world; mark it RK_COMPONENT and give the world its module",
                type->name);
    } else if (world->is_ticking && layout->type->tier == RK_TIER_VOLATILE) {
        rk_fail(err, RK_CODE_COMPONENT_READ_ONLY, (rk_place){0},
                "%s is volatile, so a tick cannot change it; add the component that it starts `from` instead",
                type->name);
        return NULL;
    }
    return layout;
}

/// As `find_component`, for a change to the entity whose slot that is. `slot` is NULL if it is gone.
static const rk_layout *find_component_to_change(const rk_world *world, rk_entity entity, const rk_slot *slot,
                                                 const rk_type *type, rk_error *err) {
    if (slot == NULL) {
        rk_fail(err, RK_CODE_ENTITY_GONE, (rk_place){0}, "entity %u:%u is not alive; check rk_world_is_alive first",
                entity.index, entity.generation);
        return NULL;
    }
    return find_component(world, type, err);
}

static bool fail_too_many_components(rk_error *err) {
    return rk_fail(err, RK_CODE_WORLD_LIMIT, (rk_place){0},
                   "an entity cannot have more than %d components and tags; merge some of them",
                   RK_MAX_COMPONENTS_PER_ENTITY);
}

/// The first values of an entity, in the order of its table. Volatile ones of simulated entities are left out.
typedef struct recipe {
    const rk_layout *layouts[RK_MAX_COMPONENTS_PER_ENTITY];
    const uint8_t *values[RK_MAX_COMPONENTS_PER_ENTITY];
    uint32_t count;
    bool has_overlays;
} recipe;

static bool add_to_recipe(recipe *first, const rk_layout *layout, const uint8_t *value, rk_error *err) {
    uint32_t at = 0;
    while (at < first->count && first->layouts[at]->index < layout->index) {
        at++;
    }
    if (at == first->count || first->layouts[at] != layout) {
        if (first->count == RK_MAX_COMPONENTS_PER_ENTITY) {
            return fail_too_many_components(err);
        }
        for (uint32_t i = first->count++; i > at; i--) {
            first->layouts[i] = first->layouts[i - 1];
            first->values[i] = first->values[i - 1];
        }
    }
    first->layouts[at] = layout;
    first->values[at] = value;
    return true;
}

static bool write_recipe(const rk_world *world, bool is_local, const rk_value *values, size_t count, recipe *first,
                         rk_error *err) {
    first->count = 0;
    first->has_overlays = false;
    for (size_t i = 0; i < count; i++) {
        const rk_layout *layout = find_component(world, values[i].type, err);
        if (layout == NULL) {
            return false;
        }
        const rk_overlay *overlay = is_local ? NULL : world->overlays[layout->index];
        first->has_overlays |= overlay != NULL;
        if (overlay != NULL ? !rk_world_check_not_iterating(overlay->iterations, err)
                            : !add_to_recipe(first, layout, values[i].data, err)) {
            return false;
        }
    }
    return true;
}

static bool spawn_from_recipe(rk_world *world, rk_entity entity, uint64_t spawner, const recipe *first,
                              const rk_value *values, size_t count, rk_error *err) {
    if (rk_entity_is_none(entity)) {
        return rk_fail(err, RK_CODE_WORLD_LIMIT, (rk_place){0},
                       "a world cannot hold more than %u entities; despawn those that are no longer needed",
                       RK_MAX_ENTITIES);
    }
    rk_store *store = rk_world_writable_store_of(world, entity);
    rk_table *table = rk_store_table(store, first->layouts, first->count);
    note_edit(world, entity);
    rk_store_place(store, entity, table, (uint32_t)rk_hash_combine(spawner, table->name_hash) | 1);
    for (uint32_t i = 0; i < first->count; i++) {
        rk_table_push_value(table, first->layouts[i], first->values[i]);
        note_value(world, entity, first->layouts[i]);
    }
    for (size_t i = 0; first->has_overlays && i < count; i++) {
        rk_overlay *overlay = world->overlays[rk_registry_find_component(&world->registry, values[i].type)->index];
        if (overlay != NULL) {
            rk_overlay_set(overlay, store, entity, values[i].data);
        }
    }
    notify(world, RK_CHANGE_SPAWNED, entity, NULL);
    notify_each_type(world, RK_CHANGE_ADDED, entity, table);
    return true;
}

bool rk_world_spawn_reserved(rk_world *world, rk_entity entity, uint64_t spawner, const rk_value *values, size_t count,
                             rk_error *err) {
    recipe first;
    if (write_recipe(world, rk_entity_is_local(entity), values, count, &first, err)) {
        return spawn_from_recipe(world, entity, spawner, &first, values, count, err);
    }
    if (!rk_entity_is_none(entity)) {
        rk_store_release(rk_world_writable_store_of(world, entity), entity);
    }
    return false;
}

static rk_entity spawn_in(rk_world *world, rk_store *store, const rk_value *values, size_t count, rk_error *err) {
    recipe first;
    if (!rk_world_may_restructure(world, store, err) ||
        !write_recipe(world, store == &world->local, values, count, &first, err)) {
        return (rk_entity){0};
    }
    const rk_entity entity = rk_store_reserve(store);
    spawn_from_recipe(world, entity, 0, &first, values, count, err);
    return entity;
}

rk_entity rk_world_spawn(rk_world *world, const rk_value *values, size_t count, rk_error *err) {
    return spawn_in(world, &world->state->store, values, count, err);
}

rk_entity rk_world_spawn_local(rk_world *world, const rk_value *values, size_t count, rk_error *err) {
    return spawn_in(world, &world->local, values, count, err);
}

static void announce_removal(rk_world *world, rk_entity entity, const rk_layout *behaviour) {
    if (world->is_ticking && world->before_removal != NULL) {
        world->before_removal(world, entity, behaviour);
    }
}

bool rk_world_despawn(rk_world *world, rk_entity entity, rk_error *err) {
    rk_store *store = rk_world_writable_store_of(world, entity);
    if (!rk_world_may_restructure(world, store, err)) {
        return false;
    }
    const rk_slot *slot = rk_store_find(store, entity);
    if (slot != NULL) {
        const rk_table *table = store->tables.items[slot->table];
        if (table->has_behaviours) {
            announce_removal(world, entity, NULL);
        }
        notify_each_type(world, RK_CHANGE_REMOVED, entity, table);
        notify(world, RK_CHANGE_DESPAWNED, entity, NULL);
        note_edit(world, entity);
        if (world->state->names.has_missed) {
            rk_names_note_alive(&world->state->names, &world->state->store, entity);
        }
        rk_store_despawn(store, entity);
    }
    return true;
}

static bool set_volatile(rk_world *world, rk_overlay *overlay, rk_entity entity, rk_value value, rk_error *err) {
    const rk_store *store = &world->state->store;
    if (!rk_overlay_has_row(overlay, store, entity) && !rk_world_check_not_iterating(overlay->iterations, err)) {
        return false;
    }
    rk_overlay_set(overlay, store, entity, value.data);
    return true;
}

bool rk_world_add(rk_world *world, rk_entity entity, rk_value value, rk_error *err) {
    rk_store *store = rk_world_writable_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    const rk_layout *layout = find_component_to_change(world, entity, slot, value.type, err);
    if (layout == NULL) {
        return false;
    }
    rk_overlay *overlay = rk_world_overlay_of(world, entity, layout);
    if (overlay != NULL) {
        return set_volatile(world, overlay, entity, value, err);
    }
    if (!rk_world_may_restructure(world, store, err)) {
        return false;
    }
    note_edit(world, entity);
    rk_table *table = store->tables.items[slot->table];
    if (rk_table_has(table, layout)) {
        rk_table_set(table, slot->row, layout, value.data);
        note_value(world, entity, layout);
        return true;
    }
    if (layout->subject != NULL && !rk_table_has(table, layout->subject)) {
        return true;
    }
    if (table->layout_count == RK_MAX_COMPONENTS_PER_ENTITY) {
        return fail_too_many_components(err);
    }
    rk_store_toggle(store, entity, layout, value.data);
    note_value(world, entity, layout);
    notify(world, RK_CHANGE_ADDED, entity, layout->type);
    return true;
}

static void take_away(rk_world *world, rk_store *store, rk_entity entity, const rk_layout *layout) {
    if (layout != NULL && rk_table_has(store->tables.items[rk_store_find(store, entity)->table], layout)) {
        notify(world, RK_CHANGE_REMOVED, entity, layout->type);
        note_edit(world, entity);
        rk_store_toggle(store, entity, layout, NULL);
    }
}

bool rk_world_remove(rk_world *world, rk_entity entity, const rk_type *type, rk_error *err) {
    rk_store *store = rk_world_writable_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    const rk_layout *layout = find_component_to_change(world, entity, slot, type, err);
    if (layout == NULL) {
        return false;
    }
    rk_overlay *overlay = rk_world_overlay_of(world, entity, layout);
    if (overlay != NULL ? !rk_world_check_not_iterating(overlay->iterations, err)
                        : !rk_world_may_restructure(world, store, err)) {
        return false;
    }
    if (overlay != NULL) {
        rk_overlay_remove(overlay, store, entity);
    } else if (rk_table_has(store->tables.items[slot->table], layout)) {
        if (layout->type->purpose == RK_PURPOSE_BEHAVIOUR) {
            announce_removal(world, entity, layout);
        }
        take_away(world, store, entity, layout->disabled);
        take_away(world, store, entity, layout->running);
        take_away(world, store, entity, layout->dormant);
        take_away(world, store, entity, layout);
    }
    return true;
}

bool rk_world_set_enabled(rk_world *world, rk_entity entity, const rk_type *type, bool is_enabled, rk_error *err) {
    if (type->badges == NULL) {
        return rk_fail(err, RK_CODE_COMPONENT_READ_ONLY, (rk_place){0},
                       "%s cannot be disabled; name a behaviour, a tag, or a component that is not volatile",
                       type->name);
    }
    const rk_type *badge = &type->badges[RK_BADGE_DISABLED];
    return is_enabled ? rk_world_remove(world, entity, badge, err)
                      : rk_world_add(world, entity, (rk_value){badge}, err);
}

bool rk_world_set(rk_world *world, rk_entity entity, rk_value value, rk_error *err) {
    const rk_store *store = rk_world_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    const rk_layout *layout = find_component_to_change(world, entity, slot, value.type, err);
    if (layout == NULL) {
        return false;
    }
    rk_overlay *overlay = rk_world_overlay_of(world, entity, layout);
    if (overlay != NULL) {
        return set_volatile(world, overlay, entity, value, err);
    }
    rk_table *table = store->tables.items[slot->table];
    if (!rk_table_has(table, layout)) {
        return rk_fail(err, RK_CODE_COMPONENT_MISSING, (rk_place){0}, "entity %u:%u has no %s; add it first",
                       entity.index, entity.generation, layout->type->name);
    }
    if (!rk_layout_is_writable(layout)) {
        return rk_fail(err, RK_CODE_COMPONENT_READ_ONLY, (rk_place){0},
                       "%s is written only when it is added; add it again, or make it temporal", layout->type->name);
    }
    if (!may_edit(world, store, err)) {
        return false;
    }
    note_edit(world, entity);
    rk_table_set(table, slot->row, layout, value.data);
    note_value(world, entity, layout);
    return true;
}

bool rk_world_is_alive(const rk_world *world, rk_entity entity) {
    return rk_store_find(rk_world_store_of(world, entity), entity) != NULL;
}

uint32_t rk_world_stamp(const rk_world *world, rk_entity entity) {
    return rk_store_stamp(rk_world_store_of(world, entity), entity);
}

bool rk_world_has(const rk_world *world, rk_entity entity, const rk_type *type) {
    const rk_store *store = rk_world_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    if (slot == NULL || layout == NULL) {
        return false;
    }
    const rk_overlay *overlay = rk_world_overlay_of(world, entity, layout);
    return overlay != NULL ? rk_overlay_has(overlay, store, entity)
                           : rk_table_has(store->tables.items[slot->table], layout);
}

bool rk_world_has_enabled(const rk_world *world, rk_entity entity, const rk_type *type) {
    return rk_world_has(world, entity, type) &&
           (type->badges == NULL || !rk_world_has(world, entity, &type->badges[RK_BADGE_DISABLED]));
}

bool rk_world_get(const rk_world *world, rk_entity entity, const rk_type *type, void *out) {
    const rk_store *store = rk_world_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    if (slot == NULL || layout == NULL) {
        return false;
    }
    const rk_table *table = store->tables.items[slot->table];
    if (rk_table_has(table, layout)) {
        rk_table_get(table, slot->row, layout, out);
        return true;
    }
    const rk_overlay *overlay = rk_world_overlay_of(world, entity, layout);
    return overlay != NULL && rk_overlay_get(overlay, store, entity, out);
}
