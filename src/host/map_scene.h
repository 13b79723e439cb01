#pragma once
#include <retick/scene.h>

/// The `load` of the scene "map": an entity for each map, and a camera if there is a `focus` or a `zoom`.
bool rk_map_scene_load(rk_scene *scene, rk_report *report);
