#pragma once
#include "sim/sim.h"

// What a tape needs of a sim beyond the public calls.

/// Whether its state has come about by anything but new ticks since `rk_sim_accept_state`: an edit, a load, a rewind or
/// a late input.
RK_INLINE bool rk_sim_is_off_course(const rk_sim *sim) {
    return sim->is_off_course || sim->world->is_edited;
}

/// Takes the present state as it is, with any edit: history will come back to it.
void rk_sim_accept_state(rk_sim *sim);
/// Runs a tick that emits no effect and logs nothing.
void rk_sim_tick_quietly(rk_sim *sim);
/// Has history reach at least so far back, from now on.
void rk_sim_widen_history(rk_sim *sim, uint64_t ticks);
/// Rewinding as a mechanic, to a tick that history reaches. Timeless resources stay as they are, and what is held stays
/// held, or the press that asked for it would come again.
void rk_sim_turn_back(rk_sim *sim, uint64_t tick);
/// About how many bytes a snapshot would take.
size_t rk_sim_state_size(const rk_sim *sim);
