#include "loops.h"

#ifdef __AVX2__
#define LOOPS avx2_loops
#else
#define LOOPS baseline_loops
#endif

#define ARG(n) columns->in[n][row]
#define INT(n) rk_to_int32(ARG(n))
#define VEC2(n) ((rk_vec2){ARG(n), ARG((n) + 1)})
#define VEC3(n) ((rk_vec3){ARG(n), ARG((n) + 1), ARG((n) + 2)})
#define QUAT(n) ((rk_quat){ARG(n), ARG((n) + 1), ARG((n) + 2), ARG((n) + 3)})
#define AFFINE(n) ((rk_affine){VEC2(n), VEC2((n) + 2), VEC2((n) + 4)})

RK_INLINE void keep_UNSIGNED(loop_columns *columns, int row, uint64_t value) {
    columns->integer_out[row] = value;
}

RK_INLINE void keep_SIGNED(loop_columns *columns, int row, int64_t value) {
    columns->integer_out[row] = (uint64_t)value;
}

RK_INLINE void keep_FLOAT(loop_columns *columns, int row, float value) {
    columns->out[0][row] = value;
}

RK_INLINE void keep_VEC2(loop_columns *columns, int row, rk_vec2 value) {
    columns->out[0][row] = value.x;
    columns->out[1][row] = value.y;
}

RK_INLINE void keep_VEC3(loop_columns *columns, int row, rk_vec3 value) {
    keep_VEC2(columns, row, (rk_vec2){value.x, value.y});
    columns->out[2][row] = value.z;
}

RK_INLINE void keep_QUAT(loop_columns *columns, int row, rk_quat value) {
    keep_VEC3(columns, row, (rk_vec3){value.x, value.y, value.z});
    columns->out[3][row] = value.w;
}

RK_INLINE void keep_AFFINE(loop_columns *columns, int row, rk_affine value) {
    keep_QUAT(columns, row, (rk_quat){value.x_axis.x, value.x_axis.y, value.y_axis.x, value.y_axis.y});
    columns->out[4][row] = value.origin.x;
    columns->out[5][row] = value.origin.y;
}

