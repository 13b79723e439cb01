// Ticks may call these, and MinGW's give other bits than the C standard asks for: `modf` loses the sign of a zero, and
// `fdim` makes a NaN of two infinities. The engine's DLL exports them, so scripts get these too.
#include <math.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
double modf(double value, double *whole) {
    *whole = trunc(value);
    return copysign(isinf(value) ? 0 : value - *whole, value);
}

float modff(float value, float *whole) {
    *whole = truncf(value);
    return copysignf(isinf(value) ? 0 : value - *whole, value);
}

double fdim(double left, double right) {
    return left <= right ? 0 : left - right;
}

float fdimf(float left, float right) {
    return left <= right ? 0 : left - right;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
