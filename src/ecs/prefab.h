#pragma once
#include "ecs/hierarchy.h"
#include <retick/prefab.h>

/// One entity of a prefab. In its values, an entity field is zero or has a part's position as its index.
typedef struct rk_prefab_part {
    const rk_value *values;
    uint32_t value_count;
    const char *name; ///< May be NULL.
    // The rest is for documents.
    const char *id;    ///< May be NULL.
    uint32_t id_owner; ///< The root of the instance in which `id` is unique.
    uint32_t parent;   ///< The root's is 0.
} rk_prefab_part;

/// A prefab with those inside it expanded. The root is first, and has an `rk_transform`. It never changes.
typedef struct rk_prefab {
    const rk_prefab_part *parts;
    uint32_t part_count;
    uint64_t value_bytes;
} rk_prefab;

/// The working memory for making instances. A zeroed one is ready.
typedef struct rk_instancing {
    rk_entities ids;
    RK_ARRAY(rk_value) values;
    RK_ARRAY(uint64_t) words; ///< Copies of the values that hold entities.
} rk_instancing;

/// Returns NULL if the world has no such prefab resident.
const rk_prefab *rk_prefab_find(const rk_world *world, rk_prefab_ref reference);
/// Appends an id for each part, and returns the root's.
rk_entity rk_prefab_reserve(const rk_prefab *prefab, rk_store *store, rk_entities *ids);
/// Makes an instance with the `ids` that were reserved for it, which are released on failure. `prefab` may be NULL,
/// which is such a failure. `spawner` goes into the stamps.
bool rk_prefab_spawn(rk_world *world, const rk_prefab *prefab, const rk_instance_desc *desc, const rk_entity *ids,
                     uint64_t spawner, rk_error *err);
/// Replaces each part's position in a value of `type` with its entry in `ids`.
void rk_prefab_bind(const rk_layout *layout, uint8_t *value, const rk_entity *ids);
void rk_instancing_free(rk_instancing *instancing);
