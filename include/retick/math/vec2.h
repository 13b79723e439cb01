#pragma once
#include <retick/math/trig.h>

/// y points down, so a positive angle turns clockwise on screen: from x towards y.
typedef struct RK_TUPLE rk_vec2 {
    float x, y;
} rk_vec2;

RK_INLINE rk_vec2 rk_vec2_add(rk_vec2 a, rk_vec2 b) {
    return (rk_vec2){a.x + b.x, a.y + b.y};
}

RK_INLINE rk_vec2 rk_vec2_sub(rk_vec2 a, rk_vec2 b) {
    return (rk_vec2){a.x - b.x, a.y - b.y};
}

/// Multiplies x by x and y by y.
RK_INLINE rk_vec2 rk_vec2_mul(rk_vec2 a, rk_vec2 b) {
    return (rk_vec2){a.x * b.x, a.y * b.y};
}

RK_INLINE rk_vec2 rk_vec2_scale(rk_vec2 v, float factor) {
    return (rk_vec2){v.x * factor, v.y * factor};
}

RK_INLINE rk_vec2 rk_vec2_negate(rk_vec2 v) {
    return (rk_vec2){-v.x, -v.y};
}

RK_INLINE float rk_vec2_dot(rk_vec2 a, rk_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` is clockwise of `a`.
RK_INLINE float rk_vec2_cross(rk_vec2 a, rk_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

RK_INLINE float rk_vec2_length_squared(rk_vec2 v) {
    return rk_vec2_dot(v, v);
}

RK_INLINE float rk_vec2_length(rk_vec2 v) {
    return rk_sqrt(rk_vec2_length_squared(v));
}

RK_INLINE float rk_vec2_distance(rk_vec2 a, rk_vec2 b) {
    return rk_vec2_length(rk_vec2_sub(b, a));
}

/// What to divide a vector by for a length of 1. Infinity, which gives zeros, if it is too short to have a direction.
RK_INLINE float rk_unit_divisor_(float length_squared) {
    return rk_sqrt(length_squared < RK_LEAST_NORMAL_ ? RK_INFINITY : length_squared);
}

/// The same direction with length 1. The zero vector stays zero.
RK_INLINE rk_vec2 rk_vec2_normalize(rk_vec2 v) {
    const float divisor = rk_unit_divisor_(rk_vec2_length_squared(v));
    return (rk_vec2){v.x / divisor, v.y / divisor};
}

/// Shortens `v` to `limit` if it is longer. A negative limit counts as 0.
RK_INLINE rk_vec2 rk_vec2_limit_length(rk_vec2 v, float limit) {
    return rk_vec2_scale(v, rk_min(1.0f, rk_max(limit, 0.0f) / rk_vec2_length(v)));
}

RK_INLINE rk_vec2 rk_vec2_lerp(rk_vec2 from, rk_vec2 to, float t) {
    return (rk_vec2){rk_lerp(from.x, to.x, t), rk_lerp(from.y, to.y, t)};
}

/// Goes from `from` towards `to` by at most `step`, and arrives exactly.
RK_INLINE rk_vec2 rk_vec2_move_toward(rk_vec2 from, rk_vec2 to, float step) {
    const rk_vec2 way = rk_vec2_sub(to, from);
    const rk_vec2 moved = rk_vec2_add(from, rk_vec2_scale(rk_vec2_normalize(way), step));
    const bool arrives = rk_vec2_length(way) <= step;
    return (rk_vec2){arrives ? to.x : moved.x, arrives ? to.y : moved.y};
}

/// Bounces `v` off a surface whose `normal` has length 1.
RK_INLINE rk_vec2 rk_vec2_reflect(rk_vec2 v, rk_vec2 normal) {
    return rk_vec2_sub(v, rk_vec2_scale(normal, 2.0f * rk_vec2_dot(v, normal)));
}

/// `v` after a quarter turn clockwise.
RK_INLINE rk_vec2 rk_vec2_perpendicular(rk_vec2 v) {
    return (rk_vec2){-v.y, v.x};
}

/// The vector of length 1 that points along `angle`.
RK_INLINE rk_vec2 rk_vec2_from_angle(float angle) {
    return (rk_vec2){rk_cos(angle), rk_sin(angle)};
}

/// From -RK_PI to RK_PI.
RK_INLINE float rk_vec2_angle(rk_vec2 v) {
    return rk_atan2(v.y, v.x);
}

RK_INLINE rk_vec2 rk_vec2_rotate(rk_vec2 v, float angle) {
    const rk_vec2 turn = rk_vec2_from_angle(angle);
    return (rk_vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}
