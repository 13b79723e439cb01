#pragma once
#include <retick/marks.h>
#include <retick/math/vec2.h>
#include <retick/tick.h>

// Players' inputs, as ticks see them. Each action in game.json becomes a constant: "jump" is ACTION_JUMP.
// Players count from 0. A player who is not in the session holds nothing.

#define RK_MAX_PLAYERS 64
#define RK_MAX_ACTIONS 64

typedef struct rk_button {
    uint32_t action;
} rk_button;

typedef struct rk_axis {
    uint32_t action;
} rk_axis;

typedef struct rk_pointer {
    uint32_t action;
} rk_pointer;

/// One action of one player. The members are the engine's.
struct rk_action_state {
    // Ticks of the last edges, plus one so that 0 means never. A system that skips ticks still sees an edge this way.
    uint64_t pressed_at, released_at;
    int32_t level; ///< As it was given: 0 or 1, or a number of steps.
    float value;
};

RK_INLINE rk_action_state rk_action_state_(const rk_tick *tick, uint32_t player, uint32_t action) {
    if (player >= tick->player_count || action >= tick->engine.action_count) {
        return (rk_action_state){0};
    }
    return tick->engine.actions[action][player];
}

RK_INLINE bool rk_edge_is_new_(const rk_tick *tick, uint64_t edge_at) {
    return edge_at != 0 && tick->number + 1 - edge_at < tick->span;
}

RK_INLINE bool rk_button_held(const rk_tick *tick, uint32_t player, rk_button button) {
    return rk_action_state_(tick, player, button.action).value != 0.0f;
}

/// True if the button went down since this system last ran.
RK_INLINE bool rk_button_pressed(const rk_tick *tick, uint32_t player, rk_button button) {
    return rk_edge_is_new_(tick, rk_action_state_(tick, player, button.action).pressed_at);
}

/// True if the button came up since this system last ran.
RK_INLINE bool rk_button_released(const rk_tick *tick, uint32_t player, rk_button button) {
    return rk_edge_is_new_(tick, rk_action_state_(tick, player, button.action).released_at);
}

/// From -1 to 1, in the steps that game.json gives the axis.
RK_INLINE float rk_axis_value(const rk_tick *tick, uint32_t player, rk_axis axis) {
    return rk_action_state_(tick, player, axis.action).value;
}

// A pointer is four axes in a row: for x and then y, quarter pixels from the middle of a page, and the page.
#define RK_POINTER_STEPS_PER_PIXEL_ 4
#define RK_POINTER_STEPS_PER_PAGE_ 32768

RK_INLINE float rk_pointer_coordinate_(const rk_tick *tick, uint32_t player, uint32_t action) {
    const int32_t page = rk_action_state_(tick, player, action + 1).level;
    const int32_t steps = page * RK_POINTER_STEPS_PER_PAGE_ + rk_action_state_(tick, player, action).level;
    return (float)steps / RK_POINTER_STEPS_PER_PIXEL_;
}

/// Where in the world the player's mouse points, to a quarter of a pixel.
RK_INLINE rk_vec2 rk_pointer_position(const rk_tick *tick, uint32_t player, rk_pointer pointer) {
    return (rk_vec2){rk_pointer_coordinate_(tick, player, pointer.action),
                     rk_pointer_coordinate_(tick, player, pointer.action + 2)};
}

/// True if the button went down in the last `milliseconds`, or since this system last ran. No freeze or slow counts.
RK_INLINE bool rk_button_pressed_within(const rk_tick *tick, uint32_t player, rk_button button, uint32_t milliseconds) {
    const uint64_t pressed_at = rk_action_state_(tick, player, button.action).pressed_at;
    const uint64_t most_ticks = (uint64_t)milliseconds * tick->rate / 1000;
    return rk_edge_is_new_(tick, pressed_at) || (pressed_at != 0 && tick->number + 1 - pressed_at <= most_ticks);
}

/// Remembers which press of a button has been acted on. Keep one in a component for each use. The member is the
/// engine's.
typedef struct rk_press {
    uint64_t taken_at;
} rk_press;

/// As `rk_button_pressed_within`, but true only once for each press: a punch pressed just before the last one ends is
/// thrown, once, as soon as the fighter asks again.
RK_INLINE bool rk_button_take(const rk_tick *tick, uint32_t player, rk_button button, uint32_t milliseconds,
                              rk_press *press) {
    const uint64_t pressed_at = rk_action_state_(tick, player, button.action).pressed_at;
    const bool is_new = press->taken_at != pressed_at && rk_button_pressed_within(tick, player, button, milliseconds);
    if (is_new) {
        press->taken_at = pressed_at;
    }
    return is_new;
}
