#pragma once
#include <retick/scene.h>

/// A listener's `prepare`: spawns the prefabs that the objects of the scene's maps name.
bool rk_map_objects_spawn(void *user, rk_scene *scene, rk_report *report);
