// The step that places children. Each is worked out from its root down, and roots are never written, so no result
// depends on the order in which children are met.
#include "ecs/hierarchy.h"

#include "base/os/cpu.h"
#include "base/sort.h"
#include "ecs/codes.h"
#include "ecs/world.h"

enum { TRANSFORM_COLUMNS = sizeof(rk_transform) / sizeof(float) };

typedef enum chain_end { CHAIN_ROOTED, CHAIN_ORPHANED, CHAIN_TOO_DEEP } chain_end;

/// What an entity hands down to its children.
typedef struct heritage {
    chain_end end;
    bool is_inactive;
    rk_transform pose;
    rk_vec2 turn; ///< The cosine and sine of its rotation.
} heritage;

typedef struct stepping {
    rk_world *world;
    bool is_local;
    const rk_drawn_poses *drawn;
    rk_entity last_parent; ///< Siblings are mostly neighbours.
    heritage last_heritage;
    rk_entity too_deep;
} stepping;

void rk_hierarchy_init(rk_world *world) {
    const rk_registry *registry = &world->registry;
    const rk_hierarchy found = {.transform = rk_registry_find_name(registry, "rk_transform"),
                                .parent = rk_registry_find_name(registry, "rk_parent"),
                                .inactive = rk_registry_find_name(registry, "rk_inactive"),
                                .under_inactive = rk_registry_find_name(registry, "rk_under_inactive")};
    if (found.transform != NULL && found.parent != NULL && found.inactive != NULL && found.under_inactive != NULL) {
        world->hierarchy = found;
    }
}

void rk_hierarchy_free(rk_hierarchy *hierarchy) {
    rk_array_free(&hierarchy->simulated.tables);
    rk_array_free(&hierarchy->local.tables);
    rk_array_free(&hierarchy->orphans);
    rk_array_free(&hierarchy->to_toggle);
    rk_array_free(&hierarchy->links);
    rk_map_free(&hierarchy->first_link);
    rk_array_free(&hierarchy->children);
}

static float float_at(const rk_strip *strip, uint32_t row) {
    return *(const float *)rk_strip_read(strip, row);
}

/// `rk_transform` is five columns of floats, and `rk_parent` is its entity and then the same five.
static rk_transform pose_at(const rk_strip *strips, uint32_t row) {
    return (rk_transform){{float_at(&strips[0], row), float_at(&strips[1], row)},
                          float_at(&strips[2], row),
                          {float_at(&strips[3], row), float_at(&strips[4], row)}};
}

static rk_transform offset_at(const rk_hierarchy *hierarchy, const rk_table *table, uint32_t row) {
    return pose_at(rk_table_strips_of(table, hierarchy->parent) + 1, row);
}

static rk_entity parent_at(const rk_hierarchy *hierarchy, const rk_table *table, uint32_t row) {
    if (!rk_table_has_enabled(table, hierarchy->parent)) {
        return (rk_entity){0};
    }
    return *(const rk_entity *)rk_strip_read(rk_table_strips_of(table, hierarchy->parent), row);
}

rk_entity rk_hierarchy_parent_of(const rk_world *world, rk_entity entity) {
    const rk_store *store = rk_world_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    if (slot == NULL || world->hierarchy.parent == NULL) {
        return (rk_entity){0};
    }
    return parent_at(&world->hierarchy, store->tables.items[slot->table], slot->row);
}

bool rk_hierarchy_is_loose(const rk_world *world, rk_entity entity) {
    return world->hierarchy.moves_by_itself != NULL && world->hierarchy.moves_by_itself(world, entity);
}

static rk_vec2 turn_of(float rotation) {
    return rotation != 0 ? rk_vec2_from_angle(rotation) : (rk_vec2){1, 0};
}

static rk_transform compose(const heritage *parent, rk_transform offset) {
    const rk_transform *pose = &parent->pose;
    const rk_vec2 arm = rk_vec2_mul(offset.position, pose->scale);
    const rk_vec2 turned = {arm.x * parent->turn.x - arm.y * parent->turn.y,
                            arm.x * parent->turn.y + arm.y * parent->turn.x};
    // In a mirror, clockwise is the other way.
    const bool is_mirrored = (pose->scale.x < 0) != (pose->scale.y < 0);
    return (rk_transform){rk_vec2_add(pose->position, turned),
                          is_mirrored ? pose->rotation - offset.rotation : pose->rotation + offset.rotation,
                          rk_vec2_mul(pose->scale, offset.scale)};
}

static heritage descend(heritage from, const rk_transform *offsets, size_t count) {
    from.turn = turn_of(from.pose.rotation);
    while (count > 0) {
        const rk_transform offset = offsets[--count];
        from.pose = compose(&from, offset);
        from.turn = offset.rotation != 0 ? turn_of(from.pose.rotation) : from.turn;
    }
    return from;
}

