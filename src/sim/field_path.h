#pragma once
#include "ecs/state.h"
#include <retick/world.h>

// Fields of the simulated state, by paths such as `player.rk_transform.position.x`, `#12.Bag.slots[2]` and
// `Score.points`.

/// Good for as long as the world's types, whatever becomes of its state.
typedef struct rk_field_ref {
    rk_entity entity; ///< The zero id for a resource.
    const rk_layout *layout;
    const rk_type *type; ///< Of the field. A path may stop at a struct, an array, a whole component or a tag.
    uint32_t offset;
} rk_field_ref;

/// Names of components and resources may be in any case. The entity must be alive, but need not have the component.
/// RK_CODE_PATH_NO_ENTITY is the one failure that another tick may not have.
bool rk_field_find(rk_world *world, const char *path, rk_field_ref *field, rk_error *err);

// Each of these three gives false, and does nothing, if the entity is gone or lacks the component.

/// Copies `field->type->size` bytes. With `out` NULL it only asks.
bool rk_field_read(const rk_state *state, const rk_field_ref *field, void *out);
/// Appends `1.5`, `STATE_IDLE`, `"text"`, `[1, 2]` or `{x: 1, y: 2}`. Values that differ have different texts,
/// but for NaNs.
bool rk_field_text(const rk_state *state, const rk_field_ref *field, rk_text *text);
/// Also false unless `rk_field_is_number`.
bool rk_field_number(const rk_state *state, const rk_field_ref *field, double *number);

/// Bools and enums count.
RK_INLINE bool rk_field_is_number(const rk_field_ref *field) {
    return field->type->kind <= RK_KIND_ENUM;
}

/// Finds the NaN of the lowest entity, or else one in a resource. Appends its path, as `#12.Body.speed`, unless `path`
/// is NULL.
bool rk_state_find_nan(const rk_state *state, rk_field_ref *field, rk_text *path);
