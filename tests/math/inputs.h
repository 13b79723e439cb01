#pragma once
#include <retick/math.h>

/// Zeros, denormals, ties, the limits of each integer type and of each function's range, infinity and NaNs.
static const uint32_t edge_bits[] = {
    0x00000000, 0x00000001, 0x007fffff, 0x00800000, 0x1fffffff, 0x33800000, 0x3effffff, 0x3f000000, 0x3f3504f3,
    0x3f490fdb, 0x3f7fffff, 0x3f800000, 0x3f800001, 0x3fc00000, 0x3fc90fdb, 0x40000000, 0x40200000, 0x40400000,
    0x40490fdb, 0x40c90fdb, 0x41200000, 0x42b17217, 0x42b17218, 0x42cff1b5, 0x42fe0000, 0x43000000, 0x437f0000,
    0x43800000, 0x47000000, 0x47800000, 0x4affffff, 0x4b000000, 0x4b000001, 0x4b800000, 0x4d800000, 0x4d800001,
    0x4effffff, 0x4f000000, 0x4f7fffff, 0x4f800000, 0x5effffff, 0x5f000000, 0x5f7fffff, 0x5f800000, 0x7f7fffff,
    0x7f800000, 0x7f800001, 0x7fc00000, 0x7fffffff,
};

/// Each edge with either sign.
#define EDGE_COUNT (2 * (uint32_t)RK_COUNT(edge_bits))

/// Argument number `argument` of sample number `sample`. The first samples pair every edge with every other. The
/// rest are seeded: any bits at all, numbers of the size that games use, numbers below 2, and halves.
static inline float sample_input(uint32_t sample, uint32_t argument) {
    if (sample < EDGE_COUNT * EDGE_COUNT && argument < 2) {
        const uint32_t edge = argument == 0 ? sample % EDGE_COUNT : sample / EDGE_COUNT;
        return rk_float_from_bits_(edge_bits[edge / 2] | edge << 31);
    }
    uint64_t mixed = ((uint64_t)sample << 8 | argument) * 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93u;
    mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93u;
    const uint32_t bits = (uint32_t)(mixed >> 32);
    switch (mixed >> 24 & 3) {
    case 0:
        return rk_float_from_bits_(bits);
    case 1:
        return rk_float_from_bits_((bits & 0x87ffffff) + 0x3d000000);
    case 2:
        return (float)(int32_t)bits * 0x1p-30f;
    default:
        return (float)((int32_t)(bits % 129) - 64) * 0.5f;
    }
}
