#include "reference_paces.h"

#include "ecs/clock_steps.h"

static void apply(rk_pace *pace, reference_spell spell) {
    if (!spell.freezes) {
        pace->scale = spell.scale;
        rk_cooldown_start(&pace->slow, spell.seconds);
    } else if (spell.seconds == 0 || spell.seconds > pace->freeze.left) {
        rk_cooldown_start(&pace->freeze, spell.seconds);
    }
}

void reference_cast(model *world, reference_spell spell) {
    model_entity *entity = model_find(world, spell.entity);
    if (entity != NULL && !model_has(entity, RK_TYPE(rk_pace)) && spell.seconds > 0) {
        model_add(world, spell.entity, (rk_value){RK_TYPE(rk_pace)});
    }
    if (entity != NULL) {
        apply(&entity->pace, spell);
    } else if (spell.group == NULL && rk_entity_is_none(spell.entity)) {
        apply(&world->world_pace, spell);
    }
    for (size_t i = 0; i < MODEL_TYPES; i++) {
        if (model_types[i].type == spell.group) {
            apply(&world->group_paces[i], spell);
        }
    }
}

static void fix(rk_pace *pace, float step) {
    const float scale = pace->slow.left > 0 ? pace->scale : 1;
    pace->now = pace->freeze.left > 0 ? 0 : scale;
    if (step > 0) {
        rk_count_down(&pace->freeze.left, &pace->freeze.carry, step);
        rk_count_down(&pace->slow.left, &pace->slow.carry, step);
    }
}

void reference_fix_paces(model *world, float dt) {
    fix(&world->world_pace, dt);
    const float step = dt * world->world_pace.now;
    for (size_t i = 0; i < MODEL_TYPES; i++) {
        fix(&world->group_paces[i], step);
    }
    for (uint32_t index = 0; index < world->index_count; index++) {
        model_entity *entity = &world->entities[index];
        if (entity->pace.freeze.left > 0 || entity->pace.slow.left > 0) {
            fix(&entity->pace, step);
        } else {
            model_remove(world, (rk_entity){index, entity->generation}, RK_TYPE(rk_pace));
        }
    }
}

// Every scale is a few quarters, so the product is exact in any order.
float reference_pace_of(const model *world, const model_entity *entity) {
    float pace = world->world_pace.now * (model_has(entity, RK_TYPE(rk_pace)) ? entity->pace.now : 1);
    for (size_t i = 0; i < MODEL_TYPES; i++) {
        pace *= entity->types >> i & 1 ? world->group_paces[i].now : 1;
    }
    return pace;
}