#define EACH_FUNCTION(X)                                                                                               \
    X(FLOAT, abs, (ARG(0)))                                                                                            \
    X(FLOAT, sqrt, (ARG(0)))                                                                                           \
    X(FLOAT, sign, (ARG(0)))                                                                                           \
    X(FLOAT, floor, (ARG(0)))                                                                                          \
    X(FLOAT, ceil, (ARG(0)))                                                                                           \
    X(FLOAT, round, (ARG(0)))                                                                                          \
    X(FLOAT, sin, (ARG(0)))                                                                                            \
    X(FLOAT, cos, (ARG(0)))                                                                                            \
    X(FLOAT, tan, (ARG(0)))                                                                                            \
    X(FLOAT, wrap_angle, (ARG(0)))                                                                                     \
    X(FLOAT, asin, (ARG(0)))                                                                                           \
    X(FLOAT, acos, (ARG(0)))                                                                                           \
    X(FLOAT, exp, (ARG(0)))                                                                                            \
    X(FLOAT, ln, (ARG(0)))                                                                                             \
    X(FLOAT, log2, (ARG(0)))                                                                                           \
    X(FLOAT, min, (ARG(0), ARG(1)))                                                                                    \
    X(FLOAT, max, (ARG(0), ARG(1)))                                                                                    \
    X(FLOAT, mod, (ARG(0), ARG(1)))                                                                                    \
    X(FLOAT, atan2, (ARG(0), ARG(1)))                                                                                  \
    X(FLOAT, pow, (ARG(0), ARG(1)))                                                                                    \
    X(FLOAT, clamp, (ARG(0), ARG(1), ARG(2)))                                                                          \
    X(FLOAT, lerp, (ARG(0), ARG(1), ARG(2)))                                                                           \
    X(FLOAT, move_toward, (ARG(0), ARG(1), ARG(2)))                                                                    \
    X(UNSIGNED, is_nan, (ARG(0)))                                                                                      \
    X(UNSIGNED, is_finite, (ARG(0)))                                                                                   \
    X(SIGNED, to_int8, (ARG(0)))                                                                                       \
    X(SIGNED, to_int16, (ARG(0)))                                                                                      \
    X(SIGNED, to_int32, (ARG(0)))                                                                                      \
    X(SIGNED, to_int64, (ARG(0)))                                                                                      \
    X(UNSIGNED, to_uint8, (ARG(0)))                                                                                    \
    X(UNSIGNED, to_uint16, (ARG(0)))                                                                                   \
    X(UNSIGNED, to_uint32, (ARG(0)))                                                                                   \
    X(UNSIGNED, to_uint64, (ARG(0)))                                                                                   \
    X(SIGNED, floor_to_int, (ARG(0)))                                                                                  \
    X(SIGNED, min_int, (INT(0), INT(1)))                                                                               \
    X(SIGNED, max_int, (INT(0), INT(1)))                                                                               \
    X(SIGNED, clamp_int, (INT(0), INT(1), INT(2)))                                                                     \
    X(VEC2, vec2_add, (VEC2(0), VEC2(2)))                                                                              \
    X(VEC2, vec2_sub, (VEC2(0), VEC2(2)))                                                                              \
    X(VEC2, vec2_mul, (VEC2(0), VEC2(2)))                                                                              \
    X(VEC2, vec2_scale, (VEC2(0), ARG(2)))                                                                             \
    X(VEC2, vec2_negate, (VEC2(0)))                                                                                    \
    X(VEC2, vec2_normalize, (VEC2(0)))                                                                                 \
    X(FLOAT, vec2_dot, (VEC2(0), VEC2(2)))                                                                             \
    X(FLOAT, vec2_distance, (VEC2(0), VEC2(2)))                                                                        \
    X(FLOAT, vec2_cross, (VEC2(0), VEC2(2)))                                                                           \
    X(FLOAT, vec2_length, (VEC2(0)))                                                                                   \
    X(FLOAT, vec2_length_squared, (VEC2(0)))                                                                           \
    X(VEC2, vec2_lerp, (VEC2(0), VEC2(2), ARG(4)))                                                                     \
    X(VEC2, vec2_limit_length, (VEC2(0), ARG(2)))                                                                      \
    X(VEC2, vec2_move_toward, (VEC2(0), VEC2(2), ARG(4)))                                                              \
    X(VEC2, vec2_reflect, (VEC2(0), VEC2(2)))                                                                          \
    X(VEC2, vec2_perpendicular, (VEC2(0)))                                                                             \
    X(VEC2, vec2_from_angle, (ARG(0)))                                                                                 \
    X(FLOAT, vec2_angle, (VEC2(0)))                                                                                    \
    X(VEC2, vec2_rotate, (VEC2(0), ARG(2)))                                                                            \
    X(VEC3, vec3_add, (VEC3(0), VEC3(3)))                                                                              \
    X(VEC3, vec3_sub, (VEC3(0), VEC3(3)))                                                                              \
    X(VEC3, vec3_mul, (VEC3(0), VEC3(3)))                                                                              \
    X(VEC3, vec3_scale, (VEC3(0), ARG(3)))                                                                             \
    X(VEC3, vec3_negate, (VEC3(0)))                                                                                    \
    X(VEC3, vec3_normalize, (VEC3(0)))                                                                                 \
    X(FLOAT, vec3_dot, (VEC3(0), VEC3(3)))                                                                             \
    X(FLOAT, vec3_distance, (VEC3(0), VEC3(3)))                                                                        \
    X(VEC3, vec3_cross, (VEC3(0), VEC3(3)))                                                                            \
    X(FLOAT, vec3_length, (VEC3(0)))                                                                                   \
    X(FLOAT, vec3_length_squared, (VEC3(0)))                                                                           \
    X(VEC3, vec3_lerp, (VEC3(0), VEC3(3), ARG(6)))                                                                     \
    X(FLOAT, quat_dot, (QUAT(0), QUAT(4)))                                                                             \
    X(QUAT, quat_normalize, (QUAT(0)))                                                                                 \
    X(QUAT, quat_from_axis_angle, (VEC3(0), ARG(3)))                                                                   \
    X(QUAT, quat_conjugate, (QUAT(0)))                                                                                 \
    X(QUAT, quat_mul, (QUAT(0), QUAT(4)))                                                                              \
    X(VEC3, quat_rotate, (QUAT(0), VEC3(4)))                                                                           \
    X(QUAT, quat_slerp, (rk_quat_normalize(QUAT(0)), rk_quat_normalize(QUAT(4)), ARG(8)))                              \
    X(AFFINE, affine_from, (VEC2(0), ARG(2), VEC2(3)))                                                                 \
    X(VEC2, affine_vector, (AFFINE(0), VEC2(6)))                                                                       \
    X(VEC2, affine_point, (AFFINE(0), VEC2(6)))                                                                        \
    X(AFFINE, affine_mul, (AFFINE(0), AFFINE(6)))                                                                      \
    X(FLOAT, affine_determinant, (AFFINE(0)))                                                                          \
    X(AFFINE, affine_inverse, (AFFINE(0)))

#define DEFINE_LOOP(result, name, arguments)                                                                           \
    static void loop_##name(loop_columns *columns) {                                                                   \
        for (int row = 0; row < LOOP_ROWS; row++) {                                                                    \
            keep_##result(columns, row, rk_##name arguments);                                                          \
        }                                                                                                              \
    }
EACH_FUNCTION(DEFINE_LOOP)

#define LIST_LOOP(result, name, arguments) {"rk_" #name, loop_##name},
const math_loop LOOPS[] = {EACH_FUNCTION(LIST_LOOP){0}};
