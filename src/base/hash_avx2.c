#include "base/hash_avx2.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t rk_hash_bytes_avx2(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
