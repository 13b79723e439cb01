#pragma once
#include <retick/tick.h>

// How tick code reaches any entity. Each pointer lasts until the hook or system returns.
//
// A hook sees the world as it stands, and gets the same pointer each time that it asks for one component. A system
// sees it as it was when the tick's systems began, and only the components that its mark names: `lookup = Health`.

/// Another entity's component, or NULL if the entity is gone or lacks it. A disabled one is still there.
#define RK_GET(tick, entity, name) ((const name *)rk_get_((tick), (entity), RK_TYPE(name)))
/// Hooks only: the same, to change.
#define RK_EDIT(tick, entity, name) ((name *)rk_edit_((tick), (entity), RK_TYPE(name)))
/// Never NULL. If the component is not there, this run has failed as by `rk_system_fail`, and goes on with defaults.
#define RK_MUST_GET(tick, entity, name)                                                                                \
    ((const name *)rk_must_get_((tick), (entity), RK_TYPE(name), __FILE__, __LINE__))
#define RK_MUST_EDIT(tick, entity, name) ((name *)rk_must_edit_((tick), (entity), RK_TYPE(name), __FILE__, __LINE__))
/// Whether an entity has a component, tag or behaviour, and has not disabled it.
#define RK_HAS(tick, entity, name) rk_has_((tick), (entity), RK_TYPE(name))

/// Hooks only: a loop over the active entities that have up to six components or tags, in the order that systems meet
/// them: `RK_EACH(tick, foe, Enemy, Health) { ... }`. `break` and `return` are fine.
#define RK_EACH(tick, entity, ...)                                                                                     \
    for (rk_each_ entity##_each_ = rk_each_begin_((tick), RK_TYPES_NAMED_(__VA_ARGS__)); !entity##_each_.is_over;      \
         entity##_each_.is_over = true)                                                                                \
        for (rk_entity entity; rk_each_next_(&entity##_each_, &(entity));)
/// Hooks only: how many entities RK_EACH would meet.
#define RK_COUNT_OF(tick, ...) rk_count_((tick), RK_TYPES_NAMED_(__VA_ARGS__))
/// Hooks only: the first that it would meet, or the zero id.
#define RK_FIRST(tick, ...) rk_first_((tick), RK_TYPES_NAMED_(__VA_ARGS__))

// What the macros above are made of.

typedef struct rk_each_ {
    const struct rk_query *query;
    uint32_t table, row;
    bool is_over;
} rk_each_;

typedef enum rk_reach_ { RK_REACH_READ_, RK_REACH_WRITE_, RK_REACH_STAND_IN_ } rk_reach_;

RK_API RK_TICK_SAFE void *rk_outbox_reach_(rk_outbox *outbox, rk_world *world, rk_entity sender, rk_entity entity,
                                           const rk_type *type, rk_reach_ reach);
/// With `type` NULL, whether the entity is alive.
RK_API RK_TICK_SAFE bool rk_outbox_has_(const rk_outbox *outbox, const rk_world *world, rk_entity entity,
                                        const rk_type *type);
RK_API RK_TICK_SAFE rk_each_ rk_each_begin_(const rk_tick *tick, const rk_type *const *types);
RK_API RK_TICK_SAFE bool rk_each_next_(rk_each_ *each, rk_entity *entity);
RK_API RK_TICK_SAFE uint32_t rk_count_(const rk_tick *tick, const rk_type *const *types);
RK_API RK_TICK_SAFE rk_entity rk_first_(const rk_tick *tick, const rk_type *const *types);

/// Whether an entity exists. A system that asks must declare some `lookup`.
RK_INLINE bool rk_is_alive(const rk_tick *tick, rk_entity entity) {
    return rk_outbox_has_(tick->engine.commands->outbox, tick->engine.world, entity, NULL);
}

RK_INLINE bool rk_has_(const rk_tick *tick, rk_entity entity, const rk_type *type) {
    return rk_outbox_has_(tick->engine.commands->outbox, tick->engine.world, entity, type);
}

RK_INLINE void *rk_reach_for_(const rk_tick *tick, rk_entity entity, const rk_type *type, rk_reach_ reach) {
    const rk_commands *commands = tick->engine.commands;
    return rk_outbox_reach_(commands->outbox, tick->engine.world, commands->sender, entity, type, reach);
}

RK_INLINE const void *rk_get_(const rk_tick *tick, rk_entity entity, const rk_type *type) {
    return rk_reach_for_(tick, entity, type, RK_REACH_READ_);
}

RK_INLINE void *rk_edit_(const rk_tick *tick, rk_entity entity, const rk_type *type) {
    return rk_reach_for_(tick, entity, type, RK_REACH_WRITE_);
}

RK_INLINE void *rk_stand_in_(const rk_tick *tick, rk_entity entity, const rk_type *type, const char *file,
                             uint32_t line) {
    rk_commands *commands = tick->engine.commands;
    if (rk_commands_are_live_(commands)) {
        rk_outbox_say_(commands->outbox, commands->sender, RK_MESSAGE_FAILURE, file, line, NULL,
                       "entity %u is gone or has no %s; give it one, or use RK_GET or RK_EDIT and check for NULL",
                       entity.index, type->name);
    }
    return rk_reach_for_(tick, entity, type, RK_REACH_STAND_IN_);
}

RK_INLINE const void *rk_must_get_(const rk_tick *tick, rk_entity entity, const rk_type *type, const char *file,
                                   uint32_t line) {
    const void *found = rk_get_(tick, entity, type);
    return found != NULL ? found : rk_stand_in_(tick, entity, type, file, line);
}

RK_INLINE void *rk_must_edit_(const rk_tick *tick, rk_entity entity, const rk_type *type, const char *file,
                              uint32_t line) {
    void *found = rk_edit_(tick, entity, type);
    return found != NULL ? found : rk_stand_in_(tick, entity, type, file, line);
}

#define RK_TYPES_NAMED_(...)                                                                                           \
    ((const rk_type *const[]){RK_SEVENTH_(__VA_ARGS__, RK_NAMED_6_, RK_NAMED_5_, RK_NAMED_4_, RK_NAMED_3_,             \
                                          RK_NAMED_2_, RK_TYPE, )(__VA_ARGS__),                                        \
                              NULL})
#define RK_SEVENTH_(a, b, c, d, e, f, seventh, ...) seventh
#define RK_NAMED_2_(name, ...) RK_TYPE(name), RK_TYPE(__VA_ARGS__)
#define RK_NAMED_3_(name, ...) RK_TYPE(name), RK_NAMED_2_(__VA_ARGS__)
#define RK_NAMED_4_(name, ...) RK_TYPE(name), RK_NAMED_3_(__VA_ARGS__)
#define RK_NAMED_5_(name, ...) RK_TYPE(name), RK_NAMED_4_(__VA_ARGS__)
#define RK_NAMED_6_(name, ...) RK_TYPE(name), RK_NAMED_5_(__VA_ARGS__)
