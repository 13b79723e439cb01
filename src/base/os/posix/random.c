#include "base/os/random.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include <unistd.h>

uint64_t rk_random_bits(void) {
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) == 0) {
        return bits;
    }
    // Some sandboxes forbid the call.
    return rk_hash_combine(rk_hash_combine(rk_clock_ns(), (uint64_t)getpid()), (uintptr_t)&bits);
}
