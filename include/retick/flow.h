#pragma once
#include <retick/commands.h>
#include <retick/marks.h>

// The flow is a stack of states, such as "playing" with "choosing an upgrade" on top. A state is an entity with a
// behaviour. Only the top one is active, so `added` and `removed` hooks run as a state enters and leaves the stack, and
// `enabled` and `disabled` ones as it comes to the top and is covered.

/// Puts its entity on the stack. The engine then decides whether the entity is `rk_inactive`.
RK_COMPONENT(rk_flow_state) {
    /// The highest is on top. Of equals, the one with the highest id is.
    uint32_t height;
};

RK_API RK_TICK_SAFE rk_entity rk_outbox_push_state_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal,
                                                    rk_value state);
RK_API RK_TICK_SAFE void rk_outbox_pop_state_(rk_outbox *outbox);

/// Spawns a state on top of the others, and returns its entity: `rk_flow_push(commands, RK_VALUE(LevelUp))`.
RK_ORDERED RK_INLINE rk_entity rk_flow_push(rk_commands *commands, rk_value state) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    return rk_outbox_push_state_(commands->outbox, commands->sender, ++commands->spawn_count, state);
}

/// Despawns the top state, if there is one. Despawning a state's entity takes it off the stack too.
RK_ORDERED RK_INLINE void rk_flow_pop(rk_commands *commands) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_pop_state_(commands->outbox);
    }
}

/// Pops and pushes, without waking the state below.
RK_ORDERED RK_INLINE rk_entity rk_flow_replace(rk_commands *commands, rk_value state) {
    rk_flow_pop(commands);
    return rk_flow_push(commands, state);
}
