#pragma once
#include <retick/scene.h>

/// A listener's `start`: has `rk_map_loaded` published for each of the scene's maps, once the scene has started.
void rk_map_events_start(void *user, rk_scene *scene);
