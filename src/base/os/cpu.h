#pragma once
#include <retick/base.h>

/// Builds a function for AVX2 on processors that may have it. Call it only if `rk_cpu_has_avx2`.
#if defined(__x86_64__)
#define RK_WIDE __attribute__((target("avx2")))
#else
#define RK_WIDE
#endif

bool rk_cpu_has_avx2(void);
/// How many threads this process can run at once. At least 1.
uint32_t rk_cpu_count(void);

/// A thread's rounding, denormal and trap modes. A driver or a plugin may have changed them.
typedef struct rk_fpu_modes {
    uint64_t bits;
} rk_fpu_modes;

/// Sets the modes that ticks need (round to nearest, denormals kept, no traps) and returns the ones it found.
rk_fpu_modes rk_fpu_enter(void);
void rk_fpu_leave(rk_fpu_modes found);
