#pragma once
#include <retick/sim.h>
#include <stdatomic.h>

typedef enum rk_pulse_side {
    RK_PULSE_IDLE,
    RK_PULSE_TICK,
    RK_PULSE_FRAME,
    RK_PULSE_COMPARISON, ///< After a reload, the last seconds are being run again beside the game.
} rk_pulse_side;

/// Shows what the game thread is in the middle of, to a watchdog or to whoever looks into a crash.
typedef struct rk_pulse {
    _Atomic uint64_t beats; ///< Counts the ticks and frame systems that have begun.
    _Atomic rk_pulse_side side;
    uint64_t tick;            ///< That is running, or is the next.
    const char *frame_system; ///< On the frame side, as is the next, which may be the zero id.
    rk_entity entity;
    /// May be NULL. Called before every tick, those of a rollback too.
    void (*before_tick)(void *user, rk_sim *sim);
    void *user;
} rk_pulse;

/// Only the game thread writes, so it needs no locked instruction.
RK_INLINE void rk_pulse_begin(rk_pulse *pulse, rk_pulse_side side) {
    const uint64_t beats = atomic_load_explicit(&pulse->beats, memory_order_relaxed);
    atomic_store_explicit(&pulse->beats, beats + 1, memory_order_relaxed);
    atomic_store_explicit(&pulse->side, side, memory_order_relaxed);
}

RK_INLINE void rk_pulse_end(rk_pulse *pulse) {
    atomic_store_explicit(&pulse->side, RK_PULSE_IDLE, memory_order_relaxed);
}
