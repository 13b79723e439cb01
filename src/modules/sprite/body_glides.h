#pragma once
#include <retick/query.h>
#include <retick/transform.h>

// A body is drawn on its way through the ticks that follow a step of physics. Both ends of the way are in physics'
// pages, so nothing is noted here, and whatever a rollback changes is drawn right at once.

/// One moment of one world. It lasts until that next ticks.
typedef struct rk_body_glides {
    const struct rk_space *space; ///< NULL if no body is on its way.
    float share;                  ///< Of the last step.
} rk_body_glides;

/// `blend` of the way through the last tick.
rk_body_glides rk_body_glides_at(const rk_world *world, float blend);

/// Changes those of `drawn`'s position and rotation that are gliding. `now` is the entity's transform. Returns false if
/// neither is.
bool rk_body_glides_apply(rk_body_glides glides, rk_entity entity, const rk_transform *now, rk_transform *drawn);
/// False if none of these simulated rows can be gliding.
bool rk_body_glides_are_in(rk_body_glides glides, const rk_rows *rows);
/// Of `count` entities, given by their indices, lists the places of those that may be gliding. Returns how many.
uint32_t rk_body_glides_pick(rk_body_glides glides, const uint32_t *indices, uint32_t count, uint32_t *places);
