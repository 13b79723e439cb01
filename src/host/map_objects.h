#pragma once
#include "ecs/world.h"
#include "modules/tilemap/model.h"
#include <retick/scene.h>

/// The entities that show a map, local ones included, in order. `without` is a list of types to leave out, or NULL.
rk_entities rk_list_maps(rk_world *world, const rk_type *const *without);

/// Loads a map for the scene to hold. Returns NULL without a word if it is broken, which the stage will report.
const rk_map_model *rk_scene_hold_map(rk_scene *scene, uint64_t id, rk_report *report);

/// A listener's `prepare`: spawns the prefabs that the objects of the scene's maps name.
bool rk_map_objects_spawn(void *user, rk_scene *scene, rk_report *report);
