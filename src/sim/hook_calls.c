// One call of a hook, and what it leaves behind: views, messages, commands and failures.
#include "sim/hook_calls.h"

#include "base/hash.h"
#include "ecs/order.h"
#include "sim/sim.h"

static void *write_resource(rk_sim *sim, const rk_layout *layout) {
    return rk_strip_write(&sim->world->state->resources[layout->index]->strip, 0);
}

void rk_hook_prepare(rk_sim *sim, rk_bound_hook *bound, const void *message) {
    rk_hooks *hooks = &sim->hooks;
    rk_hook_call *call = &hooks->call;
    call->tick = *hooks->tick;
    call->tick.span = bound->every;
    call->tick.dt *= (float)bound->every;
    call->tick.engine.commands = &call->commands;
    hooks->outbox.system = &bound->hook->system;
    if (bound->has_rng) {
        // A hook that comes once a tick needs no more to tell its draws apart, and so keeps them when other code
        // changes.
        const uint64_t serial = rk_hook_is_periodic(bound) ? 0 : hooks->serial;
        call->rng_key = rk_hash_combine(rk_hash_combine(hooks->tick_key, bound->name_hash), serial);
    }
    for (uint32_t i = 0; i < bound->hook->parameter_count; i++) {
        const rk_parameter *parameter = &bound->hook->parameters[i];
        if (parameter->kind == RK_PARAMETER_MESSAGE) {
            bound->arguments[i] = (void *)(message != NULL ? message : bound->layouts[i]->defaults);
        } else if (parameter->kind == RK_PARAMETER_SHARED && parameter->writes) {
            bound->arguments[i] = write_resource(sim, bound->layouts[i]);
        } else if (parameter->kind == RK_PARAMETER_SHARED) {
            bound->arguments[i] = (void *)rk_world_shared(sim->world, parameter->type, NULL);
        }
    }
}

bool rk_hook_open_views(rk_sim *sim, const rk_bound_hook *bound, rk_table *table, uint32_t row) {
    rk_hook_call *call = &sim->hooks.call;
    call->commands.wanted = true;
    for (uint32_t i = 0; i < bound->hook->parameter_count; i++) {
        const rk_parameter *parameter = &bound->hook->parameters[i];
        if (parameter->kind != RK_PARAMETER_COMPONENT) {
            continue;
        }
        const bool is_there = table != NULL && rk_table_has(table, bound->layouts[i]);
        if (!is_there && !parameter->is_optional) {
            rk_outbox_say_(&sim->hooks.outbox, call->commands.sender, RK_MESSAGE_FAILURE, NULL, 0, NULL,
                           "it takes %s, which this entity lacks; give it one, or mark the parameter RK_OPTIONAL",
                           parameter->type->name);
            return false;
        }
        bound->arguments[i] =
            is_there ? rk_views_open(&call->views, table, row, bound->layouts[i], parameter->writes) : NULL;
    }
    return true;
}

/// A behaviour fails on each entity by itself. Any other hook fails as a whole, as a system does.
static uint64_t failure_key(const rk_bound_hook *bound, rk_entity entity) {
    return rk_hash_combine(bound->name_hash, bound->behaviour != NULL ? rk_entity_bits(entity) : 0);
}

static uint32_t streak_of(const rk_sim *sim, uint64_t key) {
    return rk_hooks_have_failures(sim) ? rk_failures_streak(rk_hook_failures(sim), key) : 0;
}

static uint32_t note_outcome(rk_sim *sim, uint64_t key, bool has_failed) {
    if (!has_failed && streak_of(sim, key) == 0) {
        return 0;
    }
    return rk_failures_note((rk_failures *)rk_strip_write(&sim->hook_failures_bank->strip, 0), key, has_failed);
}

bool rk_hook_is_switched_off(const rk_sim *sim, const rk_bound_hook *bound) {
    return bound->behaviour == NULL && rk_hooks_have_failures(sim) &&
           streak_of(sim, failure_key(bound, (rk_entity){0})) >= RK_FAILURES_TO_DISABLE;
}