rk_transform rk_hierarchy_descend(rk_transform root, const rk_transform *offsets, size_t count) {
    return descend((heritage){.pose = root}, offsets, count).pose;
}

static heritage heritage_of(const stepping *step, rk_entity ancestor) {
    const rk_world *world = step->world;
    const rk_hierarchy *hierarchy = &world->hierarchy;
    rk_transform offsets[RK_MAX_HIERARCHY_DEPTH];
    heritage found = {.pose = {.scale = {1, 1}}};
    for (size_t depth = 0; depth < RK_MAX_HIERARCHY_DEPTH; depth++) {
        // To a simulated entity, local ones do not exist.
        const rk_store *store = step->is_local ? rk_world_store_of(world, ancestor) : &world->state->store;
        const rk_slot *slot = rk_store_find(store, ancestor);
        if (slot == NULL) {
            return (heritage){.end = CHAIN_ORPHANED};
        }
        const rk_table *table = store->tables.items[slot->table];
        const rk_entity parent = parent_at(hierarchy, table, slot->row);
        const bool has_pose = rk_table_has(table, hierarchy->transform);
        // The ticks have placed and marked a simulated ancestor already.
        const bool is_anchor = has_pose && ((step->is_local && !rk_entity_is_local(ancestor)) ||
                                            (!rk_entity_is_none(parent) && rk_hierarchy_is_loose(world, ancestor)));
        found.is_inactive |=
            rk_table_has(table, hierarchy->inactive) || (is_anchor && rk_table_has(table, hierarchy->under_inactive));
        if (is_anchor || rk_entity_is_none(parent)) {
            found.pose = has_pose ? pose_at(rk_table_strips_of(table, hierarchy->transform), slot->row) : found.pose;
            if (is_anchor && step->drawn != NULL) {
                found.pose = step->drawn->find(step->drawn->user, world, ancestor, found.pose);
            }
            return descend(found, offsets, depth);
        }
        offsets[depth] = offset_at(hierarchy, table, slot->row);
        ancestor = parent;
    }
    return (heritage){.end = CHAIN_TOO_DEEP};
}

/// A write would copy the page for the history, so a value that is already right is left alone.
static void place(const stepping *step, const rk_table *table, uint32_t row, rk_transform pose) {
    const float numbers[TRANSFORM_COLUMNS] = {pose.position.x, pose.position.y, pose.rotation, pose.scale.x,
                                              pose.scale.y};
    rk_world *world = step->world;
    rk_strip *strips = rk_table_strips_of(table, world->hierarchy.transform);
    for (size_t i = 0; i < TRANSFORM_COLUMNS; i++) {
        if (rk_float_bits_(float_at(&strips[i], row)) != rk_float_bits_(numbers[i])) {
            *(float *)rk_strip_write(&strips[i], row) = numbers[i];
            world->is_edited |= !world->is_ticking && !step->is_local;
        }
    }
}

static void visit_row(stepping *step, const rk_table *table, uint32_t row) {
    rk_hierarchy *hierarchy = &step->world->hierarchy;
    const rk_entity parent = parent_at(hierarchy, table, row);
    const bool has_parent = !rk_entity_is_none(parent);
    if (has_parent && !rk_entity_equal(parent, step->last_parent)) {
        step->last_parent = parent;
        step->last_heritage = heritage_of(step, parent);
    }
    const heritage *from = &step->last_heritage;
    if (has_parent && from->end != CHAIN_ROOTED) {
        const rk_entity entity = rk_table_entity(table, row);
        if (from->end == CHAIN_ORPHANED) {
            rk_array_push(&hierarchy->orphans, entity);
        } else if (rk_entity_is_none(step->too_deep) || entity.index < step->too_deep.index) {
            step->too_deep = entity;
        }
        return;
    }
    if (has_parent && rk_table_has(table, hierarchy->transform) &&
        !rk_hierarchy_is_loose(step->world, rk_table_entity(table, row))) {
        place(step, table, row, compose(from, offset_at(hierarchy, table, row)));
    }
    if ((has_parent && from->is_inactive) != rk_table_has(table, hierarchy->under_inactive)) {
        rk_array_push(&hierarchy->to_toggle, rk_table_entity(table, row));
    }
}

static bool has_lower_index(const rk_entity *a, const rk_entity *b) {
    return a->index < b->index;
}

RK_DEFINE_SORT(sort_by_index, rk_entity, has_lower_index)

void rk_entities_sort(rk_entities *entities) {
    sort_by_index(entities->items, entities->count);
}

