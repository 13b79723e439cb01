#pragma once
#include "model.h"

/// A freeze or a slow: of `entity`, or else of `group`, or else of the world.
typedef struct reference_spell {
    float seconds, scale;
    bool freezes;
    rk_entity entity;
    const rk_type *group;
} reference_spell;

void reference_cast(model *world, reference_spell spell);
/// At the start of a tick.
void reference_fix_paces(model *world, float dt);
float reference_pace_of(const model *world, const model_entity *entity);