void rk_hooks_forgive(rk_sim *sim, rk_entity entity, const rk_layout *behaviour) {
    for (size_t kind = 0; rk_hooks_have_failures(sim) && kind < RK_HOOK_COUNT; kind++) {
        for (size_t i = 0; i < sim->hooks.by_kind[kind].count; i++) {
            const rk_bound_hook *bound = sim->hooks.by_kind[kind].items[i];
            if (bound->behaviour == behaviour) {
                note_outcome(sim, failure_key(bound, entity), false);
            }
        }
    }
}

static void count_outcome(rk_sim *sim, const rk_bound_hook *bound, rk_entity entity, bool has_failed) {
    if (note_outcome(sim, failure_key(bound, entity), has_failed) != RK_FAILURES_TO_DISABLE) {
        return;
    }
    rk_message message = {.kind = RK_MESSAGE_DISABLED,
                          .text = "it has failed three times running, and stays off until a scene is next loaded"};
    if (bound->behaviour != NULL) {
        message.entity = entity;
        message.text = "it has failed three times running, so this entity's behaviour is disabled";
        rk_hooks_forgive(sim, entity, bound->behaviour);
        rk_disable(&sim->hooks.call.commands, entity, bound->behaviour->type);
    }
    rk_sim_say(sim, &bound->hook->system, message);
}

/// Returns whether the call reported a failure.
static bool take_notes(rk_sim *sim) {
    rk_hooks *hooks = &sim->hooks;
    bool has_failed = false;
    while (hooks->records_seen < hooks->outbox.bytes.count) {
        const rk_record *record = rk_outbox_record_at(&hooks->outbox, hooks->records_seen);
        hooks->records_seen += record->size;
        if (record->kind == RK_RECORD_MESSAGE) {
            const rk_message_body *body = (const rk_message_body *)(record + 1);
            rk_sim_say(sim, record->system,
                       (rk_message){.kind = body->kind,
                                    .entity = record->entity,
                                    .place = {body->file, body->line},
                                    .text = body->text});
            has_failed |= body->kind == RK_MESSAGE_FAILURE;
        } else if (record->kind == RK_RECORD_REQUEST) {
            rk_sim_take_request(sim, record + 1);
        }
    }
    return has_failed;
}

void rk_hook_finish(rk_sim *sim, const rk_bound_hook *bound) {
    rk_hook_call *call = &sim->hooks.call;
    rk_views_close(&call->views);
    const bool has_failed = take_notes(sim);
    // `added` never runs again, so its streak would hold a place among the failures for the entity's whole life.
    if ((has_failed || rk_hooks_have_failures(sim)) && bound->hook->kind != RK_HOOK_ADDED) {
        count_outcome(sim, bound, call->commands.sender, has_failed);
    }
    call->commands.wanted = false;
    call->commands.spawn_count = 0;
}

static void call_at(rk_sim *sim, const rk_bound_hook *bound, rk_entity entity, rk_table *table, uint32_t row) {
    rk_hook_call *call = &sim->hooks.call;
    call->commands.sender = entity;
    call->rng = bound->has_rng ? rk_rng_for(call->rng_key, entity) : call->rng;
    if (rk_hook_open_views(sim, bound, table, row)) {
        bound->hook->call(bound->arguments);
    }
    rk_hook_finish(sim, bound);
}

static rk_trace_step step_of(rk_trace_kind kind, const rk_tick_hook *hook, rk_entity entity) {
    return (rk_trace_step){
        .kind = kind, .name = hook->system.name, .system = &hook->system, .hook = hook, .entity = entity};
}

