#pragma once
#include "modules/physics/space.h"

/// What one entity's components say of its collider.
typedef struct rk_collider_parts {
    bool has_collider;
    rk_collider collider;
    const rk_polygon *polygon; ///< May be NULL, as may the next.
    const rk_chain *chain;
} rk_collider_parts;

/// Its pointers last until the entity's row moves.
rk_collider_parts rk_collider_parts_at(const rk_space *space, const rk_table *table, uint32_t row);
uint64_t rk_collider_parts_hash(const rk_collider_parts *parts);
/// Folds in floats. All NaNs count as one, since machines disagree on their bits.
uint64_t rk_hash_floats(uint64_t hash, const float *floats, size_t count);

#define RK_HASH_FLOATS(hash, ...)                                                                                      \
    rk_hash_floats((hash), (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

/// Makes a member's collider into pieces of its `body`, on which it lies at `offset`. If that cannot be done, it warns
/// and makes none.
void rk_collider_build(rk_space *space, uint32_t member, const rk_collider_parts *parts, rk_transform offset);
