#pragma once
#include "net/ledger.h"

// The authority's clock, and the one order of turns. It needs no sim, so no frame can hold it up.

typedef struct rk_sequencer {
    const rk_rules *rules;
    uint64_t patience; ///< In ticks: how long a tick waits for a player's turn.

    bool is_running;
    double clock; ///< In ticks. It starts below 0, so that clients can fall into step.
    uint64_t clock_at_ns;
    /// Its `end` is the first tick that is not confirmed. Turns for later ones wait in it too.
    rk_ledger ledger;
    rk_turn_order order;
    // As they will be after the turns so far.
    uint64_t joined;
    int16_t levels[RK_MAX_PLAYERS][RK_MAX_ACTIONS];
} rk_sequencer;

void rk_sequencer_start(rk_sequencer *sequencer, uint64_t countdown_ms, uint64_t now_ns);
/// Moves the clock on, but no further than `limit` can be confirmed by.
void rk_sequencer_count_time(rk_sequencer *sequencer, uint64_t now_ns, uint64_t limit);
/// Whether a machine whose turns have come up to `received` is near enough to the clock to be waited for.
bool rk_sequencer_waits_for(const rk_sequencer *sequencer, uint64_t received);
/// Confirms the ticks that are due, up to `limit`.
void rk_sequencer_confirm(rk_sequencer *sequencer, uint64_t limit);

/// Returns the tick that it gets.
uint64_t rk_sequencer_take_turn(rk_sequencer *sequencer, const rk_ledger *from, const rk_turn *turn);
/// Lets go of all that a player holds, after their turns so far.
void rk_sequencer_release(rk_sequencer *sequencer, uint32_t player);
/// Has a player leave after their turns so far, if they have joined.
void rk_sequencer_unseat(rk_sequencer *sequencer, uint32_t player);
