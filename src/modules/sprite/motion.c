#include "modules/sprite/motion.h"

#include "ecs/hierarchy.h"
#include "ecs/store.h"
#include "ecs/world.h"
#include "modules/sprite/body_glides.h"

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

static void make_room_for_all(rk_motion *motion, const rk_world *world) {
    while (motion->poses.count < world->state->store.slots.count) {
        rk_array_push(&motion->poses, (rk_pose){0});
    }
}

void rk_motion_note(rk_motion *motion, const rk_world *world, rk_entity entity, const rk_transform *transform) {
    make_room_for_all(motion, world);
    // A local entity's index is past them all.
    if (entity.index < motion->poses.count) {
        motion->poses.items[entity.index] =
            (rk_pose){*transform, entity.generation, rk_store_stamp(&world->state->store, entity), motion->capture};
    }
}

/// For an entity that a query has found, and that is so known to be alive.
RK_INLINE uint32_t stamp_at(const rk_strip *slots, uint32_t index) {
    return ((const rk_slot *)rk_strip_read(slots, index))->stamp;
}

void rk_motion_note_all(rk_motion *motion, rk_world *world, const rk_type *component) {
    make_room_for_all(motion, world);
    // Copies, which the stores in the loop cannot be taken to change.
    const rk_strip slots = world->state->store.slots;
    const uint64_t capture = motion->capture;
    rk_pose *poses = motion->poses.items;
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), component), .scope = RK_SCOPE_SIMULATED};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const rk_transform_columns columns = rk_transform_columns_of(&rows);
        const rk_row_ids ids = rk_rows_ids(&rows);
        for (uint32_t row = 0, count = rows.count; row < count; row++) {
            const uint32_t index = ids.indices[row];
            poses[index] =
                (rk_pose){rk_transform_at(&columns, row), ids.generations[row], stamp_at(&slots, index), capture};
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
    rk_smoothing_free(&motion->smoothing);
}

