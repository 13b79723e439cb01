#include "inputs.h"
#include "support.h"
#include <math.h>

#define SAMPLES 100000u

static bool same_float(float a, float b) {
    return (isnan(a) && isnan(b)) || rk_float_bits_(a) == rk_float_bits_(b);
}

static void rounding_matches_the_c_library_bit_for_bit(void **state) {
    (void)state;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float x = sample_input(i, 0);
        assert_true(same_float(rk_floor(x), floorf(x)));
        assert_true(same_float(rk_ceil(x), ceilf(x)));
        assert_true(same_float(rk_round(x), roundf(x)));
    }
}

/// A long double holds every 64-bit integer.
static long double saturated(float x, long double low, long double high) {
    return isnan(x) ? 0.0L : fminl(fmaxl(truncl(x), low), high);
}

static void conversions_truncate_saturate_and_give_zero_for_nan(void **state) {
    (void)state;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float x = sample_input(i, 0);
        assert_true(rk_to_int8(x) == saturated(x, INT8_MIN, INT8_MAX));
        assert_true(rk_to_int16(x) == saturated(x, INT16_MIN, INT16_MAX));
        assert_true(rk_to_int32(x) == saturated(x, INT32_MIN, INT32_MAX));
        assert_true(rk_to_int64(x) == saturated(x, INT64_MIN, INT64_MAX));
        assert_true(rk_to_uint8(x) == saturated(x, 0, UINT8_MAX));
        assert_true(rk_to_uint16(x) == saturated(x, 0, UINT16_MAX));
        assert_true(rk_to_uint32(x) == saturated(x, 0, UINT32_MAX));
        assert_true(rk_to_uint64(x) == saturated(x, 0, UINT64_MAX));
        assert_true(rk_floor_to_int(x) == saturated(floorf(x), INT32_MIN, INT32_MAX));
    }
}

static void min_and_max_keep_the_first_of_two_zeros_or_with_a_nan(void **state) {
    (void)state;
    assert_true(same_float(rk_min(0.0f, -0.0f), 0.0f));
    assert_true(same_float(rk_max(-0.0f, 0.0f), -0.0f));
    assert_true(rk_min(1.0f, NAN) == 1.0f);
    assert_true(rk_is_nan(rk_max(NAN, 1.0f)));
    assert_true(rk_clamp(5.0f, -1.0f, 2.0f) == 2.0f);
    assert_true(rk_clamp(-5.0f, -1.0f, 2.0f) == -1.0f);
    assert_int_equal(rk_clamp_int(7, 0, 3), 3);
    assert_int_equal(rk_clamp_int(-7, 0, 3), 0);
    assert_true(rk_sign(-NAN) == 0.0f && rk_sign(-3.0f) == -1.0f && rk_sign(1e-40f) == 1.0f);
}

static void mod_stays_below_its_period_and_rounds_once(void **state) {
    (void)state;
    assert_true(rk_mod(-1.0f, 5.0f) == 4.0f);
    assert_true(rk_mod(1.0f, -5.0f) == -4.0f);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float x = sample_input(i, 0);
        const float period = fabsf(sample_input(i, 1));
        const float wrapped = rk_mod(x, period);
        if (!isfinite(x) || !isfinite(period) || period == 0.0f) {
            assert_true(isnan(wrapped));
            continue;
        }
        assert_true(wrapped >= 0.0f && wrapped < period);
        if (fabs((double)x / period) < 0x1p28) {
            const float rest = fmodf(x, period);
            const float expected = rest < 0.0f ? rest + period : rest;
            assert_true(wrapped == (expected == period ? 0.0f : expected));
        }
    }
}

static void a_wrapped_angle_is_in_range_and_points_the_same_way(void **state) {
    (void)state;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float angle = sample_input(i, 0);
        const float wrapped = rk_wrap_angle(angle);
        if (fabsf(angle) <= RK_PI) {
            assert_true(same_float(wrapped, angle));
        } else if (fabsf(angle) <= 0x1p28f) {
            assert_true(fabsf(wrapped) <= RK_PI);
            assert_true(hypot(sin((double)wrapped) - sin((double)angle), cos((double)wrapped) - cos((double)angle)) <
                        3e-7);
        }
    }
}

static void lerp_and_move_toward_arrive_exactly(void **state) {
    (void)state;
    assert_true(rk_lerp(1e8f, 0.1f, 1.0f) == 0.1f);
    assert_true(rk_lerp(0.1f, 1e8f, 0.0f) == 0.1f);
    assert_true(rk_lerp(2.0f, 4.0f, 1.5f) == 5.0f);
    assert_true(rk_move_toward(1.0f, -0.1f, 0.5f) == 0.5f);
    assert_true(rk_move_toward(0.3f, -0.1f, 0.5f) == -0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_matches_the_c_library_bit_for_bit),
        cmocka_unit_test(conversions_truncate_saturate_and_give_zero_for_nan),
        cmocka_unit_test(min_and_max_keep_the_first_of_two_zeros_or_with_a_nan),
        cmocka_unit_test(mod_stays_below_its_period_and_rounds_once),
        cmocka_unit_test(a_wrapped_angle_is_in_range_and_points_the_same_way),
        cmocka_unit_test(lerp_and_move_toward_arrive_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
