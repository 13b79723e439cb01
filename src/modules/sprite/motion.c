#include "modules/sprite/motion.h"

#include "ecs/hierarchy.h"
#include "ecs/store.h"
#include "ecs/world.h"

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

RK_INLINE uint32_t stamp_of(const rk_world *world, rk_entity entity) {
    const rk_slot *slot = rk_store_find(rk_world_store_of(world, entity), entity);
    return slot != NULL ? slot->stamp : 0;
}

RK_INLINE void note(rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform transform) {
    if (rk_entity_is_local(entity)) {
        return;
    }
    while (motion->poses.count <= entity.index) {
        rk_array_push(&motion->poses, (rk_pose){0});
    }
    motion->poses.items[entity.index] =
        (rk_pose){transform, entity.generation, stamp_of(world, entity), motion->capture};
}

void rk_motion_note(rk_motion *motion, const rk_world *world, rk_entity entity, const rk_transform *transform) {
    note(motion, world, entity, *transform);
}

void rk_motion_note_all(rk_motion *motion, rk_world *world, const rk_type *component) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), component)};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const rk_transform_columns columns = rk_transform_columns_of(&rows);
        const rk_row_ids ids = rk_rows_ids(&rows);
        for (uint32_t row = 0; row < rows.count; row++) {
            note(motion, world, (rk_entity){ids.indices[row], ids.generations[row]}, rk_transform_at(&columns, row));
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
    rk_glides_free(&motion->glides);
}

/// A scale that changes sign is a sprite turning round, which would shrink to nothing on the way.
static float blend_scale(float before, float now, float blend) {
    return before * now > 0 && before != now ? rk_lerp(before, now, blend) : now;
}

RK_INLINE rk_transform between(rk_transform before, rk_transform now, float blend) {
    now.position = rk_vec2_lerp(before.position, now.position, blend);
    if (now.rotation != before.rotation) {
        now.rotation = before.rotation + rk_wrap_angle(now.rotation - before.rotation) * blend;
    }
    now.scale =
        (rk_vec2){blend_scale(before.scale.x, now.scale.x, blend), blend_scale(before.scale.y, now.scale.y, blend)};
    return now;
}

rk_transform rk_transform_between(rk_transform before, rk_transform now, float blend) {
    return between(before, now, blend);
}

RK_INLINE rk_transform blend_last_tick(const rk_motion *motion, const rk_world *world, rk_entity entity,
                                       rk_transform now, float blend) {
    if (!(blend < 1) || entity.index >= motion->poses.count) {
        return now;
    }
    const rk_pose *pose = &motion->poses.items[entity.index];
    const rk_vec2 step = rk_vec2_sub(now.position, pose->transform.position);
    if (pose->capture != motion->capture || pose->generation != entity.generation ||
        !(rk_vec2_length_squared(step) <= motion->longest_step * motion->longest_step) ||
        pose->stamp != stamp_of(world, entity)) {
        return now;
    }
    return between(pose->transform, now, rk_max(blend, 0));
}

static rk_entity root_of(const rk_world *world, rk_entity entity) {
    rk_entity parent = rk_hierarchy_parent_of(world, entity);
    for (size_t depth = 0; !rk_entity_is_none(parent) && depth < RK_MAX_HIERARCHY_DEPTH; depth++) {
        entity = parent;
        parent = rk_hierarchy_parent_of(world, entity);
    }
    return entity;
}

static float growth(float now, float drawn) {
    return now != 0 ? drawn / now : 1;
}

/// Keeps `child` where it is in the view of its root, while that goes from `root` to `drawn`.
static rk_transform carry_along(rk_transform child, rk_transform root, rk_transform drawn) {
    const rk_vec2 scale = {growth(root.scale.x, drawn.scale.x), growth(root.scale.y, drawn.scale.y)};
    const rk_vec2 arm = rk_vec2_rotate(rk_vec2_sub(child.position, root.position), -root.rotation);
    return (rk_transform){rk_vec2_add(drawn.position, rk_vec2_rotate(rk_vec2_mul(arm, scale), drawn.rotation)),
                          child.rotation + (drawn.rotation - root.rotation), rk_vec2_mul(child.scale, scale)};
}

static bool rides_a_glide(const rk_motion *motion, const rk_world *world, rk_entity entity, float blend,
                          rk_transform *transform) {
    const rk_entity root = root_of(world, entity);
    rk_transform now;
    if (rk_entity_equal(root, entity) || !rk_world_get(world, root, RK_TYPE(rk_transform), &now)) {
        return false;
    }
    rk_transform drawn = blend_last_tick(motion, world, root, now, blend);
    if (!rk_glides_apply(&motion->glides, world, root, now, blend, &drawn)) {
        return false;
    }
    *transform = carry_along(*transform, now, drawn);
    return true;
}

rk_transform rk_motion_blend(const rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform now,
                             float blend) {
    if (motion->glides.by_index.count == 0 || rk_entity_is_local(entity)) {
        return blend_last_tick(motion, world, entity, now, blend);
    }
    if (rides_a_glide(motion, world, entity, blend, &now)) {
        return now;
    }
    rk_transform drawn = blend_last_tick(motion, world, entity, now, blend);
    rk_glides_apply(&motion->glides, world, entity, now, blend, &drawn);
    return drawn;
}

void rk_motion_blend_rows(const rk_motion *motion, const rk_rows *rows, float blend, uint32_t first, uint32_t count,
                          rk_transform *poses) {
    const rk_transform_columns columns = rk_transform_columns_of(rows);
    const rk_row_ids ids = rk_rows_ids(rows);
    for (uint32_t row = first; row < first + count; row++) {
        const rk_transform now = rk_transform_at(&columns, row);
        if (motion == NULL) {
            *poses++ = now;
        } else if (motion->glides.by_index.count == 0) {
            *poses++ =
                blend_last_tick(motion, rows->world, (rk_entity){ids.indices[row], ids.generations[row]}, now, blend);
        } else {
            *poses++ =
                rk_motion_blend(motion, rows->world, (rk_entity){ids.indices[row], ids.generations[row]}, now, blend);
        }
    }
}
