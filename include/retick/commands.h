#pragma once
#include <retick/entity.h>
#include <retick/reflect.h>

/// Where the engine gathers what systems ask for.
typedef struct rk_outbox rk_outbox;

/// Asks for changes to entities. They are made right after the system has run on every entity, in the order in
/// which it met them. A command aimed at an entity that is gone by then does nothing. The members are the engine's.
typedef struct rk_commands {
    rk_outbox *outbox;
    rk_entity sender;
    uint32_t spawn_count;
    // A call would keep a loop scalar. So a loop first runs 8 wide with `probing` set, which only notes in `wanted`
    // that an entity has something to say, and then runs those few entities again for real.
    bool probing, wanted;
} rk_commands;

typedef enum rk_command_kind_ { RK_COMMAND_ADD_, RK_COMMAND_SET_, RK_COMMAND_REMOVE_ } rk_command_kind_;

RK_API RK_TICK_SAFE rk_entity rk_outbox_spawn_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal,
                                               const rk_value *values, size_t count);
RK_API RK_TICK_SAFE void rk_outbox_despawn_(rk_outbox *outbox, rk_entity entity);
RK_API RK_TICK_SAFE void rk_outbox_change_(rk_outbox *outbox, rk_command_kind_ kind, rk_entity entity, rk_value value);

RK_INLINE bool rk_commands_are_live_(rk_commands *commands) {
    commands->wanted = true;
    return !commands->probing;
}

/// `rk_spawn` for a list made at run time.
RK_ORDERED RK_INLINE rk_entity rk_spawn_values(rk_commands *commands, const rk_value *values, size_t count) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    return rk_outbox_spawn_(commands->outbox, commands->sender, ++commands->spawn_count, values, count);
}

/// Makes an entity with its first components: `rk_spawn(commands, RK_VALUE(Drift, .linear = v), RK_VALUE(Ghost))`.
/// The id that it returns works in later commands, in their values, and in whatever this system writes: the engine
/// puts the final id in all those places.
#define rk_spawn(commands, ...)                                                                                        \
    rk_spawn_values((commands), (const rk_value[]){__VA_ARGS__},                                                       \
                    sizeof((const rk_value[]){__VA_ARGS__}) / sizeof(rk_value))

/// Removes an entity. Doing so twice is harmless.
RK_ORDERED RK_INLINE void rk_despawn(rk_commands *commands, rk_entity entity) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_despawn_(commands->outbox, entity);
    }
}

/// Gives an entity a component or tag, replacing the one that it has.
RK_ORDERED RK_INLINE void rk_add(rk_commands *commands, rk_entity entity, rk_value value) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_change_(commands->outbox, RK_COMMAND_ADD_, entity, value);
    }
}

/// Overwrites a temporal component. Does nothing if the entity lacks it.
RK_ORDERED RK_INLINE void rk_set(rk_commands *commands, rk_entity entity, rk_value value) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_change_(commands->outbox, RK_COMMAND_SET_, entity, value);
    }
}

/// Takes a component or tag away, if the entity has it: `rk_remove(commands, entity, RK_TYPE(Ghost))`.
RK_ORDERED RK_INLINE void rk_remove(rk_commands *commands, rk_entity entity, const rk_type *type) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_change_(commands->outbox, RK_COMMAND_REMOVE_, entity, (rk_value){.type = type});
    }
}

/// Has systems, queries and hooks pass over one component, tag or behaviour of an entity, which keeps its values:
/// `rk_disable(commands, entity, RK_TYPE(Health))`. Does nothing if the entity lacks it.
RK_ORDERED RK_INLINE void rk_disable(rk_commands *commands, rk_entity entity, const rk_type *type) {
    if (rk_commands_are_live_(commands) && type->badges != NULL) {
        rk_outbox_change_(commands->outbox, RK_COMMAND_ADD_, entity,
                          (rk_value){&type->badges[RK_BADGE_DISABLED], NULL});
    }
}

/// Undoes `rk_disable`.
RK_ORDERED RK_INLINE void rk_enable(rk_commands *commands, rk_entity entity, const rk_type *type) {
    if (rk_commands_are_live_(commands) && type->badges != NULL) {
        rk_outbox_change_(commands->outbox, RK_COMMAND_REMOVE_, entity,
                          (rk_value){&type->badges[RK_BADGE_DISABLED], NULL});
    }
}
