#pragma once
#include "ecs/carriers.h"
#include <retick/query.h>
#include <retick/transform.h>

// An entity that is moved only every Nth tick is drawn on its way through those N ticks. Each such tick is a beat.

/// One entity's last beat.
typedef struct rk_glide {
    rk_transform from, to;
    uint64_t tick;  ///< The beat's `number`.
    uint32_t every; ///< 0 if it has had none.
    uint32_t generation, stamp;
    float length; ///< Of its step, gliding or not.
} rk_glide;

/// A system or hook with `every` that can move the entities of one table.
typedef struct rk_slow_mover {
    const rk_table *table;
    uint32_t every;
    bool is_staggered;
} rk_slow_mover;

/// An entity whose beat is the tick that is running.
typedef struct rk_beat {
    rk_transform before;
    rk_entity entity;
    uint32_t stamp, every;
} rk_beat;

/// A zeroed one knows nothing. It serves one world, which a sim ticks.
typedef struct rk_glides {
    RK_ARRAY(rk_glide) by_index;
    RK_ARRAY(rk_slow_mover) movers; ///< Those of one table stand together, the quickest first.
    size_t tables_seen;
    uint64_t cache_epoch;
    RK_ARRAY(rk_beat) beats;
} rk_glides;

// Call these two around each new tick, and not around those that a rollback runs again.

void rk_glides_before_tick(rk_glides *glides, const rk_world *world);
void rk_glides_after_tick(rk_glides *glides, const rk_world *world);
void rk_glides_free(rk_glides *glides);

/// Changes those of `drawn`'s position, rotation and scale that are gliding, `blend` of the way through the last tick.
/// `now` is the entity's transform. Returns false if none is.
bool rk_glides_apply(const rk_glides *glides, const rk_world *world, rk_entity entity, rk_transform now, float blend,
                     rk_transform *drawn);
