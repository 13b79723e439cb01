#pragma once
#include "churn_types.h"

// The churn game's world done the plainest way: one struct per entity, copied whole to remember a moment.

enum { MODEL_CAPACITY = 4096, MODEL_PLAYERS = 2, MODEL_ACTIONS = 2, MODEL_TYPES = 7, MODEL_STEER_STEPS = 100 };

typedef struct model_entity {
    bool is_alive;
    uint32_t generation;
    uint32_t types; ///< A bit for each of `model_types`.
    uint32_t row;   ///< Its place among the entities of the same types.
    Age age;
    Bag bag;
    Drift drift;
    Heritage heritage;
    Kind kind;
    Marked marked;
    rk_pace pace;
} model_entity;

typedef struct model {
    uint64_t now;
    uint32_t index_count, free_count;
    uint32_t free_indices[MODEL_CAPACITY];
    uint32_t archetype_sizes[1 << MODEL_TYPES];
    Census census;
    Ledger ledger;
    Spells spells;
    rk_pace world_pace;
    rk_pace group_paces[MODEL_TYPES]; ///< By `model_types`.
    rk_action_state actions[MODEL_ACTIONS][MODEL_PLAYERS];
    model_entity entities[MODEL_CAPACITY];
} model;

typedef struct model_type {
    const rk_type *type;
    size_t offset; ///< In a `model_entity`.
} model_type;

/// Sorted by name.
extern const model_type model_types[MODEL_TYPES];

/// Returns NULL if the entity is gone.
model_entity *model_find(model *world, rk_entity entity);
bool model_has(const model_entity *entity, const rk_type *type);
rk_entity model_reserve(model *world);
void model_place(model *world, rk_entity entity, const rk_value *values, size_t count);
// These four do nothing to an entity that is gone.
void model_despawn(model *world, rk_entity entity);
void model_add(model *world, rk_entity entity, rk_value value);
void model_set(model *world, rk_entity entity, rk_value value);
void model_remove(model *world, rk_entity entity, const rk_type *type);

/// Lists the living entities in iteration order, and returns how many there are.
uint32_t model_list(const model *world, rk_entity entities[MODEL_CAPACITY]);
