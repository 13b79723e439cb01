#pragma once
#include "modules/tilemap/model.h"
#include "runtime/scene_plan.h"

/// Applies Tiled properties as overrides to the instance at `root`. The plan's numeric ids are the map's object ids.
void rk_map_override(rk_scene_plan *plan, uint32_t root, rk_properties properties);
