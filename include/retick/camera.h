#pragma once
#include <retick/entity.h>
#include <retick/marks.h>

/// Chooses what the window shows. It belongs on a local entity, and looks at that entity's `rk_transform` unless it
/// follows another. Of several cameras the first is used, local ones before simulated ones.
RK_COMPONENT(rk_camera) {
    /// Screen pixels for each world pixel.
    RK_FIELD(default = 1, min = 0.015625, max = 256) float zoom;
    /// The entity to keep in the centre. If it is despawned the view stays where it was.
    rk_entity follow;
    /// Stops the view at the edges of the scene's maps, and centres a map that is smaller than the view.
    bool keep_in_map;
};
