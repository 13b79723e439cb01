#include "ecs/plan.h"

#include "base/hash.h"
#include "ecs/codes.h"
#include "ecs/order.h"

static const rk_layout *find_used_type(const rk_world *world, const rk_system *system, const rk_type *type,
                                       rk_error *err) {
    const rk_layout *layout = rk_registry_find_id(&world->registry, type->id);
    if (layout == NULL) {
        rk_fail(err, RK_CODE_TYPE_UNKNOWN, rk_system_place(system),
                "system %s uses %s, which this world does not have; give the world the module that declares it",
                system->name, type->name);
    }
    return layout;
}

static bool plan_system(rk_plan *plan, const rk_world *world, rk_planned_system *planned, rk_error *err) {
    const rk_system *system = planned->system;
    planned->name_hash = rk_hash_name(system->name);
    planned->shared_index = RK_ARENA_NEW(&plan->arena, uint32_t, system->shared_count);
    planned->shared = RK_ARENA_NEW(&plan->arena, void *, system->shared_count);
    planned->totals = RK_ARENA_NEW(&plan->arena, rk_partial, system->reduction_count);
    planned->has_total = RK_ARENA_NEW(&plan->arena, bool, system->reduction_count);
    for (const rk_type *const *type = system->with; type != NULL && *type != NULL; type++) {
        if (find_used_type(world, system, *type, err) == NULL) {
            return false;
        }
    }
    for (uint32_t i = 0; i < system->shared_count; i++) {
        const rk_layout *layout = find_used_type(world, system, system->shared[i].type, err);
        if (layout == NULL) {
            return false;
        }
        planned->shared_index[i] = layout->index;
        planned->is_serial |= system->shared[i].writes;
        planned->stores_entities |= system->shared[i].writes && layout->has_entities;
    }
    for (const rk_column_use *use = system->columns; use != system->columns + system->column_count; use++) {
        const rk_layout *layout = rk_registry_find_id(&world->registry, use->component->id);
        planned->stores_entities |= use->writes && layout->columns[use->column].has_entities;
        planned->row_size += layout->columns[use->column].size;
    }
    planned->is_staggered = system->is_staggered && system->every > 1;
    plan->has_staggered |= planned->is_staggered;
    if (planned->is_staggered && planned->row_size > plan->widest_staggered_row) {
        plan->widest_staggered_row = planned->row_size;
    }
    plan->most_columns = system->column_count > plan->most_columns ? system->column_count : plan->most_columns;
    plan->most_reductions =
        system->reduction_count > plan->most_reductions ? system->reduction_count : plan->most_reductions;
    return true;
}

static bool reduces_into(const rk_system *system, const rk_type *resource) {
    for (uint32_t i = 0; i < system->reduction_count; i++) {
        if (system->reductions[i].resource->id == resource->id) {
            return true;
        }
    }
    return false;
}

// A reduction lands after the stage, so it disturbs only the systems that follow it.
static bool clash_over_a_resource(const rk_system *earlier, const rk_system *later) {
    for (uint32_t i = 0; i < earlier->shared_count; i++) {
        for (uint32_t j = 0; j < later->shared_count; j++) {
            const rk_shared_use *first = &earlier->shared[i];
            const rk_shared_use *second = &later->shared[j];
            if (first->type->id == second->type->id &&
                (first->writes || second->writes || reduces_into(earlier, first->type))) {
                return true;
            }
        }
    }
    return false;
}

static bool clash_over_a_column(const rk_system *earlier, const rk_system *later) {
    for (uint32_t i = 0; i < earlier->column_count; i++) {
        for (uint32_t j = 0; j < later->column_count; j++) {
            const rk_column_use *first = &earlier->columns[i];
            const rk_column_use *second = &later->columns[j];
            if (first->component->id == second->component->id && first->column == second->column &&
                (first->writes || second->writes)) {
                return true;
            }
        }
    }
    return false;
}

static bool can_join(const rk_stage *stage, const rk_planned_system *later) {
    for (uint32_t i = 0; i < stage->system_count; i++) {
        const rk_planned_system *earlier = &stage->systems[i];
        // A serial system runs beside the others' chunks rather than inside them.
        const bool runs_beside = earlier->is_serial || later->is_serial;
        if (earlier->system->has_commands || clash_over_a_resource(earlier->system, later->system) ||
            (runs_beside && clash_over_a_column(earlier->system, later->system))) {
            return false;
        }
    }
    return true;
}

