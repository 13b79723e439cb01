#include "ecs/canonical.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes and snapshots read numbers as they lie in memory");

static bool is_nan(const uint8_t *value) {
    int32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    return (bits & INT32_MAX) > 0x7f800000;
}

bool rk_any_nan(const uint8_t *floats, size_t count) {
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found |= is_nan(floats + i * sizeof(float));
    }
    return found != 0;
}

uint8_t *rk_leaf_copy_canonical(uint8_t *to, const uint8_t *from, const rk_leaf *leaf) {
    const uint32_t quiet_nan = 0x7fc00000;
    const size_t size = (size_t)leaf->count * leaf->type->size;
    memcpy(to, from, size);
    for (size_t at = 0; leaf->type->kind == RK_KIND_FLOAT && at < size; at += sizeof(float)) {
        if (is_nan(to + at)) {
            memcpy(to + at, &quiet_nan, sizeof quiet_nan);
        }
    }
    return to + size;
}
