#pragma once
#include <retick/math/vec2.h>

/// Any mix of moving, turning, scaling and shearing in two dimensions, given by where it takes the axes and the origin.
typedef struct rk_affine {
    rk_vec2 x_axis, y_axis, origin;
} rk_affine;

RK_INLINE rk_affine rk_affine_identity(void) {
    return (rk_affine){{1.0f, 0.0f}, {0.0f, 1.0f}, {0.0f, 0.0f}};
}

/// Scales, then rotates, then moves, as an `rk_transform` does.
RK_INLINE rk_affine rk_affine_from(rk_vec2 position, float rotation, rk_vec2 scale) {
    const rk_vec2 along = rk_vec2_from_angle(rotation);
    return (rk_affine){rk_vec2_scale(along, scale.x), rk_vec2_scale(rk_vec2_perpendicular(along), scale.y), position};
}

/// Transforms a direction or an offset, which the origin does not move.
RK_INLINE rk_vec2 rk_affine_vector(rk_affine m, rk_vec2 v) {
    return rk_vec2_add(rk_vec2_scale(m.x_axis, v.x), rk_vec2_scale(m.y_axis, v.y));
}

RK_INLINE rk_vec2 rk_affine_point(rk_affine m, rk_vec2 point) {
    return rk_vec2_add(rk_affine_vector(m, point), m.origin);
}

/// Applies `child`, then `parent`.
RK_INLINE rk_affine rk_affine_mul(rk_affine parent, rk_affine child) {
    return (rk_affine){rk_affine_vector(parent, child.x_axis), rk_affine_vector(parent, child.y_axis),
                       rk_affine_point(parent, child.origin)};
}

/// How much areas grow. Negative if `m` mirrors, and 0 if it flattens.
RK_INLINE float rk_affine_determinant(rk_affine m) {
    return rk_vec2_cross(m.x_axis, m.y_axis);
}

/// Undoes `m`. One that flattens has no inverse, and gives all zeros.
RK_INLINE rk_affine rk_affine_inverse(rk_affine m) {
    const float determinant = rk_affine_determinant(m);
    const float factor = 1.0f / (rk_abs(determinant) < RK_LEAST_NORMAL_ ? RK_INFINITY : determinant);
    const rk_affine linear = {.x_axis = {m.y_axis.y * factor, -m.x_axis.y * factor},
                              .y_axis = {-m.y_axis.x * factor, m.x_axis.x * factor}};
    return (rk_affine){linear.x_axis, linear.y_axis, rk_vec2_negate(rk_affine_vector(linear, m.origin))};
}
