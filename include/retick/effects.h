#pragma once
#include <retick/commands.h>

// Effects carry what a tick wants seen or heard out to the frames. docs/effects.md has the rules.

/// How far a correction can shift an effect and still leave it the same one.
#define RK_EFFECT_TOLERANCE_MS 100
/// The most effects that can wait to be delivered or confirmed, and the most bytes in them. Any more are dropped.
#define RK_MAX_EFFECTS (1u << 18)
#define RK_MAX_EFFECT_BYTES (1u << 24)

/// An effect's identity, for RK_ON(effect) and its kin.
typedef struct rk_effect {
    uint64_t id;       ///< The same from delivery to confirmation or cancelling. Counts from 1, on this machine alone.
    uint64_t tick;     ///< In which it was emitted, as last corrected.
    rk_entity emitter; ///< What the system or hook was running on. It may be gone, or the zero id.
} rk_effect;

RK_API RK_TICK_SAFE void rk_outbox_emit_(rk_outbox *outbox, rk_entity sender, rk_value effect);

/// `rk_emit(commands, RK_VALUE(Thud, .at = where))`. It is delivered once, however often this tick is run.
RK_ORDERED RK_INLINE void rk_emit(rk_commands *commands, rk_value effect) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_emit_(commands->outbox, commands->sender, effect);
    }
}
