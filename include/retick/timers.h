#pragma once
#include <retick/color.h>
#include <retick/easing.h>
#include <retick/math/vec2.h>

/// Delays and tweens of the frame side. Use them on the game thread. They advance once a frame, in the order in which
/// they were started, and never in the frame that started them. Descs are not kept.
typedef struct rk_timers rk_timers;

/// For replacing a game's own. They serve one game at a time, and only advance in its frames. When it ends, what was
/// started meanwhile is cancelled, and what was started before goes on in the next game.
RK_API rk_timers *rk_timers_create(void);
/// Runs no callbacks. NULL is fine.
RK_API void rk_timers_destroy(rk_timers *timers);

/// Names a timer or a tween. A finished, cancelled or zero one is harmless.
typedef struct rk_timer {
    uint64_t id;
} rk_timer;

typedef struct rk_timer_desc {
    float seconds; ///< 0 means the next frame, even while the game is paused.
    bool repeats;  ///< Runs every `seconds` without drifting, but at most once a frame.
    bool unscaled; ///< Follows the clock, whatever the time scale, and also while paused.
    void (*run)(void *user);
    void *user;
    const void *owner; ///< For `rk_timers_drop_owner`. The engine drops a scene when it ends. May be NULL.
} rk_timer_desc;

RK_API rk_timer rk_timers_start(rk_timers *timers, const rk_timer_desc *desc);
/// Runs `run` once in the next frame.
RK_API rk_timer rk_timers_next_frame(rk_timers *timers, void (*run)(void *user), void *user, const void *owner);

typedef struct rk_tween_desc {
    float seconds; ///< Of one pass.
    float delay;   ///< Seconds before the first pass, in which nothing is written.
    rk_easing easing;
    uint32_t loops; ///< How many passes, or RK_LOOP_FOREVER. 0 means 1, or 2 with `ping_pong`.
    bool ping_pong; ///< Every second pass runs backwards.
    bool unscaled;
    void (*done)(void *user); ///< Runs after the last value is written, but not on cancellation. May be NULL.
    void *user;
    const void *owner;
} rk_tween_desc;

// Each writes its value in every frame to `*target` and passes it to `apply`; either may be NULL. `target` must last as
// long as the tween, so it cannot point into a component. The last value is exact.

RK_API rk_timer rk_timers_tween_float(rk_timers *timers, float from, float to, float *target,
                                      void (*apply)(void *user, float value), const rk_tween_desc *desc);
RK_API rk_timer rk_timers_tween_vec2(rk_timers *timers, rk_vec2 from, rk_vec2 to, rk_vec2 *target,
                                     void (*apply)(void *user, rk_vec2 value), const rk_tween_desc *desc);
RK_API rk_timer rk_timers_tween_color(rk_timers *timers, rk_color from, rk_color to, rk_color *target,
                                      void (*apply)(void *user, rk_color value), const rk_tween_desc *desc);

RK_API bool rk_timers_is_running(const rk_timers *timers, rk_timer timer);
/// Nothing of it runs or is written again. Callbacks may cancel and start timers too.
RK_API void rk_timers_cancel(rk_timers *timers, rk_timer timer);
/// Cancels everything of `owner`.
RK_API void rk_timers_drop_owner(rk_timers *timers, const void *owner);
