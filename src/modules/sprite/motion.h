#pragma once
#include "modules/sprite/glides.h"
#include "modules/sprite/smoothing.h"
#include <retick/query.h>
#include <retick/transform.h>

/// In pixels a second. What moves faster than this in one tick has jumped, and is drawn where it landed.
#define RK_TELEPORT_SPEED 8192.0f

typedef struct rk_pose {
    rk_transform transform;
    uint32_t generation, stamp;
    uint64_t capture; ///< The one that wrote it.
} rk_pose;

/// Where simulated entities were a tick ago, so that frames can show them between ticks. A zeroed one knows nothing.
/// Local entities are left out: frames move them, so they are always drawn where they are.
typedef struct rk_motion {
    RK_ARRAY(rk_pose) poses; ///< By entity index.
    uint64_t capture;
    float longest_step;
    rk_glides glides;
    rk_smoothing smoothing;
} rk_motion;

/// Forgets the last capture and starts another, before a tick that lasts `tick_seconds`.
void rk_motion_begin(rk_motion *motion, float tick_seconds);
void rk_motion_note(rk_motion *motion, const rk_world *world, rk_entity entity, const rk_transform *transform);
/// Notes every entity that has an `rk_transform` and `component`.
void rk_motion_note_all(rk_motion *motion, rk_world *world, const rk_type *component);
void rk_motion_forget(rk_motion *motion);
void rk_motion_free(rk_motion *motion);

/// Turns the short way round.
rk_transform rk_transform_between(rk_transform before, rk_transform now, float blend);
/// Returns the transform `blend` of the way from the captured one to `now`. Returns `now` itself for an entity that
/// was not captured, has jumped, or has taken over the id of the one that was. One that is gliding or easing after a
/// correction, or whose root is, is on its way instead.
rk_transform rk_motion_blend(const rk_motion *motion, const rk_world *world, rk_entity entity, rk_transform now,
                             float blend);

#define RK_POSES_AT_ONCE 128

/// Transforms, with an array for each member.
typedef struct rk_poses {
    float x[RK_POSES_AT_ONCE], y[RK_POSES_AT_ONCE], rotation[RK_POSES_AT_ONCE];
    float scale_x[RK_POSES_AT_ONCE], scale_y[RK_POSES_AT_ONCE];
} rk_poses;

/// The same for `count` rows of a query, from `first` on. With `motion` NULL they are as they are now.
void rk_motion_blend_rows(const rk_motion *motion, const rk_rows *rows, float blend, uint32_t first, uint32_t count,
                          rk_poses *poses);

/// The columns of `rk_transform` in one chunk of a query.
typedef struct rk_transform_columns {
    const float *x, *y, *rotation, *scale_x, *scale_y;
} rk_transform_columns;

rk_transform_columns rk_transform_columns_of(const rk_rows *rows);

RK_INLINE rk_transform rk_transform_at(const rk_transform_columns *columns, uint32_t row) {
    return (rk_transform){
        {columns->x[row], columns->y[row]}, columns->rotation[row], {columns->scale_x[row], columns->scale_y[row]}};
}

/// Notes the simulated entities that local ones hang from.
void rk_motion_note_anchors(rk_motion *motion, rk_world *world);
/// Moves those local entities to where their simulated ancestors are drawn.
void rk_motion_carry_local_children(const rk_motion *motion, rk_world *world, float blend);
