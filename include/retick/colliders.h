#pragma once
#include <retick/physics.h>

// Questions about colliders and solid tiles. Systems on any thread, hooks and frames may ask. No answer depends on
// anything but the state, and a question with a number that is not finite finds nothing.

/// Every collider, as physics last saw it: before the tick's systems, after them, and once characters have moved.
/// Take it as `const rk_colliders *colliders`.
RK_VIEW(rk_colliders) {
    const struct rk_space *space; ///< The engine's.
};

/// What a question is about. A zeroed one means all that is solid.
typedef struct rk_collider_filter {
    uint32_t layers;  ///< A bit for each. 0 means all.
    rk_entity except; ///< A collider, or a body with all of its own. Usually whoever asks.
    bool finds_triggers;
} rk_collider_filter;

/// A shape to ask with. `box` and `radius` are as in `rk_collider`, and with neither it is a point.
typedef struct rk_probe {
    rk_vec2 position, box;
    float radius, rotation;
} rk_probe;

/// Of two that are as near, a tile comes first, and then the collider with the lower index.
typedef struct rk_hit {
    bool is_hit;
    rk_entity entity;   ///< The one with the body, or with the collider if that has none. The zero id for tiles.
    rk_entity collider; ///< The one with the collider.
    rk_map_cell cell;   ///< For tiles.
    rk_vec2 point;      ///< On what was hit.
    rk_vec2 normal;     ///< Out of what was hit. Zero from inside it.
    float distance;     ///< 0 from inside.
} rk_hit;

/// The first that the line meets. What is one-way is met only from above, and a chain only from its front.
RK_API RK_TICK_SAFE rk_hit rk_colliders_cast_ray(const rk_colliders *colliders, rk_vec2 from, rk_vec2 to,
                                                 rk_collider_filter filter);
/// The same for a shape that goes from its position to `to`. After `distance` it is still a hair's breadth away.
RK_API RK_TICK_SAFE rk_hit rk_colliders_cast_shape(const rk_colliders *colliders, rk_probe probe, rk_vec2 to,
                                                   rk_collider_filter filter);
/// The nearest, if that is within `range`, which may be infinite.
RK_API RK_TICK_SAFE rk_hit rk_colliders_nearest(const rk_colliders *colliders, rk_vec2 position, float range,
                                                rk_collider_filter filter);

/// A loop over the colliders that overlap a probe, each once, by index. Any tiles come first, as one hit. What follows
/// `probe` sets members of a filter: `RK_EACH_OVERLAP(colliders, hit, blast, .except = entity) { ... hit.entity ... }`.
/// `break` and `return` are fine.
#define RK_EACH_OVERLAP(colliders, hit, probe, ...)                                                                    \
    for (rk_overlap_search_ hit##_search_ = {(colliders), (probe), {__VA_ARGS__}}; !hit##_search_.is_over;             \
         hit##_search_.is_over = true)                                                                                 \
        for (rk_hit hit; rk_colliders_next_(&hit##_search_, &(hit));)

/// What physics has worked out about a body.
typedef struct rk_body_facts {
    float mass, inertia; ///< In kg and kg px². 0 for what cannot be pushed, or turned.
    rk_vec2 center;      ///< Of its mass, in the world.
    bool is_asleep;
} rk_body_facts;

/// All zeros for an entity that physics has not seen with a body.
RK_API RK_TICK_SAFE rk_body_facts rk_colliders_body_facts(const rk_colliders *colliders, rk_entity entity);

// What the macro above is made of.

typedef struct rk_overlap_search_ {
    const rk_colliders *colliders;
    rk_probe probe;
    rk_collider_filter filter;
    uint32_t pieces[32];
    uint32_t count, next;
    bool has_begun, is_over;
} rk_overlap_search_;

RK_API RK_TICK_SAFE bool rk_colliders_next_(rk_overlap_search_ *search, rk_hit *hit);
