#include "base/hash.h"

#include "base/hash_avx2.h"
#include "base/os/cpu.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t rk_hash_bytes(const void *bytes, size_t size) {
#ifdef __x86_64__
    // XXH3 uses no vectors up to this size.
    if (size > 240 && rk_cpu_has_avx2()) {
        return rk_hash_bytes_avx2(bytes, size);
    }
#endif
    return XXH3_64bits(bytes, size);
}

uint64_t rk_hash_name(const char *name) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 0x100000001b3u;
    }
    return hash;
}

uint64_t rk_hash_strings(uint64_t hash, const char *const *strings) {
    for (; strings != NULL && *strings != NULL; strings++) {
        hash = rk_hash_combine(hash, rk_hash_name(*strings));
    }
    return hash;
}
