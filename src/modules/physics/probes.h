#pragma once
#include "modules/physics/geometry/impacts.h"
#include "modules/physics/space.h"

// What the kinds of query share. They only read, so any number of threads may run them.

/// A question's shape, turned, about `origin`.
typedef struct rk_question {
    const rk_space *space;
    const rk_terrain *terrain;
    rk_collider_filter filter; ///< Its `layers` are never 0.
    rk_convex convex;
    rk_vec2 origin;
    float slop;
} rk_question;

/// Returns false if nothing can answer it.
bool rk_question_make(rk_question *question, const rk_colliders *colliders, rk_probe probe, rk_collider_filter filter);
/// In the world.
rk_rect rk_question_bounds(const rk_question *question);
/// The hit for a question whose origin is in a solid tile, or none.
rk_hit rk_question_inside_tiles(const rk_question *question);

RK_INLINE bool rk_question_has_layer(const rk_question *question, uint8_t layer) {
    return (question->filter.layers >> layer % RK_LAYER_COUNT & 1) != 0;
}

RK_INLINE bool rk_question_is_about(const rk_question *question, const rk_piece *piece) {
    return rk_question_has_layer(question, piece->layer) && (!piece->is_trigger || question->filter.finds_triggers) &&
           !rk_entity_equal(piece->collider, question->filter.except) &&
           !rk_entity_equal(piece->owner, question->filter.except);
}

/// A piece or an edge of the terrain, as it lies in the world.
typedef struct rk_target {
    rk_convex convex; ///< Turned.
    rk_vec2 origin;
    rk_vec2 top;
    bool is_one_way;
    uint32_t piece; ///< 0 for an edge.
    const rk_terrain_edge *edge;
} rk_target;

void rk_target_of_piece(rk_target *target, const rk_space *space, uint32_t piece, rk_vec2 position, rk_vec2 turn);
/// Where the last step, or the game, has left it.
void rk_target_of_piece_now(rk_target *target, const rk_space *space, uint32_t piece);
void rk_target_of_edge(rk_target *target, const rk_terrain_edge *edge);

/// `point` is in the world. `piece` and `edge` are a target's.
rk_hit rk_hit_on(const rk_space *space, uint32_t piece, const rk_terrain_edge *edge, rk_vec2 point);
/// Orders pieces by their colliders' indices. The terrain's piece, 0, comes first.
uint64_t rk_piece_rank(const rk_space *space, uint32_t piece);
