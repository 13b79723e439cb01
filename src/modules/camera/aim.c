#include "modules/camera/aim.h"

#include <retick/camera.h>

static rk_entity find_in_scope(rk_world *world, rk_scope scope, rk_camera *camera) {
    rk_rows rows = rk_query_begin(world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_camera)), .scope = scope});
    rk_entity entity = {0};
    if (rk_query_next(&rows) && rk_rows_get(&rows, 0, RK_TYPE(rk_camera), camera)) {
        entity = rk_rows_entity(&rows, 0);
    }
    rk_query_end(&rows);
    return entity;
}

/// Returns the zero id if there is no camera.
static rk_entity find_camera(rk_world *world, rk_camera *camera) {
    const rk_entity local = find_in_scope(world, RK_SCOPE_LOCAL, camera);
    return rk_entity_is_none(local) ? find_in_scope(world, RK_SCOPE_SIMULATED, camera) : local;
}

void rk_camera_capture(rk_motion *motion, rk_world *world) {
    rk_camera camera = {0};
    const rk_entity entity = find_camera(world, &camera);
    const rk_entity subject = rk_entity_is_none(camera.follow) ? entity : camera.follow;
    rk_transform transform;
    if (rk_world_get(world, subject, RK_TYPE(rk_transform), &transform)) {
        rk_motion_note(motion, world, subject, &transform);
    }
}

/// Leaves `point` alone if the entity has no position that can be looked at.
static bool locate(const rk_world *world, const rk_motion *motion, float blend, rk_entity entity, rk_point *point) {
    rk_transform transform;
    if (!rk_world_get(world, entity, RK_TYPE(rk_transform), &transform)) {
        return false;
    }
    const rk_vec2 position = rk_motion_blend(motion, world, entity, transform, blend).position;
    if (!rk_is_finite(position.x) || !rk_is_finite(position.y)) {
        return false;
    }
    *point = (rk_point){position.x, position.y};
    return true;
}

bool rk_camera_aim(rk_camera_memory *memory, rk_world *world, const rk_motion *motion, float blend, rk_area map_bounds,
                   rk_viewport *viewport) {
    rk_camera camera = {0};
    const rk_entity entity = find_camera(world, &camera);
    if (rk_entity_is_none(entity)) {
        return false;
    }
    memory->has_followed |= locate(world, motion, blend, camera.follow, &memory->followed_at);
    if (!rk_entity_is_none(camera.follow) && memory->has_followed) {
        viewport->center = memory->followed_at;
    } else if (!locate(world, motion, blend, entity, &viewport->center)) {
        viewport->center = rk_area_center(map_bounds);
    }
    rk_viewport_set_zoom(viewport, camera.zoom);
    if (camera.keep_in_map) {
        rk_viewport_confine(viewport, map_bounds);
    }
    return true;
}