/// A scale that changes sign is a sprite turning round, which would shrink to nothing on the way.
RK_INLINE float blend_scale(float before, float now, float blend) {
    return before != now && before * now > 0 ? rk_lerp(before, now, blend) : now;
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

/// Returns NULL unless this capture has the entity.
RK_INLINE const rk_pose *find_pose(const rk_motion *motion, rk_entity entity) {
    const rk_pose *pose = entity.index < motion->poses.count ? &motion->poses.items[entity.index] : NULL;
    return pose != NULL && pose->capture == motion->capture && pose->generation == entity.generation ? pose : NULL;
}

RK_INLINE bool has_jumped(const rk_motion *motion, rk_vec2 before, rk_vec2 now) {
    return !(rk_vec2_length_squared(rk_vec2_sub(now, before)) <= motion->longest_step * motion->longest_step);
}

static rk_transform blend_last_tick(const rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform now,
                                    float blend) {
    const rk_pose *pose = find_pose(motion, entity);
    if (!(blend < 1) || pose == NULL || has_jumped(motion, pose->transform.position, now.position) ||
        pose->stamp != rk_store_stamp(&world->state->store, entity)) {
        return now;
    }
    return between(pose->transform, now, rk_max(blend, 0));
}

/// The nearest of an entity and its ancestors that no parent moves.
static rk_entity root_of(const rk_world *world, rk_entity entity) {
    for (size_t depth = 0; depth < RK_MAX_HIERARCHY_DEPTH; depth++) {
        const rk_entity parent = rk_hierarchy_parent_of(world, entity);
        if (rk_entity_is_none(parent) || rk_hierarchy_is_loose(world, entity)) {
            break;
        }
        entity = parent;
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

/// One frame's view of one world.
typedef struct moment {
    const rk_motion *motion;
    const rk_world *world;
    float blend;
    rk_body_glides bodies;
} moment;

/// Leaves its ancestors aside. Returns whether it is gliding or easing.
static bool find_own_pose(const moment *at, rk_entity entity, rk_transform now, rk_transform *drawn) {
    *drawn = blend_last_tick(at->motion, at->world, entity, now, at->blend);
    const bool is_slow = rk_glides_apply(&at->motion->glides, at->world, entity, now, at->blend, drawn);
    const bool is_body = rk_body_glides_apply(at->bodies, entity, &now, drawn);
    return rk_smoothing_apply(&at->motion->smoothing, at->world, entity, drawn) || is_body || is_slow;
}

static rk_transform find_pose_with_glides(const moment *at, rk_entity entity, rk_transform now) {
    const rk_entity root = root_of(at->world, entity);
    rk_transform root_now;
    rk_transform drawn;
    if (!rk_entity_equal(root, entity) && rk_world_get(at->world, root, RK_TYPE(rk_transform), &root_now) &&
        find_own_pose(at, root, root_now, &drawn)) {
        return carry_along(now, root_now, drawn);
    }
    find_own_pose(at, entity, now, &drawn);
    return drawn;
}

/// Whether an entity may be drawn away from its last tick, and take its children along.
static bool may_carry(const moment *at) {
    return at->bodies.space != NULL || rk_smoothing_is_busy(&at->motion->smoothing);
}

rk_transform rk_motion_blend(const rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform now,
                             float blend) {
    const moment at = {motion, world, blend, rk_body_glides_at(world, blend)};
    if ((motion->glides.by_index.count == 0 && !may_carry(&at)) || rk_entity_is_local(entity)) {
        return blend_last_tick(motion, world, entity, now, blend);
    }
    return find_pose_with_glides(&at, entity, now);
}

RK_INLINE void set_pose(rk_poses *poses, size_t i, rk_transform transform) {
    poses->x[i] = transform.position.x;
    poses->y[i] = transform.position.y;
    poses->rotation[i] = transform.rotation;
    poses->scale_x[i] = transform.scale.x;
    poses->scale_y[i] = transform.scale.y;
}

RK_INLINE rk_transform pose_at(const rk_poses *poses, size_t i) {
    return (rk_transform){{poses->x[i], poses->y[i]}, poses->rotation[i], {poses->scale_x[i], poses->scale_y[i]}};
}

/// As `blend_last_tick`, in place. `motion` and `slots` are copies, which the stores cannot be taken to change.
static void blend_block(rk_motion motion, rk_strip slots, rk_row_ids ids, float blend, uint32_t count,
                        rk_poses *poses) {
    for (uint32_t i = 0; i < count; i++) {
        const rk_pose *pose = find_pose(&motion, (rk_entity){ids.indices[i], ids.generations[i]});
        const rk_transform now = pose_at(poses, i);
        if (pose != NULL && !has_jumped(&motion, pose->transform.position, now.position) &&
            pose->stamp == stamp_at(&slots, ids.indices[i])) {
            set_pose(poses, i, between(pose->transform, now, blend));
        }
    }
}

/// `poses` are those of the rows from `first` on, blended already.
static void glide_bodies(rk_body_glides bodies, const rk_transform_columns *columns, rk_row_ids ids, uint32_t first,
                         uint32_t count, rk_poses *poses) {
    uint32_t places[RK_POSES_AT_ONCE];
    const uint32_t awake = rk_body_glides_pick(bodies, ids.indices + first, count, places);
    for (uint32_t i = 0; i < awake; i++) {
        const uint32_t row = first + places[i];
        const rk_transform now = rk_transform_at(columns, row);
        rk_transform drawn = pose_at(poses, places[i]);
        rk_body_glides_apply(bodies, (rk_entity){ids.indices[row], ids.generations[row]}, &now, &drawn);
        set_pose(poses, places[i], drawn);
    }
}

/// As `rk_smoothing_apply`. `smoothing` and `slots` are copies, as in `blend_block`.
static void ease_block(rk_smoothing smoothing, rk_strip slots, rk_row_ids ids, uint32_t count, rk_poses *poses) {
    for (uint32_t i = 0; i < count; i++) {
        const rk_slip *slip = rk_smoothing_find(&smoothing, (rk_entity){ids.indices[i], ids.generations[i]});
        if (slip != NULL && slip->stamp == stamp_at(&slots, ids.indices[i])) {
            const float share = rk_smoothing_share(&smoothing, slip);
            poses->x[i] += slip->offset.x * share;
            poses->y[i] += slip->offset.y * share;
            poses->rotation[i] += slip->turn * share;
        }
    }
}

void rk_motion_blend_rows(const rk_motion *motion, const rk_rows *rows, float blend, uint32_t first, uint32_t count,
                          rk_poses *poses) {
    const rk_transform_columns columns = rk_transform_columns_of(rows);
    memcpy(poses->x, columns.x + first, count * sizeof(float));
    memcpy(poses->y, columns.y + first, count * sizeof(float));
    memcpy(poses->rotation, columns.rotation + first, count * sizeof(float));
    memcpy(poses->scale_x, columns.scale_x + first, count * sizeof(float));
    memcpy(poses->scale_y, columns.scale_y + first, count * sizeof(float));
    const rk_row_ids all = rk_rows_ids(rows);
    const rk_row_ids ids = {all.indices + first, all.generations + first};
    if (motion == NULL || rk_entity_is_local((rk_entity){ids.indices[0], ids.generations[0]})) {
        return;
    }
    const moment at = {motion, rows->world, blend, rk_body_glides_at(rows->world, blend)};
    if (motion->glides.by_index.count > 0 ||
        (may_carry(&at) && rk_table_has(rows->table, rows->world->hierarchy.parent))) {
        for (uint32_t i = 0; i < count; i++) {
            const rk_entity entity = {ids.indices[i], ids.generations[i]};
            set_pose(poses, i, find_pose_with_glides(&at, entity, pose_at(poses, i)));
        }
        return;
    }
    if (blend < 1) {
        blend_block(*motion, rows->world->state->store.slots, ids, rk_max(blend, 0), count, poses);
    }
    if (rk_body_glides_are_in(at.bodies, rows)) {
        glide_bodies(at.bodies, &columns, all, first, count, poses);
    }
    if (rk_smoothing_is_busy(&motion->smoothing)) {
        ease_block(motion->smoothing, rows->world->state->store.slots, ids, count, poses);
    }
}
