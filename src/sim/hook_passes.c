// Takes a hook through its entities: those that it has when it starts, in the order that a system would meet them.
#include "sim/hook_calls.h"

/// Where a pass has got to.
typedef struct cursor {
    size_t table;
    uint32_t row;
} cursor;

/// Gives the call its `dt`. False if that pace is frozen.
static bool take_pace(rk_sim *sim, const rk_bound_hook *bound, float pace) {
    sim->hooks.call.tick.dt = sim->hooks.tick->dt * (float)bound->every * pace;
    return pace > 0;
}

/// Gives the call this entity's `dt`. False if the hook passes over it in this tick.
static bool takes_turn(rk_sim *sim, const rk_bound_hook *bound, const rk_table *table, uint32_t row) {
    if (bound->hook->system.is_staggered && (sim->now + rk_table_entity(table, row).index) % bound->every != 0) {
        return false;
    }
    return !bound->is_paced || take_pace(sim, bound, rk_pace_of_row(sim->world, table, row));
}

static bool needs_care(const rk_sim *sim, const rk_bound_hook *bound) {
    return bound->has_views || bound->hook->system.is_staggered || rk_hooks_have_failures(sim) || sim->trace.is_on;
}

/// The path of a hook that takes nothing but its behaviour. It stops after a call that leaves something to be done.
static void call_plainly(rk_hook_call *call, const rk_bound_hook *bound, rk_table *table, uint32_t *row) {
    const rk_strip *ids = table->strips;
    const uint32_t *indices = (const uint32_t *)rk_strip_read(&ids[RK_STRIP_INDEX], *row);
    const uint32_t *generations = (const uint32_t *)rk_strip_read(&ids[RK_STRIP_GENERATION], *row);
    const uint32_t count = rk_strip_rows_in_leaf(ids, *row >> ids->shift) - (*row & ((1u << ids->shift) - 1));
    void *unused = NULL;
    void **const self = bound->self != NULL ? bound->self : &unused;
    uint8_t *data = bound->behaviour != NULL
                        ? rk_views_open(&call->views, table, *row, bound->behaviour, bound->writes_self)
                        : NULL;
    const size_t size = bound->behaviour != NULL ? bound->behaviour->type->size : 0;
    void (*const function)(void *const *) = bound->hook->call;
    void *const *arguments = bound->arguments;
    const bool has_rng = bound->has_rng;
    uint32_t done = 0;
    while (done < count && !call->commands.wanted) {
        call->commands.sender = (rk_entity){indices[done], generations[done]};
        if (has_rng) {
            call->rng = rk_rng_for(call->rng_key, call->commands.sender);
        }
        *self = data != NULL ? data + done * size : NULL;
        function(arguments);
        done++;
    }
    *row += done;
}

/// Goes on until the table's end, or until a call has given commands.
static void meet_rows(rk_sim *sim, const rk_bound_hook *bound, rk_table *table, uint32_t *row) {
    rk_hooks *hooks = &sim->hooks;
    if (bound->is_paced && rk_table_count(table) > 0 && !take_pace(sim, bound, rk_pace_of_table(sim->world, table))) {
        return;
    }
    const bool has_own_paces = bound->is_paced && rk_table_has_own_paces(sim->world, table);
    while (*row < rk_table_count(table) && hooks->outbox.bytes.count == 0) {
        if (!has_own_paces && !needs_care(sim, bound)) {
            call_plainly(&hooks->call, bound, table, row);
            if (hooks->call.commands.wanted) {
                rk_hook_finish(sim, bound);
            }
            continue;
        }
        if (takes_turn(sim, bound, table, *row)) {
            rk_hook_call_at(sim, bound, rk_table_entity(table, *row), table, *row);
        }
        ++*row;
    }
}

static void list_the_rest(const rk_bound_hook *bound, cursor at, rk_entities *rest) {
    rest->count = 0;
    for (; at.table < bound->tables.count; at = (cursor){at.table + 1, 0}) {
        const rk_table *table = bound->tables.items[at.table];
        for (; at.row < rk_table_count(table); at.row++) {
            rk_array_push(rest, rk_table_entity(table, at.row));
        }
    }
}

void rk_hook_run_on(rk_sim *sim, rk_bound_hook *bound, rk_entity entity, const void *message) {
    uint32_t row = 0;
    rk_table *table = rk_world_table_of(sim->world, entity, &row);
    rk_hooks_match(sim->world, bound);
    if (table == NULL || !bound->matches.items[table->id] || rk_hook_is_switched_off(sim, bound)) {
        return;
    }
    rk_hook_prepare(sim, bound, message);
    if (takes_turn(sim, bound, table, row)) {
        rk_hook_call_at(sim, bound, entity, table, row);
        rk_hooks_play_commands(sim);
    }
}

// Rows are met in place until commands could move them. The rest are then met by their ids.
static void meet_all(rk_sim *sim, rk_bound_hook *bound, const void *message) {
    rk_hooks *hooks = &sim->hooks;
    bool is_prepared = false;
    for (cursor at = {0}; at.table < bound->tables.count; at = (cursor){at.table + 1, 0}) {
        rk_table *table = bound->tables.items[at.table];
        if (!is_prepared && rk_table_count(table) > 0) {
            rk_hook_prepare(sim, bound, message);
            is_prepared = true;
        }
        meet_rows(sim, bound, table, &at.row);
        if (hooks->outbox.bytes.count > 0) {
            list_the_rest(bound, at, &hooks->still_to_meet);
            rk_hooks_play_commands(sim);
            for (size_t i = 0; i < hooks->still_to_meet.count; i++) {
                rk_hook_run_on(sim, bound, hooks->still_to_meet.items[i], message);
            }
            return;
        }
    }
}

void rk_hook_run_on_all(rk_sim *sim, rk_bound_hook *bound, const void *message) {
    if (rk_hook_is_switched_off(sim, bound)) {
        return;
    }
    if (bound->hook->system.with != NULL) {
        rk_hooks_match(sim->world, bound);
        meet_all(sim, bound, message);
        return;
    }
    rk_hook_prepare(sim, bound, message);
    rk_hook_call_at(sim, bound, (rk_entity){0}, NULL, 0);
    rk_hooks_play_commands(sim);
}

void rk_hooks_run(rk_sim *sim, rk_hook_kind kind) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[kind];
    for (size_t i = 0; i < hooks->count; i++) {
        rk_bound_hook *bound = hooks->items[i];
        if (bound->every == 1 || bound->hook->system.is_staggered || sim->now % bound->every == 0) {
            rk_hook_run_on_all(sim, bound, NULL);
            rk_lifecycle_settle(sim);
        }
    }
}

void rk_hooks_announce(rk_sim *sim, rk_hook_kind kind, rk_player player, rk_value message) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[kind];
    sim->hooks.serial++;
    sim->hooks.is_unsettled = true;
    rk_lifecycle_settle(sim);
    for (size_t i = 0; i < hooks->count; i++) {
        const rk_type *wanted = hooks->items[i]->hook->message;
        if (wanted == NULL || (message.type != NULL && wanted->id == message.type->id)) {
            sim->hooks.call.player = player;
            rk_hook_run_on_all(sim, hooks->items[i], message.data);
            rk_lifecycle_settle(sim);
        }
    }
}
