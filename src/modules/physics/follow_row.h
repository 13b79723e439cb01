#pragma once
#include "modules/physics/space.h"

typedef enum rk_row_changes {
    RK_CHANGED_POSE = 1,
    RK_CHANGED_BODY = 2,
    RK_CHANGED_COLLIDER = 4,
    RK_CHANGED_ALL = 7,
} rk_row_changes;

/// Brings one entity's member up to date, or makes it. `changes` says what may differ.
void rk_follow_row(rk_space *space, rk_table *table, uint32_t row, uint32_t changes);
/// Finds a place again for the collider of a member whose body has shed it.
void rk_follow_stray(rk_space *space, uint32_t member);

RK_INLINE bool rk_body_pose_is_in_reach(rk_body_pose pose) {
    const float most = (float)RK_MAX_PHYSICS_LENGTH;
    return rk_abs(pose.position.x) <= most && rk_abs(pose.position.y) <= most && rk_is_finite(pose.rotation);
}

/// Sets the position and rotation of a row's `rk_transform`.
void rk_write_pose(const rk_space *space, const rk_table *table, uint32_t row, rk_body_pose pose);
