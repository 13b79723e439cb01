#pragma once
#include "modules/tilemap/model.h"
#include "runtime/scene_plan.h"
#include <retick/transform.h>

// A map's objects as colliders.

/// Whether an object of this class is a collider, if no prefab has the name.
bool rk_class_is_collider(const char *name);
/// Gives the entity at `root` the `rk_collider` that such an object stands for, as yet without a shape.
void rk_map_add_collider(rk_scene_plan *plan, uint32_t root, const rk_map_model *model, const rk_map_object *object);
/// If the entity at `root` has an `rk_collider` without a shape, gives it the object's. A tile's further shapes go to
/// new children. `own` is the turn and scale that the root has besides the object's.
void rk_map_shape_collider(rk_scene_plan *plan, uint32_t root, const rk_map_model *model, const rk_map_object *object,
                           rk_transform own);
