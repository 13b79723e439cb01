#pragma once
// The components of the systems in timed.c.
#include <retick/retick.h>

RK_COMPONENT(Gun) {
    rk_cooldown reload;
    RK_FIELD(default = 0.5f) float seconds;
    uint32_t shots;
    uint64_t last_shot;
};

typedef struct Slot {
    uint8_t charges;
    rk_cooldown cooldown;
    rk_stopwatch held;
} Slot;

/// Clocks that no system touches.
RK_COMPONENT(Belt) {
    Slot hand;
    Slot slots[2];
    RK_BOUNDED_LIST(Slot, 3) spares;
};

RK_COMPONENT(Fuse) {
    rk_cooldown burning;
};

RK_COMPONENT(Label, tier = static) {
    rk_stopwatch age;
};

RK_RESOURCE(Round) {
    rk_stopwatch played;
    uint32_t counted;
    float counted_dt;
};

typedef enum Stance { IDLE, PUNCH, HURT, PING, PONG } Stance;

RK_BEHAVIOUR(Menu, pauses = true) {
    rk_stopwatch open;
    uint32_t ticks;
};

RK_TICK_EVENT(Bell){};

/// Writes down the time that its hooks are given.
RK_BEHAVIOUR(Sentry) {
    uint32_t ticks, late_ticks, steps, bells;
    float dt, step_dt;
    uint64_t last_bell;
    RK_MACHINE(Stance) stance;
    rk_sequence patrol;
    RK_BOUNDED_STRING(40) trace;
};

RK_BEHAVIOUR(Clerk, time = real) {
    rk_stopwatch worked;
    float glow;
};

RK_COMPONENT(Boxer) {
    RK_MACHINE(Stance) stance;
    /// A capital for each enter, and a small letter for each exit.
    RK_BOUNDED_STRING(40) trace;
    rk_press punch;
    uint32_t stays, enters;
    float last_punch_seconds;
};

RK_COMPONENT(Buffer) {
    rk_press press;
    uint32_t within_ticks, takes;
    uint64_t busy_until, last_take;
};

RK_COMPONENT(Director) {
    rk_sequence waves, blinks;
    int32_t wave;
    bool is_cleared;
    RK_BOUNDED_LIST(uint64_t, 8) marks;
    uint32_t runs, blink_count;
};

/// Writes down the time that it is given.
RK_COMPONENT(Walker) {
    uint32_t runs, real_runs;
    float dt;
    float glow;
    rk_stopwatch lived;
};

RK_TAG(Enemy);
RK_TAG(Flier);

typedef enum Deed {
    DEED_FREEZE,
    DEED_FREEZE_ENEMIES,
    DEED_FREEZE_RESOURCE,
    DEED_FREEZE_WORLD,
    DEED_SLOW,
    DEED_SLOW_ENEMIES,
    DEED_SLOW_FLIERS,
    DEED_SLOW_WORLD,
    DEED_RING,
    DEED_RING_LATER,
    DEED_TWEEN_GLOW,
    DEED_TWEEN_CLERK,
    DEED_TWEEN_POSITION,
    DEED_TWEEN_X,
    DEED_TWEEN_COLOR,
    DEED_TWEEN_LAMP,
    DEED_TWEEN_STATIC,
} Deed;

/// Has a system give one command in the next tick.
RK_COMPONENT(Order) {
    Deed deed;
    rk_entity target;
    float seconds, number, delay;
    rk_easing easing;
    uint32_t loops, index;
    bool ping_pong, in_real_time;
    bool is_done;
    rk_entity tween;
};

typedef struct Lamp {
    uint8_t watts;
    float glow;
} Lamp;

RK_COMPONENT(Paint) {
    rk_color color;
    Lamp lamps[3];
};

/// Freezes, slows and tweens at random.
RK_COMPONENT(Imp) {
    rk_entity victim;
};
