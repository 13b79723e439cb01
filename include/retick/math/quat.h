#pragma once
#include <retick/math/vec3.h>

/// A rotation in three dimensions, when its length is 1. No rotation is {0, 0, 0, 1}.
typedef struct RK_TUPLE rk_quat {
    float x, y, z, w;
} rk_quat;

RK_INLINE rk_quat rk_quat_identity(void) {
    return (rk_quat){0.0f, 0.0f, 0.0f, 1.0f};
}

RK_INLINE float rk_quat_dot(rk_quat a, rk_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// Brings the length back to 1 after many products. The zero quaternion gives no rotation.
RK_INLINE rk_quat rk_quat_normalize(rk_quat q) {
    const float divisor = rk_unit_divisor_(rk_quat_dot(q, q));
    return (rk_quat){q.x / divisor, q.y / divisor, q.z / divisor, divisor == RK_INFINITY ? 1.0f : q.w / divisor};
}

/// `axis` has length 1. About z, a positive angle turns x towards y, as in two dimensions.
RK_INLINE rk_quat rk_quat_from_axis_angle(rk_vec3 axis, float angle) {
    const rk_vec3 part = rk_vec3_scale(axis, rk_sin(angle * 0.5f));
    return (rk_quat){part.x, part.y, part.z, rk_cos(angle * 0.5f)};
}

/// The opposite rotation.
RK_INLINE rk_quat rk_quat_conjugate(rk_quat q) {
    return (rk_quat){-q.x, -q.y, -q.z, q.w};
}

/// Rotates by `b`, then by `a`.
RK_INLINE rk_quat rk_quat_mul(rk_quat a, rk_quat b) {
    return (rk_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

RK_INLINE rk_vec3 rk_quat_rotate(rk_quat q, rk_vec3 v) {
    const rk_vec3 axis = {q.x, q.y, q.z};
    const rk_vec3 sideways = rk_vec3_scale(rk_vec3_cross(axis, v), 2.0f);
    return rk_vec3_add(rk_vec3_add(v, rk_vec3_scale(sideways, q.w)), rk_vec3_cross(axis, sideways));
}

/// Turns from `from` to `to` the short way, at a steady rate, as `t` goes from 0 to 1.
RK_INLINE rk_quat rk_quat_slerp(rk_quat from, rk_quat to, float t) {
    const float cosine = rk_quat_dot(from, to);
    // At a tiny angle the sines are in proportion to their arguments, which makes this a plain blend.
    const float angle = rk_max(rk_acos(rk_min(rk_abs(cosine), 1.0f)), 0x1p-12f);
    const float a = rk_sin((1.0f - t) * angle);
    const float b = rk_sin(t * angle) * (cosine < 0.0f ? -1.0f : 1.0f);
    return rk_quat_normalize(
        (rk_quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z, a * from.w + b * to.w});
}
