// Ties the modules' hooks to a world's layouts and tables.
#include "base/hash.h"
#include "ecs/order.h"
#include "sim/codes.h"
#include "sim/hook_calls.h"

static const rk_layout *find_type(const rk_world *world, const rk_tick_hook *hook, const rk_type *type, rk_error *err) {
    const rk_layout *layout = rk_registry_find_id(&world->registry, type->id);
    if (layout == NULL) {
        rk_fail(err, RK_CODE_TYPE_UNKNOWN, rk_system_place(&hook->system),
                "hook %s uses %s, which this world does not have; give the world the module that declares it",
                hook->system.name, type->name);
    }
    return layout;
}

/// NULL for what changes from call to call.
static void *fixed_argument(rk_hook_call *call, rk_parameter_kind kind) {
    switch (kind) {
    case RK_PARAMETER_TICK:
        return &call->tick;
    case RK_PARAMETER_COMMANDS:
        return &call->commands;
    case RK_PARAMETER_ENTITY:
        return &call->commands.sender;
    case RK_PARAMETER_RNG:
        return &call->rng;
    case RK_PARAMETER_PLAYER:
        return &call->player;
    default:
        return NULL;
    }
}

static bool bind_parameter(rk_sim *sim, rk_bound_hook *bound, uint32_t at, rk_error *err) {
    const rk_parameter *parameter = &bound->hook->parameters[at];
    bound->arguments[at] = fixed_argument(&sim->hooks.call, parameter->kind);
    bound->has_rng |= parameter->kind == RK_PARAMETER_RNG;
    if (parameter->type == NULL) {
        return true;
    }
    const rk_layout *layout = find_type(sim->world, bound->hook, parameter->type, err);
    if (layout == NULL) {
        return false;
    }
    bound->layouts[at] = layout;
    bound->arguments[at] = (void *)layout->defaults;
    if (bound->hook->behaviour != NULL && parameter->type->id == bound->hook->behaviour->id) {
        bound->behaviour = layout;
        bound->self = layout->column_count > 0 ? &bound->arguments[at] : NULL;
        bound->writes_self = parameter->writes;
    } else if (parameter->kind == RK_PARAMETER_MESSAGE) {
        rk_array_push(&sim->hooks.by_message[layout->index], bound);
    } else {
        bound->has_views |= parameter->kind == RK_PARAMETER_COMPONENT;
    }
    return true;
}

static bool bind_hook(rk_sim *sim, const rk_tick_hook *hook, rk_error *err) {
    rk_hooks *hooks = &sim->hooks;
    rk_bound_hook *bound = RK_ARENA_NEW(&hooks->arena, rk_bound_hook, 1);
    *bound = (rk_bound_hook){
        .hook = hook,
        .name_hash = rk_hash_combine(rk_hash_name(hook->system.name), hook->kind),
        .every = hook->kind == RK_HOOK_PHYSICS_STEP ? RK_PHYSICS_INTERVAL : (uint32_t)hook->system.every,
        .layouts = RK_ARENA_NEW(&hooks->arena, const rk_layout *, hook->parameter_count),
        .arguments = RK_ARENA_NEW(&hooks->arena, void *, hook->parameter_count),
    };
    rk_array_push(&hooks->by_kind[hook->kind], bound);
    hooks->count++;
    bool ok = true;
    for (uint32_t i = 0; ok && i < hook->parameter_count; i++) {
        ok = bind_parameter(sim, bound, i, err);
    }
    bound->is_paced = rk_hook_is_periodic(bound) && !hook->system.in_real_time &&
                      (hook->behaviour == NULL || !rk_type_is_in_real_time(hook->behaviour));
    return ok;
}

static void require_start_where_told(rk_sim *sim) {
    for (size_t kind = 0; kind < RK_HOOK_COUNT; kind++) {
        for (size_t i = 0; i < sim->hooks.by_kind[kind].count; i++) {
            rk_bound_hook *bound = sim->hooks.by_kind[kind].items[i];
            if (bound->behaviour != NULL && rk_lifecycle_of(&sim->lifecycles, bound->behaviour) != NULL) {
                bound->started = bound->behaviour->running;
            }
        }
    }
}