static void restructure(rk_world *world) {
    rk_hierarchy *hierarchy = &world->hierarchy;
    rk_entities_sort(&hierarchy->orphans);
    for (size_t i = 0; i < hierarchy->orphans.count; i++) {
        rk_world_despawn(world, hierarchy->orphans.items[i], NULL);
    }
    rk_entities_sort(&hierarchy->to_toggle);
    const rk_type *tag = hierarchy->under_inactive->type;
    for (size_t i = 0; i < hierarchy->to_toggle.count; i++) {
        const rk_entity entity = hierarchy->to_toggle.items[i];
        if (rk_world_has(world, entity, tag)) {
            rk_world_remove(world, entity, tag, NULL);
        } else {
            rk_world_add(world, entity, (rk_value){.type = tag}, NULL);
        }
    }
    hierarchy->orphans.count = 0;
    hierarchy->to_toggle.count = 0;
}

static void match_tables(const rk_world *world, const rk_store *store, rk_child_tables *matched) {
    if (matched->cache_epoch != world->cache_epoch) {
        matched->cache_epoch = world->cache_epoch;
        matched->tables_seen = 0;
        matched->tables.count = 0;
    }
    for (; world->hierarchy.parent != NULL && matched->tables_seen < store->tables.count; matched->tables_seen++) {
        rk_table *table = store->tables.items[matched->tables_seen];
        if (rk_table_has(table, world->hierarchy.parent) || rk_table_has(table, world->hierarchy.under_inactive)) {
            rk_array_push(&matched->tables, table);
        }
    }
}

static rk_entity step_tables(stepping step, const rk_tables *tables) {
    for (size_t i = 0; i < tables->count; i++) {
        const uint32_t row_count = rk_table_count(tables->items[i]);
        for (uint32_t row = 0; row < row_count; row++) {
            visit_row(&step, tables->items[i], row);
        }
    }
    restructure(step.world);
    return step.too_deep;
}

rk_entity rk_hierarchy_step(rk_world *world) {
    rk_child_tables *matched = &world->hierarchy.simulated;
    match_tables(world, &world->state->store, matched);
    return matched->tables.count > 0 ? step_tables((stepping){.world = world}, &matched->tables) : (rk_entity){0};
}

rk_entity rk_hierarchy_step_local(rk_world *world, const rk_drawn_poses *drawn) {
    rk_child_tables *matched = &world->hierarchy.local;
    match_tables(world, &world->local, matched);
    if (matched->tables.count == 0) {
        return (rk_entity){0};
    }
    return step_tables((stepping){.world = world, .is_local = true, .drawn = drawn}, &matched->tables);
}

static void visit_entity(rk_world *world, rk_entity entity) {
    const rk_store *store = rk_world_store_of(world, entity);
    const rk_slot *slot = rk_store_find(store, entity);
    stepping step = {.world = world, .is_local = rk_entity_is_local(entity)};
    visit_row(&step, store->tables.items[slot->table], slot->row);
    world->hierarchy.orphans.count = 0;
}

void rk_hierarchy_place(rk_world *world, rk_entity entity) {
    visit_entity(world, entity);
    world->hierarchy.to_toggle.count = 0;
}

void rk_hierarchy_settle(rk_world *world, rk_entity entity) {
    visit_entity(world, entity);
    if (world->hierarchy.to_toggle.count > 0) {
        restructure(world);
    }
}

bool rk_hierarchy_fail_too_deep(const rk_world *world, rk_entity entity, rk_error *err) {
    const char *name = rk_world_name(world, entity);
    return rk_fail(err, RK_CODE_HIERARCHY_TOO_DEEP, (rk_place){0},
                   "the parents of %sentity %u%s%.200s%s run in a circle, or more than %d deep, so it is left where it "
                   "is; change an rk_parent",
                   rk_entity_is_local(entity) ? "local " : "", entity.index & ~RK_ENTITY_LOCAL,
                   name != NULL ? " \"" : "", name != NULL ? name : "", name != NULL ? "\"" : "",
                   RK_MAX_HIERARCHY_DEPTH);
}

bool rk_world_update_hierarchy(rk_world *world, rk_error *err) {
    const uint32_t iterations = world->local.iterations + (world->is_in_frame ? 0 : world->state->store.iterations);
    if (!rk_world_check_not_iterating(iterations, err)) {
        return false;
    }
    const rk_fpu_modes hosts_modes = rk_fpu_enter();
    const rk_entity simulated = world->is_in_frame ? (rk_entity){0} : rk_hierarchy_step(world);
    const rk_entity local = rk_hierarchy_step_local(world, NULL);
    rk_fpu_leave(hosts_modes);
    const rk_entity too_deep = rk_entity_is_none(simulated) ? local : simulated;
    return rk_entity_is_none(too_deep) || rk_hierarchy_fail_too_deep(world, too_deep, err);
}
