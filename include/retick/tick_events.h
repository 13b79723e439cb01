#pragma once
#include <retick/commands.h>
#include <retick/marks.h>

// Events within the simulation. They reach RK_ON(event) hooks in the tick that sends them, in the order of sending.

/// The most events in one tick, and the longest chain of them in which each is sent by a hook of the one before.
#define RK_MAX_EVENTS_PER_TICK (1u << 22)
#define RK_MAX_EVENT_CHAIN 1024

/// Makes its entity a timer: the entity's other component is an event that waits to be sent.
RK_COMPONENT(rk_delay) {
    rk_entity target;
    bool is_for_all;
    /// What is left, in the target's time.
    RK_FIELD(unit = "s") float seconds;
    /// Of timers that run out together, the lowest goes first.
    uint64_t order;
    /// Not 0 for an event that waits instead for the next turn of one hook with `every`: the hash of its name.
    uint64_t hook;
    /// What `seconds` has rounded away.
    float carry;
};

RK_API RK_TICK_SAFE void rk_outbox_send_(rk_outbox *outbox, rk_entity target, bool is_for_all, rk_value event);
RK_API RK_TICK_SAFE rk_entity rk_outbox_send_later_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal,
                                                    const rk_delay *delay, rk_value event);

/// `rk_send(commands, foe, RK_VALUE(Hit, .damage = 3))`. If `target` is gone when its turn comes, nothing happens.
RK_ORDERED RK_INLINE void rk_send(rk_commands *commands, rk_entity target, rk_value event) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_send_(commands->outbox, target, false, event);
    }
}

/// Sends an event to every entity that has a hook for it.
RK_ORDERED RK_INLINE void rk_broadcast(rk_commands *commands, rk_value event) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_send_(commands->outbox, (rk_entity){0}, true, event);
    }
}

RK_ORDERED RK_INLINE rk_entity rk_send_later_(rk_commands *commands, rk_delay delay, rk_value event) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    return rk_outbox_send_later_(commands->outbox, commands->sender, ++commands->spawn_count, &delay, event);
}

/// Sends an event after `seconds` of the target's time, to the nearest tick and never in this one. It returns the
/// timer, which is an entity: despawn it to cancel. The timer goes with its target.
RK_ORDERED RK_INLINE rk_entity rk_send_after(rk_commands *commands, float seconds, rk_entity target, rk_value event) {
    return rk_send_later_(commands, (rk_delay){.target = target, .seconds = seconds}, event);
}

/// The same for `rk_broadcast`, in the world's time.
RK_ORDERED RK_INLINE rk_entity rk_broadcast_after(rk_commands *commands, float seconds, rk_value event) {
    return rk_send_later_(commands, (rk_delay){.is_for_all = true, .seconds = seconds}, event);
}
