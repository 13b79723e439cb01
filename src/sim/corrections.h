#pragma once
#include "sim/sim.h"

// What online play needs of a sim beyond the public calls.

/// Makes the sim's logs from `first` on equal to these. If they differed in a tick that has run, the next rollback goes
/// back to that.
void rk_sim_correct(rk_sim *sim, uint64_t first, const rk_input_log *inputs, const rk_command_log *commands);

RK_INLINE bool rk_sim_has_mispredicted(const rk_sim *sim) {
    return sim->earliest_late_input < sim->now;
}

/// Has the sim's state and tick be those of a checkpoint, to be hashed, saved or read, but not ticked or changed. Views
/// and observers know nothing of it. Returns false if history has none of that tick. The present always will do.
bool rk_sim_look_back(rk_sim *sim, uint64_t tick);
/// Ends that. `now` is the tick from before.
void rk_sim_look_ahead(rk_sim *sim, uint64_t now);

/// Goes on from `state`, which it takes, as after a rollback: no effect that is confirmed or message comes again.
void rk_sim_repair(rk_sim *sim, rk_state *state, uint64_t tick);
