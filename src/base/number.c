#include "base/text.h"

#include "base/os/locale.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/// Every power of ten that a double holds exactly.
static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/// `digits` times ten to the power `exponent`.
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

static bool power_is_exact(int exponent) {
    return (size_t)abs(exponent) < RK_COUNT(exact_powers);
}

static double times_power_of_ten(double value, int exponent) {
    if (!power_is_exact(exponent)) {
        return value * pow(10.0, exponent);
    }
    return exponent < 0 ? value / exact_powers[-exponent] : value * exact_powers[exponent];
}

/// Whether a JSON reader makes `value` of `number`.
static bool reads_back_as(decimal number, float value) {
    // With exact operands, the one rounding is the same as strtod's.
    if (power_is_exact(number.exponent)) {
        return (float)times_power_of_ten((double)number.digits, number.exponent) == value;
    }
    char text[2 * RK_FLOAT_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", number.digits, number.exponent);
    // Rounding to a double first takes 7.038531e-26 to another float.
    return (float)strtod(text, NULL) == value && strtof(text, NULL) == value;
}

static decimal shortest_decimal(float magnitude) {
    decimal number = {.exponent = (int)floor(log10((double)magnitude)) + 2};
    // Nine digits always do. The bound is for a thread whose denormals have been switched off.
    do {
        number.exponent--;
        number.digits = (uint64_t)rint(times_power_of_ten(magnitude, -number.exponent));
    } while (!reads_back_as(number, magnitude) && number.digits < 100000000);
    while (number.digits % 10 == 0 && number.digits > 0) {
        number.digits /= 10;
        number.exponent++;
    }
    return number;
}

static void write_decimal(decimal number, char *text, size_t size) {
    static const char zeros[] = "000000000000000";
    char digits[12];
    const int count = snprintf(digits, sizeof digits, "%u", (unsigned)number.digits);
    const int before_point = count + number.exponent;
    // Whole numbers stay below 2^53, where every JSON reader takes them exactly.
    if (before_point > 15 || before_point < -4) {
        snprintf(text, size, "%c%s%se%d", digits[0], count > 1 ? "." : "", digits + 1, before_point - 1);
    } else if (number.exponent >= 0) {
        snprintf(text, size, "%s%.*s", digits, number.exponent, zeros);
    } else if (before_point > 0) {
        snprintf(text, size, "%.*s.%s", before_point, digits, digits + before_point);
    } else {
        snprintf(text, size, "0.%.*s%s", -before_point, zeros, digits);
    }
}

void rk_format_float(float value, char text[RK_FLOAT_TEXT_SIZE]) {
    const bool negative = signbit(value);
    if (isnan(value)) {
        snprintf(text, RK_FLOAT_TEXT_SIZE, "nan");
    } else if (isinf(value)) {
        snprintf(text, RK_FLOAT_TEXT_SIZE, "%s", negative ? "-inf" : "inf");
    } else if (value == 0.0f) {
        snprintf(text, RK_FLOAT_TEXT_SIZE, "%s", negative ? "-0.0" : "0");
    } else {
        text[0] = '-';
        write_decimal(shortest_decimal(fabsf(value)), text + negative, RK_FLOAT_TEXT_SIZE - 1);
    }
}

bool rk_parse_double(const char *text, double *value) {
    // strtod would also take spaces, hexadecimal, "inf" and "nan".
    if (text[strspn(text, "0123456789+-.eE")] != '\0') {
        return false;
    }
    char *end = NULL;
    const rk_locale found = rk_locale_enter();
    const double number = strtod(text, &end);
    rk_locale_leave(found);
    if (end == text || *end != '\0' || isinf(number)) {
        return false;
    }
    *value = number;
    return true;
}

static bool parse_digits(const char *text, uint64_t *value) {
    uint64_t number = 0;
    do {
        if (!rk_ascii_is_digit(*text) || __builtin_mul_overflow(number, 10u, &number) ||
            __builtin_add_overflow(number, (unsigned)(*text - '0'), &number)) {
            return false;
        }
    } while (*++text);
    *value = number;
    return true;
}

bool rk_parse_uint(const char *text, uint64_t *value) {
    return parse_digits(text + (*text == '+'), value);
}

bool rk_parse_int(const char *text, int64_t *value) {
    const bool negative = *text == '-';
    uint64_t magnitude = 0;
    if (!parse_digits(text + (negative || *text == '+'), &magnitude) || magnitude > (uint64_t)INT64_MAX + negative) {
        return false;
    }
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}
