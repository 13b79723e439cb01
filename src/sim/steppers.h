#pragma once
#include "base/array.h"
#include <retick/module.h>
#include <retick/sim.h>

/// How a module of the engine takes part in ticks. `rk_generate` ties one to its module, and they run in the order of
/// their modules' names. All but `create` and `destroy` may be NULL.
struct rk_stepper {
    /// Adds the module's banks and lends its views. What it returns is `self` below.
    void *(*create)(rk_sim *sim);
    void (*destroy)(void *self);
    /// A snapshot has replaced the state, or caches are to be dropped: find the banks again, distrust what they hold,
    /// and build the derived ones afresh. It is not called after a rollback.
    void (*rebuild)(void *self);
    /// Brings views up to date.
    void (*before_systems)(void *self);
    /// After the `physics_step` hooks, and before the `tick` hooks.
    void (*after_systems)(void *self);
    /// A checkpoint has been restored, and no tick has run from it yet.
    void (*after_rollback)(void *self);
    /// After the `tick` hooks, tweens and timers, and before the events that they have sent.
    void (*after_hooks)(void *self);
};

typedef struct rk_running_stepper {
    const rk_module *module;
    void *self;
    const char *name; ///< For tracers.
} rk_running_stepper;

typedef RK_ARRAY(rk_running_stepper) rk_steppers;

void rk_steppers_start(rk_sim *sim);
void rk_steppers_free(rk_steppers *steppers);
/// Returns what that stepper's `create` did, or NULL if the sim lacks its module.
void *rk_steppers_find(const rk_steppers *steppers, const rk_stepper *stepper);

void rk_steppers_rebuild(const rk_steppers *steppers);
void rk_steppers_after_rollback(const rk_steppers *steppers);
void rk_steppers_before_systems(rk_sim *sim);
void rk_steppers_after_systems(rk_sim *sim);
void rk_steppers_after_hooks(rk_sim *sim);
