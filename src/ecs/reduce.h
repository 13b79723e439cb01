#pragma once
#include <retick/module.h>

// Shares are folded in row order within each block of RK_BLOCK_ROWS, and then the blocks in iteration order. That
// fixes the rounding of a float sum whatever the chunk size or the number of threads. Floats add up as doubles.

/// A share or a partial result, widened. The reduction's kind says which member counts.
typedef union rk_partial {
    int64_t as_int;
    uint64_t as_uint;
    double as_float;
} rk_partial;

/// Folds `count` shares, at least one.
rk_partial rk_reduce_shares(const rk_reduction *reduction, const uint8_t *shares, uint32_t count);
rk_partial rk_reduce_pair(const rk_reduction *reduction, rk_partial earlier, rk_partial later);
/// Folds `total` into the number that the resource already holds.
void rk_reduce_into(const rk_reduction *reduction, uint8_t *resource, rk_partial total);
