// Measures the error against the C library's double-precision functions. docs/maths.md quotes these bounds.
// With --every-float the one-argument functions are tried on all 2^32 inputs, which takes some minutes each.
#include "inputs.h"
#include "support.h"
#include <float.h>
#include <math.h>

#define SAMPLES 200000u
#define LARGEST_ANGLE 0x1p28f

static float call_sin(float x) {
    return rk_sin(x);
}
static float call_cos(float x) {
    return rk_cos(x);
}
static float call_tan(float x) {
    return rk_tan(x);
}
static float call_asin(float x) {
    return rk_asin(x);
}
static float call_acos(float x) {
    return rk_acos(x);
}
static float call_exp(float x) {
    return rk_exp(x);
}
static float call_ln(float x) {
    return rk_ln(x);
}
static float call_log2(float x) {
    return rk_log2(x);
}
static float call_sqrt(float x) {
    return rk_sqrt(x);
}

typedef struct unary_function {
    const char *name;
    float (*ours)(float);
    double (*exact)(double);
    float largest_finite_input;
    double bound;
} unary_function;

static const unary_function unary_functions[] = {
    {"rk_sqrt", call_sqrt, sqrt, FLT_MAX, 0.5},    {"rk_sin", call_sin, sin, LARGEST_ANGLE, 1.5},
    {"rk_cos", call_cos, cos, LARGEST_ANGLE, 1.5}, {"rk_tan", call_tan, tan, LARGEST_ANGLE, 3.5},
    {"rk_asin", call_asin, asin, FLT_MAX, 0.52},   {"rk_acos", call_acos, acos, FLT_MAX, 0.52},
    {"rk_exp", call_exp, exp, FLT_MAX, 0.51},      {"rk_ln", call_ln, log, FLT_MAX, 0.51},
    {"rk_log2", call_log2, log2, FLT_MAX, 0.51},
};

/// In units of the last place. NaNs, infinities and signs, also of zeros, must agree exactly.
static double error_in_ulps(float ours, double exact) {
    if (isnan(exact) || isnan(ours)) {
        return isnan(exact) && isnan(ours) ? 0.0 : INFINITY;
    }
    if (!signbit(ours) != !signbit(exact)) {
        return INFINITY;
    }
    if (isinf(ours) || fabs(exact) >= 0x1.ffffffp127) {
        return isinf(ours) && fabs(exact) >= 0x1.ffffffp127 ? 0.0 : INFINITY;
    }
    const int exponent = fabs(exact) < FLT_MIN ? FLT_MIN_EXP - 1 : ilogb(exact);
    return ldexp(fabs(ours - exact), FLT_MANT_DIG - 1 - exponent);
}

typedef struct worst_case {
    double error;
    float x, y;
} worst_case;

static void consider(worst_case *worst, float ours, double exact, float x, float y) {
    const double error = error_in_ulps(ours, exact);
    if (error > worst->error) {
        *worst = (worst_case){error, x, y};
    }
}

static void check_bound(const char *name, worst_case worst, double bound) {
    print_message("%-8s %.4f ULP at (%a, %a)\n", name, worst.error, worst.x, worst.y);
    assert_true(worst.error <= bound);
}

static void one_argument_functions_keep_their_bounds(void **state) {
    const bool every_float = *(const bool *)*state;
    for (size_t f = 0; f < RK_COUNT(unary_functions); f++) {
        const unary_function *function = &unary_functions[f];
        worst_case worst = {0};
        for (uint64_t i = 0; i < (every_float ? (uint64_t)1 << 32 : SAMPLES); i++) {
            const float x = every_float ? rk_float_from_bits_((uint32_t)i) : sample_input((uint32_t)i, 0);
            if (!isfinite(x) || fabsf(x) <= function->largest_finite_input) {
                consider(&worst, function->ours(x), function->exact(x), x, 0.0f);
            }
        }
        check_bound(function->name, worst, function->bound);
    }
}

static void two_argument_functions_keep_their_bounds(void **state) {
    (void)state;
    worst_case worst_atan2 = {0};
    worst_case worst_pow = {0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float x = sample_input(i, 0);
        const float y = sample_input(i, 1);
        consider(&worst_atan2, rk_atan2(x, y), atan2((double)x, (double)y), x, y);
        consider(&worst_pow, rk_pow(x, y), pow((double)x, (double)y), x, y);
        // Results near the ends of the range magnify the logarithm's error most.
        const float stretched = 120.0f / log2f(fabsf(x));
        consider(&worst_pow, rk_pow(fabsf(x), stretched), pow(fabs((double)x), (double)stretched), x, stretched);
    }
    check_bound("rk_atan2", worst_atan2, 0.52);
    check_bound("rk_pow", worst_pow, 0.51);
}

static void powers_that_a_float_holds_are_exact(void **state) {
    (void)state;
    for (int exponent = -149; exponent < 128; exponent++) {
        assert_true(rk_pow(2.0f, (float)exponent) == ldexpf(1.0f, exponent));
        assert_true(rk_log2(ldexpf(1.0f, exponent)) == (float)exponent);
    }
    for (int base = -255; base <= 255; base++) {
        assert_true(rk_pow((float)base, 3.0f) == (float)(base * base * base));
        assert_true(rk_pow((float)(base * base), 0.5f) == (float)abs(base));
    }
}

static void an_angle_too_large_to_name_a_direction_counts_as_zero(void **state) {
    (void)state;
    assert_true(rk_sin(3e8f) == 0.0f);
    assert_true(rk_cos(-FLT_MAX) == 1.0f);
    assert_true(rk_wrap_angle(1e20f) == 0.0f);
}

int main(int argc, char **argv) {
    bool every_float = argc > 1 && strcmp(argv[1], "--every-float") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(one_argument_functions_keep_their_bounds, &every_float),
        cmocka_unit_test(two_argument_functions_keep_their_bounds),
        cmocka_unit_test(powers_that_a_float_holds_are_exact),
        cmocka_unit_test(an_angle_too_large_to_name_a_direction_counts_as_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