static void call_traced(rk_sim *sim, const rk_bound_hook *bound, rk_entity entity, rk_table *table, uint32_t row) {
    const rk_trace_step outer = rk_trace_switch(sim, step_of(RK_TRACE_HOOK, bound->hook, entity));
    // The tracer may have hashed or shared the resources since the hook was prepared.
    for (uint32_t i = 0; i < bound->hook->parameter_count; i++) {
        if (bound->hook->parameters[i].kind == RK_PARAMETER_SHARED && bound->hook->parameters[i].writes) {
            bound->arguments[i] = write_resource(sim, bound->layouts[i]);
        }
    }
    call_at(sim, bound, entity, table, row);
    rk_trace_resume(sim, outer);
}

void rk_hook_call_at(rk_sim *sim, const rk_bound_hook *bound, rk_entity entity, rk_table *table, uint32_t row) {
    if (sim->trace.is_on) {
        call_traced(sim, bound, entity, table, row);
    } else {
        call_at(sim, bound, entity, table, row);
    }
}

void rk_hook_call_once(rk_sim *sim, rk_bound_hook *bound, rk_entity entity) {
    uint32_t row = 0;
    rk_table *table = rk_world_table_of(sim->world, entity, &row);
    rk_hook_prepare(sim, bound, NULL);
    rk_hook_call_at(sim, bound, entity, table, row);
}

/// Plays the records from `offset` on that one hook gave, and returns where they end.
static size_t play_one_hooks_commands(rk_sim *sim, size_t offset) {
    rk_hooks *hooks = &sim->hooks;
    const rk_outbox *outbox = &hooks->being_played;
    const rk_system *system = rk_outbox_record_at(outbox, offset)->system;
    while (offset < outbox->bytes.count && rk_outbox_record_at(outbox, offset)->system == system) {
        rk_record *record = rk_outbox_record_at(outbox, offset);
        offset += record->size;
        if (record->kind <= RK_RECORD_ERRAND) {
            rk_playback_add(&hooks->playback, record);
        }
    }
    rk_playback_reserve(&hooks->playback, sim->world);
    const uint64_t origin = hooks->playback.spawn_count > 0 ? rk_hash_combine(rk_hash_name(system->name), sim->now) : 0;
    rk_error err;
    if (!rk_playback_apply(&hooks->playback, sim->world, origin, &err)) {
        rk_sim_say(sim, system, (rk_message){.kind = RK_MESSAGE_FAILED_COMMAND, .text = err.message});
    }
    return offset;
}

static size_t play_traced(rk_sim *sim, size_t offset) {
    // A hook starts with its system.
    const rk_tick_hook *hook = (const rk_tick_hook *)rk_outbox_record_at(&sim->hooks.being_played, offset)->system;
    // Only farewells leave their commands waiting, so that those of several entities come together.
    const bool is_farewell = hook->kind == RK_HOOK_REMOVED || hook->kind == RK_HOOK_DISABLED;
    const rk_entity sender = is_farewell ? (rk_entity){0} : sim->hooks.call.commands.sender;
    const rk_trace_step outer = rk_trace_switch(sim, step_of(RK_TRACE_COMMANDS, hook, sender));
    const size_t end = play_one_hooks_commands(sim, offset);
    rk_trace_resume(sim, outer);
    return end;
}

bool rk_hooks_play_commands(rk_sim *sim) {
    rk_hooks *hooks = &sim->hooks;
    const bool has_any = hooks->outbox.bytes.count > 0;
    hooks->is_unsettled |= has_any;
    // A despawn runs `removed` hooks, whose own commands must not move the records that are being read.
    while (hooks->outbox.bytes.count > 0) {
        const __typeof__(hooks->outbox.bytes) spare = hooks->being_played.bytes;
        hooks->being_played.bytes = hooks->outbox.bytes;
        hooks->outbox.bytes = spare;
        hooks->outbox.bytes.count = 0;
        hooks->records_seen = 0;
        for (size_t offset = 0; offset < hooks->being_played.bytes.count;) {
            offset = sim->trace.is_on ? play_traced(sim, offset) : play_one_hooks_commands(sim, offset);
        }
    }
    return has_any;
}
