#pragma once
#include <retick/base.h>

/// `rk_hash_bytes`, for processors that have AVX2.
uint64_t rk_hash_bytes_avx2(const void *bytes, size_t size);
