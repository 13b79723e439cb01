#include "sim/lifecycle.h"

#include "sim/sim.h"

/// Hooks that keep adding behaviours, or switching one on and off, go on at the next settling rather than hang the
/// tick.
enum { MOST_ROUNDS = 64 };

rk_lifecycle *rk_lifecycle_of(const rk_lifecycles *lifecycles, const rk_layout *behaviour) {
    for (size_t i = 0; i < lifecycles->all.count; i++) {
        if (lifecycles->all.items[i].behaviour == behaviour) {
            return &lifecycles->all.items[i];
        }
    }
    return NULL;
}

static void tell(rk_sim *sim, rk_hook_kind kind, rk_entity entity, const rk_layout *behaviour) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[kind];
    sim->hooks.serial++;
    for (size_t i = 0; i < hooks->count; i++) {
        if (hooks->items[i]->behaviour == behaviour) {
            rk_hook_call_once(sim, hooks->items[i], entity);
        }
    }
}

static void see_off(rk_world *world, rk_entity entity, const rk_layout *only) {
    rk_sim *sim = world->sim;
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(world, entity, &row);
    for (size_t i = 0; i < sim->lifecycles.all.count; i++) {
        const rk_layout *behaviour = sim->lifecycles.all.items[i].behaviour;
        if ((only != NULL && behaviour != only) || !rk_table_has(table, behaviour)) {
            continue;
        }
        if (rk_table_has(table, behaviour->running)) {
            tell(sim, RK_HOOK_DISABLED, entity, behaviour);
        }
        if (rk_table_has(table, behaviour->running) || rk_table_has(table, behaviour->dormant)) {
            tell(sim, RK_HOOK_REMOVED, entity, behaviour);
        }
    }
    for (uint32_t i = 0; i < table->layout_count; i++) {
        if (table->layouts[i]->running != NULL && (only == NULL || table->layouts[i] == only)) {
            rk_hooks_forgive(sim, entity, table->layouts[i]);
        }
    }
}

static int compare_lifecycles(const void *left, const void *right) {
    const rk_lifecycle *a = left;
    const rk_lifecycle *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->behaviour->index < b->behaviour->index ? -1 : 1;
}

static void note_hook(rk_lifecycles *lifecycles, const rk_bound_hook *bound) {
    const int32_t order = bound->hook->system.order;
    if (rk_lifecycle_of(lifecycles, bound->behaviour) == NULL) {
        rk_array_push(&lifecycles->all, (rk_lifecycle){.behaviour = bound->behaviour, .order = order});
    }
    rk_lifecycle *lifecycle = rk_lifecycle_of(lifecycles, bound->behaviour);
    lifecycle->order = order < lifecycle->order ? order : lifecycle->order;
    lifecycle->minds_waking |= bound->hook->kind == RK_HOOK_ENABLED || bound->hook->kind == RK_HOOK_DISABLED;
}

void rk_lifecycles_list(rk_sim *sim) {
    rk_lifecycles *lifecycles = &sim->lifecycles;
    for (rk_hook_kind kind = RK_HOOK_ADDED; kind <= RK_HOOK_REMOVED; kind++) {
        for (size_t i = 0; i < sim->hooks.by_kind[kind].count; i++) {
            note_hook(lifecycles, sim->hooks.by_kind[kind].items[i]);
        }
    }
    if (lifecycles->all.count > 1) {
        qsort(lifecycles->all.items, lifecycles->all.count, sizeof(rk_lifecycle), compare_lifecycles);
    }
    sim->world->before_removal = see_off;
}

void rk_lifecycles_free(rk_lifecycles *lifecycles) {
    for (size_t i = 0; i < lifecycles->all.count; i++) {
        rk_array_free(&lifecycles->all.items[i].owed);
    }
    rk_array_free(&lifecycles->all);
    rk_array_free(&lifecycles->owed);
}

