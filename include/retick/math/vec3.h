#pragma once
#include <retick/math/vec2.h>

typedef struct RK_TUPLE rk_vec3 {
    float x, y, z;
} rk_vec3;

RK_INLINE rk_vec3 rk_vec3_add(rk_vec3 a, rk_vec3 b) {
    return (rk_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

RK_INLINE rk_vec3 rk_vec3_sub(rk_vec3 a, rk_vec3 b) {
    return (rk_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/// Multiplies x by x, y by y and z by z.
RK_INLINE rk_vec3 rk_vec3_mul(rk_vec3 a, rk_vec3 b) {
    return (rk_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

RK_INLINE rk_vec3 rk_vec3_scale(rk_vec3 v, float factor) {
    return (rk_vec3){v.x * factor, v.y * factor, v.z * factor};
}

RK_INLINE rk_vec3 rk_vec3_negate(rk_vec3 v) {
    return (rk_vec3){-v.x, -v.y, -v.z};
}

RK_INLINE float rk_vec3_dot(rk_vec3 a, rk_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// x cross y is z.
RK_INLINE rk_vec3 rk_vec3_cross(rk_vec3 a, rk_vec3 b) {
    return (rk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

RK_INLINE float rk_vec3_length_squared(rk_vec3 v) {
    return rk_vec3_dot(v, v);
}

RK_INLINE float rk_vec3_length(rk_vec3 v) {
    return rk_sqrt(rk_vec3_length_squared(v));
}

RK_INLINE float rk_vec3_distance(rk_vec3 a, rk_vec3 b) {
    return rk_vec3_length(rk_vec3_sub(b, a));
}

/// The same direction with length 1. The zero vector stays zero.
RK_INLINE rk_vec3 rk_vec3_normalize(rk_vec3 v) {
    const float divisor = rk_unit_divisor_(rk_vec3_length_squared(v));
    return (rk_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

RK_INLINE rk_vec3 rk_vec3_lerp(rk_vec3 from, rk_vec3 to, float t) {
    return (rk_vec3){rk_lerp(from.x, to.x, t), rk_lerp(from.y, to.y, t), rk_lerp(from.z, to.z, t)};
}
