#pragma once
#include "base/map.h"
#include "ecs/world.h"

/// The ids that persistent entities have in the next scene, by those that they had. A zeroed one is empty.
typedef struct rk_carried {
    rk_map new_ids;
} rk_carried;

/// Copies every simulated entity that has `rk_persistent`, in id order. Both worlds must have the same types.
void rk_carry_persistent(rk_carried *carried, rk_world *from, rk_world *to);
/// The name of a persistent entity of `from` that `to` has a persistent one of as well, or NULL.
const char *rk_persistent_namesake(rk_world *from, rk_world *to);
/// The zero id for an entity that was left behind.
rk_entity rk_carried_id(const rk_carried *carried, rk_entity old);
/// Does that to every entity in a whole struct.
void rk_carried_remap(const rk_carried *carried, const rk_layout *layout, uint8_t *value);
void rk_carried_free(rk_carried *carried);