/// The call that a table's entities are owed next, or RK_HOOK_COUNT.
static rk_hook_kind owed_call(const rk_world *world, const rk_lifecycle *lifecycle, const rk_table *table) {
    const rk_layout *behaviour = lifecycle->behaviour;
    if (table == NULL || !rk_table_has(table, behaviour)) {
        return RK_HOOK_COUNT;
    }
    const bool is_running = rk_table_has(table, behaviour->running);
    if (!is_running && !rk_table_has(table, behaviour->dormant)) {
        return RK_HOOK_ADDED;
    }
    const bool is_awake = rk_table_has_enabled(table, behaviour) && !rk_table_has(table, world->hierarchy.inactive) &&
                          !rk_table_has(table, world->hierarchy.under_inactive);
    if (is_running == (is_awake || !lifecycle->minds_waking)) {
        return RK_HOOK_COUNT;
    }
    return is_running ? RK_HOOK_DISABLED : RK_HOOK_ENABLED;
}

static void match_tables(const rk_world *world, rk_lifecycles *lifecycles) {
    if (!rk_world_has_new_tables(world, &lifecycles->tables_seen, &lifecycles->cache_epoch)) {
        return;
    }
    const rk_tables *all = &world->state->store.in_order;
    for (size_t i = 0; i < lifecycles->all.count; i++) {
        rk_lifecycle *lifecycle = &lifecycles->all.items[i];
        lifecycle->owed.count = 0;
        for (size_t table = 0; table < all->count; table++) {
            if (owed_call(world, lifecycle, all->items[table]) != RK_HOOK_COUNT) {
                rk_array_push(&lifecycle->owed, all->items[table]);
            }
        }
    }
}

/// Makes one owed call, if there still is one, and returns its kind.
static rk_hook_kind pay(rk_sim *sim, const rk_lifecycle *lifecycle, rk_entity entity) {
    const rk_layout *behaviour = lifecycle->behaviour;
    uint32_t row = 0;
    const rk_hook_kind kind = owed_call(sim->world, lifecycle, rk_world_table_of(sim->world, entity, &row));
    if (kind == RK_HOOK_COUNT) {
        return kind;
    }
    const bool will_run = kind == RK_HOOK_ENABLED || !lifecycle->minds_waking;
    rk_world_remove(sim->world, entity, (will_run ? behaviour->dormant : behaviour->running)->type, NULL);
    if (rk_world_add(sim->world, entity, (rk_value){(will_run ? behaviour->running : behaviour->dormant)->type},
                     NULL)) {
        tell(sim, kind, entity, behaviour);
        rk_hooks_play_commands(sim);
    }
    return kind;
}

static void pay_all(rk_sim *sim, const rk_lifecycle *lifecycle, bool pays_disabled) {
    match_tables(sim->world, &sim->lifecycles);
    rk_entities *owed = &sim->lifecycles.owed;
    owed->count = 0;
    for (size_t i = 0; i < lifecycle->owed.count; i++) {
        const rk_table *table = lifecycle->owed.items[i];
        const bool is_chosen =
            rk_table_count(table) > 0 && (owed_call(sim->world, lifecycle, table) == RK_HOOK_DISABLED) == pays_disabled;
        for (uint32_t row = 0; is_chosen && row < rk_table_count(table); row++) {
            rk_array_push(owed, rk_table_entity(table, row));
        }
    }
    for (size_t i = 0; i < owed->count; i++) {
        if (pay(sim, lifecycle, owed->items[i]) == RK_HOOK_ADDED) {
            pay(sim, lifecycle, owed->items[i]);
        }
    }
}

void rk_lifecycle_settle(rk_sim *sim) {
    for (size_t round = 0; sim->hooks.is_unsettled && round < MOST_ROUNDS; round++) {
        sim->hooks.is_unsettled = false;
        rk_flow_settle(sim);
        // What stops does so before anything starts, as a covered flow state must.
        for (size_t i = 0; i < sim->lifecycles.all.count; i++) {
            pay_all(sim, &sim->lifecycles.all.items[i], true);
        }
        for (size_t i = 0; i < sim->lifecycles.all.count; i++) {
            pay_all(sim, &sim->lifecycles.all.items[i], false);
        }
    }
}
