#pragma once
#include <retick/entity.h>

/// A stream of random numbers. A system's `rk_rng *` parameter gives each entity its own, derived from the session's
/// seed, the tick, the system's name and the entity, so no draw depends on what another entity drew.
typedef struct rk_rng {
    uint32_t counter, key;
} rk_rng;

// 32-bit multiplies only: AVX2 has no 64-bit one, and a draw must not keep a loop scalar.
RK_INLINE uint32_t rk_rng_scramble_(uint32_t bits, uint32_t key) {
    bits ^= bits >> 16;
    bits *= 0x21f0aaadu;
    bits ^= key;
    bits ^= bits >> 15;
    bits *= 0x735a2d97u;
    return bits ^ (bits >> 15);
}

/// Starts the stream that `key` gives to `entity`.
RK_INLINE rk_rng rk_rng_for(uint64_t key, rk_entity entity) {
    const uint32_t stream = rk_rng_scramble_(entity.index + (uint32_t)key, entity.generation);
    return (rk_rng){.counter = stream, .key = (uint32_t)(key >> 32) + entity.index};
}

/// Draws 32 random bits.
RK_ORDERED RK_INLINE uint32_t rk_rng_bits(rk_rng *rng) {
    rng->counter += 0x9e3779b9u;
    return rk_rng_scramble_(rng->counter, rng->key);
}

/// Draws from [0, 1), in steps of 2^-24.
RK_ORDERED RK_INLINE float rk_rng_float(rk_rng *rng) {
    return (float)(int32_t)(rk_rng_bits(rng) >> 8) * 0x1p-24f;
}

/// True with the given probability: never at 0, always at 1.
RK_ORDERED RK_INLINE bool rk_rng_chance(rk_rng *rng, float probability) {
    return rk_rng_float(rng) < probability;
}

/// Draws evenly between `low` and `high`. Rounding can give `high` itself.
RK_ORDERED RK_INLINE float rk_rng_range(rk_rng *rng, float low, float high) {
    return low + (high - low) * rk_rng_float(rng);
}

/// Draws a whole number from `low` to `high`, both included. Gives `low` if `high` is below it.
RK_ORDERED RK_INLINE int32_t rk_rng_int(rk_rng *rng, int32_t low, int32_t high) {
    const uint64_t choices = high < low ? 1 : (uint64_t)((uint32_t)high - (uint32_t)low) + 1;
    return (int32_t)((uint32_t)low + (uint32_t)((rk_rng_bits(rng) * choices) >> 32));
}
