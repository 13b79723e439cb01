#pragma once
#include <retick/tick.h>
#include <retick/time.h>

// Freezing and slowing. An entity's pace is the product of the world's, its groups', its ancestors' and its own. It is
// fixed at the start of each tick, so a command counts from the next. It scales `tick->dt`, clock fields and tweens.
//
// A freeze and a slow run side by side. `seconds` may be RK_FOREVER, and 0 ends one. A shorter freeze leaves a longer
// one alone, while a slow replaces the last. The world's seconds are real ones, and all others are the world's.

/// The most that a slow's `scale` may be.
#define RK_MAX_SLOW_SCALE 1000
/// The most groups that are frozen or slowed at once.
#define RK_MAX_PACED_GROUPS 64

/// The engine keeps this on each entity that is frozen or slowed, or has an ancestor that is.
RK_COMPONENT(rk_pace, tier = static) {
    rk_cooldown freeze;
    rk_cooldown slow;
    /// Counts while `slow` runs.
    RK_FIELD(default = 1, min = 0, max = RK_MAX_SLOW_SCALE) float scale;
    /// What it and its ancestors come to in this tick.
    RK_FIELD(default = 1) float now;
};

/// Returns the pace of a simulated entity in the last tick: 1 is normal and 0 is frozen. For any other id, the zero id
/// included, returns the world's. A frame multiplies its `dt` by this to keep an animation in step.
RK_API float rk_world_pace(const rk_world *world, rk_entity entity);

typedef enum rk_pace_reach_ { RK_PACE_ENTITY_, RK_PACE_GROUP_, RK_PACE_WORLD_ } rk_pace_reach_;

RK_API RK_TICK_SAFE void rk_outbox_pace_(rk_outbox *outbox, rk_pace_reach_ reach, rk_entity entity,
                                         const rk_type *group, bool freezes, float scale, float seconds);

/// Stops an entity and its descendants: systems and the hooks that run by time pass over them.
RK_ORDERED RK_INLINE void rk_freeze(rk_commands *commands, rk_entity entity, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_ENTITY_, entity, NULL, true, 0, seconds);
    }
}

/// Stops every entity for as long as it has that component or tag: `rk_freeze_group(commands, RK_TYPE(Enemy), 3)`.
RK_ORDERED RK_INLINE void rk_freeze_group(rk_commands *commands, const rk_type *group, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_GROUP_, (rk_entity){0}, group, true, 0, seconds);
    }
}

/// Stops everything but what runs in real time. Inputs, commands and events keep arriving.
RK_ORDERED RK_INLINE void rk_freeze_world(rk_commands *commands, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_WORLD_, (rk_entity){0}, NULL, true, 0, seconds);
    }
}

/// Has time run `scale` times as fast for an entity and its descendants. Above 1 it hastens them.
RK_ORDERED RK_INLINE void rk_slow(rk_commands *commands, rk_entity entity, float scale, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_ENTITY_, entity, NULL, false, scale, seconds);
    }
}

RK_ORDERED RK_INLINE void rk_slow_group(rk_commands *commands, const rk_type *group, float scale, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_GROUP_, (rk_entity){0}, group, false, scale, seconds);
    }
}

RK_ORDERED RK_INLINE void rk_slow_world(rk_commands *commands, float scale, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pace_(commands->outbox, RK_PACE_WORLD_, (rk_entity){0}, NULL, false, scale, seconds);
    }
}
