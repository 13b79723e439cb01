#pragma once
#include "sim/effect_matching.h"
#include <retick/sim.h>

/// What a sim's ticks have emitted, and what has been told of it. None of this is simulated state. A zeroed one is
/// empty.
typedef struct rk_effects {
    /// The present timeline's, by tick, until their confirmation has been told.
    rk_effect_list timeline;
    size_t confirmed_count; ///< Of `timeline`.
    uint64_t confirmed;     ///< Ticks before this one are final, and emit nothing when they are run again.
    /// Delivered, and not in the present timeline. Each waits for as long as a correction could bring it back.
    rk_effect_list lost;
    uint64_t last_id;
    bool is_collected, has_warned;
    rk_effect_matcher matcher;
} rk_effects;

struct rk_errand;
/// Emits `value`, of `layout`, for an errand of the running tick.
void rk_effects_add(rk_sim *sim, const rk_layout *layout, const struct rk_errand *errand, const void *value);

/// Call when the sim has been restored to an earlier tick, before it runs on.
void rk_effects_roll_back(rk_sim *sim);
/// Call when play will take another course from the present on: what had been emitted after it can play again.
void rk_effects_rewind(rk_sim *sim);
/// Call when the sim has gone on from a snapshot.
void rk_effects_follow_snapshot(rk_sim *sim);
/// Collects for the last time: every effect is confirmed or cancelled.
void rk_effects_finish(rk_sim *sim, rk_effect_handler *handler, void *user);
void rk_effects_free(rk_effects *effects);
