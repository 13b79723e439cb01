#pragma once
#include "modules/tilemap/model.h"
#include "runtime/scene_plan.h"

/// The first of `properties` that is named after a component, as an override is, or NULL.
const rk_property *rk_map_find_override(const rk_registry *registry, rk_properties properties);
/// Applies a map's properties as overrides to the instance at `root`. The plan's numeric ids are the map's object ids.
/// `origin` is added to points.
void rk_map_override(rk_scene_plan *plan, uint32_t root, rk_properties properties, rk_point origin);
