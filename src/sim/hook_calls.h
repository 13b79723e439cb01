#pragma once
#include "sim/sim.h"

// The steps of a call, for hook_passes.c.

/// Readies all that is the same for each entity. It lasts until another hook is called, or commands are carried out.
void rk_hook_prepare(rk_sim *sim, rk_bound_hook *bound, const void *message);
/// Points the component parameters at a row. False, with a failure logged, if a required one is missing. `table` may be
/// NULL.
bool rk_hook_open_views(rk_sim *sim, const rk_bound_hook *bound, rk_table *table, uint32_t row);
/// After a call: stores its views, passes on its messages and counts a failure. Its commands stay waiting.
void rk_hook_finish(rk_sim *sim, const rk_bound_hook *bound);
/// Those two with the call between them.
void rk_hook_call_at(rk_sim *sim, const rk_bound_hook *bound, rk_entity entity, rk_table *table, uint32_t row);
/// True for a hook without a behaviour that has failed too often.
bool rk_hook_is_switched_off(const rk_sim *sim, const rk_bound_hook *bound);

RK_INLINE const rk_failures *rk_hook_failures(const rk_sim *sim) {
    return (const rk_failures *)rk_strip_read(&sim->hook_failures_bank->strip, 0);
}

RK_INLINE bool rk_hooks_have_failures(const rk_sim *sim) {
    return rk_hook_failures(sim)->count > 0;
}

/// Whether it runs because time passes, rather than because something has happened.
RK_INLINE bool rk_hook_is_periodic(const rk_bound_hook *bound) {
    return bound->hook->kind >= RK_HOOK_TICK && bound->hook->kind <= RK_HOOK_PHYSICS_STEP;
}
