#include "modules/sprite/motion.h"

#include "ecs/hierarchy.h"

rk_transform_columns rk_transform_columns_of(const rk_rows *rows) {
    return (rk_transform_columns){
        RK_READ_COLUMN(rows, rk_transform, position.x), RK_READ_COLUMN(rows, rk_transform, position.y),
        RK_READ_COLUMN(rows, rk_transform, rotation), RK_READ_COLUMN(rows, rk_transform, scale.x),
        RK_READ_COLUMN(rows, rk_transform, scale.y)};
}

void rk_motion_begin(rk_motion *motion, float tick_seconds) {
    rk_motion_forget(motion);
    motion->longest_step = RK_TELEPORT_SPEED * tick_seconds;
}

void rk_motion_note(rk_motion *motion, const rk_world *world, rk_entity entity, const rk_transform *transform) {
    if (rk_entity_is_local(entity)) {
        return;
    }
    while (motion->poses.count <= entity.index) {
        rk_array_push(&motion->poses, (rk_pose){0});
    }
    motion->poses.items[entity.index] =
        (rk_pose){*transform, entity.generation, rk_world_stamp(world, entity), motion->capture};
}

void rk_motion_note_all(rk_motion *motion, rk_world *world, const rk_type *component) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), component)};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const rk_transform_columns columns = rk_transform_columns_of(&rows);
        for (uint32_t row = 0; row < rows.count; row++) {
            const rk_transform transform = rk_transform_at(&columns, row);
            rk_motion_note(motion, world, rk_rows_entity(&rows, row), &transform);
        }
    }
}

void rk_motion_note_anchors(rk_motion *motion, rk_world *world) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_parent)), .scope = RK_SCOPE_LOCAL};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const rk_entity *parents = RK_READ_COLUMN(&rows, rk_parent, entity);
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_transform transform;
            if (rk_world_get(world, parents[row], RK_TYPE(rk_transform), &transform)) {
                rk_motion_note(motion, world, parents[row], &transform);
            }
        }
    }
}

typedef struct blending {
    const rk_motion *motion;
    float blend;
} blending;

static rk_transform find_drawn_pose(const void *user, const rk_world *world, rk_entity entity, rk_transform now) {
    const blending *shot = user;
    return rk_motion_blend(shot->motion, world, entity, now, shot->blend);
}

void rk_motion_carry_local_children(const rk_motion *motion, rk_world *world, float blend) {
    rk_hierarchy_step_local(world, &(rk_drawn_poses){find_drawn_pose, &(blending){motion, blend}});
}

void rk_motion_forget(rk_motion *motion) {
    motion->capture++;
}

void rk_motion_free(rk_motion *motion) {
    rk_array_free(&motion->poses);
}

/// A scale that changes sign is a sprite turning round, which would shrink to nothing on the way.
static float blend_scale(float before, float now, float blend) {
    return before * now > 0 && before != now ? rk_lerp(before, now, blend) : now;
}

rk_transform rk_motion_blend(const rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform now,
                             float blend) {
    if (!(blend < 1) || entity.index >= motion->poses.count) {
        return now;
    }
    const rk_pose *pose = &motion->poses.items[entity.index];
    const rk_transform *before = &pose->transform;
    const rk_vec2 step = rk_vec2_sub(now.position, before->position);
    if (pose->capture != motion->capture || pose->generation != entity.generation ||
        !(rk_vec2_length_squared(step) <= motion->longest_step * motion->longest_step) ||
        pose->stamp != rk_world_stamp(world, entity)) {
        return now;
    }
    blend = rk_max(blend, 0);
    now.position = rk_vec2_add(before->position, rk_vec2_scale(step, blend));
    if (now.rotation != before->rotation) {
        now.rotation = before->rotation + rk_wrap_angle(now.rotation - before->rotation) * blend;
    }
    now.scale =
        (rk_vec2){blend_scale(before->scale.x, now.scale.x, blend), blend_scale(before->scale.y, now.scale.y, blend)};
    return now;
}
