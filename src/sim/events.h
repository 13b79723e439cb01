#pragma once
#include "ecs/carriers.h"
#include <retick/sim.h>

/// Where an event is going.
typedef struct rk_letter {
    const rk_layout *layout;
    rk_entity target;
    uint64_t only_hook; ///< Not 0 for one that has waited for this hook's turn.
    bool is_for_all;
} rk_letter;

typedef RK_ARRAY(uint8_t) rk_letters;

/// A timer that has run out.
typedef struct rk_due_timer {
    uint64_t order;
    rk_entity entity;
} rk_due_timer;

/// The events of the running tick. Between ticks it is empty: those that wait longer are entities with an `rk_delay`.
typedef struct rk_tick_events {
    rk_letters waiting, being_delivered;
    uint32_t sent_count, timer_count; ///< In this tick.
    uint32_t chain_length;
    const rk_layout *delay;
    rk_carriers timers;
    RK_ARRAY(rk_due_timer) due;
} rk_tick_events;

/// Queues an event. `data` NULL means its defaults. Fails past the limits in <retick/tick_events.h>.
bool rk_tick_events_post(rk_sim *sim, const rk_letter *letter, const void *data, rk_error *err);
/// Runs the hooks of the waiting events, and of all that those send.
void rk_tick_events_deliver(rk_sim *sim);
void rk_tick_events_free(rk_tick_events *events);

/// Keeps an event for the next tick in which the hook with that hash is due.
void rk_delays_hold(rk_sim *sim, const rk_letter *letter, const void *data, uint64_t hook);
/// Queues the events that were kept for hooks that are now due.
void rk_delays_release_held(rk_sim *sim);
/// Counts timers down, and queues the events of those that run out.
void rk_delays_advance(rk_sim *sim);
