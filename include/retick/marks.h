#pragma once
#include <retick/reflect.h>

// The marks that the generator reads. docs/scripts.md lists their options.

/// Data that entities carry: `RK_COMPONENT(Health) { float left; };`. Options: `tier`, `from`.
#define RK_COMPONENT(...) RK_DECLARE_("component:" #__VA_ARGS__, __VA_ARGS__, )
/// A component without data, for `with` and `without`: `RK_TAG(Ghost);`.
#define RK_TAG(name)                                                                                                   \
    RK_DECLARE_("tag:" #name, name, ) {                                                                                \
        char unused;                                                                                                   \
    }
/// Data of which a world has exactly one: `RK_RESOURCE(Rules) { float gravity; };`. Option: `timeless = true`.
#define RK_RESOURCE(...) RK_DECLARE_("resource:" #__VA_ARGS__, __VA_ARGS__, )
/// Read-only data that an engine module lends to systems. A zeroed one must be valid and mean "nothing here".
#define RK_VIEW(name) RK_DECLARE_("view:" #name, name, )
/// A component with hooks, for things that think: `RK_BEHAVIOUR(Boss) { float rage; };`. Its struct may be empty, as
/// may those of the next four. Options: `order`, `time = real`, `pauses = true`.
#define RK_BEHAVIOUR(...) RK_DECLARE_("behaviour:" #__VA_ARGS__, __VA_ARGS__, )
/// What `rk_send` and `rk_broadcast` carry within a tick: `RK_TICK_EVENT(Hit) { float damage; };`.
#define RK_TICK_EVENT(...) RK_DECLARE_("event:" #__VA_ARGS__, __VA_ARGS__, )
/// What a player's frame sends into the tick: `RK_PLAYER_COMMAND(Buy) { int32_t item; };`. Option: `bots = true`.
#define RK_PLAYER_COMMAND(...) RK_DECLARE_("command:" #__VA_ARGS__, __VA_ARGS__, )
/// What a player brings into a session. It becomes a component of their soul.
#define RK_JOIN_DATA(...) RK_DECLARE_("join_data:" #__VA_ARGS__, __VA_ARGS__, )
/// What `rk_emit` carries out of the tick, to be seen or heard. Option: `waits = true`.
#define RK_EFFECT(...) RK_DECLARE_("effect:" #__VA_ARGS__, __VA_ARGS__, )
/// Describes the field that follows. Options: `default`, `min`, `max`, `unit`, `header`.
#define RK_FIELD(...) RK_MARK("field:" #__VA_ARGS__)
/// Runs the function that follows, every tick, on each entity that has the components among its parameters.
/// Options: `order`, `name`, `every`, `stagger`, `time`, and the repeatable `with`, `without`, `before`, `after`,
/// `lookup`, `sum`, `min`, `max`.
#define RK_SYSTEM(...) RK_MARK("system:" #__VA_ARGS__)
/// Makes the function that follows a hook: `RK_ON(tick)`. In ticks: `added`, `enabled`, `disabled`, `removed`, `tick`,
/// `late_tick`, `physics_step`, `event`, `command`, `joined`, `left`, `spawn`. In frames: `frame`, `draw`, `effect`,
/// `effect_confirmed`, `effect_cancelled`. docs/gameplay.md gives the parameters and options of each.
#define RK_ON(...) RK_MARK("on:" #__VA_ARGS__)
/// Before a hook's component parameter: it is NULL if the entity lacks that component.
#define RK_OPTIONAL RK_MARK("optional")

#define RK_DECLARE_(mark, name, ...)                                                                                   \
    typedef struct name name;                                                                                          \
    extern RK_API const rk_type rk_type_##name;                                                                        \
    struct RK_MARK(mark) name
