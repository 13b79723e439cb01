#pragma once
#include <retick/base.h>

/// Names one entity. Copy it freely: once the entity is gone its id names nothing, and so does the zero id.
typedef struct rk_entity {
    uint32_t index, generation;
} rk_entity;

/// Set in the index of a local entity, which exists on one machine and is never simulated.
#define RK_ENTITY_LOCAL 0x80000000u

RK_INLINE bool rk_entity_equal(rk_entity a, rk_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

/// True for the zero id. Any other id may still name an entity that is gone.
RK_INLINE bool rk_entity_is_none(rk_entity entity) {
    return entity.generation == 0;
}

RK_INLINE bool rk_entity_is_local(rk_entity entity) {
    return (entity.index & RK_ENTITY_LOCAL) != 0;
}
