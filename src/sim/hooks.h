#pragma once
#include "sim/views.h"
#include <retick/players.h>
#include <retick/sim.h>

// Runs RK_ON functions, one call at a time. A call's commands are carried out as soon as it returns.

/// Until physics says otherwise.
#define RK_PHYSICS_INTERVAL 8

/// A hook, tied to one world.
typedef struct rk_bound_hook {
    const rk_tick_hook *hook;
    uint64_t name_hash;
    uint32_t every;
    const rk_layout *behaviour; ///< May be NULL.
    const rk_layout *started;   ///< A badge that its entities must have, if the behaviour has lifecycle hooks.
    const rk_layout **layouts;  ///< By parameter. NULL for those without a type.
    void **arguments;
    void **self; ///< The behaviour's place among `arguments`, if it has data.
    bool writes_self, has_rng;
    bool is_paced;  ///< Freezes and slows reach it.
    bool has_views; ///< It takes components other than `self`.

    // The tables whose entities it may run on.
    rk_tables tables;
    RK_ARRAY(bool) matches; ///< By table id.
    size_t tables_seen;
    uint64_t cache_epoch;
} rk_bound_hook;

typedef RK_ARRAY(rk_bound_hook *) rk_bound_hooks;

/// What the running hook's parameters point to.
typedef struct rk_hook_call {
    rk_tick tick;
    rk_commands commands; ///< Its `wanted` is set if the call leaves anything to be done.
    rk_rng rng;
    uint64_t rng_key;
    rk_player player;
    rk_views views;
} rk_hook_call;

typedef struct rk_hooks {
    rk_bound_hooks by_kind[RK_HOOK_COUNT]; ///< Each in its order.
    rk_bound_hooks *by_message;            ///< By layout index.
    size_t count;

    // Set for each tick.
    const rk_tick *tick;
    uint64_t tick_key;
    uint64_t serial; ///< Counts events and the like, to tell apart the calls of one hook on one entity.

    rk_hook_call call;
    rk_outbox outbox, being_played;
    size_t records_seen; ///< Of `outbox`: the messages before this have been passed on.
    rk_playback playback;
    rk_entities still_to_meet;
    bool is_unsettled; ///< Commands have been carried out since `rk_lifecycle_settle` last ran.
    rk_arena arena;
} rk_hooks;

/// Free them whether or not this fails.
bool rk_hooks_bind(rk_sim *sim, rk_error *err);
void rk_hooks_free(rk_hooks *hooks);
/// Has the `physics_step` hooks run in every `every`th tick.
void rk_hooks_set_physics_interval(rk_sim *sim, uint32_t every);
bool rk_hooks_has(const rk_sim *sim, rk_hook_kind kind);
/// Brings `tables` and `matches` up to date.
void rk_hooks_match(const rk_world *world, rk_bound_hook *bound);

// The rest is for within a tick, and never from a hook, a system or an errand. `message` may be NULL.

/// Runs the tick, late tick or physics step hooks.
void rk_hooks_run(rk_sim *sim, rk_hook_kind kind);
/// Runs the command, joined, left or spawn hooks for one player. `message` is the command, or zeroed.
void rk_hooks_announce(rk_sim *sim, rk_hook_kind kind, rk_player player, rk_value message);
/// Runs a hook on all its entities, or once if it names no component.
void rk_hook_run_on_all(rk_sim *sim, rk_bound_hook *bound, const void *message);
/// Runs it on one entity, if that is among its entities. One that names no component takes any living entity.
void rk_hook_run_on(rk_sim *sim, rk_bound_hook *bound, rk_entity entity, const void *message);
/// Carries out the commands that hooks have given, and those that follow from them. True if there were any.
bool rk_hooks_play_commands(rk_sim *sim);

/// Calls a behaviour's hook on an entity that has it, whatever its state, and leaves the commands waiting. This one may
/// be called while other commands are being carried out.
void rk_hook_call_once(rk_sim *sim, rk_bound_hook *bound, rk_entity entity);
/// Forgets that a behaviour's hooks have been failing on an entity.
void rk_hooks_forgive(rk_sim *sim, rk_entity entity, const rk_layout *behaviour);