static void cut_into_stages(rk_plan *plan, bool fuses) {
    for (uint32_t i = 0; i < plan->system_count; i++) {
        if (!fuses || plan->stages.count == 0 ||
            !can_join(&plan->stages.items[plan->stages.count - 1], &plan->systems[i])) {
            rk_array_push(&plan->stages, (rk_stage){.systems = &plan->systems[i]});
        }
        plan->stages.items[plan->stages.count - 1].system_count++;
    }
}

bool rk_plan_build(rk_plan *plan, const rk_world *world, const rk_module *const *modules, bool use_avx2,
                   rk_error *err) {
    *plan = (rk_plan){0};
    rk_systems systems = {0};
    bool ok = rk_order_systems(modules, &systems, err);
    plan->system_count = (uint32_t)systems.count;
    plan->systems = RK_ARENA_NEW(&plan->arena, rk_planned_system, systems.count);
    for (size_t i = 0; ok && i < systems.count; i++) {
        const rk_system *system = systems.items[i];
        plan->systems[i].system = system;
        plan->systems[i].position = (uint32_t)i;
        plan->systems[i].loop = use_avx2 && system->avx2 != NULL ? system->avx2 : system->baseline;
        ok = plan_system(plan, world, &plan->systems[i], err);
    }
    rk_array_free(&systems);
    if (ok) {
        cut_into_stages(plan, true);
    } else {
        rk_plan_free(plan);
    }
    return ok;
}

static void forget_visits(rk_plan *plan) {
    for (size_t i = 0; i < plan->stages.count; i++) {
        rk_stage *stage = &plan->stages.items[i];
        for (size_t visit = 0; visit < stage->visits.count; visit++) {
            rk_array_free(&stage->visits.items[visit].steps);
        }
        rk_array_free(&stage->visits);
    }
    rk_arena_free(&plan->visit_arena);
}

void rk_plan_cut(rk_plan *plan, bool fuses) {
    forget_visits(plan);
    plan->stages.count = 0;
    plan->tables_seen = SIZE_MAX;
    cut_into_stages(plan, fuses);
}

void rk_plan_free(rk_plan *plan) {
    forget_visits(plan);
    rk_array_free(&plan->stages);
    rk_arena_free(&plan->arena);
}

static void add_step(rk_plan *plan, const rk_world *world, rk_visit *visit, rk_planned_system *planned) {
    const rk_system *system = planned->system;
    if (!rk_table_matches(visit->table, world, &(rk_query_desc){.with = system->with, .without = system->without})) {
        return;
    }
    rk_strip **strips = RK_ARENA_NEW(&plan->visit_arena, rk_strip *, system->column_count);
    for (uint32_t i = 0; i < system->column_count; i++) {
        const rk_layout *layout = rk_registry_find_id(&world->registry, system->columns[i].component->id);
        strips[i] = &rk_table_strips_of(visit->table, layout)[system->columns[i].column];
    }
    const rk_strip *own_paces = system->in_real_time ? NULL : rk_own_paces_of(world, visit->table);
    rk_array_push(&visit->steps, (rk_step){.planned = planned, .strips = strips, .own_paces = own_paces});
}

/// Adds a visit to each table for `serial`, or for all of the stage's other systems if that is NULL.
static void add_visits(rk_plan *plan, const rk_world *world, rk_stage *stage, const rk_planned_system *serial) {
    const rk_tables *tables = &world->state->store.in_order;
    for (size_t i = 0; i < tables->count; i++) {
        rk_visit visit = {.table = tables->items[i], .serial = serial};
        for (rk_planned_system *planned = stage->systems; planned < stage->systems + stage->system_count; planned++) {
            if (serial != NULL ? planned == serial : !planned->is_serial) {
                add_step(plan, world, &visit, planned);
            }
        }
        if (visit.steps.count > 0) {
            rk_array_push(&stage->visits, visit);
        }
    }
}

void rk_plan_refresh(rk_plan *plan, const rk_world *world) {
    if (plan->tables_seen == world->state->store.tables.count && plan->cache_epoch == world->cache_epoch) {
        return;
    }
    forget_visits(plan);
    for (size_t i = 0; i < plan->stages.count; i++) {
        rk_stage *stage = &plan->stages.items[i];
        // Serial systems first: each is one long task, and should start early.
        for (uint32_t system = 0; system < stage->system_count; system++) {
            if (stage->systems[system].is_serial) {
                add_visits(plan, world, stage, &stage->systems[system]);
            }
        }
        add_visits(plan, world, stage, NULL);
    }
    plan->tables_seen = world->state->store.tables.count;
    plan->cache_epoch = world->cache_epoch;
}