void rk_hooks_set_physics_interval(rk_sim *sim, uint32_t every) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[RK_HOOK_PHYSICS_STEP];
    for (size_t i = 0; i < hooks->count; i++) {
        hooks->items[i]->every = every;
    }
}

bool rk_hooks_bind(rk_sim *sim, rk_error *err) {
    rk_hooks *hooks = &sim->hooks;
    hooks->by_message = RK_ARENA_NEW(&hooks->arena, rk_bound_hooks, sim->world->registry.count);
    hooks->outbox.reserves_in = sim->world;
    hooks->call.commands.outbox = &hooks->outbox;
    bool ok = true;
    for (rk_hook_kind kind = 0; ok && kind < RK_HOOK_COUNT; kind++) {
        rk_systems sorted = {0};
        ok = rk_order_hooks(sim->desc.modules, kind, &sorted, err);
        for (size_t i = 0; ok && i < sorted.count; i++) {
            ok = bind_hook(sim, (const rk_tick_hook *)sorted.items[i], err);
        }
        rk_array_free(&sorted);
    }
    if (ok) {
        rk_lifecycles_list(sim);
        require_start_where_told(sim);
    }
    return ok;
}

static void free_bound(rk_hooks *hooks, rk_bound_hook *bound) {
    rk_array_free(&bound->tables);
    rk_array_free(&bound->matches);
    for (uint32_t i = 0; i < bound->hook->parameter_count; i++) {
        if (bound->layouts[i] != NULL) {
            rk_array_free(&hooks->by_message[bound->layouts[i]->index]);
        }
    }
}

void rk_hooks_free(rk_hooks *hooks) {
    for (size_t kind = 0; kind < RK_HOOK_COUNT; kind++) {
        for (size_t i = 0; i < hooks->by_kind[kind].count; i++) {
            free_bound(hooks, hooks->by_kind[kind].items[i]);
        }
        rk_array_free(&hooks->by_kind[kind]);
    }
    rk_views_free(&hooks->call.views);
    rk_outbox_free(&hooks->outbox);
    rk_outbox_free(&hooks->being_played);
    rk_playback_free(&hooks->playback);
    rk_array_free(&hooks->still_to_meet);
    rk_arena_free(&hooks->arena);
}

bool rk_hooks_has(const rk_sim *sim, rk_hook_kind kind) {
    return sim->hooks.by_kind[kind].count > 0;
}

/// A player cannot be asked to leave later, so a mode hears of it even while another flow state covers it.
static bool hears_under_cover(const rk_world *world, const rk_bound_hook *bound, const rk_table *table) {
    if (bound->hook->kind != RK_HOOK_LEFT || !rk_table_has(table, world->sim->flow.layout)) {
        return false;
    }
    const rk_system *system = &bound->hook->system;
    return rk_table_has_components(table, world, &(rk_query_desc){.with = system->with, .without = system->without}) &&
           (bound->started == NULL || rk_table_has(table, bound->started) ||
            rk_table_has(table, bound->behaviour->dormant));
}

static bool may_run_on(const rk_world *world, const rk_bound_hook *bound, const rk_table *table) {
    const rk_query_desc filter = {.with = bound->hook->system.with, .without = bound->hook->system.without};
    return rk_table_matches(table, world, &filter) && (bound->started == NULL || rk_table_has(table, bound->started));
}

void rk_hooks_match(const rk_world *world, rk_bound_hook *bound) {
    if (!rk_world_has_new_tables(world, &bound->tables_seen, &bound->cache_epoch)) {
        return;
    }
    const rk_tables *all = &world->state->store.in_order;
    rk_array_reserve(&bound->matches, all->count);
    bound->tables.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        rk_table *table = all->items[i];
        const bool matches = may_run_on(world, bound, table) || hears_under_cover(world, bound, table);
        bound->matches.items[table->id] = matches;
        if (matches) {
            rk_array_push(&bound->tables, table);
        }
    }
}
