#pragma once
#include <retick/bounded.h>
#include <retick/color.h>
#include <retick/commands.h>
#include <retick/easing.h>
#include <retick/math/vec2.h>
#include <retick/time.h>

/// The most bytes in a tweened field's name, with its component's.
#define RK_MAX_TWEEN_NAME 127

/// Moves a field of another entity. RK_TWEEN makes these. Its entity is despawned when it ends, or the field is gone.
RK_COMPONENT(rk_tween, tier = cold) {
    rk_entity target;
    /// Such as "rk_sprite.color" or "Ship.guns[1].recoil".
    RK_BOUNDED_STRING(RK_MAX_TWEEN_NAME) field;
    /// As many numbers as the field has.
    float to[4];
    /// Of one pass.
    RK_FIELD(unit = "s", min = 0) float seconds;
    /// Before the first pass. Nothing is read or written in it.
    RK_FIELD(unit = "s", min = 0) float delay;
    rk_easing easing;
    /// How many passes, or RK_LOOP_FOREVER. 0 means 1, or 2 with `ping_pong`.
    uint32_t loops;
    /// Every second pass runs backwards.
    bool ping_pong;
    /// No freeze, slow or pause reaches it.
    bool in_real_time;

    // The rest is the engine's.
    bool has_begun;
    float from[4];
    rk_stopwatch elapsed;
    /// Until it first runs: its place among new tweens, of which the last on a field replaces the others.
    uint64_t serial;
};

/// Moves a `float`, `rk_vec2` or `rk_color` field of a temporal component from its present value to another, at the
/// entity's pace: `RK_TWEEN(commands, entity, rk_sprite, color, WHITE, .seconds = 0.2f, .easing = RK_EASE_QUAD_OUT)`.
/// The options are `rk_tween`'s, from `seconds` to `in_real_time`. It replaces any earlier tween of that field, and
/// gives the tween's own entity, as `rk_spawn` would: despawn that to cancel it.
#define RK_TWEEN(commands, entity, component, field, ...)                                                              \
    ({                                                                                                                 \
        _Static_assert(RK_TWEEN_WIDTH_(component, field) != 0,                                                         \
                       "RK_TWEEN cannot move this field; give it a float, an rk_vec2 or an rk_color");                 \
        RK_BRACES_REQUIRED_ const struct {                                                                             \
            __typeof__(((component *)0)->field) to;                                                                    \
            float seconds, delay;                                                                                      \
            rk_easing easing;                                                                                          \
            uint32_t loops;                                                                                            \
            bool ping_pong, in_real_time;                                                                              \
        } rk_how_ = {.to = __VA_ARGS__};                                                                               \
        RK_BRACES_AS_BEFORE_                                                                                           \
        rk_tween_start_((commands),                                                                                    \
                        &(rk_tween_order_){(entity), RK_TYPE(component), offsetof(component, field),                   \
                                           RK_TWEEN_WIDTH_(component, field), rk_how_.seconds, rk_how_.delay,          \
                                           rk_how_.easing, rk_how_.loops, rk_how_.ping_pong, rk_how_.in_real_time},    \
                        &rk_how_.to);                                                                                  \
    })

#define RK_TWEEN_WIDTH_(component, field)                                                                              \
    _Generic(((component *)0)->field, float : 1u, rk_vec2 : 2u, rk_color : 4u, default : 0u)

// Without braces, one number would quietly fill only the first part of a vector or a colour.
#ifdef RK_GENERATOR
#define RK_BRACES_REQUIRED_ _Pragma("clang diagnostic push") _Pragma("clang diagnostic error \"-Wmissing-braces\"")
#define RK_BRACES_AS_BEFORE_ _Pragma("clang diagnostic pop")
#else
#define RK_BRACES_REQUIRED_
#define RK_BRACES_AS_BEFORE_
#endif

typedef struct rk_tween_order_ {
    rk_entity target;
    const rk_type *component;
    size_t offset;
    uint32_t width; ///< How many numbers the field has.
    float seconds, delay;
    rk_easing easing;
    uint32_t loops;
    bool ping_pong, in_real_time;
} rk_tween_order_;

RK_API RK_TICK_SAFE rk_entity rk_outbox_tween_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal,
                                               const rk_tween_order_ *order, const void *to);

RK_ORDERED RK_INLINE rk_entity rk_tween_start_(rk_commands *commands, const rk_tween_order_ *order, const void *to) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    return rk_outbox_tween_(commands->outbox, commands->sender, ++commands->spawn_count, order, to);
}
