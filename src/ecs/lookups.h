#pragma once
#include "ecs/store.h"
#include <retick/module.h>

/// A strip as it was, by a reference to its root. What systems write meanwhile goes to other pages.
typedef struct rk_kept_strip {
    rk_strip as_it_was;
    rk_strip *live;
} rk_kept_strip;

typedef struct rk_declared_lookup {
    const rk_layout *layout;
    uint32_t every;
} rk_declared_lookup;

/// What systems may read of other entities: the state at the start of the tick's systems. A zeroed one is ready.
typedef struct rk_lookups {
    RK_ARRAY(rk_declared_lookup) declared;
    RK_ARRAY(rk_kept_strip) kept;  ///< The entity table's is first. Empty outside the systems.
    RK_ARRAY(uint32_t) first_kept; ///< By `kept_at` and then table id. 0 if the table lacks the type.
    RK_ARRAY(uint32_t) kept_at;    ///< By layout index: one more than where its run of `first_kept` starts, or 0.
} rk_lookups;

/// Notes the lookups of every system. Fails if the world lacks one of their types.
bool rk_lookups_declare(rk_world *world, const rk_module *const *modules, rk_error *err);
/// Call just before the systems of a tick, and the next just after.
void rk_lookups_keep(rk_world *world, uint64_t tick);
void rk_lookups_release(rk_world *world);
void rk_lookups_free(rk_lookups *lookups);

// Any thread may call these two while the systems run.

/// Returns the entity's table as it was, or NULL if it was not alive.
const rk_table *rk_lookups_table_of(const rk_world *world, rk_entity entity);
/// Returns a copy in `arena`, or NULL if the entity lacked the component.
void *rk_lookups_get(const rk_world *world, rk_entity entity, const rk_layout *layout, rk_arena *arena);
