#include "support.h"
#include <retick/math.h>

#define assert_near(a, b) assert_true(rk_abs((a) - (b)) < 1e-4f)
#define assert_vec2(v, ...) assert_true(rk_vec2_distance((v), (rk_vec2){__VA_ARGS__}) < 1e-4f)
#define assert_vec3(v, ...) assert_true(rk_vec3_distance((v), (rk_vec3){__VA_ARGS__}) < 1e-4f)

static void vec2_arithmetic_gives_the_textbook_values(void **state) {
    (void)state;
    const rk_vec2 a = {3, 4};
    const rk_vec2 b = {-2, 5};
    assert_true(rk_vec2_length(a) == 5.0f);
    assert_true(rk_vec2_distance(a, (rk_vec2){8, 16}) == 13.0f);
    assert_true(rk_vec2_dot(a, b) == 14.0f);
    assert_true(rk_vec2_cross(a, b) == 23.0f);
    assert_vec2(rk_vec2_add(a, rk_vec2_negate(b)), 5, -1);
    assert_vec2(rk_vec2_mul(a, b), -6, 20);
    assert_vec2(rk_vec2_lerp(a, b, 0.2f), 2, 4.2f);
    assert_vec2(rk_vec2_normalize(a), 0.6f, 0.8f);
    assert_vec2(rk_vec2_limit_length(a, 2.5f), 1.5f, 2);
    assert_vec2(rk_vec2_limit_length(a, 9.0f), 3, 4);
    assert_vec2(rk_vec2_reflect(a, (rk_vec2){0, -1}), 3, -4);
    assert_vec2(rk_vec2_move_toward((rk_vec2){0}, a, 1.0f), 0.6f, 0.8f);
    assert_vec2(rk_vec2_move_toward(b, a, 100.0f), 3, 4);
}

static void a_positive_angle_turns_x_towards_y(void **state) {
    (void)state;
    assert_vec2(rk_vec2_rotate((rk_vec2){2, 1}, RK_PI / 2), -1, 2);
    assert_vec2(rk_vec2_perpendicular((rk_vec2){2, 1}), -1, 2);
    assert_near(rk_vec2_angle(rk_vec2_from_angle(-2.0f)), -2.0f);
    assert_vec3(rk_quat_rotate(rk_quat_from_axis_angle((rk_vec3){0, 0, 1}, RK_PI / 2), (rk_vec3){2, 1, 7}), -1, 2, 7);
}

static void degenerate_inputs_give_no_nan(void **state) {
    (void)state;
    assert_vec2(rk_vec2_normalize((rk_vec2){0}), 0, 0);
    assert_vec2(rk_vec2_normalize((rk_vec2){1e-30f, 0}), 0, 0);
    assert_vec2(rk_vec2_limit_length((rk_vec2){0}, 0.0f), 0, 0);
    assert_vec3(rk_vec3_normalize((rk_vec3){0}), 0, 0, 0);
    assert_true(rk_quat_normalize((rk_quat){0}).w == 1.0f);
    assert_near(rk_quat_slerp(rk_quat_identity(), rk_quat_identity(), 0.3f).w, 1.0f);
    assert_vec2(rk_affine_point(rk_affine_inverse((rk_affine){{1, 1}, {2, 2}, {3, 4}}), (rk_vec2){5, 6}), 0, 0);
}

static void vec3_arithmetic_gives_the_textbook_values(void **state) {
    (void)state;
    const rk_vec3 a = {2, 3, 6};
    const rk_vec3 b = {1, -4, 5};
    assert_true(rk_vec3_length(a) == 7.0f);
    assert_true(rk_vec3_distance(a, (rk_vec3){3, 7, 14}) == 9.0f);
    assert_true(rk_vec3_dot(a, b) == 20.0f);
    assert_vec3(rk_vec3_cross(a, b), 39, -4, -11);
    assert_vec3(rk_vec3_add(a, rk_vec3_negate(b)), 1, 7, 1);
    assert_vec3(rk_vec3_mul(a, b), 2, -12, 30);
    assert_vec3(rk_vec3_lerp(a, b, 0.5f), 1.5f, -0.5f, 5.5f);
    assert_vec3(rk_vec3_scale(rk_vec3_normalize(a), 14.0f), 4, 6, 12);
}

static void quaternions_compose_right_to_left_and_undo(void **state) {
    (void)state;
    const rk_quat a = rk_quat_from_axis_angle(rk_vec3_normalize((rk_vec3){1, 2, 3}), 0.7f);
    const rk_quat b = rk_quat_from_axis_angle(rk_vec3_normalize((rk_vec3){-3, 1, 2}), 2.1f);
    const rk_vec3 v = {4, -5, 6};
    const rk_vec3 turned = rk_quat_rotate(a, rk_quat_rotate(b, v));
    assert_vec3(rk_quat_rotate(rk_quat_mul(a, b), v), turned.x, turned.y, turned.z);
    assert_vec3(rk_quat_rotate(rk_quat_conjugate(rk_quat_mul(a, b)), turned), 4, -5, 6);
}

static void slerp_turns_steadily_and_the_short_way(void **state) {
    (void)state;
    const rk_vec3 axis = rk_vec3_normalize((rk_vec3){1, 2, 3});
    const rk_quat from = rk_quat_from_axis_angle(axis, 0.0f);
    const rk_quat to = rk_quat_from_axis_angle(axis, RK_TAU - 2.0f);
    const rk_vec3 expected = rk_quat_rotate(rk_quat_from_axis_angle(axis, -0.5f), (rk_vec3){1, 0, 0});
    assert_vec3(rk_quat_rotate(rk_quat_slerp(from, to, 0.25f), (rk_vec3){1, 0, 0}), expected.x, expected.y, expected.z);
}

static void an_affine_scales_rotates_then_moves_and_inverts(void **state) {
    (void)state;
    const rk_affine parent = rk_affine_from((rk_vec2){10, 20}, RK_PI / 2, (rk_vec2){2, -3});
    const rk_affine child = rk_affine_from((rk_vec2){-1, 4}, 0.3f, (rk_vec2){0.5f, 1.5f});
    const rk_vec2 point = {1, 1};
    assert_vec2(rk_affine_point(parent, point), 13, 22);
    assert_vec2(rk_affine_vector(parent, point), 3, 2);
    assert_vec2(rk_affine_point(rk_affine_identity(), point), 1, 1);
    assert_near(rk_affine_determinant(parent), -6.0f);

    const rk_affine both = rk_affine_mul(parent, child);
    const rk_vec2 moved = rk_affine_point(parent, rk_affine_point(child, point));
    assert_vec2(rk_affine_point(both, point), moved.x, moved.y);
    assert_vec2(rk_affine_point(rk_affine_inverse(both), moved), 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vec2_arithmetic_gives_the_textbook_values),
        cmocka_unit_test(a_positive_angle_turns_x_towards_y),
        cmocka_unit_test(degenerate_inputs_give_no_nan),
        cmocka_unit_test(vec3_arithmetic_gives_the_textbook_values),
        cmocka_unit_test(quaternions_compose_right_to_left_and_undo),
        cmocka_unit_test(slerp_turns_steadily_and_the_short_way),
        cmocka_unit_test(an_affine_scales_rotates_then_moves_and_inverts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
