#pragma once
#include <retick/rng.h>
#include <stddef.h>

/// What a fuzzer might try. Half of the bytes are small, as most choices are.
RK_INLINE void make_script(uint64_t seed, uint8_t *script, size_t size) {
    rk_rng rng = rk_rng_for(seed, (rk_entity){0});
    for (size_t i = 0; i < size; i++) {
        const uint32_t bits = rk_rng_bits(&rng);
        script[i] = (uint8_t)(bits % 2 == 0 ? bits >> 8 : bits >> 29);
    }
}
