#include "base/os/cpu.h"

#if defined(__x86_64__)

/// MXCSR with every exception masked and nothing else set.
#define TICK_MODES 0x1f80u

bool rk_cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}

static uint64_t read_modes(void) {
    // The low bits only record past exceptions.
    return __builtin_ia32_stmxcsr() & ~0x3fu;
}

static void write_modes(uint64_t bits) {
    __builtin_ia32_ldmxcsr((unsigned)bits);
}

#elif defined(__aarch64__)

#define TICK_MODES 0u

bool rk_cpu_has_avx2(void) {
    return false;
}

static uint64_t read_modes(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

static void write_modes(uint64_t bits) {
    __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}

#else
#error "Retick's arithmetic is only known to be deterministic on x86-64 and aarch64"
#endif

// Writing the register stalls the processor, and the modes are nearly always right already.

rk_fpu_modes rk_fpu_enter(void) {
    const rk_fpu_modes found = {read_modes()};
    if (found.bits != TICK_MODES) {
        write_modes(TICK_MODES);
    }
    return found;
}

void rk_fpu_leave(rk_fpu_modes found) {
    if (found.bits != TICK_MODES) {
        write_modes(found.bits);
    }
}
