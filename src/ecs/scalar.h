#pragma once
#include "base/text.h"
#include <retick/reflect.h>
#include <string.h>

// Single values of any kind but struct and array, at any alignment.

/// Widens a bool, an integer or an enum. Signed ones keep their sign, to be read back through `int64_t`.
RK_INLINE uint64_t rk_scalar_bits(rk_kind kind, uint32_t size, const uint8_t *value) {
    uint64_t bits = 0;
    memcpy(&bits, value, size);
    const uint64_t sign = kind == RK_KIND_INT || kind == RK_KIND_ENUM ? (uint64_t)1 << (size * 8 - 1) : 0;
    return (bits ^ sign) - sign;
}

RK_INLINE float rk_scalar_float(const uint8_t *value) {
    float number = 0;
    memcpy(&number, value, sizeof number);
    return number;
}

/// Returns NULL if no constant of the enum has that value.
const char *rk_enum_name(const rk_type *type, int32_t value);
/// Returns NULL if the enum has no constant of that name.
const rk_constant *rk_enum_find(const rk_type *type, const char *name);

/// Stores a value as another type: a number as the nearest that fits, an enum by its constant's name. Returns false if
/// the result is not the same value. Where there is no conversion at all, `to` is left alone.
bool rk_scalar_convert(const rk_type *from_type, const uint8_t *from, const rk_type *to_type, uint8_t *to);
/// Appends a value as a message would show it.
void rk_scalar_describe(rk_text *text, const rk_type *type, const uint8_t *value);
