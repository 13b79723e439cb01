#pragma once
#include "ecs/layout.h"

/// Copies one leaf's scalars as every machine agrees on them, and returns the end of what it wrote.
/// Processors disagree about the sign and payload of a NaN, so all NaNs become one.
uint8_t *rk_leaf_copy_canonical(uint8_t *to, const uint8_t *from, const rk_leaf *leaf);
/// True if any of `count` floats is a NaN.
bool rk_any_nan(const uint8_t *floats, size_t count);
