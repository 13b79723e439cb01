#pragma once
#include <retick/entity.h>
#include <retick/marks.h>
#include <retick/math.h>

// Who is near, for hordes that need neighbours and hits but no solver.

/// Lets others find this entity, as a circle about the position of its `rk_transform`.
RK_COMPONENT(rk_neighbour) {
    RK_FIELD(unit = "px", min = 0) float radius;
    RK_FIELD(max = 31) uint8_t layer;
};

/// Every active `rk_neighbour`, as it was when the tick's systems began. Frames, and hooks that run before the systems,
/// see them as they are when the first of those asks. Take it as `const rk_neighbours *neighbours`.
RK_VIEW(rk_neighbours) {
    struct rk_neighbour_index *index; ///< The engine's.
};

/// Whom a question is about. A zeroed one means everyone.
typedef struct rk_neighbour_filter {
    uint32_t layers;  ///< A bit for each. 0 means all.
    rk_entity except; ///< Usually whoever asks.
} rk_neighbour_filter;

typedef struct rk_neighbour_hit {
    rk_entity entity; ///< The zero id if nobody was found.
    rk_vec2 position;
    float radius;
    /// To its rim: from the point or box, or along the segment. 0 from inside.
    float distance;
} rk_neighbour_hit;

/// A loop over those that touch a circle, in an order that depends on the state alone. What follows `radius` sets
/// members of a filter: `RK_EACH_NEAR(neighbours, other, position, 12, .except = entity) { ... other.position ... }`.
/// `break` and `return` are fine.
#define RK_EACH_NEAR(neighbours, hit, center, radius, ...)                                                             \
    RK_EACH_HIT_(hit, (neighbours), (center), (rk_vec2){0}, (radius), (rk_neighbour_filter){__VA_ARGS__})
/// The same for an upright box. `size` is the whole size about `center`.
#define RK_EACH_IN_BOX(neighbours, hit, center, size, ...)                                                             \
    RK_EACH_HIT_(hit, (neighbours), (center), (size), 0, (rk_neighbour_filter){__VA_ARGS__})

/// The one whose rim is nearest, if that is within `range`, which may be infinite. Of equals, here and below, it is the
/// one with the lowest index.
RK_API RK_TICK_SAFE rk_neighbour_hit rk_neighbours_nearest(const rk_neighbours *neighbours, rk_vec2 position,
                                                           float range, rk_neighbour_filter filter);
/// The first that a circle of `radius`, which may be 0, touches on its way. `distance` is how far it has then gone.
RK_API RK_TICK_SAFE rk_neighbour_hit rk_neighbours_first_along(const rk_neighbours *neighbours, rk_vec2 from,
                                                               rk_vec2 to, float radius, rk_neighbour_filter filter);

// What the macros above are made of.

enum { RK_NEIGHBOUR_BATCH_ = 16 };

typedef struct rk_neighbour_search_ {
    const struct rk_neighbour_index *index;
    rk_vec2 center, half_size;
    float radius;
    rk_neighbour_filter filter;
    uint32_t left, top, columns, rows;
    uint32_t next_span, at, end;
    uint32_t batch[RK_NEIGHBOUR_BATCH_], batch_count, taken;
    bool is_over;
} rk_neighbour_search_;

RK_API RK_TICK_SAFE rk_neighbour_search_ rk_neighbours_search_(const rk_neighbours *neighbours, rk_vec2 center,
                                                               rk_vec2 size, float radius, rk_neighbour_filter filter);
RK_API RK_TICK_SAFE bool rk_neighbours_next_(rk_neighbour_search_ *search, rk_neighbour_hit *hit);

#define RK_EACH_HIT_(hit, ...)                                                                                         \
    for (rk_neighbour_search_ hit##_search_ = rk_neighbours_search_(__VA_ARGS__); !hit##_search_.is_over;              \
         hit##_search_.is_over = true)                                                                                 \
        for (rk_neighbour_hit hit; rk_neighbours_next_(&hit##_search_, &(hit));)
