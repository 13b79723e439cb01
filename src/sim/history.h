#pragma once
#include "ecs/state.h"
#include <retick/sim.h>

typedef struct rk_moment {
    uint64_t tick;
    rk_checkpoint checkpoint;
    bool is_pinned; ///< Ticks cannot reproduce it from an earlier one, so it is never thinned out.
} rk_moment;

/// The checkpoints of one state, oldest first: all of them for a while, then every eighth.
typedef struct rk_history {
    rk_history_desc desc; ///< With its defaults filled in.
    RK_ARRAY(rk_moment) moments;
    RK_ARRAY(rk_checkpoint) spares;
} rk_history;

/// Call at the start of each tick. Takes a checkpoint if one is due, or if `is_edited`, and drops old ones.
void rk_history_note(rk_history *history, rk_state *state, uint64_t tick, bool is_edited);
/// Restores the last checkpoint at or before `tick`, drops all later ones, and returns its tick. There must be one.
uint64_t rk_history_restore(rk_history *history, rk_state *state, uint64_t tick);
/// NULL if it has none of exactly that tick.
const rk_checkpoint *rk_history_find(const rk_history *history, uint64_t tick);
void rk_history_clear(rk_history *history, rk_state *state);
void rk_history_free(rk_history *history, rk_state *state);

RK_INLINE uint64_t rk_history_oldest(const rk_history *history, uint64_t now) {
    return history->moments.count > 0 ? history->moments.items[0].tick : now;
}
