#pragma once
#include "ecs/layout.h"
#include <retick/error.h>
#include <retick/module.h>

/// The types of a world, sorted by name. It never changes once built.
typedef struct rk_registry {
    rk_layout *layouts;
    const rk_type **types; ///< In step with `layouts`.
    uint32_t count;
    const rk_layout **by_id; ///< Open addressing. Inline, unlike `rk_map`: every get and set comes through here.
    uint32_t id_mask;
    rk_arena arena;
} rk_registry;

bool rk_registry_build(rk_registry *registry, const rk_module *const *modules, rk_error *err);
void rk_registry_free(rk_registry *registry);

/// Types go by name rather than by address, since two modules may each hold a description of the same one.
RK_INLINE const rk_layout *rk_registry_find_id(const rk_registry *registry, uint64_t id) {
    uint32_t at = (uint32_t)id & registry->id_mask;
    while (registry->by_id[at] != NULL && registry->by_id[at]->type->id != id) {
        at = (at + 1) & registry->id_mask;
    }
    return registry->by_id[at];
}

/// Returns NULL unless the world holds `type` as a component or a tag.
RK_INLINE const rk_layout *rk_registry_find_component(const rk_registry *registry, const rk_type *type) {
    const bool is_component = type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG;
    return is_component ? rk_registry_find_id(registry, type->id) : NULL;
}

const rk_layout *rk_registry_find_name(const rk_registry *registry, const char *name);
