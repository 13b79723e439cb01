#pragma once
#include "base/array.h"
#include <retick/query.h>
#include <retick/transform.h>

// What a correction moves is drawn where it was, and eases to where it is.

/// How far from its place an entity is drawn when its easing begins.
typedef struct rk_slip {
    rk_vec2 offset;
    float turn;
    uint32_t generation, stamp;
    double ends_at;
} rk_slip;

/// An entity as a correction found it.
typedef struct rk_sighting {
    rk_vec2 position, drawn_position;
    float rotation, drawn_rotation;
    uint32_t generation, stamp;
    uint32_t correction; ///< The one that wrote it.
} rk_sighting;

typedef struct rk_smoothing_desc {
    float seconds;      ///< 0 shows corrections at once.
    float longest_slip; ///< In pixels. What is moved further has jumped.
} rk_smoothing_desc;

/// A zeroed one knows nothing, and smooths nothing.
typedef struct rk_smoothing {
    rk_smoothing_desc desc;
    RK_ARRAY(rk_slip) slips; ///< By entity index, as is the next.
    RK_ARRAY(rk_sighting) sightings;
    uint32_t correction;
    uint32_t depth; ///< A repair has rollbacks inside it.
    double now;     ///< In the frames' seconds, so that easing goes on while ticks wait.
    double ends_at; ///< The last of the slips'.
} rk_smoothing;

struct rk_motion;

/// Call these two around each correction. They nest, and keep the motion's capture and glides in step with the world.
void rk_smoothing_before_correction(struct rk_motion *motion, rk_world *world);
void rk_smoothing_after_correction(struct rk_motion *motion, rk_world *world);
void rk_smoothing_free(rk_smoothing *smoothing);

RK_INLINE bool rk_smoothing_is_busy(const rk_smoothing *smoothing) {
    return smoothing->now < smoothing->ends_at;
}

/// Returns NULL unless an entity of that id is easing. Its stamp is for the caller to check.
RK_INLINE const rk_slip *rk_smoothing_find(const rk_smoothing *smoothing, rk_entity entity) {
    const rk_slip *slip = entity.index < smoothing->slips.count ? &smoothing->slips.items[entity.index] : NULL;
    return slip != NULL && smoothing->now < slip->ends_at && slip->generation == entity.generation ? slip : NULL;
}

/// How much of a slip is left. It is quickest at first, so that what is corrected in every frame does not fall behind.
RK_INLINE float rk_smoothing_share(const rk_smoothing *smoothing, const rk_slip *slip) {
    const float left = (float)(slip->ends_at - smoothing->now) / smoothing->desc.seconds;
    return left * left;
}

/// Moves `drawn` by what is left of the entity's slip. Returns false if nothing is.
bool rk_smoothing_apply(const rk_smoothing *smoothing, const rk_world *world, rk_entity entity, rk_transform *drawn);
